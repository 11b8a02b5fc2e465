// Compiling the instructions that search a grid: those from OP_NEAR to OP_NEAREST.
#pragma once

#include "emitter.h"

void emit_near(Emitter *emitter, const Instruction *instruction);
