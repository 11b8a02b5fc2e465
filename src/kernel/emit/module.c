#include "module.h"

#include "slices.h"

// What the functions take and return. Each takes the context first.
typedef enum {
    // ()
    FUNCTION_TYPE_PLAIN,
    // (component slot)
    FUNCTION_TYPE_LOCATE,
    // (grid, row, lanes) -> address
    FUNCTION_TYPE_SEARCH,
    FUNCTION_TYPES,
} FunctionType;

enum { IMPORTED_FUNCTIONS = FUNCTION_RUN_SLICES, DEFINED_FUNCTIONS = FUNCTION_RUN_LIST + 1 - IMPORTED_FUNCTIONS };

// These are from the specification of WebAssembly.
enum { SECTION_TYPE = 1, SECTION_IMPORT = 2, SECTION_FUNCTION = 3, SECTION_EXPORT = 7, SECTION_CODE = 10 };
enum { EXTERNAL_FUNCTION = 0, EXTERNAL_MEMORY = 2, FUNCTION_TYPE_TAG = 0x60, LIMITS_WITHOUT_MAXIMUM = 0 };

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
    emit_function_type(code, 4, 1);
    code_end_sized(code, start);
}

INLINED static inline void emit_function_import(Code *code, const char *name, FunctionType type) {
    code_name(code, "kernel");
    code_name(code, name);
    code_byte(code, EXTERNAL_FUNCTION);
    code_unsigned(code, type);
}

// Not COLD, which would keep code_name's loop, and with it the names as static data.
static void emit_import_section(Code *code) {
    uint32_t start = code_begin_section(code, SECTION_IMPORT, IMPORTED_FUNCTIONS + 1);
    emit_function_import(code, "next_slice", FUNCTION_TYPE_PLAIN);
    emit_function_import(code, "locate_lanes", FUNCTION_TYPE_LOCATE);
    emit_function_import(code, "find_near", FUNCTION_TYPE_SEARCH);
    emit_function_import(code, "find_nearest", FUNCTION_TYPE_SEARCH);
    code_name(code, "kernel");
    code_name(code, "memory");
    code_byte(code, EXTERNAL_MEMORY);
    code_byte(code, LIMITS_WITHOUT_MAXIMUM);
    code_unsigned(code, 0);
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

// Calls the function and goes round the loop again, if the slice in hand is of this kind.
COLD static void emit_dispatch(Code *code, SliceKind kind, Function function) {
    emit_from_context(code, WASM_I32_LOAD, offsetof(Context, kind));
    code_i32_by(code, WASM_I32_EQ, kind);
    code_with(code, WASM_IF, WASM_NO_RESULT);
    emit_get(code, LOCAL_CONTEXT);
    code_with(code, WASM_CALL, function);
    code_with(code, WASM_BR, 1);
    code_op(code, WASM_END);
}

// A slice has a function of its own, because engines switch to optimised code only when a function is entered.
COLD static void emit_run_slices_function(Code *code) {
    code_unsigned(code, 0);
    code_with(code, WASM_LOOP, WASM_NO_RESULT);
    emit_get(code, LOCAL_CONTEXT);
    code_with(code, WASM_CALL, FUNCTION_NEXT_SLICE);
    emit_dispatch(code, SLICE_PAGE, FUNCTION_RUN_PAGE);
    emit_dispatch(code, SLICE_LIST, FUNCTION_RUN_LIST);
    code_op(code, WASM_END);
}

COLD static void emit_function(Emitter *emitter, Function function) {
    const Program *program = emitter->program;
    bool has_lists = program->parents_first || program->tuple_bytes || program->grid_count;
    uint32_t start = code_begin_sized(&emitter->code);
    if (function == FUNCTION_RUN_SLICES) emit_run_slices_function(&emitter->code);
    else if (function == FUNCTION_RUN_PAGE && !program->parents_first) emit_page_function(emitter);
    else if (function == FUNCTION_RUN_LIST && has_lists) emit_list_function(emitter);
    // No slice reaches this function, so it has no locals and no code.
    else code_unsigned(&emitter->code, 0);
    code_op(&emitter->code, WASM_END);
    code_end_sized(&emitter->code, start);
}

COLD static void emit_code_section(Emitter *emitter) {
    uint32_t start = code_begin_section(&emitter->code, SECTION_CODE, DEFINED_FUNCTIONS);
    emit_function(emitter, FUNCTION_RUN_SLICES);
    emit_function(emitter, FUNCTION_RUN_PAGE);
    emit_function(emitter, FUNCTION_RUN_LIST);
    code_end_sized(&emitter->code, start);
}

// Returns the module's length, and writes as much of it as fits.
OUTLINED static uint32_t module_write(const Program *program, uint8_t *bytes, uint32_t capacity) {
    // "\0asm", and version 1.
    const uint64_t PREAMBLE = 0x016d736100;
    Emitter emitter = {.code = {.bytes = bytes, .capacity = capacity},
                       .program = program,
                       .instructions = program_instructions(program)};
    code_bytes(&emitter.code, PREAMBLE, sizeof PREAMBLE);
    emit_type_section(&emitter.code);
    emit_import_section(&emitter.code);
    emit_function_section(&emitter.code);
    emit_export_section(&emitter.code);
    emit_code_section(&emitter);
    return emitter.code.length;
}

COLD const EmittedModule *module_emit(const Program *program, Scratch *scratch) {
    EmittedModule *module = scratch_alloc(scratch, sizeof(EmittedModule));
    if (!module) return NULL;
    *module = (EmittedModule){0};
    if (program->register_count > MOST_REGISTERS) return module;
    // The length is known only once it has been written. Most modules fit in what is left of the reserve.
    ScratchMark mark = scratch_mark(scratch);
    uint32_t room = scratch_room(scratch);
    uint8_t *bytes = scratch_alloc(scratch, room);
    if (!bytes) return NULL;
    uint32_t length = module_write(program, bytes, room);
    module->length = length;
    if (length > MOST_MODULE_BYTES) return module;
    if (length > room) {
        scratch_release(scratch, mark);
        bytes = scratch_alloc(scratch, length);
        if (!bytes) return NULL;
        module_write(program, bytes, length);
    }
    module->bytes = bytes;
    return module;
}
