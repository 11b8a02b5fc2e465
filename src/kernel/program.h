// A kernel's program, as js/kernel/assemble.ts writes it.
#pragma once

#include "core/base.h"

typedef enum SHARED {
    MAX_STEPS = 512,
    MAX_COLUMNS = 128,
    MAX_CONSTANTS = 256,
    MAX_REGISTERS = 64,
} ProgramLimit;

// An operand is a space in its high bits and an index in its low bits.
typedef enum SHARED {
    SPACE_CONSTANT = 0,
    SPACE_REGISTER = 0x100,
    SPACE_COLUMN = 0x200,
    SPACE_INDEX_MASK = 0xff,
} Space;

// OP_WIDE added to an operation makes its result 8 bytes a row (f64, or a mask for f64) in place of 4.
typedef enum SHARED {
    OP_COPY = 0,
    OP_ADD = 2,
    OP_SUB = 4,
    OP_MUL = 6,
    OP_DIV = 8,
    OP_MIN = 10,
    OP_MAX = 12,
    OP_NEGATE = 14,
    OP_ABS = 16,
    OP_SQRT = 18,
    OP_FLOOR = 20,
    OP_ADD_PRODUCT = 22,
    OP_LESS = 24,
    OP_LESS_EQUAL = 26,
    OP_EQUAL = 28,
    OP_AND = 30,
    OP_OR = 32,
    OP_NOT = 34,
    OP_SELECT = 36,
    OP_CONVERT = 38,
    OP_CONVERT_MASK = 40,
    OP_LOAD_INTEGER = 42,
    OP_STORE_INTEGER = 44,
    OP_PICK = 46,
    OP_WIDE = 1,
} Op;

// One field of one component.
typedef struct SHARED Column {
    uint32_t component;
    // Its place among the component's fields that have a column.
    uint32_t field;
} Column;

typedef struct SHARED Step {
    uint32_t op;
    uint32_t out;
    uint32_t inputs[3];
    // When not 0, the f32 or f64 column that takes the result; `out` is then only scratch.
    uint32_t store;
} Step;

typedef struct SHARED Program {
    // The first `setup_count` steps compute constants from constants, and run once.
    uint32_t setup_count;
    uint32_t step_count;
    uint32_t column_count;
    uint32_t register_count;
    uint32_t input_count;
    // The values of the first constants.
    double inputs[MAX_CONSTANTS];
    // `column_count` of Column, then `step_count` of Step.
    uint32_t code[(MAX_COLUMNS * sizeof(Column) + MAX_STEPS * sizeof(Step)) / sizeof(uint32_t)];
} Program;
