#include "emit_results.h"

#include "emit_columns.h"
#include "emit_values.h"

COLD static void emit_pick(Emitter *emitter, const Step *step) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_ROW);
    code_i32_by(code, WASM_I32_SHR_U, bit_lowest(WAYS));
    emit_get(code, LOCAL_RUN);
    code_op(code, WASM_I32_ADD);
    emit_get(code, local_of(step->a, 0));
    code_op(code, WASM_I32X4_BITMASK);
    if (emitter->shape != SHAPE_DENSE) {
        emit_get(code, LOCAL_WAYS);
        code_op(code, WASM_I32_AND);
    }
    code_access(code, WASM_I32_STORE8, emitter->program->picked_at + step->index * PAGE_QUADS);
}

COLD static void emit_total(Emitter *emitter, const Step *step, Op combine) {
    Code *code = &emitter->code;
    for (uint32_t half = 0; half < 2; half++) {
        uint32_t at = emitter->program->totals_at + (step->index * WAYS + 2 * half) * sizeof(double);
        emit_get(code, LOCAL_RUN);
        emit_from_run(code, WASM_LOAD, at);
        code_with(code, WASM_TEE, LOCAL_SPARE);
        emit_get(code, local_of(step->a, half));
        code_op(code, instruction_for(combine, KIND_F64));
        if (emitter->shape != SHAPE_DENSE) {
            emit_get(code, LOCAL_SPARE);
            emit_choice(code, LOCAL_ACTIVE, KIND_F64, half);
        }
        code_access(code, WASM_STORE, at);
    }
}

// Pushes the address of the tuple that follows those of the first `ways` ways.
COLD static void emit_tuple_after(Emitter *emitter, uint32_t ways) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_TUPLES);
    if (emitter->shape == SHAPE_DENSE) {
        code_integer(code, WASM_I32_CONST, (int32_t)(ways * emitter->program->tuple_bytes));
    } else {
        emit_get(code, LOCAL_WAYS);
        code_i32_by(code, WASM_I32_AND, (1U << ways) - 1);
        code_op(code, WASM_I32_POPCNT);
        code_i32_by(code, WASM_I32_MUL, emitter->program->tuple_bytes);
    }
    code_op(code, WASM_I32_ADD);
}

// A way that does not run gets the tuple of the next that does, which then overwrites it.
COLD void emit_tuples_begin(Emitter *emitter) {
    for (uint32_t way = 1; way < WAYS; way++) {
        emit_tuple_after(emitter, way);
        code_with(&emitter->code, WASM_SET, LOCAL_TUPLES + way);
    }
}

COLD void emit_tuples_end(Emitter *emitter) {
    emit_tuple_after(emitter, WAYS);
    code_with(&emitter->code, WASM_SET, LOCAL_TUPLES);
}

// Whether the next WAYS steps write f32 values that lie side by side.
static bool fills_vector(const Step *step, const Step *end) {
    if (end - step < WAYS) return false;
    for (uint32_t i = 0; i < WAYS; i++) {
        if (step[i].op != OP_EMIT || step[i].kind != KIND_F32) return false;
        if (step[i].offset != step->offset + i * sizeof(float)) return false;
    }
    return true;
}

// Turns four values for four ways into a vector for each way, so that 4 stores do the work of 16.
COLD static void emit_transposed(Code *code, const Step *steps) {
    for (uint32_t i = 0; i < WAYS; i++) {
        emit_get(code, local_of(steps[i & 2].a, 0));
        emit_get(code, local_of(steps[i | 1].a, 0));
        code_shuffle(code, i % 2 ? 0x2637 : 0x0415);
        code_with(code, WASM_SET, LOCAL_SPARE + i);
    }
    for (uint32_t way = 0; way < WAYS; way++) {
        emit_get(code, LOCAL_TUPLES + way);
        emit_get(code, LOCAL_SPARE + way / 2);
        emit_get(code, LOCAL_SPARE + way / 2 + 2);
        code_shuffle(code, way % 2 ? 0x2367 : 0x0145);
        code_access(code, WASM_STORE, steps->offset);
    }
}

COLD uint32_t emit_result(Emitter *emitter, const Step *step, const Step *end) {
    if (fills_vector(step, end)) {
        emit_transposed(&emitter->code, step);
        return WAYS;
    }
    switch (step->op) {
    case OP_PICK: emit_pick(emitter, step); break;
    case OP_SUM: emit_total(emitter, step, OP_ADD); break;
    case OP_LOWEST: emit_total(emitter, step, OP_MIN); break;
    case OP_HIGHEST: emit_total(emitter, step, OP_MAX); break;
    default:
        ASSERT(step->op == OP_EMIT);
        for (uint32_t way = 0; way < WAYS; way++) {
            emit_get(&emitter->code, LOCAL_TUPLES + way);
            emit_way_store(&emitter->code, step->a, step->kind, way, step->offset);
        }
    }
    return 1;
}
