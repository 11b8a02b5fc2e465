// The back end for where there is no WebAssembly, and the definition of what each instruction means. It runs one
// entity and one instruction at a time.
#pragma once

#include "context.h"

// Runs the job's slices until none is left to take. The context must have been made for the interpreter.
void interpret_slices(Context *context);

// Runs the slice in hand.
void interpret_slice(Context *context);
