// A program is a kernel's body as a list of instructions, which either back end can run: the compiler or the
// interpreter.
//
// Each instruction works on one entity, reads up to four registers and may write one. A register holds an f32, an f64,
// 32 bits or a location. Integers and ids are bits, and so is a condition: all ones or all zeros. A location says where
// one component of one entity is, if it has it. There are no branches but the loops over neighbours, and every
// read of an entity's own fields comes before the first write. Whatever is more than one machine instruction, such as a
// sine, arrives as several instructions.
//
// A *place* is an index into the program's list of components. Place 0 stands for the page, whose one column is the
// ids.
#pragma once

#include "core/component.h"

// Unless a comment says otherwise, `kind` is the type of the operands: KIND_F32, KIND_F64, or KIND_I32 for bits.
typedef enum SHARED {
    // `number`, and the f64 input at `index`.
    OP_CONSTANT,
    OP_INPUT,

    // These three also work on bits, and wrap.
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_DIV,
    // As JavaScript's Math.min and Math.max.
    OP_MIN,
    OP_MAX,
    // b < a ? b : a, and a < b ? b : a. They are much quicker.
    OP_AT_MOST,
    OP_AT_LEAST,
    OP_NEGATE,
    OP_ABS,
    OP_SQRT,
    OP_FLOOR,
    OP_CEIL,
    OP_TRUNCATE,
    // Ties go to even.
    OP_ROUND,

    // These give a condition. Only the first works on bits.
    OP_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,

    // On bits alone. The shifts are by `index`.
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_NOT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_SHIFT_SIGNED,

    // c ? a : b
    OP_SELECT,
    // a
    OP_MOVE,

    // From f64 to f32, and back.
    OP_NARROW,
    OP_WIDEN,
    // From bits to a number of `kind`. The second gives only an f64.
    OP_FROM_SIGNED,
    OP_FROM_UNSIGNED,
    // The bits that encode a number. An f32 has one word, which is both.
    OP_HIGH_BITS,
    OP_LOW_BITS,
    // The number of `kind` whose high word is a and whose low word is b.
    OP_FROM_BITS,

    // The location of the place at `index`: for this entity, and for the one with id a.
    OP_OWN,
    OP_LOCATE,
    // What the Lookup at `index` found.
    OP_LOOKUP,
    // Whether location a exists.
    OP_FOUND,
    // The cell at location a in the column of place `index` at `offset`. `kind` is the field's. An integer becomes
    // bits. LOAD is for a location from OP_OWN. FETCH is for the others, and gives anything if there is none.
    OP_LOAD,
    OP_FETCH,
    // As OP_FETCH, from the Copy at `index`.
    OP_FETCH_COPY,

    // Runs the instructions up to OP_NEXT for each other entity that the Search at `index` has within d of the point a,
    // b, c,
    // all f32. They may also run for the entity itself, and for the neighbours of others in its quad, so this gives a
    // condition that holds where the neighbour is real. Loops do not nest.
    OP_NEAR,
    OP_NEXT,
    // In a loop: the cell at `index` in the neighbour's record.
    OP_NEIGHBOUR,
    // With the operands of OP_NEAR: the id of the nearest other entity, or 0.
    OP_NEAREST,

    // The rest write no register. This one writes b to the cell that OP_LOAD would read.
    OP_STORE,
    // Adds the entity to the list at `index` if a holds.
    OP_PICK,
    // Each takes the f64 in a into the total at `index`.
    OP_SUM,
    OP_LOWEST,
    OP_HIGHEST,
    // Writes a to the entity's tuple, at `offset`.
    OP_EMIT,
} Op;

typedef struct SHARED Instruction {
    double number;
    Op op;
    Kind kind;
    uint32_t out;
    uint32_t a;
    uint32_t b;
    uint32_t c;
    uint32_t d;
    uint32_t index;
    uint32_t offset;
} Instruction;

