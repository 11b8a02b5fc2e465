#include "module.h"

#include "columns.h"
#include "near.h"
#include "results.h"
#include "values.h"

// The functions are numbered after the imported ones.
enum { FUNCTION_MAIN = IMPORT_MEMORY, FUNCTION_PAGE, FUNCTION_LIST };

// What the functions take and return: (run) -> slice, (run, place), (run, search, row, lanes) -> address, and (run).
enum { SIGNATURE_NEXT, SIGNATURE_LOCATE, SIGNATURE_SEARCH, SIGNATURE_SLICE, SIGNATURES };

enum { SECTION_TYPE = 1, SECTION_IMPORT = 2, SECTION_FUNCTION = 3, SECTION_EXPORT = 7, SECTION_CODE = 10 };
enum { EXTERNAL_FUNCTION = 0, EXTERNAL_MEMORY = 2, FUNCTION_TYPE = 0x60 };

enum {
    // As many as an i64 has bits, but for the tiny pages of the checked build.
    WALKED_ROWS = PAGE_ROWS < 64 ? PAGE_ROWS : 64,
    // With this many of the 64, so few quads are empty that skipping them costs more than it saves.
    BUSY_ROWS = 22,
    // A longer body, or one that searches a grid, spends too little of its time on finding its rows to be worth three
    // copies.
    MOST_COPIED_INSTRUCTIONS = 128,
};

static bool is_column_instruction(Op op) {
    return op == OP_OWN || op == OP_LOCATE || op == OP_LOOKUP || op == OP_FOUND || op == OP_LOAD || op == OP_FETCH ||
           op == OP_FETCH_COPY || op == OP_STORE;
}

static bool is_near_instruction(Op op) {
    return op == OP_NEAR || op == OP_NEXT || op == OP_NEIGHBOUR || op == OP_NEAREST;
}

static bool is_result_instruction(Op op) {
    return op == OP_PICK || op == OP_SUM || op == OP_LOWEST || op == OP_HIGHEST || op == OP_EMIT;
}

COLD static void emit_instructions(Emitter *emitter, uint32_t from, uint32_t to) {
    for (const Instruction *instruction = emitter->instructions + from, *end = emitter->instructions + to;
         instruction < end;) {
        if (is_result_instruction(instruction->op)) instruction += emit_result(emitter, instruction, end);
        else if (is_column_instruction(instruction->op)) emit_column(emitter, instruction++);
        else if (is_near_instruction(instruction->op)) emit_near(emitter, instruction++);
        else emit_value(emitter, instruction++);
    }
}

// The body for one quad.
COLD static void emit_quad(Emitter *emitter, Shape shape) {
    const Program *program = emitter->program;
    emitter->shape = shape;
    emitter->set_count = 0;
    if (program->tuple_bytes) emit_tuples_begin(emitter);
    emit_instructions(emitter, program->setup_count, program->instruction_count);
    if (program->tuple_bytes) emit_tuples_end(emitter);
}

// Declares the locals, and sets those that stay the same for a whole slice.
COLD static void emit_prologue(Emitter *emitter) {
    Code *code = &emitter->code;
    const Program *program = emitter->program;
    code_unsigned(code, 4);
    code_unsigned(code, LOCAL_ROWS - LOCAL_ROW);
    code_byte(code, WASM_I32);
    code_unsigned(code, LOCAL_ACTIVE - LOCAL_ROWS);
    code_byte(code, WASM_I64);
    code_unsigned(code, local_of_base(emitter, 0) - LOCAL_ACTIVE);
    code_byte(code, WASM_V128);
    code_unsigned(code, program->own_count);
    code_byte(code, WASM_I32);
    for (uint32_t place = 0; place < program->own_count; place++) {
        emit_keep(code, WASM_I32_LOAD, program->bases_at + place * sizeof(void *), local_of_base(emitter, place));
    }
    emit_keep(code, WASM_I32_LOAD, offsetof(Run, tuple), LOCAL_TUPLES);
    emitter->set_count = 0;
    emit_instructions(emitter, 0, program->setup_count);
}

// Adds to an i32 local, and pushes the sum.
COLD static void emit_advance(Code *code, uint32_t local, uint32_t distance) {
    emit_get(code, local);
    code_i32_by(code, WASM_I32_ADD, distance);
    code_with(code, WASM_TEE, local);
}

