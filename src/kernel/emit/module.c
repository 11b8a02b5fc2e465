#include "module.h"

#include "slices.h"

// What the functions take and return. Each takes the context first.
typedef enum {
    // ()
    FUNCTION_TYPE_PLAIN,
    // (component slot)
    FUNCTION_TYPE_LOCATE,
    // (grid, kind, depth, row, lanes) -> address
    FUNCTION_TYPE_SEARCH,
    // (depth, address) -> address
    FUNCTION_TYPE_CONTINUE,
    // () -> address
    FUNCTION_TYPE_LATER,
    // (header, row, lanes)
    FUNCTION_TYPE_SEND,
    FUNCTION_TYPES,
} FunctionType;

enum { IMPORTED_FUNCTIONS = FUNCTION_RUN_SLICES, DEFINED_FUNCTIONS = FUNCTIONS - IMPORTED_FUNCTIONS };

// These are from the specification of WebAssembly.
enum { SECTION_TYPE = 1, SECTION_IMPORT = 2, SECTION_FUNCTION = 3, SECTION_EXPORT = 7, SECTION_CODE = 10 };
enum {
    EXTERNAL_FUNCTION = 0,
    EXTERNAL_MEMORY = 2,
    FUNCTION_TYPE_TAG = 0x60,
    LIMITS_WITHOUT_MAXIMUM = 0,
    LIMITS_SHARED = 3
};

// Engines refuse a function of more than 7.6 MB. Only thousands of `pow` in one body come near that.
enum { MOST_MODULE_BYTES = 7000000 };

// A register is two locals of 16 bytes. Engines refuse a function of more than 50,000 locals, and well before that its
// frame would take much of their stack.
enum { MOST_REGISTERS = 8192 };

// Writes a section's id and how many items it has. The result is for code_end_sized.
COLD static uint32_t code_begin_section(Code *code, uint32_t section, uint32_t count) {
    code_byte(code, section);
    uint32_t start = code_begin_sized(code);
    code_unsigned(code, count);
    return start;
}

// Every parameter and result is an i32.
COLD static void emit_function_type(Code *code, uint32_t parameters, uint32_t results) {
    code_byte(code, FUNCTION_TYPE_TAG);
    code_unsigned(code, parameters);
    for (uint32_t i = 0; i < parameters; i++) code_byte(code, WASM_I32);
    code_unsigned(code, results);
    for (uint32_t i = 0; i < results; i++) code_byte(code, WASM_I32);
}

COLD static void emit_type_section(Code *code) {
    uint32_t start = code_begin_section(code, SECTION_TYPE, FUNCTION_TYPES);
    emit_function_type(code, 1, 0);
    emit_function_type(code, 2, 0);
    emit_function_type(code, 6, 1);
    emit_function_type(code, 3, 1);
    emit_function_type(code, 1, 1);
    emit_function_type(code, 4, 0);
    code_end_sized(code, start);
}

INLINED static inline void emit_function_import(Code *code, const char *name, FunctionType type) {
    code_name(code, "kernel");
    code_name(code, name);
    code_byte(code, EXTERNAL_FUNCTION);
    code_unsigned(code, type);
}

// Not COLD, which would keep code_name's loop, and with it the names as static data.
static void emit_import_section(Code *code, bool is_shared) {
    uint32_t start = code_begin_section(code, SECTION_IMPORT, IMPORTED_FUNCTIONS + 1);
    emit_function_import(code, "next_slice", FUNCTION_TYPE_PLAIN);
    emit_function_import(code, "locate_lanes", FUNCTION_TYPE_LOCATE);
    emit_function_import(code, "find_near", FUNCTION_TYPE_SEARCH);
    emit_function_import(code, "find_firsts", FUNCTION_TYPE_SEARCH);
    emit_function_import(code, "begin_test", FUNCTION_TYPE_SEARCH);
    emit_function_import(code, "begin_costly_test", FUNCTION_TYPE_SEARCH);
    emit_function_import(code, "continue_test", FUNCTION_TYPE_CONTINUE);
    emit_function_import(code, "find_later", FUNCTION_TYPE_LATER);
    emit_function_import(code, "find_remainders", FUNCTION_TYPE_PLAIN);
    emit_function_import(code, "make_room", FUNCTION_TYPE_PLAIN);
    emit_function_import(code, "send", FUNCTION_TYPE_SEND);
    code_name(code, "kernel");
    code_name(code, "memory");
    code_byte(code, EXTERNAL_MEMORY);
    code_byte(code, is_shared ? LIMITS_SHARED : LIMITS_WITHOUT_MAXIMUM);
    code_unsigned(code, 0);
    if (is_shared) code_unsigned(code, MOST_WASM_PAGES);
    code_end_sized(code, start);
}

