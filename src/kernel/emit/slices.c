#include "slices.h"

#include "bands.h"
#include "cells.h"
#include "control.h"
#include "near.h"
#include "outputs.h"
#include "records.h"
#include "values.h"

enum {
    // With this many of the 64, so few lane groups are empty that skipping them costs more than it saves.
    BUSY_ROWS = 22,
    // A longer body, or one that searches a grid, spends too little of its time on finding its rows to be worth three
    // copies.
    MOST_COPIED_INSTRUCTIONS = 128,
};

// Returns how many instructions it has emitted.
COLD static uint32_t emit_instruction(Emitter *emitter, const Instruction *instruction) {
    switch (instruction->op) {
    case OP_LOAD: emit_load(emitter, instruction); break;
    case OP_STORE: emit_store(emitter, instruction); break;
    case OP_LOCATE: emit_locate(emitter, instruction); break;
    case OP_LOOKUP: emit_lookup(emitter, instruction); break;
    case OP_FOUND: emit_found(emitter, instruction); break;
    case OP_FETCH:
    case OP_FETCH_COPY: emit_fetch(emitter, instruction); break;
    case OP_ELEMENT: emit_element(emitter, instruction); break;
    case OP_LOOP: emit_loop(emitter, instruction); break;
    case OP_REPEAT_IF: emit_repeat(emitter, instruction); break;
    case OP_SKIP_UNLESS: emit_skip(emitter, instruction); break;
    case OP_END_SKIP: emit_skip_end(emitter); break;
    case OP_WRITE: emit_write(emitter, instruction); break;
    case OP_MESSAGE_VALUE: emit_message_value(emitter, instruction); break;
    case OP_SEND: emit_send(emitter, instruction); break;
    case OP_NEAR: emit_near(emitter, instruction); break;
    case OP_NEAR_LATER: emit_near_later(emitter, instruction); break;
    case OP_END: emit_near_end(emitter, instruction); break;
    case OP_NEAREST_WHERE:
    case OP_RAYCAST_WHERE: emit_test(emitter, instruction); break;
    case OP_END_TEST: emit_test_end(emitter, instruction); break;
    case OP_NEIGHBOUR_FIELD: emit_neighbour_field(emitter, instruction); break;
    case OP_NEAREST:
    case OP_RAYCAST: emit_first(emitter, instruction); break;
    case OP_MEMBER_FIELD: emit_member_field(emitter, instruction); break;
    case OP_WITHIN: emit_within(emitter, instruction); break;
    case OP_THEIR_SUM:
    case OP_PAIR_SUM: emit_sum_read(emitter, instruction); break;
    case OP_SET_THEIR_SUM:
    case OP_SET_OWN_SUM: emit_sum_write(emitter, instruction); break;
    case OP_PICK: emit_pick(emitter, instruction); break;
    case OP_SUM:
    case OP_LOWEST:
    case OP_HIGHEST: emit_total(emitter, instruction); break;
    case OP_PACK: return emit_pack(emitter, instruction);
    default: emit_value(emitter, instruction);
    }
    return 1;
}

COLD static void emit_instructions(Emitter *emitter, ValueId start, ValueId end) {
    for (ValueId id = start; id < end;) id += emit_instruction(emitter, &emitter->instructions[id]);
}

// Whether a lane group may have a lane that does not run, with no entity after it in the slice.
typedef enum { NOT_LAST, MAY_BE_LAST } LaneGroupPosition;

// The body for one lane group.
COLD static void emit_lane_group(Emitter *emitter, Shape shape, LaneGroupPosition position) {
    const Program *program = emitter->program;
    emitter->shape = shape;
    if (program->tuple_bytes) emit_tuple_addresses(emitter);
    if (program->tuple_bytes && position == MAY_BE_LAST) emit_tuples_stop_at_end(&emitter->code);
    emitter_forget_addresses(emitter);
    emit_instructions(emitter, emitter->routine->body_start, emitter->routine->instruction_count);
}

