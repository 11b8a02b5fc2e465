#include "near.h"

// Stores the instruction's operands as the probes, and calls an import on them. That leaves an address on the stack.
COLD static void emit_search(Emitter *emitter, const Instruction *instruction, Import import) {
    Code *code = &emitter->code;
    for (uint32_t i = 0; i <= AXES; i++) {
        emit_get(code, LOCAL_RUN);
        emit_get(code, local_of(i == 0   ? instruction->a
                                : i == 1 ? instruction->b
                                : i == 2 ? instruction->c
                                         : instruction->d,
                                0));
        code_access(code, WASM_STORE,
                    offsetof(Run, probes) + (i < AXES ? i * sizeof(Floats) : offsetof(Probes, reach)));
    }
    emit_get(code, LOCAL_RUN);
    code_integer(code, WASM_I32_CONST, (int32_t)instruction->index);
    emit_get(code, LOCAL_ROW);
    // In a list a lane that does not run repeats another, and must get the same values to store.
    if (emitter->shape == SHAPE_LISTED) code_integer(code, WASM_I32_CONST, EVERY_PROBE);
    else emit_get(code, LOCAL_LANES);
    code_with(code, WASM_CALL, import);
}

// Keeps the address on the stack as that of the next hit, and pushes whether there is one.
COLD static void emit_has_hit(Code *code) {
    code_with(code, WASM_TEE, LOCAL_HIT);
    emit_get(code, LOCAL_HITS_END);
    code_op(code, WASM_I32_LT_U);
}

// Turns the index on the stack into the address of that item, in the array whose address is in the local.
COLD static void emit_item(Code *code, uint32_t item_bytes, uint32_t local) {
    code_i32_by(code, WASM_I32_MUL, item_bytes);
    emit_get(code, local);
    code_op(code, WASM_I32_ADD);
}

// Sets the condition for the lanes that the hit is a neighbour of, and the address of its record.
COLD static void emit_neighbour(Code *code, uint32_t condition) {
    emit_get(code, LOCAL_HIT);
    code_access(code, WASM_I32_LOAD, 0);
    code_with(code, WASM_TEE, LOCAL_RECORD);
    code_i32_by(code, WASM_I32_AND, EVERY_PROBE);
    emit_item(code, sizeof(Ints), LOCAL_CONDITIONS);
    code_access(code, WASM_LOAD, 0);
    emit_get(code, LOCAL_RECORD);
    code_i32_by(code, WASM_I32_SHR_U, PROBES);
    code_with(code, WASM_TEE, LOCAL_RECORD);
    emit_item(code, sizeof(Slot), LOCAL_MEMBER_SLOTS);
    code_access(code, WASM_LOAD32_SPLAT, 0);
    emit_get(code, LOCAL_OWN_SLOTS);
    code_op(code, WASM_I32X4_EQ);
    code_op(code, WASM_AND_NOT);
    code_with(code, WASM_SET, condition);

    emit_get(code, LOCAL_RECORD);
    emit_get(code, LOCAL_RECORD_BYTES);
    code_op(code, WASM_I32_MUL);
    emit_get(code, LOCAL_RECORDS);
    code_op(code, WASM_I32_ADD);
    code_with(code, WASM_SET, LOCAL_RECORD);
}

COLD static void emit_loop_start(Emitter *emitter, const Instruction *instruction) {
    Code *code = &emitter->code;
    uint32_t search = emitter->program->searches_at + instruction->index * sizeof(Search);
    emit_search(emitter, instruction, IMPORT_NEAR);
    code_with(code, WASM_SET, LOCAL_HITS_END);
    emit_keep(code, WASM_I32_LOAD, search + offsetof(Search, records), LOCAL_RECORDS);
    emit_keep(code, WASM_I32_LOAD, search + offsetof(Search, record_bytes), LOCAL_RECORD_BYTES);
    emit_keep(code, WASM_I32_LOAD, search + offsetof(Search, slots), LOCAL_MEMBER_SLOTS);
    emit_keep(code, WASM_I32_LOAD, search + offsetof(Search, conditions), LOCAL_CONDITIONS);
    emit_keep(code, WASM_LOAD, offsetof(Run, own_slots), LOCAL_OWN_SLOTS);
    emit_from_run(code, WASM_I32_LOAD, search + offsetof(Search, hits));
    emit_has_hit(code);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    emit_neighbour(code, local_of(instruction->out, 0));
}

COLD static void emit_loop_end(Code *code) {
    emit_get(code, LOCAL_HIT);
    code_i32_by(code, WASM_I32_ADD, sizeof(uint32_t));
    emit_has_hit(code);
    code_with(code, WASM_BR_IF, 0);
    code_op(code, WASM_END);
    code_op(code, WASM_END);
}

COLD void emit_near(Emitter *emitter, const Instruction *instruction) {
    Code *code = &emitter->code;
    // A loop may run any number of times, so no address is known across either end of it.
    if (instruction->op == OP_NEAR || instruction->op == OP_NEXT) emitter->set_count = 0;
    switch (instruction->op) {
    case OP_NEAR: emit_loop_start(emitter, instruction); return;
    case OP_NEXT: emit_loop_end(code); return;
    case OP_NEAREST:
        emit_search(emitter, instruction, IMPORT_NEAREST);
        code_access(code, WASM_LOAD, 0);
        break;
    default:
        emit_get(code, LOCAL_RECORD);
        code_access(code, instruction->kind == KIND_F64 ? WASM_LOAD64_SPLAT : WASM_LOAD32_SPLAT, instruction->index);
        if (instruction->kind == KIND_F64) code_with(code, WASM_TEE, local_of(instruction->out, 1));
    }
    code_with(code, WASM_SET, local_of(instruction->out, 0));
}
