// One bit per row of a page, combined 128 bits at a time.
#pragma once

#include "base.h"

enum { VECTOR_WORDS = MASK_WORDS < 4 ? MASK_WORDS : 4, MASK_VECTORS = MASK_WORDS / VECTOR_WORDS };

typedef uint32_t MaskVector __attribute__((vector_size(VECTOR_WORDS * 4)));

typedef union {
    uint32_t words[MASK_WORDS];
    MaskVector vectors[MASK_VECTORS];
} Mask;

static inline bool mask_has(const Mask *mask, uint32_t row) {
    return mask->words[row / 32] >> (row % 32) & 1;
}

static inline void mask_set(Mask *mask, uint32_t row) {
    mask->words[row / 32] |= 1U << (row % 32);
}

static inline void mask_unset(Mask *mask, uint32_t row) {
    mask->words[row / 32] &= ~(1U << (row % 32));
}

// One word of a mask: which of 32 cells hold the value.
INLINED static inline uint32_t mask_word_equal(const uint32_t *cells, uint32_t value) {
    FourWords bits = {0};
    for (uint32_t i = 0; i < 8; i++) {
        bits |= (FourWords)(((const FourWords *)cells)[i] == value) & (FourWords){1, 2, 4, 8} << (4 * i);
    }
    return bits[0] | bits[1] | bits[2] | bits[3];
}

void mask_zero(Mask *mask);
void mask_copy(Mask *mask, const Mask *other);
void mask_or(Mask *mask, const Mask *other);
void mask_subtract(Mask *mask, const Mask *other);

uint32_t mask_count(const Mask *mask);

// A bit for each word that is not zero.
uint32_t mask_used_words(const Mask *mask);

// Lists the rows in ascending order and returns how many. `rows` has room for a whole page.
uint32_t mask_rows(const Mask *mask, uint16_t *rows);
