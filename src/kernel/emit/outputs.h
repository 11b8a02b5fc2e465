// Emitting the instructions that make a call's results: lists of ids, totals and tuples.
#pragma once

#include "emitter.h"

void emit_pick(Emitter *emitter, const Instruction *pick);
void emit_total(Emitter *emitter, const Instruction *total);

// It may take some of the following instructions with it. Returns how many it has emitted.
uint32_t emit_pack(Emitter *emitter, const Instruction *pack);

// Gives each lane its tuple, before the instructions of a lane group. A lane that does not run gets the tuple of the
// next that does, which then overwrites it.
void emit_tuple_addresses(Emitter *emitter);

// For after that, where there may be no such lane. What follows a slice's tuples belongs to another slice, so the
// lane gets the context's `unused_tuple`.
void emit_tuples_stop_at_end(Code *code);
