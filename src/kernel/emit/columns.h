// Compiling the instructions that find, read and write fields: those from OP_OWN to OP_STORE.
#pragma once

#include "emitter.h"

void emit_column(Emitter *emitter, const Instruction *instruction);

// Stores one lane of a register's value of this kind, at `offset` past the address on the stack.
void emit_lane_store(Code *code, uint32_t register_number, Kind kind, uint32_t lane, uint32_t offset);
