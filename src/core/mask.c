#include "mask.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

typedef uint16_t EightRows __attribute__((vector_size(16), aligned(2), may_alias));

OUTLINED void mask_zero(Mask *mask) {
    mask_subtract(mask, mask);
}

OUTLINED void mask_copy(Mask *mask, const Mask *other) {
    // As a memcpy this would leave wasm for the engine's runtime, which costs more than the copy.
#pragma unroll 4
    for (uint32_t i = 0; i < MASK_VECTORS; i++) mask->vectors[i] = ((const volatile Mask *)other)->vectors[i];
}

OUTLINED void mask_or(Mask *mask, const Mask *other) {
#pragma unroll 4
    for (uint32_t i = 0; i < MASK_VECTORS; i++) mask->vectors[i] |= other->vectors[i];
}

OUTLINED void mask_subtract(Mask *mask, const Mask *other) {
#pragma unroll 4
    for (uint32_t i = 0; i < MASK_VECTORS; i++) mask->vectors[i] &= ~other->vectors[i];
}

OUTLINED uint32_t mask_count(const Mask *mask) {
#if defined(__wasm_simd128__) && !defined(TINY_PAGES)
    v128_t bytes = wasm_i8x16_splat(0);
    for (uint32_t i = 0; i < MASK_VECTORS; i++) bytes = wasm_i8x16_add(bytes, wasm_i8x16_popcnt(mask->vectors[i]));
    v128_t sums = wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(bytes));
    return (uint32_t)(sums[0] + sums[1] + sums[2] + sums[3]);
#else
    uint32_t count = 0;
    for (uint32_t i = 0; i < MASK_WORDS; i++) count += (uint32_t)__builtin_popcount(mask->words[i]);
    return count;
#endif
}

OUTLINED uint32_t mask_used_words(const Mask *mask) {
    uint32_t used = 0;
#if defined(__wasm_simd128__) && !defined(TINY_PAGES)
    for (uint32_t i = 0; i < MASK_VECTORS; i++) used |= (uint32_t)wasm_i32x4_bitmask(mask->vectors[i] != 0) << (4 * i);
#else
    for (uint32_t i = 0; i < MASK_WORDS; i++) used |= (uint32_t)(mask->words[i] != 0) << i;
#endif
    return used;
}

OUTLINED uint32_t mask_rows(const Mask *mask, uint16_t *rows) {
    uint16_t *next = rows;
    for (uint32_t used = mask_used_words(mask); used; used &= used - 1) {
        uint32_t first = 32 * bit_lowest(used);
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
