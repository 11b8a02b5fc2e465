// Runs a recorded program over the selection, a page at a time and one step at a time, so that the
// cost of interpreting a step is shared by up to a page of rows.
//
// The first `setup_count` steps compute constants from constants and run once. Programs come from
// js/kernel/assemble.ts and are trusted: every operand is in range and has the width that its step reads.
#pragma once

#include "selection.h"
#include "vector.h"

enum { REGISTER_FILE_BYTES = 32768 };

typedef struct {
    uint32_t op;
    uint32_t out;
    uint32_t inputs[3];
    // When not 0, the f32 or f64 column that takes the result; `out` is then only scratch.
    uint32_t store;
} Step;

typedef struct {
    uint32_t setup_count;
    uint32_t step_count;
    uint32_t column_count;
    uint32_t register_count;
    // `column_count` of Field, then `step_count` of Step.
    uint32_t words[MAX_COLUMNS * COLUMN_WORDS + MAX_STEPS * STEP_WORDS];
} Program;

typedef struct {
    Program program;
    // The caller writes a number as the first f64 of its constant.
    Bits constants[MAX_CONSTANTS][CONSTANT_BYTES / sizeof(Bits)];
    Bits registers[REGISTER_FILE_BYTES / sizeof(Bits)];
} Machine;

// The selection must come from a query whose entities have the program's columns. No other entity changes.
// If the last step is OP_PICK, it narrows the selection, and the result is how many are left. Needs no memory.
uint32_t kernel_run(Store *store, Machine *machine, uint32_t input_count);
