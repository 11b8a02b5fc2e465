// Finds how the program uses each grid, and lays out the fields that it reads from that grid's members.
#include "passes.h"

// The number of the column's NeighbourField, which is added if it is new. Only the last search can gain one.
COLD static uint32_t neighbour_field_ensure(Compilation *compilation, Search *search, uint32_t column) {
    for (uint32_t i = search->first_field; i < search->first_field + search->field_count; i++) {
        if (compilation->neighbour_fields[i].column == column) return i;
    }
    uint32_t number = compilation->program.neighbour_field_count++;
    compilation->neighbour_fields[number] = (NeighbourField){.column = column, .offset = search->neighbour_bytes};
    search->field_count++;
    search->neighbour_bytes += compilation->columns[column].kind == KIND_F64 ? sizeof(double) : sizeof(uint32_t);
    search->reads_written |= compilation->columns[column].is_written;
    return number;
}

// Gives a field to each of the grid's reads that is an f64, or else to each that is not.
COLD static void neighbour_fields_find(Compilation *compilation, uint32_t grid, bool wide) {
    for (ValueId id = 1; id < compilation->program.instruction_count; id++) {
        Instruction *read = &compilation->instructions[id];
        if (read->op != OP_NEIGHBOUR || (read->type == VALUE_F64) != wide) continue;
        if (compilation->instructions[read->operands[0]].immediate.grid != grid) continue;
        read->op = OP_NEIGHBOUR_FIELD;
        read->immediate.neighbour_field =
            neighbour_field_ensure(compilation, &compilation->searches[grid], read->immediate.column);
    }
}

COLD bool searches_find(Compilation *compilation) {
    const Program *program = &compilation->program;
    uint32_t most_fields = compilation_count_op(compilation, OP_NEIGHBOUR);
    compilation->searches = compilation_alloc(compilation, program->grid_count, sizeof(Search));
    compilation->neighbour_fields = compilation_alloc(compilation, most_fields, sizeof(NeighbourField));
    if (!compilation->searches || !compilation->neighbour_fields) return false;

    for (ValueId id = 1; id < program->instruction_count; id++) {
        const Instruction *instruction = &compilation->instructions[id];
        if (instruction->op == OP_NEAR) compilation->searches[instruction->immediate.grid].has_loop = true;
    }
    for (uint32_t grid = 0; grid < program->grid_count; grid++) {
        Search *search = &compilation->searches[grid];
        search->first_field = program->neighbour_field_count;
        // The f64 go first, and the size is rounded up, so that they are aligned for every member.
        neighbour_fields_find(compilation, grid, true);
        neighbour_fields_find(compilation, grid, false);
        search->neighbour_bytes += search->neighbour_bytes % sizeof(double);
    }
    return true;
}
