// The cells of one column in 32 neighbouring rows, which are compared and copied together.
#pragma once

#include "core/base.h"

typedef enum SHARED {
    STRIP_ROWS = 32,
} StripSize;

// A byte of each cell makes two vectors.
static inline void strip_copy(void *to, const void *from, uint32_t cell_bytes) {
    for (uint32_t i = 0; i < 2 * cell_bytes; i++) ((FourWords *)to)[i] = ((const FourWords *)from)[i];
}

INLINED static inline bool strip_is_identical(const void *cells, const void *others, uint32_t cell_bytes) {
    typedef uint64_t TwoHalves __attribute__((vector_size(16)));
    const FourWords *a = cells;
    const FourWords *b = others;
    FourWords bits = {0};
    for (const FourWords *end = a + 2 * (size_t)cell_bytes; a != end; a += 2, b += 2)
        bits |= (a[0] ^ b[0]) | (a[1] ^ b[1]);
    return !(((TwoHalves)bits)[0] | ((TwoHalves)bits)[1]);
}

// A bit for each row whose cells of four bytes differ. If they are floats, all NaNs are alike.
OUTLINED static inline uint32_t words_differing(const void *cells, const void *others, bool floats) {
    // Without its sign, a NaN is above this.
    uint32_t most = floats ? 0x7F800000 : UINT32_MAX;
    FourWords bits = {0};
    for (uint32_t i = 0; i < STRIP_ROWS / 4; i++) {
        FourWords a = ((const FourWords *)cells)[i];
        FourWords b = ((const FourWords *)others)[i];
        FourWords differ = (FourWords)((a != b) & (((a & INT32_MAX) <= most) | ((b & INT32_MAX) <= most)));
        bits |= differ & (FourWords){1, 2, 4, 8} << (4 * i);
    }
    return bits[0] | bits[1] | bits[2] | bits[3];
}
