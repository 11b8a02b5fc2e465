// What the parts of the emitter share: the locals and the imports of the functions that it writes.
//
// A function works on LANES entities at once, which the comments call a *lane group*. Each register is two vector
// locals, its halves. An f32 or bits take the first. An f64 takes both, with two lanes in each. A location has its
// bases in the first and its slots in the second.
#pragma once

#include "encode.h"
#include "kernel/run/context.h"

// The functions of a module, in the order of their numbers. The first four are imported: exports.c has them.
typedef enum {
    FUNCTION_NEXT_SLICE,
    FUNCTION_LOCATE_LANES,
    FUNCTION_FIND_NEAR,
    FUNCTION_FIND_NEAREST,
    FUNCTION_RUN_SLICES,
    FUNCTION_RUN_PAGE,
    FUNCTION_RUN_LIST,
} Function;

// How the lane group's entities are stored.
typedef enum {
    // In consecutive rows, all of which run.
    SHAPE_DENSE,
    // In consecutive rows, of which some run.
    SHAPE_MASKED,
    // Anywhere. Padding lanes repeat an active lane.
    SHAPE_LISTED,
} Shape;

// In a list, an entity's own cell needs an address for each lane. The fields of one size in one component share those,
// so the last few sets are kept.
enum { ADDRESS_SETS = 8 };

typedef struct {
    uint32_t component_slot;
    uint32_t cell_bytes;
} AddressSet;

// Fetches of one size from one location share addresses too, if their columns start in the same *window* of
// READABLE_BYTES. Without that, the benchmark's row "2D transforms" takes a sixth longer.
typedef struct {
    // 0 if there are no addresses to share.
    ValueId location;
    uint32_t cell_bytes;
    // Its offset from the first column.
    uint32_t window;
} FetchAddresses;

enum {
    LOCAL_CONTEXT,

    // The i32 locals. The lane group's first row in the page, or its position in the list.
    LOCAL_ROW,
    // The first of the 64 rows that are being walked.
    LOCAL_FIRST_ROW,
    // How many entities of the slice are in those and later rows.
    LOCAL_ENTITIES_LEFT,
    // A bit for each lane that runs.
    LOCAL_LANES,
    // In a loop over neighbours: the address of the hit in hand, the end of the hits, the hit's member, and the
    // address of that member's fields.
    LOCAL_HIT,
    LOCAL_HITS_END,
    LOCAL_MEMBER,
    LOCAL_NEIGHBOUR,
    // Three pointers from that loop's SearchState.
    LOCAL_NEIGHBOURS,
    LOCAL_MEMBER_SLOTS,
    LOCAL_CONDITIONS,
    // The address of the first tuple that no lane group has been given, the context's `tuples_end`, and each lane's
    // tuple.
    LOCAL_NEXT_TUPLE,
    LOCAL_TUPLES_END,
    LOCAL_TUPLES,
    // In a list, each lane's slot.
    LOCAL_SLOTS = LOCAL_TUPLES + LANES,
    // The address of each lane's cell: for a fetch, and for each AddressSet.
    LOCAL_FETCH_ADDRESSES = LOCAL_SLOTS + LANES,
    LOCAL_OWN_ADDRESSES = LOCAL_FETCH_ADDRESSES + LANES,

    // The i64 locals. Which of the 64 rows run, and a bit at the first row of each lane group that is still to run.
    LOCAL_ROWS = LOCAL_OWN_ADDRESSES + ADDRESS_SETS * LANES,
    LOCAL_LANE_GROUPS,

    // The vectors. A condition for the lanes that run.
    LOCAL_ACTIVE,
    // 1, 2, 4 and 8.
    LOCAL_LANE_BITS,
    // In a loop over neighbours, the slot of each lane.
    LOCAL_PROBE_SLOTS,
    // LOCAL_ROWS, shifted so that the lane group's bits are the lowest.
    LOCAL_SHIFTED_ROWS,
    LOCAL_TEMPORARY,
    LOCAL_REGISTERS = LOCAL_TEMPORARY + LANES,
    // After the registers, an i32 for each own component slot holds its base.
};

typedef struct {
    Code code;
    const Program *program;
    const Instruction *instructions;
    Shape shape;
    // What the locals from LOCAL_OWN_ADDRESSES on hold at this point of the lane group, and how many sets it has made.
    AddressSet address_sets[ADDRESS_SETS];
    uint32_t address_set_count;
    // What the locals from LOCAL_FETCH_ADDRESSES on hold.
    FetchAddresses fetch_addresses;
} Emitter;

static inline void emitter_forget_addresses(Emitter *emitter) {
    emitter->address_set_count = 0;
    emitter->fetch_addresses.location = 0;
}

static inline uint32_t local_of_value(const Emitter *emitter, ValueId value, uint32_t half) {
    return LOCAL_REGISTERS + 2 * program_registers(emitter->program)[value] + half;
}

static inline uint32_t local_of_result(const Emitter *emitter, const Instruction *instruction, uint32_t half) {
    return local_of_value(emitter, (ValueId)(instruction - emitter->instructions), half);
}

static inline uint32_t local_of_base(const Emitter *emitter, uint32_t component_slot) {
    return LOCAL_REGISTERS + 2 * emitter->program->register_count + component_slot;
}

static inline uint32_t type_halves(ValueType type) {
    return type == VALUE_F64 ? 2 : 1;
}

static inline ValueType operand_type(const Emitter *emitter, const Instruction *instruction) {
    return emitter->instructions[instruction->operands[0]].type;
}

void emit_get(Code *code, uint32_t local);
void emit_set(Code *code, uint32_t local);

// Pushes one half of an instruction's operand, and pops one half of its result.
void emit_operand(Emitter *emitter, const Instruction *instruction, uint32_t operand, uint32_t half);
void emit_result(Emitter *emitter, const Instruction *instruction, uint32_t half);

// Pushes the field of the Context at `offset`, or the 32 bits at that offset in its Job.
void emit_from_context(Code *code, Opcode load, uint32_t offset);
void emit_from_job(Code *code, uint32_t offset);

// The address on the stack is that of an array with 32 bits for each row of the slice. Moves it on to the lane group's.
void emit_add_row(Code *code);

// Chooses between the two vectors on the stack, which are one half of a value of this type: the first where the
// condition in the local holds.
void emit_choice(Code *code, uint32_t local, ValueType type, uint32_t half);
