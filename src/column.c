#include "column.h"

typedef uint32_t FourWords __attribute__((vector_size(16), aligned(4), may_alias));

uint32_t kind_bytes(Kind kind) {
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

OUTLINED void column_fill(void *column, Kind kind, const uint16_t *rows, uint32_t count, double value) {
    const uint16_t *end = rows + count;
    if (kind_bytes(kind) < 4) {
        for (; rows < end; rows++) column_write(column, kind, *rows, value);
        return;
    }
    // The value, converted once and repeated to fill a vector.
    _Alignas(double) uint32_t words[2] = {0};
    column_write(words, kind, 0, value);
    uint32_t wide = kind == KIND_F64;
    FourWords pattern = {words[0], words[wide], words[0], words[wide]};
    while (rows < end) {
        uint32_t *cell = (uint32_t *)column + (*rows << wide);
        if (end - rows >= 16 && rows[15] - rows[0] == 15) {
            for (uint32_t i = 0; i < 4U << wide; i++) ((FourWords *)cell)[i] = pattern;
            rows += 16;
        } else {
            cell[0] = pattern[0];
            cell[wide] = pattern[1];
            rows++;
        }
    }
}
