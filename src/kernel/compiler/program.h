// A program as the compiler's passes leave it, ready to be emitted as wasm or interpreted. It never changes after that.
//
// It is this header followed by its tables, with no pointer among them, so it works at any address. JavaScript keeps
// the bytes between calls, which is why a kernel holds none of the world's memory and outlives a reset.
#pragma once

#include "recorded.h"

// How many entities one SIMD instruction works on.
enum { LANES = 4 };

typedef struct {
    uint32_t component_slot;
    Kind kind;
    // The bytes to the column from its block's first one. For the ids, from the start of the Page.
    uint32_t start;
    // Whether the program loads the entity's own cell in it, and whether it stores that.
    bool is_loaded;
    bool is_written;
} Column;

// A location that is known before the program runs. These are found for a whole slice at once, since the processor
// can then overlap their cache misses.
typedef struct SHARED Lookup {
    uint32_t component_slot;
    // The entity's own ref whose target it is for. ID_COLUMN, which is no ref, stands for the parent.
    uint32_t ref_column;
} Lookup;

// A field that is read from neighbours. A run gathers those of each member of a grid side by side, in the grid's order.
typedef struct SHARED NeighbourField {
    uint32_t column;
    // Where it is among one member's fields. It is an f64, or else extended to 32 bits.
    uint32_t offset;
} NeighbourField;

// How the program uses one grid.
typedef struct {
    // Its part of the NeighbourFields, and the bytes that those take for one member.
    uint32_t first_field;
    uint32_t field_count;
    uint32_t neighbour_bytes;
    // The fields that follow those are only for the pairs routine. A member that does not run may not have them.
    uint32_t pair_field_count;
    // By axis, the entity's own column that a loop over its members looks from. ID_COLUMN stands for none.
    uint32_t point_columns[3];
    bool has_loop;
    // Whether the program also writes one of those fields.
    bool reads_written;
} GridUse;

// A list of instructions that runs for each entity of a slice.
typedef struct SHARED Routine {
    // The instructions before `body_start` give the same values for every entity, and keep their registers.
    uint32_t body_start;
    uint32_t instruction_count;
    uint32_t register_count;
    // Where the instructions and their registers are, in bytes from the program's header.
    uint32_t instructions_at;
    uint32_t registers_at;
} Routine;

typedef enum SHARED {
    // What was recorded.
    ROUTINE_WHOLE,
    // A program that can work out each pair once also has that in two steps (pairing.h).
    ROUTINE_PAIRS,
    ROUTINE_SUMMED,
    ROUTINES,
} RoutineKind;

// One of the values that the pairs routine adds up.
typedef struct {
    ValueType type;
    // Where it is in an *accumulator*, which has LANES values for each of the sums.
    uint32_t offset;
} Sum;

// What a run needs to know of the pairs routine.
typedef struct {
    uint32_t grid;
    // The NeighbourFields that the loop looks from. The other coordinates are 0.
    uint32_t axis_count;
    uint32_t position_fields[3];
    // The count is 0 if there is no such routine.
    uint32_t sum_count;
    uint32_t accumulator_bytes;
} Pairing;

// In 2D a search would turn down so few members that the routine does better to test them, since it needs their
// distances anyway. Without that, the benchmark's row "Horde" takes a tenth longer.
static inline bool pairing_tests_reach(const Pairing *pairing) {
    return pairing->axis_count == 2;
}

typedef struct SHARED Program {
    uint32_t own_component_count;
    uint32_t column_count;
    uint32_t lookup_count;
    uint32_t copy_count;
    uint32_t grid_count;
    uint32_t neighbour_field_count;
    // Whether it reads from its parent a column that it writes.
    uint32_t parents_first;
    // Whether it writes any entity's ref.
    uint32_t writes_refs;

    // It gives lists of ids and totals, or else a tuple of this size for each entity.
    uint32_t list_count;
    uint32_t total_count;
    uint32_t tuple_bytes;

    // Whether it leaves deferred writes or messages, and the most values that a message has.
    uint32_t has_records;
    uint32_t message_value_count;

    // The most loops over neighbours that are open at once.
    uint32_t loop_depth;
    Pairing pairing;
    Routine routines[ROUTINES];

    // Where each table starts, in bytes from the header. The routines come last, and emitted code does not need them.
    uint32_t columns_at;
    uint32_t lookups_at;
    uint32_t copies_at;
    uint32_t grid_uses_at;
    uint32_t neighbour_fields_at;
    uint32_t sums_at;
    uint32_t totals_at;
    uint32_t bytes;
} Program;

static inline const void *program_table(const Program *program, uint32_t at) {
    return (const uint8_t *)program + at;
}

static inline const Column *program_columns(const Program *program) {
    return program_table(program, program->columns_at);
}

static inline const Lookup *program_lookups(const Program *program) {
    return program_table(program, program->lookups_at);
}

// The columns that the program both writes and reads through an id. Such reads go to a copy from before the run.
static inline const uint32_t *program_copies(const Program *program) {
    return program_table(program, program->copies_at);
}

// By grid.
static inline const GridUse *program_grid_uses(const Program *program) {
    return program_table(program, program->grid_uses_at);
}

static inline const NeighbourField *program_neighbour_fields(const Program *program) {
    return program_table(program, program->neighbour_fields_at);
}

static inline const Sum *program_sums(const Program *program) {
    return program_table(program, program->sums_at);
}

// By total, the operation that makes it.
static inline const Op *program_totals(const Program *program) {
    return program_table(program, program->totals_at);
}

static inline const Instruction *program_instructions(const Program *program, RoutineKind routine) {
    return program_table(program, program->routines[routine].instructions_at);
}

// By instruction, the register that has its value. That is 0 for one that gives none.
static inline const uint32_t *program_registers(const Program *program, RoutineKind routine) {
    return program_table(program, program->routines[routine].registers_at);
}
