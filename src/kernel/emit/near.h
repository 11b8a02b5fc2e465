// Emitting the instructions that search a grid.
#pragma once

#include "emitter.h"

void emit_near(Emitter *emitter, const Instruction *near);
void emit_near_end(Emitter *emitter);
void emit_neighbour_field(Emitter *emitter, const Instruction *read);
void emit_nearest(Emitter *emitter, const Instruction *nearest);
