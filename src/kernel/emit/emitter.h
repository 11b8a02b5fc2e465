// What the parts of the emitter share: the locals and the imports of the functions that it writes.
//
// A function works on LANES entities at once, which the comments call a *lane group*. Each register is two vector
// locals, its halves. An f32 or bits take the first. An f64 takes both, with two lanes in each. A location has its
// bases in the first and its slots in the second, an array its address and its length, a segment its starts and its
// ends, and a VALUE_FIRST its ids and its distances.
#pragma once

#include "encode.h"
#include "kernel/run/context.h"

// The functions of a module, in the order of their numbers. Those before FUNCTION_RUN_SLICES are imported: exports.c
// has them.
typedef enum {
    FUNCTION_NEXT_SLICE,
    FUNCTION_LOCATE_LANES,
    FUNCTION_FIND_NEAR,
    FUNCTION_FIND_FIRSTS,
    FUNCTION_BEGIN_TEST,
    FUNCTION_BEGIN_COSTLY_TEST,
    FUNCTION_CONTINUE_TEST,
    FUNCTION_FIND_LATER,
    FUNCTION_FIND_REMAINDERS,
    FUNCTION_MAKE_ROOM,
    FUNCTION_SEND,
    FUNCTION_RUN_SLICES,
    // One for each SliceKind, in the same order.
    FUNCTION_RUN_PAGE,
    FUNCTION_RUN_LIST,
    FUNCTION_RUN_BAND,
    FUNCTION_RUN_SUMMED,
    FUNCTIONS,
} Function;

// How the lane group's entities are stored.
typedef enum {
    // In consecutive rows, all of which run.
    SHAPE_DENSE,
    // In consecutive rows, of which some run.
    SHAPE_MASKED,
    // Anywhere. Padding lanes have the slot of the last active lane.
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

    // The i32 locals. The lane group's first row in the page, its position in the list, or its first member in a band.
    LOCAL_ROW,
    // The first of the 64 rows that are being walked.
    LOCAL_FIRST_ROW,
    // How many entities of the slice are in those and later rows.
    LOCAL_ENTITIES_LEFT,
    // A bit for each lane that runs.
    LOCAL_LANES,
    // For as long as it takes to start a round of a loop: the hit's member.
    LOCAL_MEMBER,
    // In a band: the address of the next group's item of `hit_ends`, and the end of those that are set.
    LOCAL_NEXT_HITS_END,
    LOCAL_HIT_ENDS_END,
    // Then its first member, the context's `their_sums`, the index of the last of those accumulators, and the
    // address of the neighbour's.
    LOCAL_BAND_START,
    LOCAL_THEIR_SUMS,
    LOCAL_LAST_ACCUMULATOR,
    LOCAL_THEIR_ACCUMULATOR,
    // And the address of the members' fields.
    LOCAL_MEMBERS,
    // The address of the first tuple that no lane group has been given, the context's `tuples_end`, and each lane's
    // tuple.
    LOCAL_NEXT_TUPLE,
    LOCAL_TUPLES_END,
    LOCAL_TUPLES,
    // In a list, the context's `cell_slots`, and each lane's.
    LOCAL_CELL_SLOTS = LOCAL_TUPLES + LANES,
    LOCAL_SLOTS,
    // The context's outbox, and the address of each lane's next write.
    LOCAL_OUTBOX = LOCAL_SLOTS + LANES,
    LOCAL_RECORDS,
    // The address of each lane's cell: for a fetch, and for each AddressSet.
    LOCAL_FETCH_ADDRESSES = LOCAL_RECORDS + LANES,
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
    // In a band, the BandState's `reach_squared`.
    LOCAL_REACH_SQUARED,
    // LOCAL_ROWS, shifted so that the lane group's bits are the lowest.
    LOCAL_SHIFTED_ROWS,
    LOCAL_TEMPORARY,
    LOCAL_REGISTERS = LOCAL_TEMPORARY + LANES,
    // After the registers, an i32 for each own component slot holds its base. Then come the LoopLocals of each depth.
};

typedef enum {
    // The addresses of the hit in hand, of the end of the hits, and of the fields of the hit's member.
    LOOP_HIT,
    LOOP_HITS_END,
    LOOP_NEIGHBOUR,
    // In a test, the end of the hits that have passed.
    LOOP_PASSED_END,
    // Three pointers from the LoopState.
    LOOP_NEIGHBOURS,
    LOOP_SLOTS,
    LOOP_CONDITIONS,
    LOOP_LOCALS,
} LoopLocal;

typedef struct {
    Code code;
    const Program *program;
    // The routine that the function runs.
    const Routine *routine;
    const Instruction *instructions;
    const uint32_t *registers;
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
    return LOCAL_REGISTERS + 2 * emitter->registers[value] + half;
}

static inline uint32_t local_of_result(const Emitter *emitter, const Instruction *instruction, uint32_t half) {
    return local_of_value(emitter, (ValueId)(instruction - emitter->instructions), half);
}

static inline uint32_t local_of_base(const Emitter *emitter, uint32_t component_slot) {
    return LOCAL_REGISTERS + 2 * emitter->routine->register_count + component_slot;
}

// `start` is the instruction that begins the loop.
static inline uint32_t local_of_loop(const Emitter *emitter, const Instruction *start, LoopLocal local) {
    return local_of_base(emitter, emitter->program->own_component_count) + start->immediate.depth * LOOP_LOCALS + local;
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

// Turns the index on the stack into the address of that item, in the array whose address is in the local.
void emit_item_address(Code *code, uint32_t item_bytes, uint32_t local);

// Pushes the field of the Context at `offset`, or the 32 bits at that offset in its Job.
void emit_from_context(Code *code, Opcode load, uint32_t offset);
void emit_from_job(Code *code, uint32_t offset);
// And those in its Slice.
void emit_from_slice(Code *code, uint32_t offset);

// The address on the stack is that of an array with 32 bits for each row of the slice. Moves it on to the lane group's.
void emit_add_row(Code *code);

// Pushes the condition in the local, for one half of a value of this type.
void emit_condition(Code *code, uint32_t local, ValueType type, uint32_t half);

// Chooses between the two vectors on the stack, which are one half of a value of this type: the first where the
// condition in the local holds.
void emit_choice(Code *code, uint32_t local, ValueType type, uint32_t half);