// A location that does not depend on any instruction: of a place for the entity's parent, or for the target of one of
// its own refs. These are found for a whole slice before it runs, since the processor can then overlap their cache
// misses.
typedef struct SHARED Lookup {
    uint32_t place;
    // The ref's column. Place 0 stands for the parent.
    uint32_t ref_place;
    uint32_t ref_offset;
} Lookup;

// A column that the program both writes and reads through an id. Such reads go to a copy from before the run.
typedef struct SHARED Copy {
    uint32_t place;
    uint32_t offset;
    Kind kind;
} Copy;

// One field of a neighbour. It is at `at` in the record, as an f64 or else extended to 32 bits.
typedef struct SHARED RecordCell {
    uint32_t place;
    uint32_t offset;
    Kind kind;
    uint32_t at;
} RecordCell;

// A grid that the program searches. Each member has a *record* with a copy of the fields that the program reads from
// neighbours, so those are in the grid's order, and are from before the run.
typedef struct SHARED Search {
    const struct Grid *grid;
    // Its part of the RecordCells.
    uint32_t first_cell;
    uint32_t cell_count;
    uint32_t record_bytes;
    // Whether all the records are filled at the start, and not each when it is found. The caller sets it if the
    // program writes one of those fields.
    uint32_t filled;
    // The rest is set by near_begin. The last three are the grid's.
    uint8_t *records;
    const uint32_t *hits;
    const Slot *slots;
    const void *conditions;
} Search;

typedef enum SHARED {
    // How many entities one SIMD instruction works on. A total has an f64 for each.
    LANES = 4,
    // The room that a run has without needing memory.
    WORKSPACE_BYTES = 51 * 1024,
} RunLimit;

typedef struct SHARED Program {
    uint32_t input_count;
    uint32_t total_count;
    // The places below `own_count` are the page and the query's components, which every entity of a run has.
    uint32_t place_count;
    uint32_t own_count;
    uint32_t lookup_count;
    uint32_t copy_count;
    uint32_t search_count;
    uint32_t cell_count;
    // A program gives lists of ids, or a tuple of this size for each entity, or neither.
    uint32_t list_count;
    uint32_t tuple_bytes;
    // Whether it reads from its parent a column that it writes.
    uint32_t parents_first;
    uint32_t register_count;
    // The first `setup_count` instructions give the same values for every entity. No later instruction overwrites
    // those.
    uint32_t setup_count;
    uint32_t instruction_count;

    // The rest is set by run_lay_out. Each `_at` is a distance in bytes from the start of the Program.
    // The caller fills these tables before each run: the inputs, each total's starting values, each place's component
    // number, the lookups, the copies, the searches and the cells of their records.
    uint32_t inputs_at;
    uint32_t totals_at;
    uint32_t components_at;
    uint32_t lookups_at;
    uint32_t copies_at;
    uint32_t searches_at;
    uint32_t cells_at;
    uint32_t tables_end;
    // For each place and for each copy, a pointer.
    uint32_t bases_at;
    uint32_t copied_at;
    // For each lookup, a Found.
    uint32_t found_at;
    // For each list, a byte for each LANES rows of the slice, with a bit for each row that was picked.
    uint32_t picked_at;
    // How many rows each list has in the output, or how many tuples it has. Whoever takes them resets these.
    uint32_t lengths_at;
    // Each list in turn, with room for `output_rows` ids; or that many tuples.
    uint32_t output_at;
    uint32_t output_rows;
    // Only the interpreter needs the last two, so compiled code needs the bytes up to `instructions_at`.
    uint32_t instructions_at;
    uint32_t registers_at;
    uint32_t end;
} Program;

// The bytes from a page or a block to one of its columns.
static inline uint32_t column_start(uint32_t place, uint32_t offset) {
    return place ? sizeof(Block) + (size_t)offset * PAGE_ROWS : offsetof(Page, ids);
}
