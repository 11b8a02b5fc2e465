// Compiling the instructions that make a call's results: lists of ids, totals and tuples.
#pragma once

#include "emitter.h"

// Returns how many instructions it has compiled, from this one on and before `end`.
uint32_t emit_result(Emitter *emitter, const Instruction *instruction, const Instruction *end);

// These go before and after the instructions of a quad, in a program that writes tuples.
void emit_tuples_begin(Emitter *emitter);
void emit_tuples_end(Emitter *emitter);
