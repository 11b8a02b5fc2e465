#include "near.h"

// Stores the instruction's operands in the context, and calls an import on them. That leaves an address on the stack.
COLD static void emit_search(Emitter *emitter, const Instruction *search, Function function) {
    _Static_assert(offsetof(Probes, reach) == AXES * sizeof(Floats), "the reach follows the point, as in the operands");
    Code *code = &emitter->code;
    for (uint32_t i = 0; i <= AXES; i++) {
        emit_get(code, LOCAL_CONTEXT);
        emit_operand(emitter, search, i, 0);
        code_access(code, WASM_STORE, offsetof(Context, searches.probes) + i * sizeof(Floats));
    }
    for (uint32_t axis = 0; op_is_ray(search->op) && axis < AXES; axis++) {
        emit_get(code, LOCAL_CONTEXT);
        emit_operand(emitter, search, axis, 1);
        code_access(code, WASM_STORE, offsetof(Context, ray_ends) + axis * sizeof(Floats));
    }
    emit_get(code, LOCAL_CONTEXT);
    code_integer(code, WASM_I32_CONST, (int32_t)search->immediate.grid);
    code_integer(code, WASM_I32_CONST, op_is_ray(search->op) ? SEARCH_RAY : SEARCH_NEAREST);
    code_integer(code, WASM_I32_CONST, (int32_t)search->immediate.depth);
    emit_get(code, LOCAL_ROW);
    emit_get(code, LOCAL_LANES);
    code_with(code, WASM_CALL, function);
}

// Pushes the pointer at `offset` in a loop's LoopState.
COLD static void emit_from_loop_state(Code *code, const Instruction *start, uint32_t offset) {
    emit_from_context(code, WASM_I32_LOAD, offsetof(Context, loops));
    code_access(code, WASM_I32_LOAD, start->immediate.depth * sizeof(LoopState) + offset);
}

COLD static void emit_loop_local(Emitter *emitter, const Instruction *start, uint32_t offset, LoopLocal local) {
    emit_from_loop_state(&emitter->code, start, offset);
    emit_set(&emitter->code, local_of_loop(emitter, start, local));
}

COLD void emit_loop_locals(Emitter *emitter, const Instruction *start) {
    emit_loop_local(emitter, start, offsetof(LoopState, buffers.hits), LOOP_HIT);
    emit_loop_local(emitter, start, offsetof(LoopState, neighbours), LOOP_NEIGHBOURS);
    emit_loop_local(emitter, start, offsetof(LoopState, conditions), LOOP_CONDITIONS);
    if (start->op == OP_NEAR) emit_loop_local(emitter, start, offsetof(LoopState, slots), LOOP_SLOTS);
}

COLD static void emit_has_hit(Emitter *emitter, const Instruction *start) {
    emit_get(&emitter->code, local_of_loop(emitter, start, LOOP_HIT));
    emit_get(&emitter->code, local_of_loop(emitter, start, LOOP_HITS_END));
    code_op(&emitter->code, WASM_I32_LT_U);
}

COLD static void emit_hit(Emitter *emitter, const Instruction *start) {
    emit_get(&emitter->code, local_of_loop(emitter, start, LOOP_HIT));
    code_access(&emitter->code, WASM_I32_LOAD, 0);
}

// Sets the loop's condition to the lanes that the hit in LOCAL_MEMBER is for.
COLD static void emit_hit_condition(Emitter *emitter, const Instruction *start) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_MEMBER);
    code_i32_by(code, WASM_I32_AND, EVERY_PROBE);
    emit_item_address(code, sizeof(Ints), local_of_loop(emitter, start, LOOP_CONDITIONS));
    code_access(code, WASM_LOAD, 0);
    emit_result(emitter, start, 0);
}

COLD void emit_rounds_begin(Emitter *emitter, const Instruction *start) {
    Code *code = &emitter->code;
    emit_has_hit(emitter, start);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    // A later round finds the addresses of the last fetch in the loop.
    emitter->fetch_addresses.location = 0;
    emit_hit(emitter, start);
    emit_set(code, LOCAL_MEMBER);
    emit_hit_condition(emitter, start);
    emit_get(code, LOCAL_MEMBER);
    code_i32_by(code, WASM_I32_SHR_U, PROBES);
    code_with(code, WASM_TEE, LOCAL_MEMBER);
    uint32_t neighbour_bytes = program_grid_uses(emitter->program)[start->immediate.grid].neighbour_bytes;
    emit_item_address(code, neighbour_bytes, local_of_loop(emitter, start, LOOP_NEIGHBOURS));
    emit_set(code, local_of_loop(emitter, start, LOOP_NEIGHBOUR));
}

// Goes round again if there is another hit.
COLD static void emit_next_round(Emitter *emitter, const Instruction *start) {
    Code *code = &emitter->code;
    emit_get(code, local_of_loop(emitter, start, LOOP_HIT));
    code_i32_by(code, WASM_I32_ADD, sizeof(uint32_t));
    emit_set(code, local_of_loop(emitter, start, LOOP_HIT));
    emit_has_hit(emitter, start);
    code_with(code, WASM_BR_IF, 0);
}

COLD static void emit_rounds_end(Emitter *emitter) {
    code_op(&emitter->code, WASM_END);
    code_op(&emitter->code, WASM_END);
    // Keeping the entities' own addresses across the loop would take registers that it needs.
    emitter_forget_addresses(emitter);
}

