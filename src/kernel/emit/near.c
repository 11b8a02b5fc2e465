#include "near.h"

// Stores the instruction's operands as the probes, and calls an import on them. That leaves an address on the stack.
COLD static void emit_search(Emitter *emitter, const Instruction *search, Function function) {
    Code *code = &emitter->code;
    for (uint32_t i = 0; i <= AXES; i++) {
        uint32_t offset = i < AXES ? offsetof(Probes, spheres) + i * sizeof(Floats) : offsetof(Probes, reach);
        emit_get(code, LOCAL_CONTEXT);
        emit_operand(emitter, search, i, 0);
        code_access(code, WASM_STORE, offsetof(Context, probes) + offset);
    }
    emit_get(code, LOCAL_CONTEXT);
    code_integer(code, WASM_I32_CONST, (int32_t)search->immediate.grid);
    emit_get(code, LOCAL_ROW);
    // Padding lanes repeat an active lane, so they must get the same values to store.
    if (emitter->shape == SHAPE_LISTED) code_integer(code, WASM_I32_CONST, EVERY_PROBE);
    else emit_get(code, LOCAL_LANES);
    code_with(code, WASM_CALL, function);
}

// Pushes the pointer at `offset` in a grid's SearchState.
COLD static void emit_from_search_state(Code *code, uint32_t grid, uint32_t offset) {
    emit_from_context(code, WASM_I32_LOAD, offsetof(Context, searches));
    code_access(code, WASM_I32_LOAD, grid * sizeof(SearchState) + offset);
}

// Keeps the address on the stack as that of the next hit, and pushes whether there is one.
COLD static void emit_has_hit(Code *code) {
    code_with(code, WASM_TEE, LOCAL_HIT);
    emit_get(code, LOCAL_HITS_END);
    code_op(code, WASM_I32_LT_U);
}

// Turns the index on the stack into the address of that item, in the array whose address is in the local.
COLD static void emit_item_address(Code *code, uint32_t item_bytes, uint32_t local) {
    code_i32_by(code, WASM_I32_MUL, item_bytes);
    emit_get(code, local);
    code_op(code, WASM_I32_ADD);
}

// Starts a round. Sets the condition for the lanes that the hit is a neighbour of, and the address of its fields.
COLD static void emit_round(Emitter *emitter, const Instruction *near) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_HIT);
    code_access(code, WASM_I32_LOAD, 0);
    code_with(code, WASM_TEE, LOCAL_MEMBER);
    code_i32_by(code, WASM_I32_AND, EVERY_PROBE);
    emit_item_address(code, sizeof(Ints), LOCAL_CONDITIONS);
    code_access(code, WASM_LOAD, 0);

    // No entity is its own neighbour.
    emit_get(code, LOCAL_MEMBER);
    code_i32_by(code, WASM_I32_SHR_U, PROBES);
    code_with(code, WASM_TEE, LOCAL_MEMBER);
    emit_item_address(code, sizeof(Slot), LOCAL_MEMBER_SLOTS);
    code_access(code, WASM_LOAD32_SPLAT, 0);
    emit_get(code, LOCAL_PROBE_SLOTS);
    code_op(code, WASM_I32X4_EQ);
    code_op(code, WASM_AND_NOT);
    emit_result(emitter, near, 0);

    emit_get(code, LOCAL_MEMBER);
    emit_item_address(code, program_searches(emitter->program)[near->immediate.grid].neighbour_bytes, LOCAL_NEIGHBOURS);
    emit_set(code, LOCAL_NEIGHBOUR);
}

COLD void emit_near(Emitter *emitter, const Instruction *near) {
    Code *code = &emitter->code;
    uint32_t grid = near->immediate.grid;
    emit_search(emitter, near, FUNCTION_FIND_NEAR);
    emit_set(code, LOCAL_HITS_END);
    emit_from_search_state(code, grid, offsetof(SearchState, neighbours));
    emit_set(code, LOCAL_NEIGHBOURS);
    emit_from_search_state(code, grid, offsetof(SearchState, slots));
    emit_set(code, LOCAL_MEMBER_SLOTS);
    emit_from_search_state(code, grid, offsetof(SearchState, conditions));
    emit_set(code, LOCAL_CONDITIONS);
    emit_from_context(code, WASM_LOAD, offsetof(Context, probe_slots));
    emit_set(code, LOCAL_PROBE_SLOTS);

    emit_from_search_state(code, grid, offsetof(SearchState, hits));
    emit_has_hit(code);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    // A later round finds the addresses of the last fetch in the loop.
    emitter->fetch_addresses.location = 0;
    emit_round(emitter, near);
}

COLD void emit_near_end(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_HIT);
    code_i32_by(code, WASM_I32_ADD, sizeof(uint32_t));
    emit_has_hit(code);
    code_with(code, WASM_BR_IF, 0);
    code_op(code, WASM_END);
    code_op(code, WASM_END);
    // Keeping the entities' own addresses across the loop would take registers that it needs.
    emitter_forget_addresses(emitter);
}

COLD void emit_neighbour_field(Emitter *emitter, const Instruction *read) {
    Code *code = &emitter->code;
    uint32_t offset = program_neighbour_fields(emitter->program)[read->immediate.neighbour_field].offset;
    emit_get(code, LOCAL_NEIGHBOUR);
    code_access(code, read->type == VALUE_F64 ? WASM_LOAD64_SPLAT : WASM_LOAD32_SPLAT, offset);
    if (read->type == VALUE_F64) code_with(code, WASM_TEE, local_of_result(emitter, read, 1));
    emit_result(emitter, read, 0);
}

COLD void emit_nearest(Emitter *emitter, const Instruction *nearest) {
    emit_search(emitter, nearest, FUNCTION_FIND_NEAREST);
    code_access(&emitter->code, WASM_LOAD, 0);
    emit_result(emitter, nearest, 0);
}
