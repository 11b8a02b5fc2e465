#include "bands.h"

#include "cells.h"
#include "near.h"
#include "values.h"

COLD void emit_band_setup(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_from_slice(code, offsetof(Slice, members.start));
    emit_set(code, LOCAL_BAND_START);
    emit_from_context(code, WASM_I32_LOAD, offsetof(Context, band.their_sums));
    emit_set(code, LOCAL_THEIR_SUMS);
    emit_from_job(code, offsetof(Job, window_length));
    emit_set(code, LOCAL_LAST_ACCUMULATOR);
    emit_from_context(code, WASM_I32_LOAD, offsetof(Context, loops));
    code_access(code, WASM_I32_LOAD, offsetof(LoopState, neighbours));
    emit_set(code, LOCAL_MEMBERS);
}

COLD void emit_member_field(Emitter *emitter, const Instruction *read) {
    Code *code = &emitter->code;
    const Program *program = emitter->program;
    uint32_t stride = program_grid_uses(program)[program->pairing.grid].neighbour_bytes;
    uint32_t offset = program_neighbour_fields(program)[read->immediate.neighbour_field].offset;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        emit_get(code, LOCAL_ROW);
        code_i32_by(code, WASM_I32_ADD, lane);
        emit_item_address(code, stride, LOCAL_MEMBERS);
        emit_set(code, LOCAL_FETCH_ADDRESSES + lane);
    }
    for (uint32_t half = 0; half < type_halves(read->type); half++) {
        emit_gather(code, read->type == VALUE_F64 ? KIND_F64 : KIND_U32, half, LOCAL_FETCH_ADDRESSES, offset);
        emit_result(emitter, read, half);
    }
}

// Has C search for more groups, if those that it has searched for have all run.
COLD static void emit_next_batch(Emitter *emitter, const Instruction *near) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_NEXT_HITS_END);
    emit_get(code, LOCAL_HIT_ENDS_END);
    code_op(code, WASM_I32_EQ);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    emit_get(code, LOCAL_CONTEXT);
    emit_operand(emitter, near, 0, 0);
    code_access(code, WASM_STORE, offsetof(Context, searches.probes.reach));
    emit_get(code, LOCAL_CONTEXT);
    code_with(code, WASM_CALL, FUNCTION_FIND_LATER);
    emit_set(code, LOCAL_HIT_ENDS_END);
    emit_get(code, LOCAL_CONTEXT);
    code_i32_by(code, WASM_I32_ADD, offsetof(Context, band.hit_ends));
    emit_set(code, LOCAL_NEXT_HITS_END);
    emit_loop_locals(emitter, near);
    emit_from_context(code, WASM_LOAD32_SPLAT, offsetof(Context, band.reach_squared));
    emit_set(code, LOCAL_REACH_SQUARED);
    code_op(code, WASM_END);
}

COLD void emit_near_later(Emitter *emitter, const Instruction *near) {
    Code *code = &emitter->code;
    emit_next_batch(emitter, near);
    emit_get(code, LOCAL_NEXT_HITS_END);
    code_access(code, WASM_I32_LOAD, 0);
    emit_set(code, local_of_loop(emitter, near, LOOP_HITS_END));
    emit_get(code, LOCAL_NEXT_HITS_END);
    code_i32_by(code, WASM_I32_ADD, sizeof(uint32_t *));
    emit_set(code, LOCAL_NEXT_HITS_END);
    emit_rounds_begin(emitter, near);

    // This is band_accumulator_of.
    emit_get(code, LOCAL_MEMBER);
    emit_get(code, LOCAL_BAND_START);
    code_op(code, WASM_I32_SUB);
    code_with(code, WASM_TEE, LOCAL_MEMBER);
    emit_get(code, LOCAL_LAST_ACCUMULATOR);
    emit_get(code, LOCAL_MEMBER);
    emit_get(code, LOCAL_LAST_ACCUMULATOR);
    code_op(code, WASM_I32_LT_U);
    code_op(code, WASM_SELECT);
    emit_item_address(code, emitter->program->pairing.accumulator_bytes, LOCAL_THEIR_SUMS);
    emit_set(code, LOCAL_THEIR_ACCUMULATOR);
}

COLD void emit_within(Emitter *emitter, const Instruction *within) {
    emit_operand(emitter, within, 0, 0);
    emit_get(&emitter->code, LOCAL_REACH_SQUARED);
    code_op(&emitter->code, WASM_F32X4_LE);
    emit_result(emitter, within, 0);
}

COLD static uint32_t sum_offset(const Emitter *emitter, const Instruction *instruction, uint32_t half) {
    return program_sums(emitter->program)[instruction->immediate.sum].offset + half * VECTOR_BYTES;
}

// Turns a group's first member on the stack into the address of its accumulator, in the array at `offset` in the job.
COLD static void emit_group_accumulator(Emitter *emitter, uint32_t offset) {
    code_i32_by(&emitter->code, WASM_I32_MUL, emitter->program->pairing.accumulator_bytes / LANES);
    emit_from_job(&emitter->code, offset);
    code_op(&emitter->code, WASM_I32_ADD);
}

COLD static void emit_finished_sum(Emitter *emitter, const Instruction *read, uint32_t half, uint32_t array) {
    Code *code = &emitter->code;
    emit_from_slice(code, offsetof(Slice, members.start));
    emit_get(code, LOCAL_ROW);
    code_op(code, WASM_I32_ADD);
    emit_group_accumulator(emitter, array);
    code_access(code, WASM_LOAD, sum_offset(emitter, read, half));
}

COLD void emit_sum_read(Emitter *emitter, const Instruction *read) {
    Code *code = &emitter->code;
    for (uint32_t half = 0; half < type_halves(read->type); half++) {
        if (read->op == OP_THEIR_SUM) {
            emit_get(code, LOCAL_THEIR_ACCUMULATOR);
            code_access(code, WASM_LOAD, sum_offset(emitter, read, half));
        } else {
            emit_finished_sum(emitter, read, half, offsetof(Job, own_sums));
            emit_finished_sum(emitter, read, half, offsetof(Job, earlier_sums));
            code_op(code, opcode_for(OP_ADD, read->type));
        }
        emit_result(emitter, read, half);
    }
}

COLD void emit_sum_write(Emitter *emitter, const Instruction *write) {
    Code *code = &emitter->code;
    for (uint32_t half = 0; half < type_halves(operand_type(emitter, write)); half++) {
        emit_get(code, write->op == OP_SET_THEIR_SUM ? LOCAL_THEIR_ACCUMULATOR : LOCAL_ROW);
        if (write->op == OP_SET_OWN_SUM) emit_group_accumulator(emitter, offsetof(Job, own_sums));
        emit_operand(emitter, write, 0, half);
        code_access(code, WASM_STORE, sum_offset(emitter, write, half));
    }
}
