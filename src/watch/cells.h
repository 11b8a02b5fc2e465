// Comparing and copying the cells of one column, a segment of 32 neighbouring rows at a time.
#pragma once

#include "core/base.h"

// One word of a page's masks.
enum { SEGMENT_ROWS = 32 };

typedef uint32_t UnalignedVector __attribute__((vector_size(16), aligned(1), may_alias));

// How many vectors a segment's cells fill, for each byte of a cell.
enum { VECTORS_PER_CELL_BYTE = SEGMENT_ROWS / sizeof(UnalignedVector) };

// Copies a segment's cells.
static inline void cells_copy(void *to, const void *from, uint32_t cell_bytes) {
    for (uint32_t i = 0; i < VECTORS_PER_CELL_BYTE * cell_bytes; i++)
        ((UnalignedVector *)to)[i] = ((const UnalignedVector *)from)[i];
}

// Whether the cells of some consecutive segments have the same bits in both places.
INLINED static inline bool cells_are_identical(const void *cells, const void *others, uint32_t cell_bytes,
                                               uint32_t segment_count) {
    const UnalignedVector *a = cells;
    const UnalignedVector *b = others;
    const UnalignedVector *end = a + (size_t)VECTORS_PER_CELL_BYTE * cell_bytes * segment_count;
    UnalignedVector differences = {0};
    for (; a != end; a += 2, b += 2) differences |= (a[0] ^ b[0]) | (a[1] ^ b[1]);
    return !(((TwoHalves)differences)[0] | ((TwoHalves)differences)[1]);
}

// For a segment's cells of four bytes: a bit for each row in which they differ.
INLINED static inline uint32_t cells_differing_words(const void *cells, const void *others) {
    const UnalignedVector *a = cells;
    const UnalignedVector *b = others;
    uint32_t same = 0;
#pragma clang loop unroll(full)
    for (uint32_t i = 0; i < SEGMENT_ROWS / 4; i++) same |= words_top_bits((FourWords)(a[i] == b[i])) << 4 * i;
    return ~same;
}

// Copies one cell. In wasm, a memcpy whose size is not constant would be a call to the engine.
INLINED static inline void cell_copy(uint8_t *to, const uint8_t *from, uint32_t cell_bytes) {
    if (cell_bytes == 4) {
        __builtin_memcpy(to, from, 4);
        return;
    }
    for (uint32_t i = 0; i < cell_bytes; i++) to[i] = from[i];
}

static inline bool cell_is_identical(const uint8_t *cell, const uint8_t *other, uint32_t cell_bytes) {
    if (cell_bytes == 4) return __builtin_memcmp(cell, other, 4) == 0;
    for (uint32_t i = 0; i < cell_bytes; i++) {
        if (cell[i] != other[i]) return false;
    }
    return true;
}
