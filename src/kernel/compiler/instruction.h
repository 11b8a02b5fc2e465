// The instructions that a kernel's program is made of, both as it is recorded and after each pass of the compiler.
//
// An instruction works on one entity. It reads the values of up to four earlier instructions, which the comments call
// a, b, c and d, and gives a value of its `type`. Whatever is more than one machine instruction, such as a sine, is
// recorded as several. js/kernel/print.ts prints a program.
#pragma once

#include "core/base.h"

// The number of an instruction, and of the value that it gives. Instruction 0 is an OP_NONE, so 0 is no value.
typedef uint32_t ValueId;

typedef enum SHARED {
    // The instruction is there for its effect.
    VALUE_NONE,
    VALUE_F64,
    VALUE_F32,
    // 32 bits: an integer, an id, or a condition, which is all ones or all zeros.
    VALUE_BITS,
    // Where one component of one entity is stored, if the entity has it.
    VALUE_LOCATION,
    // One of the call's arrays.
    VALUE_ARRAY,
    // One coordinate of both ends of a ray.
    VALUE_SEGMENT,
    // What a search has found first: an id and a distance.
    VALUE_FIRST,
} ValueType;

// A name in backticks is the field of Immediate that the operation uses.
typedef enum SHARED {
    OP_NONE,
    // `constant`, and the f64 that the call passes as `input`.
    OP_CONSTANT,
    OP_INPUT,
    // The `array` that the call passes, and the length of the array a.
    OP_ARRAY,
    OP_LENGTH,
    // The cell at index a of array b, whose `kind` it is. It is anything if there is none, or as it was before the run.
    OP_ELEMENT,

    // Arithmetic on floats of one type. The first three also work on bits, and wrap.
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

    // Comparisons, which give a condition. Only the first works on bits.
    OP_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,

    // On bits alone. The shifts are by `shift`.
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_NOT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_SHIFT_SIGNED,
    // a < b, both unsigned.
    OP_BELOW,

    // c ? a : b
    OP_SELECT,
    // b ? a : 0, for a float a. It is much quicker.
    OP_MASK,
    // C's fmod of the f64 a and b where c holds, and otherwise anything. It is slow unless c holds in no lane.
    OP_REMAINDER,

    // From f64 to f32, and back.
    OP_NARROW,
    OP_WIDEN,
    // From bits to a float. The second gives only an f64.
    OP_FROM_SIGNED,
    OP_FROM_UNSIGNED,
    // From a float to bits. It truncates, gives the nearest i32 for what is beyond those, and gives 0 for NaN.
    OP_TO_SIGNED,
    // The bits that encode a float. An f32 has one word, which is both.
    OP_HIGH_BITS,
    OP_LOW_BITS,
    // The float whose high word is a and whose low word is b.
    OP_FROM_BITS,
    // The segment from the f32 a to the f32 b.
    OP_SEGMENT,

    // The entity's own cell in `column`. An integer is extended to 32 bits. Every load comes before the first store.
    OP_LOAD,
    // The location of `component_slot` for the entity with id a, and for this entity's parent.
    OP_LOCATE,
    OP_LOCATE_PARENT,
    // Whether location a exists.
    OP_FOUND,
    // The cell in `column` at location a, or anything if there is none. It is as it was before the run, but for a
    // parent's, which is as the run leaves it.
    OP_FETCH,

    // The searches of `grid` look from the point a, b, c with a reach of d, all f32, and pass over the entity itself.
    // These two give the nearest member, and the first along a ray (grid/search.h). For a ray, a, b and c are segments.
    OP_NEAREST,
    OP_RAYCAST,
    // The id that the search a has found, or 0, and its distance as an f32, or infinity.
    OP_FIRST_ID,
    OP_FIRST_DISTANCE,

    // Each of the next three begins a loop over *neighbours*. Loops may nest. Nothing that depends on one may be used
    // after it, but through its end.
    //
    // This one is over the members that are within reach. A round may also be for the entity itself, or for a neighbour
    // of another lane, so it gives a condition that holds in the real ones. The others must change nothing.
    OP_NEAR,
    // These are as OP_NEAREST and OP_RAYCAST, for the members that pass a test. The loop is that test. It carries
    // nothing, and its rounds are for any members, in any order. It gives a condition for the lanes that need the
    // round.
    OP_NEAREST_WHERE,
    OP_RAYCAST_WHERE,
    // The cell in `column` of the neighbour that loop a is at, as it was before the run.
    OP_NEIGHBOUR,
    // A value that loop b carries from round to round. In the first round it is a. Scheduling moves it before that
    // loop, and clears b.
    OP_CARRIED,
    // Makes b the next round's value of the carried a. These come last in their loop, and b is not carried by that
    // loop.
    OP_CARRY,
    // Ends loop a.
    OP_END,
    // What the carried a is after the end b.
    OP_AFTER,
    // Ends the test a, and gives the first of the members for which b holds.
    OP_END_TEST,
    // These two begin and end a loop that is over no neighbours. It has a first round if a holds, and after each round
    // of loop a another if b holds. It may also have rounds for the sake of other lanes, which must change nothing.
    OP_LOOP,
    OP_REPEAT_IF,

    // What the passes put in place of some of the above. program.h has the tables that they index.
    // The location that `lookup` has found.
    OP_LOOKUP,
    // As OP_FETCH, from `copy`.
    OP_FETCH_COPY,
    // As OP_NEIGHBOUR, from `neighbour_field`.
    OP_NEIGHBOUR_FIELD,
    // Around `skipped` instructions, whose values may be anything if no bit of a is set.
    OP_SKIP_UNLESS,
    OP_END_SKIP,

    // For working out each pair once (pairing.h). The first is the entity's own `neighbour_field`.
    OP_MEMBER_FIELD,
    // As OP_NEAR with a reach of a, but it leaves out the neighbours that have met this entity in their own loops.
    OP_NEAR_LATER,
    // In 2D, that loop also has rounds for some that are out of reach. This is whether the squared distance a is within
    // the reach of loop b.
    OP_WITHIN,
    // The `sum` so far of the neighbour that loop a is at.
    OP_THEIR_SUM,
    // The entity's `sum` over all its neighbours.
    OP_PAIR_SUM,

    // The rest are effects, which happen in the order of the program. This one writes a to the entity's `column`.
    OP_STORE,
    // Adds the entity to `list` if a holds.
    OP_PICK,
    // Each takes the f64 a into `total`.
    OP_SUM,
    OP_LOWEST,
    OP_HIGHEST,
    // Makes a the `tuple_item` of the entity's tuple. A tuple's items are floats of one type.
    OP_PACK,
    // The next three may be in loops. Their conditions depend on every loop that they are in.
    // If c holds, leaves the `write` of write.h for the end of the run, with the target a and the f64 b.
    OP_WRITE,
    // Makes the f64 a the `message_value` of the next message, which is to be sent if b holds.
    OP_MESSAGE_VALUE,
    // If a holds, sends a message whose header is `message`.
    OP_SEND,
    // These make a the `sum` of the neighbour that loop b is at, and the entity's own over its loop.
    OP_SET_THEIR_SUM,
    OP_SET_OWN_SUM,
} Op;