COLD static void emit_locals(Code *code, uint32_t count, uint32_t type) {
    code_unsigned(code, count);
    code_byte(code, type);
}

// Declares the locals, and sets those that stay the same for a whole slice.
COLD static void emit_prologue(Emitter *emitter) {
    enum { LOCAL_DECLARATIONS = 4 };
    Code *code = &emitter->code;
    const Program *program = emitter->program;
    code_unsigned(code, LOCAL_DECLARATIONS);
    emit_locals(code, LOCAL_ROWS - LOCAL_ROW, WASM_I32);
    emit_locals(code, LOCAL_ACTIVE - LOCAL_ROWS, WASM_I64);
    emit_locals(code, local_of_base(emitter, 0) - LOCAL_ACTIVE, WASM_V128);
    emit_locals(code, program->own_component_count + program->loop_depth * LOOP_LOCALS, WASM_I32);

    for (uint32_t i = 0; i < program->own_component_count; i++) {
        emit_from_context(code, WASM_I32_LOAD, offsetof(Context, bases) + i * sizeof(void *));
        emit_set(code, local_of_base(emitter, i));
    }
    if (program->tuple_bytes) {
        emit_from_context(code, WASM_I32_LOAD, offsetof(Context, tuples));
        emit_set(code, LOCAL_NEXT_TUPLE);
        emit_from_context(code, WASM_I32_LOAD, offsetof(Context, tuples_end));
        emit_set(code, LOCAL_TUPLES_END);
    }
    if (program->has_records) {
        emit_from_context(code, WASM_I32_LOAD, offsetof(Context, outbox));
        emit_set(code, LOCAL_OUTBOX);
    }
    emit_instructions(emitter, 1, emitter->routine->body_start);
}

// Adds to an i32 local, and pushes the sum.
COLD static void emit_advance(Code *code, uint32_t local, uint32_t distance) {
    emit_get(code, local);
    code_i32_by(code, WASM_I32_ADD, distance);
    code_with(code, WASM_TEE, local);
}

// Applies an i64 opcode to a local and a constant.
COLD static void emit_i64_by(Code *code, uint32_t local, Opcode opcode, int64_t number) {
    emit_get(code, local);
    code_integer(code, WASM_I64_CONST, number);
    code_op(code, opcode);
}

// Sets LOCAL_ACTIVE from the vector on the stack, whose every word ends in a bit for each lane.
COLD static void emit_active(Code *code) {
    emit_get(code, LOCAL_LANE_BITS);
    code_op(code, WASM_AND);
    emit_get(code, LOCAL_LANE_BITS);
    code_op(code, WASM_I32X4_EQ);
    emit_set(code, LOCAL_ACTIVE);
}

// Runs every lane group of the 64 rows, with or without masks.
COLD static void emit_straight_loop(Emitter *emitter, Shape shape) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_FIRST_ROW);
    emit_set(code, LOCAL_ROW);
    emit_get(code, LOCAL_ROWS);
    code_op(code, WASM_I64X2_SPLAT);
    emit_set(code, LOCAL_SHIFTED_ROWS);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    if (shape == SHAPE_MASKED) {
        emit_get(code, LOCAL_SHIFTED_ROWS);
        emit_get(code, LOCAL_SHIFTED_ROWS);
        code_shuffle(code, 0x0000);
        emit_active(code);
        emit_get(code, LOCAL_ACTIVE);
        code_op(code, WASM_I32X4_BITMASK);
        emit_set(code, LOCAL_LANES);
        emit_get(code, LOCAL_SHIFTED_ROWS);
        code_i32_by(code, WASM_I64X2_SHR_U, LANES);
        emit_set(code, LOCAL_SHIFTED_ROWS);
    }
    emit_lane_group(emitter, shape, NOT_LAST);
    emit_advance(code, LOCAL_ROW, LANES);
    code_i32_by(code, WASM_I32_AND, WALKED_ROWS - 1);
    code_with(code, WASM_BR_IF, 0);
    code_op(code, WASM_END);
}

