// Four numbers at once, for the C that searches a grid. Without SIMD the compiler works on them one at a time.
#pragma once

#include "core/base.h"

typedef float Floats __attribute__((vector_size(16), may_alias));
// Also a condition for each of the four: all ones or all zeros.
typedef int32_t Ints __attribute__((vector_size(16), may_alias));

// For four that may start anywhere in an array.
typedef float LooseFloats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t LooseInts __attribute__((vector_size(16), aligned(4), may_alias));

#define F32_INFINITY __builtin_inff()
#define F32_NAN __builtin_nanf("")
// From this on an f32 has no fraction, so adding it to a smaller number rounds that.
#define F32_WHOLE 0x1p23F

// The lesser of two numbers, or `a` if either is NaN.
static inline float float_min(float a, float b) {
    return b < a ? b : a;
}

INLINED static inline Floats floats_all(float number) {
    return (Floats){number, number, number, number};
}

INLINED static inline Floats floats_choose(Ints condition, Floats when_true, Floats when_false) {
    return (Floats)(((Ints)when_true & condition) | ((Ints)when_false & ~condition));
}

// NaN where the condition does not hold.
INLINED static inline Floats floats_or_nan(Floats numbers, Ints condition) {
    return (Floats)((Ints)numbers | ~condition);
}

INLINED static inline FourWords words_max(FourWords a, FourWords b) {
    return __builtin_elementwise_max(a, b);
}

// These two give `a` where either is NaN.
INLINED static inline Floats floats_min(Floats a, Floats b) {
#ifdef __wasm_simd128__
    return __builtin_wasm_pmin_f32x4(a, b);
#else
    return floats_choose(b < a, b, a);
#endif
}

INLINED static inline Floats floats_max(Floats a, Floats b) {
#ifdef __wasm_simd128__
    return __builtin_wasm_pmax_f32x4(a, b);
#else
    return floats_choose(a < b, b, a);
#endif
}

// The least and the greatest of the four, which must not be NaN.
INLINED static inline float floats_least(Floats numbers) {
    numbers = floats_min(numbers, __builtin_shufflevector(numbers, numbers, 2, 3, 0, 1));
    return floats_min(numbers, __builtin_shufflevector(numbers, numbers, 1, 0, 3, 2))[0];
}

INLINED static inline float floats_greatest(Floats numbers) {
    return -floats_least(-numbers);
}

INLINED static inline Floats floats_abs(Floats numbers) {
    return (Floats)((Ints)numbers & INT32_MAX);
}

INLINED static inline Floats floats_sqrt(Floats numbers) {
#ifdef __wasm_simd128__
    return __builtin_wasm_sqrt_f32x4(numbers);
#else
    for (uint32_t i = 0; i < 4; i++) numbers[i] = __builtin_sqrtf(numbers[i]);
    return numbers;
#endif
}

// The condition that a number is not NaN.
INLINED static inline Ints floats_are_numbers(Floats numbers) {
    // NOLINTNEXTLINE(misc-redundant-expression): NaN is not equal to itself.
    return numbers == numbers;
}

// A bit for each condition that holds, or for each number that is negative.
INLINED static inline uint32_t ints_bits(Ints conditions) {
    return words_top_bits((FourWords)conditions);
}

// Constants that a loop loads, since an engine would build a literal one anew in each round.
typedef struct {
    // 0, 1, 2 and 3.
    Ints ordinals;
    // 1, 2, 4 and 8, each four times.
    Ints lane_bits[4];
    // By the bits from ints_bits: the conditions, and the bytes to take so that the numbers where those hold come
    // first.
    Ints conditions[16];
    uint8_t packings[16][16];
    // For the four items from this many past the start of another four: a bit for each of those that comes before it.
    Ints earlier[5];
} VectorTables;

static inline void tables_fill(VectorTables *tables) {
    tables->ordinals = (Ints){0, 1, 2, 3};
    for (uint32_t i = 0; i < 4; i++) tables->lane_bits[i] = (1 << i) + (Ints){0};
    for (uint32_t offset = 0; offset <= 4; offset++) {
        for (uint32_t i = 0; i < 4; i++) tables->earlier[offset][i] = (1 << u32_min(offset + i, 4)) - 1;
    }
    for (uint32_t bits = 0; bits < 16; bits++) {
        tables->conditions[bits] = ((int32_t)bits & (Ints){1, 2, 4, 8}) != 0;
        for (uint32_t byte = 0, at = 0; byte < 16; byte++) {
            if (bits >> byte / 4 & 1) tables->packings[bits][at++] = (uint8_t)byte;
        }
    }
}

// Moves the numbers that have a bit to the front. The others may become anything.
INLINED static inline Ints ints_pack(Ints numbers, uint32_t bits, const VectorTables *tables) {
#ifdef __wasm_simd128__
    typedef int8_t Bytes __attribute__((vector_size(16), may_alias));
    return (Ints)__builtin_wasm_swizzle_i8x16((Bytes)numbers, *(const Bytes *)tables->packings[bits]);
#else
    (void)tables;
    for (uint32_t at = 0; bits; bits &= bits - 1) numbers[at++] = numbers[bit_lowest(bits)];
    return numbers;
#endif
}

// Writes four pairs, each with a number of `a` and one of `b`.
INLINED static inline void ints_interleave(Ints a, Ints b, LooseInts pairs[2]) {
    pairs[0] = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    pairs[1] = __builtin_shufflevector(a, b, 2, 6, 3, 7);
}

// Makes each row of a square of numbers its column.
INLINED static inline void floats_transpose(const Floats from[4], Floats to[4]) {
    Floats low = __builtin_shufflevector(from[0], from[1], 0, 4, 1, 5);
    Floats high = __builtin_shufflevector(from[0], from[1], 2, 6, 3, 7);
    Floats later_low = __builtin_shufflevector(from[2], from[3], 0, 4, 1, 5);
    Floats later_high = __builtin_shufflevector(from[2], from[3], 2, 6, 3, 7);
    to[0] = __builtin_shufflevector(low, later_low, 0, 1, 4, 5);
    to[1] = __builtin_shufflevector(low, later_low, 2, 3, 6, 7);
    to[2] = __builtin_shufflevector(high, later_high, 0, 1, 4, 5);
    to[3] = __builtin_shufflevector(high, later_high, 2, 3, 6, 7);
}