// Applies an i64 instruction to a local and a constant.
COLD static void emit_i64_by(Code *code, uint32_t local, Opcode opcode, int64_t number) {
    emit_get(code, local);
    code_integer(code, WASM_I64_CONST, number);
    code_op(code, opcode);
}

// Sets LOCAL_ACTIVE from the vector on the stack, whose every lane ends in a bit for each lane.
COLD static void emit_active(Code *code) {
    emit_get(code, LOCAL_LANE_BITS);
    code_op(code, WASM_AND);
    emit_get(code, LOCAL_LANE_BITS);
    code_op(code, WASM_I32X4_EQ);
    code_with(code, WASM_SET, LOCAL_ACTIVE);
}

// Runs every quad of the 64 rows, with or without masks.
COLD static void emit_straight_loop(Emitter *emitter, Shape shape) {
    Code *code = &emitter->code;
    emit_get(code, LOCAL_FIRST_ROW);
    code_with(code, WASM_SET, LOCAL_ROW);
    emit_get(code, LOCAL_ROWS);
    code_op(code, WASM_I64X2_SPLAT);
    code_with(code, WASM_SET, LOCAL_SHIFTED_ROWS);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    if (shape == SHAPE_MASKED) {
        emit_get(code, LOCAL_SHIFTED_ROWS);
        emit_get(code, LOCAL_SHIFTED_ROWS);
        code_shuffle(code, 0x0000);
        emit_active(code);
        emit_get(code, LOCAL_ACTIVE);
        code_op(code, WASM_I32X4_BITMASK);
        code_with(code, WASM_SET, LOCAL_LANES);
        emit_get(code, LOCAL_SHIFTED_ROWS);
        code_i32_by(code, WASM_I64X2_SHR_U, LANES);
        code_with(code, WASM_SET, LOCAL_SHIFTED_ROWS);
    }
    emit_quad(emitter, shape);
    emit_advance(code, LOCAL_ROW, LANES);
    code_i32_by(code, WASM_I32_AND, WALKED_ROWS - 1);
    code_with(code, WASM_BR_IF, 0);
    code_op(code, WASM_END);
}

COLD static void emit_quads_find(Code *code) {
    emit_i64_by(code, LOCAL_ROWS, WASM_I64_SHR_U, 2);
    emit_get(code, LOCAL_ROWS);
    code_op(code, WASM_I64_OR);
    code_with(code, WASM_TEE, LOCAL_QUADS);
    emit_i64_by(code, LOCAL_QUADS, WASM_I64_SHR_U, 1);
    code_op(code, WASM_I64_OR);
    code_integer(code, WASM_I64_CONST, 0x1111111111111111);
    code_op(code, WASM_I64_AND);
    code_with(code, WASM_SET, LOCAL_QUADS);
}

// Takes the lowest quad out of LOCAL_QUADS, and sets its row, its lanes and its condition.
COLD static void emit_next_quad(Code *code) {
    emit_get(code, LOCAL_ROWS);
    emit_get(code, LOCAL_QUADS);
    code_op(code, WASM_I64_CTZ);
    code_op(code, WASM_I64_SHR_U);
    code_op(code, WASM_I32_WRAP_I64);
    code_with(code, WASM_TEE, LOCAL_LANES);
    code_op(code, WASM_I32X4_SPLAT);
    emit_active(code);
    emit_get(code, LOCAL_LANES);
    code_i32_by(code, WASM_I32_AND, (1U << LANES) - 1);
    code_with(code, WASM_SET, LOCAL_LANES);

    emit_get(code, LOCAL_QUADS);
    code_op(code, WASM_I64_CTZ);
    code_op(code, WASM_I32_WRAP_I64);
    emit_get(code, LOCAL_FIRST_ROW);
    code_op(code, WASM_I32_ADD);
    code_with(code, WASM_SET, LOCAL_ROW);
    emit_i64_by(code, LOCAL_QUADS, WASM_I64_ADD, -1);
    emit_get(code, LOCAL_QUADS);
    code_op(code, WASM_I64_AND);
    code_with(code, WASM_SET, LOCAL_QUADS);
}

// Runs those quads of the 64 rows that have a row to run, so that the cost follows the entities that match.
COLD static void emit_skipping_loop(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_i64_by(code, LOCAL_ROWS, WASM_I64_NE, 0);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    emit_quads_find(code);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    emit_next_quad(code);
    emit_quad(emitter, SHAPE_MASKED);
    emit_i64_by(code, LOCAL_QUADS, WASM_I64_NE, 0);
    code_with(code, WASM_BR_IF, 0);
    code_op(code, WASM_END);
    code_op(code, WASM_END);
}