COLD static void emit_lane_groups_find(Code *code) {
    emit_i64_by(code, LOCAL_ROWS, WASM_I64_SHR_U, 2);
    emit_get(code, LOCAL_ROWS);
    code_op(code, WASM_I64_OR);
    code_with(code, WASM_TEE, LOCAL_LANE_GROUPS);
    emit_i64_by(code, LOCAL_LANE_GROUPS, WASM_I64_SHR_U, 1);
    code_op(code, WASM_I64_OR);
    code_integer(code, WASM_I64_CONST, 0x1111111111111111);
    code_op(code, WASM_I64_AND);
    emit_set(code, LOCAL_LANE_GROUPS);
}

// Takes the lowest lane group out of LOCAL_LANE_GROUPS, and sets its row, its lanes and its condition.
COLD static void emit_next_lane_group(Code *code) {
    emit_get(code, LOCAL_ROWS);
    emit_get(code, LOCAL_LANE_GROUPS);
    code_op(code, WASM_I64_CTZ);
    code_op(code, WASM_I64_SHR_U);
    code_op(code, WASM_I32_WRAP_I64);
    code_with(code, WASM_TEE, LOCAL_LANES);
    code_op(code, WASM_I32X4_SPLAT);
    emit_active(code);
    emit_get(code, LOCAL_LANES);
    code_i32_by(code, WASM_I32_AND, (1U << LANES) - 1);
    emit_set(code, LOCAL_LANES);

    emit_get(code, LOCAL_LANE_GROUPS);
    code_op(code, WASM_I64_CTZ);
    code_op(code, WASM_I32_WRAP_I64);
    emit_get(code, LOCAL_FIRST_ROW);
    code_op(code, WASM_I32_ADD);
    emit_set(code, LOCAL_ROW);
    emit_i64_by(code, LOCAL_LANE_GROUPS, WASM_I64_ADD, -1);
    emit_get(code, LOCAL_LANE_GROUPS);
    code_op(code, WASM_I64_AND);
    emit_set(code, LOCAL_LANE_GROUPS);
}

// Runs those lane groups of the 64 rows that have a row to run, so that the cost follows the entities that match.
// There must be one.
COLD static void emit_skipping_loop(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_lane_groups_find(code);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    emit_next_lane_group(code);
    emit_lane_group(emitter, SHAPE_MASKED, MAY_BE_LAST);
    emit_i64_by(code, LOCAL_LANE_GROUPS, WASM_I64_NE, 0);
    code_with(code, WASM_BR_IF, 0);
    code_op(code, WASM_END);
}

COLD static void emit_row_count(Code *code) {
    emit_get(code, LOCAL_ROWS);
    code_op(code, WASM_I64_POPCNT);
    code_op(code, WASM_I32_WRAP_I64);
}

// Pushes whether the straight loop with masks suits the 64 rows. It does not watch for the end of the slice's tuples,
// so it cannot take the last of those.
COLD static void emit_is_busy(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_row_count(code);
    code_i32_by(code, WASM_I32_GE_U, BUSY_ROWS);
    if (!emitter->program->tuple_bytes) return;
    emit_row_count(code);
    code_i32_by(code, WASM_I32_MUL, emitter->program->tuple_bytes);
    emit_get(code, LOCAL_NEXT_TUPLE);
    code_op(code, WASM_I32_ADD);
    emit_get(code, LOCAL_TUPLES_END);
    code_op(code, WASM_I32_LT_U);
    code_op(code, WASM_I32_AND);
}

// Picks a loop by how many of the 64 rows run.
COLD static void emit_loops(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_i64_by(code, LOCAL_ROWS, WASM_I64_EQ, -1);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    emit_straight_loop(emitter, SHAPE_DENSE);
    code_op(code, WASM_ELSE);
    emit_is_busy(emitter);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    emit_straight_loop(emitter, SHAPE_MASKED);
    code_op(code, WASM_ELSE);
    emit_skipping_loop(emitter);
    code_op(code, WASM_END);
    code_op(code, WASM_END);
}

