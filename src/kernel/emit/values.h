// Compiling the instructions that work on registers alone.
#pragma once

#include "emitter.h"

// The instruction that applies an operation from OP_ADD to OP_SHIFT_SIGNED to one half of a value.
Opcode opcode_for(Op op, Kind kind);

void emit_value(Emitter *emitter, const Instruction *instruction);