COLD static void emit_function_section(Code *code) {
    uint32_t start = code_begin_section(code, SECTION_FUNCTION, DEFINED_FUNCTIONS);
    for (uint32_t i = 0; i < DEFINED_FUNCTIONS; i++) code_unsigned(code, FUNCTION_TYPE_PLAIN);
    code_end_sized(code, start);
}

static void emit_export_section(Code *code) {
    uint32_t start = code_begin_section(code, SECTION_EXPORT, 1);
    code_name(code, "run_slices");
    code_byte(code, EXTERNAL_FUNCTION);
    code_unsigned(code, FUNCTION_RUN_SLICES);
    code_end_sized(code, start);
}

// Calls the function for a kind of slice, and goes round the loop again, if the slice in hand is of that kind.
COLD static void emit_dispatch(Code *code, SliceKind kind) {
    emit_from_context(code, WASM_I32_LOAD, offsetof(Context, kind));
    code_i32_by(code, WASM_I32_EQ, kind);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    emit_get(code, LOCAL_CONTEXT);
    code_with(code, WASM_CALL, FUNCTION_RUN_PAGE + kind - SLICE_PAGE);
    code_with(code, WASM_BR, 1);
    code_op(code, WASM_END);
}

// A slice has a function of its own, because engines switch to optimised code only when a function is entered.
COLD static void emit_run_slices_function(Code *code) {
    code_unsigned(code, 0);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    emit_get(code, LOCAL_CONTEXT);
    code_with(code, WASM_CALL, FUNCTION_NEXT_SLICE);
    for (SliceKind kind = SLICE_PAGE; kind <= SLICE_SUMMED; kind++) emit_dispatch(code, kind);
    code_op(code, WASM_END);
}

COLD static bool program_has_slices(const Program *program, SliceKind kind) {
    if (kind == SLICE_PAGE) return !program->parents_first;
    if (kind == SLICE_LIST) return program->parents_first || program->tuple_bytes || program->grid_count;
    return program->pairing.sum_count;
}

COLD static void emit_slice_function(Emitter *emitter, SliceKind kind) {
    const Program *program = emitter->program;
    RoutineKind routine = slice_routine(kind);
    emitter->routine = &program->routines[routine];
    emitter->instructions = program_instructions(program, routine);
    emitter->registers = program_registers(program, routine);
    // A function that no slice reaches has no locals and no code.
    if (!program_has_slices(program, kind)) code_unsigned(&emitter->code, 0);
    else if (kind == SLICE_PAGE) emit_page_function(emitter);
    else if (kind == SLICE_BAND) emit_band_function(emitter);
    else emit_list_function(emitter);
}

COLD static void emit_code_section(Emitter *emitter) {
    Code *code = &emitter->code;
    uint32_t section = code_begin_section(code, SECTION_CODE, DEFINED_FUNCTIONS);
    for (SliceKind kind = SLICE_NONE; kind <= SLICE_SUMMED; kind++) {
        uint32_t function = code_begin_sized(code);
        if (kind == SLICE_NONE) emit_run_slices_function(code);
        else emit_slice_function(emitter, kind);
        code_op(code, WASM_END);
        code_end_sized(code, function);
    }
    code_end_sized(code, section);
}

// Returns the module's length, and writes as much of it as fits.
OUTLINED static uint32_t module_write(const Program *program, bool is_shared, uint8_t *bytes, uint32_t capacity) {
    // "\0asm", and version 1.
    const uint64_t PREAMBLE = 0x016d736100;
    Emitter emitter = {.code = {.bytes = bytes, .capacity = capacity}, .program = program};
    code_bytes(&emitter.code, PREAMBLE, sizeof PREAMBLE);
    emit_type_section(&emitter.code);
    emit_import_section(&emitter.code, is_shared);
    emit_function_section(&emitter.code);
    emit_export_section(&emitter.code);
    emit_code_section(&emitter);
    return emitter.code.length;
}

COLD const EmittedModule *module_emit(const Program *program, bool is_shared, Scratch *scratch) {
    EmittedModule *module = scratch_alloc(scratch, sizeof(EmittedModule));
    if (!module) return NULL;
    *module = (EmittedModule){0};
    for (uint32_t i = 0; i < ROUTINES; i++) {
        if (program->routines[i].register_count + program->loop_depth * LOOP_LOCALS > MOST_REGISTERS) return module;
    }
    // The length is known only once it has been written. Most modules fit in what is left of the reserve.
    ScratchMark mark = scratch_mark(scratch);
    uint32_t room = scratch_room(scratch);
    uint8_t *bytes = scratch_alloc(scratch, room);
    if (!bytes) return NULL;
    uint32_t length = module_write(program, is_shared, bytes, room);
    module->length = length;
    if (length > MOST_MODULE_BYTES) return module;
    if (length > room) {
        scratch_release(scratch, mark);
        bytes = scratch_alloc(scratch, length);
        if (!bytes) return NULL;
        module_write(program, is_shared, bytes, length);
    }
    module->bytes = bytes;
    return module;
}
