// A column is the array of one field's values. This file lists the kinds of field that have one, and
// converts between their cells and numbers.
#pragma once

#include "base.h"

// Each kind with the C type of its cells. The enum, the conversions, and TypeScript's names and typed arrays
// all follow from this list.
#define EACH_KIND(KIND) \
    KIND(F64, double) \
    KIND(F32, float) \
    KIND(I32, int32_t) \
    KIND(U32, uint32_t) \
    KIND(I16, int16_t) \
    KIND(U16, uint16_t) \
    KIND(I8, int8_t) \
    KIND(U8, uint8_t) \
    KIND(BOOL, uint8_t) \
    KIND(REF, uint32_t)

#define KIND_ENUMERATOR(name, Type) KIND_##name,
typedef enum SHARED { EACH_KIND(KIND_ENUMERATOR) } Kind;

#define KIND_MEMBER(name, Type) Type name;
typedef union SHARED Cell {
    EACH_KIND(KIND_MEMBER)
} Cell;

uint32_t kind_bytes(Kind kind);

// A boolean reads as 0 or 1, whatever byte it holds.
double column_read(const void *column, Kind kind, uint32_t row);

// Converts as a typed array does.
void column_write(void *column, Kind kind, uint32_t row, double value);

// `rows` ascend.
void column_fill(void *column, Kind kind, const uint16_t *rows, uint32_t count, double value);
