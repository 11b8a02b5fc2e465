// The cells of one column in 32 neighbouring rows, which are compared and copied together.
#pragma once

#include "core/base.h"

typedef enum SHARED {
    SEGMENT_ROWS = 32,
} SegmentSize;

typedef uint32_t Unaligned __attribute__((vector_size(16), aligned(1), may_alias));

// A byte of each cell makes two vectors.
static inline void segment_copy(void *to, const void *from, uint32_t cell_bytes) {
    for (uint32_t i = 0; i < 2 * cell_bytes; i++) ((Unaligned *)to)[i] = ((const Unaligned *)from)[i];
}

INLINED static inline bool segment_is_identical(const void *cells, const void *others, uint32_t cell_bytes) {
    const Unaligned *a = cells;
    const Unaligned *b = others;
    Unaligned bits = {0};
    for (const Unaligned *end = a + 2 * (size_t)cell_bytes; a != end; a += 2, b += 2)
        bits |= (a[0] ^ b[0]) | (a[1] ^ b[1]);
    return !(((TwoHalves)bits)[0] | ((TwoHalves)bits)[1]);
}

// A bit for each row whose cells of four bytes differ.
INLINED static inline uint32_t words_differing(const void *cells, const void *others) {
    uint32_t same = 0;
#pragma clang loop unroll(full)
    for (uint32_t i = 0; i < SEGMENT_ROWS / 4; i++) {
        same |= words_top_bits((FourWords)(((const Unaligned *)cells)[i] == ((const Unaligned *)others)[i])) << 4 * i;
    }
    return ~same;
}

// In wasm, a copy of a size that is not constant is a call to the engine.
INLINED static inline void cell_copy(uint8_t *to, const uint8_t *from, uint32_t cell_bytes) {
    if (cell_bytes == 4) __builtin_memcpy(to, from, 4);
    else
        for (uint32_t i = 0; i < cell_bytes; i++) to[i] = from[i];
}
