#include "results.h"

#include "columns.h"
#include "values.h"

COLD static void emit_pick(Emitter *emitter, const Instruction *instruction) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_ROW);
    code_i32_by(code, WASM_I32_SHR_U, bit_lowest(LANES));
    emit_get(code, LOCAL_RUN);
    code_op(code, WASM_I32_ADD);
    emit_get(code, local_of(instruction->a, 0));
    code_op(code, WASM_I32X4_BITMASK);
    if (emitter->shape != SHAPE_DENSE) {
        emit_get(code, LOCAL_LANES);
        code_op(code, WASM_I32_AND);
    }
    code_access(code, WASM_I32_STORE8, emitter->program->picked_at + instruction->index * PAGE_QUADS);
}

COLD static void emit_total(Emitter *emitter, const Instruction *instruction, Op combine) {
    Code *code = &emitter->code;
    for (uint32_t half = 0; half < 2; half++) {
        uint32_t at = emitter->program->totals_at + (instruction->index * LANES + 2 * half) * sizeof(double);
        emit_get(code, LOCAL_RUN);
        emit_from_run(code, WASM_LOAD, at);
        code_with(code, WASM_TEE, LOCAL_SPARE);
        emit_get(code, local_of(instruction->a, half));
        code_op(code, opcode_for(combine, KIND_F64));
        if (emitter->shape != SHAPE_DENSE) {
            emit_get(code, LOCAL_SPARE);
            emit_choice(code, LOCAL_ACTIVE, KIND_F64, half);
        }
        code_access(code, WASM_STORE, at);
    }
}

// Pushes the address of the tuple that follows those of the first `lanes` lanes.
COLD static void emit_tuple_after(Emitter *emitter, uint32_t lanes) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_TUPLES);
    if (emitter->shape == SHAPE_DENSE) {
        code_integer(code, WASM_I32_CONST, (int32_t)(lanes * emitter->program->tuple_bytes));
    } else {
        emit_get(code, LOCAL_LANES);
        code_i32_by(code, WASM_I32_AND, (1U << lanes) - 1);
        code_op(code, WASM_I32_POPCNT);
        code_i32_by(code, WASM_I32_MUL, emitter->program->tuple_bytes);
    }
    code_op(code, WASM_I32_ADD);
}

// A lane that does not run gets the tuple of the next that does, which then overwrites it.
COLD void emit_tuples_begin(Emitter *emitter) {
    for (uint32_t lane = 1; lane < LANES; lane++) {
        emit_tuple_after(emitter, lane);
        code_with(&emitter->code, WASM_SET, LOCAL_TUPLES + lane);
    }
}

COLD void emit_tuples_end(Emitter *emitter) {
    emit_tuple_after(emitter, LANES);
    code_with(&emitter->code, WASM_SET, LOCAL_TUPLES);
}

// Whether the next LANES instructions write f32 values that lie side by side.
static bool fills_vector(const Instruction *instruction, const Instruction *end) {
    if (end - instruction < LANES) return false;
    for (uint32_t i = 0; i < LANES; i++) {
        if (instruction[i].op != OP_EMIT || instruction[i].kind != KIND_F32) return false;
        if (instruction[i].offset != instruction->offset + i * sizeof(float)) return false;
    }
    return true;
}

// Turns four values for four lanes into a vector for each lane, so that 4 stores do the work of 16.
COLD static void emit_transposed(Code *code, const Instruction *instructions) {
    for (uint32_t i = 0; i < LANES; i++) {
        emit_get(code, local_of(instructions[i & 2].a, 0));
        emit_get(code, local_of(instructions[i | 1].a, 0));
        code_shuffle(code, i % 2 ? 0x2637 : 0x0415);
        code_with(code, WASM_SET, LOCAL_SPARE + i);
    }
    for (uint32_t lane = 0; lane < LANES; lane++) {
        emit_get(code, LOCAL_TUPLES + lane);
        emit_get(code, LOCAL_SPARE + lane / 2);
        emit_get(code, LOCAL_SPARE + lane / 2 + 2);
        code_shuffle(code, lane % 2 ? 0x2367 : 0x0145);
        code_access(code, WASM_STORE, instructions->offset);
    }
}

COLD uint32_t emit_result(Emitter *emitter, const Instruction *instruction, const Instruction *end) {
    if (fills_vector(instruction, end)) {
        emit_transposed(&emitter->code, instruction);
        return LANES;
    }
    switch (instruction->op) {
    case OP_PICK: emit_pick(emitter, instruction); break;
    case OP_SUM: emit_total(emitter, instruction, OP_ADD); break;
    case OP_LOWEST: emit_total(emitter, instruction, OP_MIN); break;
    case OP_HIGHEST: emit_total(emitter, instruction, OP_MAX); break;
    default:
        ASSERT(instruction->op == OP_EMIT);
        for (uint32_t lane = 0; lane < LANES; lane++) {
            emit_get(&emitter->code, LOCAL_TUPLES + lane);
            emit_lane_store(&emitter->code, instruction->a, instruction->kind, lane, instruction->offset);
        }
    }
    return 1;
}
