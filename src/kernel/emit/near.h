// Emitting the instructions that search a grid.
#pragma once

#include "emitter.h"

void emit_near(Emitter *emitter, const Instruction *near);
void emit_near_end(Emitter *emitter, const Instruction *end);
void emit_neighbour_field(Emitter *emitter, const Instruction *read);

// For OP_NEAREST and OP_RAYCAST.
void emit_first(Emitter *emitter, const Instruction *search);

// For the same two with a test.
void emit_test(Emitter *emitter, const Instruction *search);
void emit_test_end(Emitter *emitter, const Instruction *end);

// Sets the locals that a loop takes from its LoopState, and makes its first hit the one in hand.
void emit_loop_locals(Emitter *emitter, const Instruction *start);

// For when those and the end of the hits are set. It leaves two blocks open, and the round's member in LOCAL_MEMBER.
void emit_rounds_begin(Emitter *emitter, const Instruction *start);
