#include "sort.h"

// A short list takes narrow digits, since it would spend longer on a wide table than on its ids.
enum { NARROW_DIGIT_BITS = 6, WIDE_DIGIT_BITS = 11, LONG_LIST = 512 };

// One pass of a radix sort, on the digit of each id's distance from `least`.
static void ids_distribute(const EntityId *from, EntityId *to, uint32_t count, EntityId least, uint32_t shift,
                           uint32_t digit_mask) {
    uint32_t starts[1 << WIDE_DIGIT_BITS];
    __builtin_memset(starts, 0, (digit_mask + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) starts[(from[i] - least) >> shift & digit_mask]++;
    for (uint32_t digit = 0, start = 0; digit <= digit_mask; digit++) {
        uint32_t length = starts[digit];
        starts[digit] = start;
        start += length;
    }
    for (uint32_t i = 0; i < count; i++) to[starts[(from[i] - least) >> shift & digit_mask]++] = from[i];
}

OUTLINED EntityId *ids_sort(EntityId *ids, EntityId *spare, uint32_t count) {
    uint32_t sorted = 1;
    while (sorted < count && ids[sorted - 1] < ids[sorted]) sorted++;
    if (sorted >= count) return ids;

    EntityId least = UINT32_MAX;
    EntityId most = 0;
    for (uint32_t i = 0; i < count; i++) {
        least = u32_min(least, ids[i]);
        most = u32_max(most, ids[i]);
    }
    uint32_t digit_bits = count < LONG_LIST ? NARROW_DIGIT_BITS : WIDE_DIGIT_BITS;
    for (uint32_t shift = 0; shift < 32 && (most - least) >> shift; shift += digit_bits) {
        ids_distribute(ids, spare, count, least, shift, (1U << digit_bits) - 1);
        EntityId *emptied = ids;
        ids = spare;
        spare = emptied;
    }
    return ids;
}
