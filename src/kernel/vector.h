// One kernel operation over an array. Results are IEEE-exact and nothing is fused, so the SIMD build,
// the native build and the JavaScript build agree bit for bit.
#pragma once

#include "program.h"

enum { CONSTANT_BYTES = 32 };

typedef int32_t Bits __attribute__((vector_size(16), may_alias));

// `step` is 1 for an array, and 0 for a constant: CONSTANT_BYTES of one repeated value.
typedef struct {
    const Bits *at;
    size_t step;
} Input;

// Runs any operation before OP_LOAD_INTEGER, filling `bytes` of `out`: a multiple of CONSTANT_BYTES.
// `out` may be one of the inputs, except in a conversion.
void vector_run(uint32_t op, Bits *out, uint32_t bytes, const Input inputs[3]);

// One bit from each of 32 four-byte masks.
uint32_t vector_pack(Input masks);

// Copies those of 32 rows that are in `rows`.
void vector_blend(Bits *out, const Bits *values, uint32_t rows, bool wide);