COLD void emit_near(Emitter *emitter, const Instruction *near) {
    Code *code = &emitter->code;
    emit_search(emitter, near, FUNCTION_FIND_NEAR);
    emit_set(code, local_of_loop(emitter, near, LOOP_HITS_END));
    emit_loop_locals(emitter, near);
    emit_from_context(code, WASM_LOAD, offsetof(Context, probe_slots));
    emit_set(code, LOCAL_PROBE_SLOTS);
    emit_rounds_begin(emitter, near);

    // No entity is its own neighbour.
    emit_get(code, local_of_result(emitter, near, 0));
    emit_get(code, LOCAL_MEMBER);
    emit_item_address(code, sizeof(Slot), local_of_loop(emitter, near, LOOP_SLOTS));
    code_access(code, WASM_LOAD32_SPLAT, 0);
    emit_get(code, LOCAL_PROBE_SLOTS);
    code_op(code, WASM_I32X4_EQ);
    code_op(code, WASM_AND_NOT);
    emit_result(emitter, near, 0);
}

COLD void emit_near_end(Emitter *emitter, const Instruction *end) {
    emit_next_round(emitter, &emitter->instructions[end->operands[0]]);
    emit_rounds_end(emitter);
}

COLD void emit_neighbour_field(Emitter *emitter, const Instruction *read) {
    Code *code = &emitter->code;
    uint32_t offset = program_neighbour_fields(emitter->program)[read->immediate.neighbour_field].offset;
    emit_get(code, local_of_loop(emitter, &emitter->instructions[read->operands[0]], LOOP_NEIGHBOUR));
    code_access(code, read->type == VALUE_F64 ? WASM_LOAD64_SPLAT : WASM_LOAD32_SPLAT, offset);
    if (read->type == VALUE_F64) code_with(code, WASM_TEE, local_of_result(emitter, read, 1));
    emit_result(emitter, read, 0);
}

// Makes the Firsts at `offset` past the address on the stack the instruction's result.
COLD static void emit_firsts_result(Emitter *emitter, const Instruction *instruction, uint32_t offset) {
    Code *code = &emitter->code;
    code_with(code, WASM_TEE, LOCAL_MEMBER);
    code_access(code, WASM_LOAD, offset + offsetof(Firsts, ids));
    emit_result(emitter, instruction, 0);
    emit_get(code, LOCAL_MEMBER);
    code_access(code, WASM_LOAD, offset + offsetof(Firsts, distances));
    emit_result(emitter, instruction, 1);
}

COLD void emit_first(Emitter *emitter, const Instruction *search) {
    emit_search(emitter, search, FUNCTION_FIND_FIRSTS);
    emit_firsts_result(emitter, search, 0);
}

// Takes the address on the stack as the end of some hits to test. Those that pass overwrite them from the start.
COLD static void emit_hits_to_test(Emitter *emitter, const Instruction *search) {
    emit_set(&emitter->code, local_of_loop(emitter, search, LOOP_HITS_END));
    emit_loop_locals(emitter, search);
    emit_get(&emitter->code, local_of_loop(emitter, search, LOOP_HIT));
    emit_set(&emitter->code, local_of_loop(emitter, search, LOOP_PASSED_END));
}

COLD void emit_test(Emitter *emitter, const Instruction *search) {
    emit_search(emitter, search, test_is_costly(search) ? FUNCTION_BEGIN_COSTLY_TEST : FUNCTION_BEGIN_TEST);
    emit_hits_to_test(emitter, search);
    emit_rounds_begin(emitter, search);
}

// Writes the hit with the bits of the lanes where it passes, and keeps it if it has any.
COLD static void emit_keep_if_passed(Emitter *emitter, const Instruction *search, const Instruction *end) {
    Code *code = &emitter->code;
    uint32_t passed_end = local_of_loop(emitter, search, LOOP_PASSED_END);
    emit_get(code, passed_end);
    emit_operand(emitter, end, 1, 0);
    code_op(code, WASM_I32X4_BITMASK);
    emit_hit(emitter, search);
    code_op(code, WASM_I32_AND);
    code_with(code, WASM_TEE, LOCAL_MEMBER);
    emit_hit(emitter, search);
    code_i32_by(code, WASM_I32_AND, ~(uint32_t)EVERY_PROBE);
    code_op(code, WASM_I32_OR);
    code_access(code, WASM_I32_STORE, 0);
    emit_get(code, LOCAL_MEMBER);
    code_i32_by(code, WASM_I32_NE, 0);
    emit_item_address(code, sizeof(uint32_t), passed_end);
    emit_set(code, passed_end);
}

COLD void emit_test_end(Emitter *emitter, const Instruction *end) {
    Code *code = &emitter->code;
    const Instruction *search = &emitter->instructions[end->operands[0]];
    uint32_t depth = search->immediate.depth;
    emit_keep_if_passed(emitter, search, end);
    emit_next_round(emitter, search);

    emit_get(code, LOCAL_CONTEXT);
    code_integer(code, WASM_I32_CONST, (int32_t)depth);
    emit_get(code, local_of_loop(emitter, search, LOOP_PASSED_END));
    code_with(code, WASM_CALL, FUNCTION_CONTINUE_TEST);
    emit_hits_to_test(emitter, search);
    emit_has_hit(emitter, search);
    code_with(code, WASM_BR_IF, 0);
    emit_rounds_end(emitter);
    emit_from_context(code, WASM_I32_LOAD, offsetof(Context, loops));
    emit_firsts_result(emitter, end, depth * sizeof(LoopState) + offsetof(LoopState, tested.firsts));
}
