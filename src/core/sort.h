// Sorting by id.
#pragma once

#include "base.h"

// A short list takes narrow digits, since it would spend longer on a wide table than on its items.
enum { NARROW_DIGIT_BITS = 6, WIDE_DIGIT_BITS = 11, LONG_LIST = 512 };

// Each item is `width` ids, and is sorted by the one at `key`.
typedef struct {
    uint32_t count;
    uint32_t width;
    uint32_t key;
} SortShape;

// One pass of a radix sort, on the digit of each key's distance from `least`.
INLINED static inline void items_distribute(const EntityId *from, EntityId *to, SortShape shape, EntityId least,
                                            uint32_t shift, uint32_t digit_mask) {
    uint32_t starts[1 << WIDE_DIGIT_BITS];
    const EntityId *end = from + (size_t)shape.count * shape.width;
    __builtin_memset(starts, 0, (digit_mask + 1) * sizeof *starts);
    for (const EntityId *item = from; item != end; item += shape.width)
        starts[(item[shape.key] - least) >> shift & digit_mask]++;
    for (uint32_t digit = 0, start = 0; digit <= digit_mask; digit++) {
        uint32_t length = starts[digit];
        starts[digit] = start;
        start += length;
    }
    for (const EntityId *item = from; item != end; item += shape.width) {
        size_t at = starts[(item[shape.key] - least) >> shift & digit_mask]++;
        __builtin_memcpy(to + at * shape.width, item, shape.width * sizeof *item);
    }
}

// A stable sort of at least one item. `spare` has room for as many. Returns whichever of the two ends up with them.
INLINED static inline EntityId *items_sort(EntityId *items, EntityId *spare, SortShape shape) {
    EntityId least = UINT32_MAX;
    EntityId most = 0;
    for (size_t i = 0; i < shape.count; i++) {
        least = u32_min(least, items[i * shape.width + shape.key]);
        most = u32_max(most, items[i * shape.width + shape.key]);
    }
    uint32_t widest = shape.count < LONG_LIST ? NARROW_DIGIT_BITS : WIDE_DIGIT_BITS;
    // Digits are equally wide, since a pass over a last digit with few values would keep waiting for one counter.
    uint32_t top_bit = bit_highest((most - least) | 1);
    uint32_t digit_bits = top_bit / (top_bit / widest + 1) + 1;
    for (uint32_t shift = 0; shift < 32 && (most - least) >> shift; shift += digit_bits) {
        items_distribute(items, spare, shape, least, shift, (1U << digit_bits) - 1);
        EntityId *emptied = items;
        items = spare;
        spare = emptied;
    }
    return items;
}

// As items_sort, for any number of plain ids.
EntityId *ids_sort(EntityId *ids, EntityId *spare, uint32_t count);