// What an instruction needs to know besides its operands.
typedef union {
    double constant;
    uint32_t input;
    uint32_t array;
    uint32_t kind;
    uint32_t shift;
    uint32_t column;
    uint32_t component_slot;
    struct {
        uint32_t grid;
        // Scheduling sets this for a loop over neighbours: how many such it is inside.
        uint32_t depth;
    };
    uint32_t lookup;
    uint32_t copy;
    uint32_t neighbour_field;
    uint32_t skipped;
    uint32_t sum;
    uint32_t list;
    uint32_t total;
    uint32_t tuple_item;
    uint32_t write;
    uint32_t message_value;
    uint32_t message;
} Immediate;

// A message's header is its site, which only the recorder knows the meaning of, plus its number of values shifted by
// this.
typedef enum SHARED { MESSAGE_COUNT_SHIFT = 16 } MessageBits;

static inline uint32_t message_value_count(uint32_t header) {
    return header >> MESSAGE_COUNT_SHIFT;
}

enum { MOST_OPERANDS = 4 };

typedef struct SHARED Instruction {
    Op op;
    ValueType type;
    // Those that the operation does not take are 0.
    ValueId operands[MOST_OPERANDS];
    Immediate immediate;
} Instruction;

static inline bool op_is_effect(Op op) {
    return op >= OP_STORE;
}

// Whether its value follows from its operands and the call's inputs alone.
static inline bool op_is_arithmetic(Op op) {
    return op < OP_LOAD;
}

static inline bool op_begins_test(Op op) {
    return op == OP_NEAREST_WHERE || op == OP_RAYCAST_WHERE;
}

static inline bool op_visits_neighbours(Op op) {
    return op == OP_NEAR || op_begins_test(op) || op == OP_NEAR_LATER;
}

static inline bool op_begins_loop(Op op) {
    return op == OP_LOOP || op_visits_neighbours(op);
}

static inline bool op_ends_loop(Op op) {
    return op == OP_END || op == OP_END_TEST || op == OP_REPEAT_IF;
}

// For the instruction that begins a test: whether that has a loop or a search in it.
static inline bool test_is_costly(const Instruction *instruction) {
    while ((++instruction)->op != OP_END_TEST) {
        if (op_begins_loop(instruction->op) || instruction->op == OP_NEAREST || instruction->op == OP_RAYCAST)
            return true;
    }
    return false;
}

static inline bool op_leaves_record(Op op) {
    return op == OP_WRITE || op == OP_MESSAGE_VALUE || op == OP_SEND;
}

static inline bool op_is_ray(Op op) {
    return op == OP_RAYCAST || op == OP_RAYCAST_WHERE;
}

static inline bool op_is_total(Op op) {
    return op == OP_SUM || op == OP_LOWEST || op == OP_HIGHEST;
}

static inline bool type_is_float(ValueType type) {
    return type == VALUE_F32 || type == VALUE_F64;
}
