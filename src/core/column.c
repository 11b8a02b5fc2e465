#include "column.h"

#define BYTES_CASE(name, Type) \
    case KIND_##name: return sizeof(Type);

OUTLINED uint32_t kind_bytes(Kind kind) {
    switch (kind) { EACH_KIND(BYTES_CASE) } // NOLINT(bugprone-branch-clone)
    __builtin_unreachable();
}

// ECMAScript's ToUint32: truncate, then wrap. NaN and the infinities give 0.
static uint32_t number_wrap(double value) {
    if (__builtin_fabs(value) < 0x1p31) return (uint32_t)(int32_t)value;
    double whole = __builtin_trunc(value);
    double wrapped = whole - __builtin_floor(whole * 0x1p-32) * 0x1p32;
    return wrapped >= 0 ? (uint32_t)wrapped : 0;
}

#define READ_CASE(name, Type) \
    case KIND_##name: value = ((const Type *)column)[row]; break;

OUTLINED double column_read(const void *column, Kind kind, uint32_t row) {
    double value = 0;
    switch (kind) { EACH_KIND(READ_CASE) } // NOLINT(bugprone-branch-clone)
    return kind == KIND_BOOL ? value != 0 : value;
}

// Only a float can hold 0.5, which is how a case tells its type from an integer.
#define WRITE_CASE(name, Type) \
    case KIND_##name: ((Type *)column)[row] = (Type)0.5 != 0 ? (Type)value : (Type)wrapped; break;

OUTLINED void column_write(void *column, Kind kind, uint32_t row, double value) {
    uint32_t wrapped = number_wrap(value);
    switch (kind) { EACH_KIND(WRITE_CASE) } // NOLINT(bugprone-branch-clone)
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
    uint32_t wide = kind_bytes(kind) == 8;
    FourWords pattern = {words[0], words[wide], words[0], words[wide]};
    while (rows < end) {
        uint32_t *cell = (uint32_t *)column + (*rows << wide);
        if (end - rows >= 16 && rows[15] - rows[0] == 15) {
            for (uint32_t i = 0; i < 4U << wide; i++) ((LooseWords *)cell)[i] = pattern;
            rows += 16;
        } else {
            cell[0] = pattern[0];
            cell[wide] = pattern[1];
            rows++;
        }
    }
}