// Picks a loop by how many of the 64 rows run.
COLD static void emit_loops(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_i64_by(code, LOCAL_ROWS, WASM_I64_EQ, -1);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    emit_straight_loop(emitter, SHAPE_DENSE);
    code_op(code, WASM_ELSE);
    emit_get(code, LOCAL_ROWS);
    code_op(code, WASM_I64_POPCNT);
    code_op(code, WASM_I32_WRAP_I64);
    code_i32_by(code, WASM_I32_GE_U, BUSY_ROWS);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    emit_straight_loop(emitter, SHAPE_MASKED);
    code_op(code, WASM_ELSE);
    emit_skipping_loop(emitter);
    code_op(code, WASM_END);
    code_op(code, WASM_END);
}

COLD static void emit_page_function(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_prologue(emitter);
    code_vector(code, 2ULL << 32 | 1, 8ULL << 32 | 4);
    code_with(code, WASM_SET, LOCAL_LANE_BITS);

    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    emit_get(code, LOCAL_FIRST_ROW);
    code_i32_by(code, WASM_I32_SHR_U, 3);
    emit_get(code, LOCAL_RUN);
    code_op(code, WASM_I32_ADD);
    code_access(code, WASM_I64_LOAD, offsetof(Run, rows));
    code_with(code, WASM_SET, LOCAL_ROWS);
    const Program *program = emitter->program;
    if (program->instruction_count - program->setup_count <= MOST_COPIED_INSTRUCTIONS && !program->search_count)
        emit_loops(emitter);
    else emit_skipping_loop(emitter);
    emit_advance(code, LOCAL_FIRST_ROW, WALKED_ROWS);
    code_i32_by(code, WASM_I32_LT_U, PAGE_ROWS);
    code_with(code, WASM_BR_IF, 0);
    code_op(code, WASM_END);
}

COLD static void emit_list_loop_start(Emitter *emitter) {
    Code *code = &emitter->code;
    code_integer(code, WASM_I32_CONST, 0);
    code_with(code, WASM_SET, LOCAL_ROW);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        emit_by_row(code, WASM_I32_LOAD, offsetof(Run, slots) + lane * sizeof(Slot));
        code_with(code, WASM_SET, LOCAL_SLOTS + lane);
    }
}

COLD static void emit_list_loop_end(Code *code) {
    emit_advance(code, LOCAL_ROW, LANES);
    emit_from_run(code, WASM_I32_LOAD, offsetof(Run, slot_count));
    code_op(code, WASM_I32_LT_U);
    code_with(code, WASM_BR_IF, 0);
    code_op(code, WASM_END);
}

// Loads the list's own fields only to bring them into the cache. Here the misses overlap; between searches they do not.
COLD static void emit_warming_loop(Emitter *emitter) {
    emit_list_loop_start(emitter);
    emitter->shape = SHAPE_LISTED;
    for (const Instruction *instruction = emitter->instructions;
         instruction < emitter->instructions + emitter->program->instruction_count; instruction++) {
        if (instruction->op == OP_LOAD) emit_column(emitter, instruction);
    }
    emit_list_loop_end(&emitter->code);
}

COLD static void emit_list_function(Emitter *emitter) {
    Code *code = &emitter->code;
    emit_prologue(emitter);
    if (emitter->program->search_count) emit_warming_loop(emitter);
    emit_list_loop_start(emitter);
    // A lane runs unless it has the slot of the lane before.
    emit_by_row(code, WASM_LOAD, offsetof(Run, slots));
    code_with(code, WASM_TEE, LOCAL_SPARE);
    code_vector(code, 0, 0);
    emit_get(code, LOCAL_SPARE);
    code_shuffle(code, 0x3456);
    code_op(code, WASM_I32X4_NE);
    code_with(code, WASM_TEE, LOCAL_ACTIVE);
    code_op(code, WASM_I32X4_BITMASK);
    code_with(code, WASM_SET, LOCAL_LANES);
    emit_quad(emitter, SHAPE_LISTED);
    emit_list_loop_end(code);
}

COLD static void emit_dispatch(Code *code, Slice slice, uint32_t function) {
    emit_from_run(code, WASM_I32_LOAD, offsetof(Run, slice));
    code_i32_by(code, WASM_I32_EQ, slice);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    emit_get(code, LOCAL_RUN);
    code_with(code, WASM_CALL, function);
    code_with(code, WASM_BR, 1);
    code_op(code, WASM_END);
}