COLD void emit_page_function(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_prologue(emitter);
    code_vector(code, 2ULL << 32 | 1, 8ULL << 32 | 4);
    emit_set(code, LOCAL_LANE_BITS);
    emit_from_slice(code, offsetof(Slice, count));
    emit_set(code, LOCAL_ENTITIES_LEFT);

    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    emit_get(code, LOCAL_FIRST_ROW);
    code_i32_by(code, WASM_I32_SHR_U, 3);
    emit_from_context(code, WASM_I32_LOAD, offsetof(Context, rows));
    code_op(code, WASM_I32_ADD);
    code_access(code, WALKED_ROWS == 64 ? WASM_I64_LOAD : WASM_I64_LOAD32_U, 0);
    emit_set(code, LOCAL_ROWS);
    emit_i64_by(code, LOCAL_ROWS, WASM_I64_NE, 0);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    bool is_short = emitter->routine->instruction_count - emitter->routine->body_start <= MOST_COPIED_INSTRUCTIONS;
    if (is_short && !emitter->program->grid_count) emit_loops(emitter);
    else emit_skipping_loop(emitter);
    code_op(code, WASM_END);
    emit_get(code, LOCAL_FIRST_ROW);
    code_i32_by(code, WASM_I32_ADD, WALKED_ROWS);
    emit_set(code, LOCAL_FIRST_ROW);
    // The walk ends with the slice's last entity.
    emit_get(code, LOCAL_ENTITIES_LEFT);
    emit_row_count(code);
    code_op(code, WASM_I32_SUB);
    code_with(code, WASM_TEE, LOCAL_ENTITIES_LEFT);
    code_with(code, WASM_BR_IF, 0);
    code_op(code, WASM_END);
}

COLD static void emit_list_loop_start(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_from_context(code, WASM_I32_LOAD, offsetof(Context, cell_slots));
    emit_set(code, LOCAL_CELL_SLOTS);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        emit_get(code, LOCAL_CELL_SLOTS);
        emit_add_row(code);
        code_access(code, WASM_I32_LOAD, lane * sizeof(Slot));
        emit_set(code, LOCAL_SLOTS + lane);
    }
}

COLD static void emit_list_loop_end(Code *code) {
    emit_advance(code, LOCAL_ROW, LANES);
    emit_from_context(code, WASM_I32_LOAD, offsetof(Context, slot_count));
    code_op(code, WASM_I32_LT_U);
    code_with(code, WASM_BR_IF, 0);
    code_op(code, WASM_END);
}

COLD void emit_list_function(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_prologue(emitter);
    emit_list_loop_start(emitter);
    // A lane runs unless it has the slot of the lane before.
    emit_get(code, LOCAL_CONTEXT);
    emit_add_row(code);
    code_access(code, WASM_LOAD, offsetof(Context, slots));
    code_with(code, WASM_TEE, LOCAL_TEMPORARY);
    code_vector(code, 0, 0);
    emit_get(code, LOCAL_TEMPORARY);
    code_shuffle(code, 0x3456);
    code_op(code, WASM_I32X4_NE);
    code_with(code, WASM_TEE, LOCAL_ACTIVE);
    code_op(code, WASM_I32X4_BITMASK);
    emit_set(code, LOCAL_LANES);
    emit_lane_group(emitter, SHAPE_LISTED, MAY_BE_LAST);
    emit_list_loop_end(code);
}

COLD void emit_band_function(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_prologue(emitter);
    emit_band_setup(emitter);
    emit_get(code, LOCAL_BAND_START);
    emit_set(code, LOCAL_ROW);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    emit_lane_group(emitter, SHAPE_DENSE, NOT_LAST);
    emit_advance(code, LOCAL_ROW, LANES);
    emit_from_slice(code, offsetof(Slice, members.end));
    code_op(code, WASM_I32_LT_U);
    code_with(code, WASM_BR_IF, 0);
    code_op(code, WASM_END);
}
