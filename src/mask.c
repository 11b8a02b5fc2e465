#include "mask.h"

typedef uint16_t EightRows __attribute__((vector_size(16), aligned(2), may_alias));

OUTLINED void mask_zero(Mask *mask) {
    mask_subtract(mask, mask);
}

OUTLINED void mask_copy(Mask *mask, const Mask *other) {
    // As a memcpy this would leave wasm for the engine's runtime, which costs more than the copy.
    for (uint32_t i = 0; i < MASK_LANES; i++) mask->lanes[i] = ((const volatile Mask *)other)->lanes[i];
}

OUTLINED void mask_and(Mask *mask, const Mask *other) {
    for (uint32_t i = 0; i < MASK_LANES; i++) mask->lanes[i] &= other->lanes[i];
}

OUTLINED void mask_or(Mask *mask, const Mask *other) {
    for (uint32_t i = 0; i < MASK_LANES; i++) mask->lanes[i] |= other->lanes[i];
}

OUTLINED void mask_subtract(Mask *mask, const Mask *other) {
    for (uint32_t i = 0; i < MASK_LANES; i++) mask->lanes[i] &= ~other->lanes[i];
}

OUTLINED bool mask_covers(const Mask *mask, const Mask *other) {
    MaskLane outside = {0};
    for (uint32_t i = 0; i < MASK_LANES; i++) outside |= other->lanes[i] & ~mask->lanes[i];
    uint32_t any = 0;
    for (uint32_t i = 0; i < LANE_WORDS; i++) any |= outside[i];
    return !any;
}

OUTLINED uint32_t mask_count(const Mask *mask) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < MASK_WORDS; i++) count += (uint32_t)__builtin_popcount(mask->words[i]);
    return count;
}

OUTLINED uint32_t mask_used_words(const Mask *mask) {
    uint32_t used = 0;
    for (uint32_t i = 0; i < MASK_WORDS; i++) used |= (uint32_t)(mask->words[i] != 0) << i;
    return used;
}

OUTLINED uint32_t mask_rows(const Mask *mask, uint16_t *rows) {
    uint16_t *next = rows;
    for (uint32_t first = 0; first < PAGE_ROWS; first += 32) {
        uint32_t bits = mask->words[first / 32];
        if (bits == UINT32_MAX) {
            EightRows run = (EightRows){0, 1, 2, 3, 4, 5, 6, 7} + (uint16_t)first;
            EightRows *out = (EightRows *)next;
            out[0] = run;
            out[1] = run + 8;
            out[2] = run + 16;
            out[3] = run + 24;
            next += 32;
            continue;
        }
        for (; bits; bits &= bits - 1) *next++ = (uint16_t)(first + bit_lowest(bits));
    }
    return (uint32_t)(next - rows);
}
