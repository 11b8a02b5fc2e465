// Reading and writing one field's array, whatever its kind.
#pragma once

#include "base.h"

// A field of a component. `offset` is the bytes that the fields before it take in one row.
typedef struct {
    uint32_t component;
    uint32_t offset;
    Kind kind;
} Field;

uint32_t kind_bytes(Kind kind);

// A boolean reads as 0 or 1, whatever byte it holds.
double column_read(const void *column, Kind kind, uint32_t row);

// Converts as a typed array does.
void column_write(void *column, Kind kind, uint32_t row, double value);

// `rows` ascend.
void column_fill(void *column, Kind kind, const uint16_t *rows, uint32_t count, double value);