// A slice has a function of its own, because engines switch to optimised code only when a function is entered.
COLD static void emit_main_function(Code *code) {
    code_unsigned(code, 0);
    code_with(code, WASM_LOOP, WASM_I32);
    emit_get(code, LOCAL_RUN);
    code_with(code, WASM_CALL, IMPORT_NEXT);
    emit_dispatch(code, SLICE_PAGE, FUNCTION_PAGE);
    emit_dispatch(code, SLICE_LIST, FUNCTION_LIST);
    code_op(code, WASM_END);
}

COLD static void emit_function(Emitter *emitter, uint32_t function) {
    const Program *program = emitter->program;
    bool has_lists = program->parents_first || program->tuple_bytes || program->search_count;
    uint32_t start = code_begin_sized(&emitter->code);
    if (function == FUNCTION_MAIN) emit_main_function(&emitter->code);
    else if (function == FUNCTION_PAGE && !program->parents_first) emit_page_function(emitter);
    else if (function == FUNCTION_LIST && has_lists) emit_list_function(emitter);
    // No slice reaches this function, so it has no locals and no code.
    else code_unsigned(&emitter->code, 0);
    code_op(&emitter->code, WASM_END);
    code_end_sized(&emitter->code, start);
}

// Writes a section's id and how many items it has. The result is for code_end_sized.
COLD static uint32_t section_begin(Code *code, uint32_t section, uint32_t count) {
    code_byte(code, section);
    uint32_t start = code_begin_sized(code);
    code_unsigned(code, count);
    return start;
}

COLD static void emit_signature(Code *code, uint32_t parameters, uint32_t results) {
    code_byte(code, FUNCTION_TYPE);
    code_unsigned(code, parameters);
    code_bytes(code, WASM_I32 * 0x01010101ULL, parameters);
    code_unsigned(code, results);
    code_bytes(code, WASM_I32, results);
}

COLD static void emit_name(Code *code, uint32_t digit) {
    code_unsigned(code, 1);
    code_byte(code, '0' + digit);
}

COLD static void emit_declarations(Code *code) {
    // "\0asm", and version 1.
    code_bytes(code, 0x016d736100, 8);
    uint32_t start = section_begin(code, SECTION_TYPE, SIGNATURES);
    emit_signature(code, 1, 1);
    emit_signature(code, 2, 0);
    emit_signature(code, 4, 1);
    emit_signature(code, 1, 0);
    code_end_sized(code, start);

    start = section_begin(code, SECTION_IMPORT, IMPORT_MEMORY + 1);
    for (Import import = IMPORT_NEXT; import <= IMPORT_MEMORY; import++) {
        emit_name(code, 0);
        emit_name(code, import);
        code_byte(code, import == IMPORT_MEMORY ? EXTERNAL_MEMORY : EXTERNAL_FUNCTION);
        // A memory's two zeros say that any size will do.
        if (import == IMPORT_MEMORY) code_bytes(code, 0, 2);
        else if (import == IMPORT_NEXT) code_unsigned(code, SIGNATURE_NEXT);
        else code_unsigned(code, import == IMPORT_LOCATE ? SIGNATURE_LOCATE : SIGNATURE_SEARCH);
    }
    code_end_sized(code, start);

    start = section_begin(code, SECTION_FUNCTION, 3);
    code_unsigned(code, SIGNATURE_NEXT);
    code_unsigned(code, SIGNATURE_SLICE);
    code_unsigned(code, SIGNATURE_SLICE);
    code_end_sized(code, start);

    start = section_begin(code, SECTION_EXPORT, 1);
    emit_name(code, 0);
    code_byte(code, EXTERNAL_FUNCTION);
    code_unsigned(code, FUNCTION_MAIN);
    code_end_sized(code, start);
}

COLD uint32_t compile(const Program *program, const Instruction *instructions, uint8_t *bytes, uint32_t capacity) {
    Emitter emitter = {.code = {bytes, capacity, 0}, .program = program, .instructions = instructions};
    emit_declarations(&emitter.code);
    uint32_t start = section_begin(&emitter.code, SECTION_CODE, 3);
    for (uint32_t function = FUNCTION_MAIN; function <= FUNCTION_LIST; function++) emit_function(&emitter, function);
    code_end_sized(&emitter.code, start);
    return emitter.code.length;
}
