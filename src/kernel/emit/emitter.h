// What the parts of the compiler share: the locals and the imports of the functions that it writes.
//
// A function works on LANES entities at once, a *quad*. Each register is two vector locals. An f32 or bits take the
// first; an f64 takes both, two entities to each; a location has its bases in the first and its slots in the second.
#pragma once

#include "encode.h"
#include "kernel/run/state.h"

// A compiled module imports these, in this order, from the module "0" and under their numbers as names.
typedef enum SHARED {
    IMPORT_NEXT,
    IMPORT_LOCATE,
    IMPORT_NEAR,
    IMPORT_NEAREST,
    IMPORT_MEMORY,
} Import;

// How the quad's entities are stored.
typedef enum {
    // In consecutive rows, all of which run.
    SHAPE_DENSE,
    // In consecutive rows, of which some run.
    SHAPE_MASKED,
    // Anywhere. The lanes that do not run repeat one that does.
    SHAPE_LISTED,
} Shape;

// Scattered cells need an address for each lane. Fields of one size share those, so the last few sets are kept.
enum { ADDRESS_SETS = 8 };

typedef struct {
    // OP_LOAD with its place, OP_FETCH with its location's register, or OP_FETCH_COPY, which is never used again.
    Op op;
    uint32_t source;
    uint32_t cell_bytes;
} AddressSet;

enum {
    LOCAL_RUN,
    // The i32 locals. The quad's first row in the page, or its position in the list.
    LOCAL_ROW,
    // The first of the 64 rows that are being walked.
    LOCAL_FIRST_ROW,
    // A bit for each lane that runs.
    LOCAL_LANES,
    // In a loop over neighbours: the address of the hit in hand, the end of the hits, and the neighbour's record.
    LOCAL_HIT,
    LOCAL_HITS_END,
    LOCAL_RECORD,
    // Four members of its Search.
    LOCAL_RECORDS,
    LOCAL_RECORD_BYTES,
    LOCAL_MEMBER_SLOTS,
    LOCAL_CONDITIONS,
    // For each lane, the address of its tuple.
    LOCAL_TUPLES,
    // In a list, each lane's slot.
    LOCAL_SLOTS = LOCAL_TUPLES + LANES,
    LOCAL_ADDRESSES = LOCAL_SLOTS + LANES,
    // The i64 locals. Which of those 64 rows run, and a bit at the first row of each quad that is still to run.
    LOCAL_ROWS = LOCAL_ADDRESSES + ADDRESS_SETS * LANES,
    LOCAL_QUADS,
    // The vectors. A condition for the lanes that run.
    LOCAL_ACTIVE,
    LOCAL_LANE_BITS,
    // In a loop over neighbours, the slot of each lane.
    LOCAL_OWN_SLOTS,
    // LOCAL_ROWS, shifted so that the quad's bits are the lowest.
    LOCAL_SHIFTED_ROWS,
    LOCAL_SPARE,
    LOCAL_REGISTERS = LOCAL_SPARE + LANES,
    // After the registers, an i32 for each own place holds its base.
};

typedef struct {
    Code code;
    const Program *program;
    const Instruction *instructions;
    Shape shape;
    // What the address locals hold at this point of the quad, and how many sets it has made.
    AddressSet sets[ADDRESS_SETS];
    uint32_t set_count;
} Emitter;

static inline uint32_t local_of(uint32_t register_number, uint32_t half) {
    return LOCAL_REGISTERS + 2 * register_number + half;
}

static inline uint32_t local_of_base(const Emitter *emitter, uint32_t place) {
    return local_of(emitter->program->register_count, 0) + place;
}

static inline uint32_t kind_halves(Kind kind) {
    return kind == KIND_F64 ? 2 : 1;
}

static inline void emit_get(Code *code, uint32_t local) {
    code_with(code, WASM_GET, local);
}

// Loads from the Run, or from an area that follows it.
static inline void emit_from_run(Code *code, Opcode load, uint32_t at) {
    emit_get(code, LOCAL_RUN);
    code_access(code, load, at);
}

// As emit_from_run, into a local.
static inline void emit_keep(Code *code, Opcode load, uint32_t at, uint32_t local) {
    emit_from_run(code, load, at);
    code_with(code, WASM_SET, local);
}

// As emit_from_run, from the quad's place in an array that has 32 bits for each row of the slice.
static inline void emit_by_row(Code *code, Opcode load, uint32_t at) {
    emit_get(code, LOCAL_ROW);
    code_i32_by(code, WASM_I32_MUL, sizeof(uint32_t));
    emit_get(code, LOCAL_RUN);
    code_op(code, WASM_I32_ADD);
    code_access(code, load, at);
}

// Chooses between the two vectors on the stack, which are one half of a value of this kind: the first where the
// condition in the local holds.
static inline void emit_choice(Code *code, uint32_t local, Kind kind, uint32_t half) {
    emit_get(code, local);
    if (kind == KIND_F64) {
        emit_get(code, local);
        code_shuffle(code, half ? 0x2233 : 0x0011);
    }
    code_op(code, WASM_BITSELECT);
}
