// The back end that turns a program into a WebAssembly module of its own, which keeps values in registers and makes
// one pass over each slice.
//
// The module imports what `Import` lists. Its one export, "0", takes a Run and does what `interpret` does.
#pragma once

#include "emitter.h"

// Returns the module's length, and writes as much of it as fits. The program must have been laid out.
uint32_t compile(const Program *program, const Instruction *instructions, uint8_t *bytes, uint32_t capacity);
