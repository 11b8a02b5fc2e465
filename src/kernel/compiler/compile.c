#include "compile.h"

#include "passes.h"

COLD static bool passes_run(Compilation *compilation, const RecordedColumn *columns) {
    if (!columns_lay_out(compilation, columns)) return false;
    compilation_verify(compilation);
    if (!invariants_forward(compilation)) return false;
    if (!dead_code_remove(compilation)) return false;
    if (!lookups_find(compilation)) return false;
    // A ref that was loaded only to be located is unused now.
    if (!dead_code_remove(compilation)) return false;
    if (!copies_find(compilation)) return false;
    if (!searches_find(compilation)) return false;
    if (!outputs_find(compilation)) return false;
    if (!instructions_schedule(compilation)) return false;
    compilation_verify(compilation);
    return registers_allocate(compilation);
}

// Makes room for a table at the end of the program, and returns where it starts.
COLD static uint32_t table_append(Program *program, uint32_t count, uint32_t item_bytes) {
    const uint32_t ALIGN = _Alignof(Instruction);
    uint32_t at = (program->bytes + ALIGN - 1) / ALIGN * ALIGN;
    program->bytes = at + count * item_bytes;
    return at;
}

COLD static void table_write(Program *program, uint32_t at, const void *items, uint32_t count, uint32_t item_bytes) {
    __builtin_memcpy((uint8_t *)program + at, items, (size_t)count * item_bytes);
}

// Puts the header and the tables in one piece.
COLD static const Program *program_assemble(Compilation *compilation) {
    Program header = compilation->program;
    header.bytes = sizeof header;
    header.columns_at = table_append(&header, header.column_count, sizeof(Column));
    header.lookups_at = table_append(&header, header.lookup_count, sizeof(Lookup));
    header.copies_at = table_append(&header, header.copy_count, sizeof(uint32_t));
    header.searches_at = table_append(&header, header.grid_count, sizeof(Search));
    header.neighbour_fields_at = table_append(&header, header.neighbour_field_count, sizeof(NeighbourField));
    header.totals_at = table_append(&header, header.total_count, sizeof(Op));
    header.instructions_at = table_append(&header, header.instruction_count, sizeof(Instruction));
    header.registers_at = table_append(&header, header.instruction_count, sizeof(uint32_t));

    Program *program = compilation_alloc(compilation, 1, header.bytes);
    if (!program) return NULL;
    *program = header;
    table_write(program, header.columns_at, compilation->columns, header.column_count, sizeof(Column));
    table_write(program, header.lookups_at, compilation->lookups, header.lookup_count, sizeof(Lookup));
    table_write(program, header.copies_at, compilation->copies, header.copy_count, sizeof(uint32_t));
    table_write(program, header.searches_at, compilation->searches, header.grid_count, sizeof(Search));
    table_write(program, header.neighbour_fields_at, compilation->neighbour_fields, header.neighbour_field_count,
                sizeof(NeighbourField));
    table_write(program, header.totals_at, compilation->totals, header.total_count, sizeof(Op));
    table_write(program, header.instructions_at, compilation->instructions, header.instruction_count,
                sizeof(Instruction));
    table_write(program, header.registers_at, compilation->registers, header.instruction_count, sizeof(uint32_t));
    return program;
}

COLD const Program *program_compile(RecordedProgram *recorded, Scratch *scratch) {
    Compilation compilation = {
        .scratch = scratch,
        .instructions = recorded_instructions(recorded),
        .program = {.instruction_count = recorded->instruction_count,
                    .column_count = recorded->column_count,
                    .own_component_count = recorded->own_component_count,
                    .grid_count = recorded->grid_count},
    };
    return passes_run(&compilation, recorded_columns(recorded)) ? program_assemble(&compilation) : NULL;
}
