// Runs a recorded program over a selection, a page at a time and one step at a time, so that the cost of
// interpreting a step is shared by up to a page of rows.
//
// Programs are trusted: every operand is in range and has the width that its step reads.
#pragma once

#include "core/store.h"
#include "vector.h"

// The selection must come from a query whose entities have the program's columns. No other entity changes.
// If the last step is OP_PICK, it narrows the selection. Returns how many entities are left in it. Needs no memory.
uint32_t kernel_run(Store *store, Selection *selection, const Program *program);
