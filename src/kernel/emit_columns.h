// Compiling the steps that find, read and write fields: those from OP_OWN to OP_STORE.
#pragma once

#include "emitter.h"

void emit_column(Emitter *emitter, const Step *step);

// Stores one way of a register's value of this kind, at `offset` past the address on the stack.
void emit_way_store(Code *code, uint32_t register_number, Kind kind, uint32_t way, uint32_t offset);
