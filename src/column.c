#include "column.h"

typedef uint32_t FourWords __attribute__((vector_size(16), may_alias));

OUTLINED uint32_t kind_bytes(Kind kind) {
    if (kind == KIND_F64) return 8;
    if (kind <= KIND_U32 || kind == KIND_REF) return 4;
    return kind <= KIND_U16 ? 2 : 1;
}

// ECMAScript's ToUint32: truncate, then wrap. NaN and the infinities give 0.
static uint32_t number_wrap(double value) {
    if (__builtin_fabs(value) < 0x1p31) return (uint32_t)(int32_t)value;
    double whole = __builtin_trunc(value);
    double wrapped = whole - __builtin_floor(whole * 0x1p-32) * 0x1p32;
    return wrapped >= 0 ? (uint32_t)wrapped : 0;
}

OUTLINED double column_read(const void *column, Kind kind, uint32_t row) {
    switch (kind) {
    case KIND_F64: return ((const double *)column)[row];
    case KIND_F32: return ((const float *)column)[row];
    case KIND_I32: return ((const int32_t *)column)[row];
    case KIND_I16: return ((const int16_t *)column)[row];
    case KIND_U16: return ((const uint16_t *)column)[row];
    case KIND_I8: return ((const int8_t *)column)[row];
    case KIND_U8: return ((const uint8_t *)column)[row];
    case KIND_BOOL: return ((const uint8_t *)column)[row] != 0;
    default: return ((const uint32_t *)column)[row];
    }
}

OUTLINED void column_write(void *column, Kind kind, uint32_t row, double value) {
    if (kind == KIND_F64) {
        ((double *)column)[row] = value;
    } else if (kind == KIND_F32) {
        ((float *)column)[row] = (float)value;
    } else {
        uint32_t bytes = kind_bytes(kind);
        uint32_t wrapped = number_wrap(value);
        if (bytes == 4) ((uint32_t *)column)[row] = wrapped;
        else if (bytes == 2) ((uint16_t *)column)[row] = (uint16_t)wrapped;
        else ((uint8_t *)column)[row] = (uint8_t)wrapped;
    }
}

void column_fill(void *column, Kind kind, const Mask *rows, double value) {
    uint32_t bytes = kind_bytes(kind);
    uint64_t cell = 0;
    union {
        double f64;
        float f32;
        uint64_t bits;
    } converted = {.bits = 0};
    if (kind == KIND_F64) converted.f64 = value;
    else if (kind == KIND_F32) converted.f32 = (float)value;
    else converted.bits = number_wrap(value) & (UINT32_MAX >> (32 - 8 * bytes));
    for (uint32_t shift = 0; shift < 64; shift += 8 * bytes) cell |= converted.bits << shift;
    FourWords pattern = {(uint32_t)cell, (uint32_t)(cell >> 32), (uint32_t)cell, (uint32_t)(cell >> 32)};

    for (uint32_t word = 0; word < MASK_WORDS; word++) {
        void *start = (uint8_t *)column + (size_t)word * 32 * bytes;
        uint32_t bits = rows->words[word];
        if (bits == UINT32_MAX) {
            for (uint32_t i = 0; i < 2 * bytes; i++) ((FourWords *)start)[i] = pattern;
            continue;
        }
        for (; bits; bits &= bits - 1) {
            uint32_t row = bit_lowest(bits);
            if (bytes == 4) ((uint32_t *)start)[row] = (uint32_t)cell;
            else if (bytes == 8) ((uint64_t *)start)[row] = cell;
            else if (bytes == 2) ((uint16_t *)start)[row] = (uint16_t)cell;
            else ((uint8_t *)start)[row] = (uint8_t)cell;
        }
    }
}
