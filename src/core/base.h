// The words and checks that every other file uses.
#pragma once

#include "abi.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Counts up from 1; 0 is no entity.
typedef uint32_t EntityId;

// page << PAGE_SHIFT | row. Page 0 is never used, so 0 is no slot.
typedef uint32_t Slot;

// Where JavaScript keeps an entity's object, data and attachments: an index into its arrays.
typedef uint32_t Handle;

// Four ids or other words at once, and the same where they may start anywhere in an array.
typedef uint32_t FourWords __attribute__((vector_size(16), may_alias));
typedef uint32_t LooseWords __attribute__((vector_size(16), aligned(4), may_alias));
// For asking whether any bit of a vector is set.
typedef uint64_t TwoHalves __attribute__((vector_size(16)));

// 2^32 divided by the golden ratio. Its multiples are spread evenly, which suits a hash.
#define GOLDEN_RATIO 0x9E3779B9U

// For our own bugs only. Caller mistakes and exhausted memory return a Status.
#if !defined(CHECKED)
#define ASSERT(condition) ((void)0)
#elif defined(__wasm__)
#define ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#include <assert.h>
#define ASSERT(condition) assert(condition)
#endif

// INLINED is for the paths that run once an entity. OUTLINED keeps a rare path out of those. COLD also compiles a
// function for size, and is for what an ordinary frame does not run.
#define INLINED __attribute__((always_inline))
#define OUTLINED __attribute__((noinline))
#define COLD __attribute__((noinline, minsize))

// The top bit of each of the four, the first lowest.
INLINED static inline uint32_t words_top_bits(FourWords words) {
#ifdef __wasm_simd128__
    typedef int32_t Signed __attribute__((vector_size(16)));
    return __builtin_wasm_bitmask_i32x4((Signed)words);
#else
    return words[0] >> 31 | words[1] >> 31 << 1 | words[2] >> 31 << 2 | words[3] >> 31 << 3;
#endif
}

static inline uint32_t u32_min(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t u32_max(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint32_t bit_lowest(uint32_t bits) {
    return (uint32_t)__builtin_ctz(bits);
}

static inline uint32_t bit_highest(uint32_t bits) {
    return 31 - (uint32_t)__builtin_clz(bits);
}
