// Makes the pairs routine and the summed routine.
#include "pairing.h"

// What the pairs routine has for one value of the whole routine.
typedef struct {
    ValueId own;
    ValueId mirror;
    // Whether the mirror is always minus the own value, but perhaps for the sign of a zero.
    bool is_opposite;
    // For a carried value, and the steps to its next: which sum it is, and whether that ignores the signs of zeros.
    // These have no mirror.
    bool is_sum;
    bool ignores_zeros;
    uint32_t sum;
} Sides;

typedef struct {
    const Compilation *whole;
    Compilation *pairs;
    // By value of the whole routine.
    Sides *sides;
    // The pairs routine's OP_NEAR_LATER.
    ValueId loop;
} Mirroring;

COLD static ValueId instruction_add(Compilation *routine, Instruction instruction) {
    routine->instructions[routine->routine.instruction_count] = instruction;
    return routine->routine.instruction_count++;
}

COLD static bool op_commutes(Op op) {
    return op == OP_ADD || op == OP_MUL || op == OP_MIN || op == OP_MAX || op == OP_EQUAL || op == OP_AND ||
           op == OP_OR || op == OP_XOR;
}

// For one that is arithmetic or reads a field.
COLD static bool instructions_agree(const Instruction *a, const Instruction *b) {
    if (a->op != b->op || a->type != b->type || a->operands[2] != b->operands[2]) return false;
    bool is_same_order = a->operands[0] == b->operands[0] && a->operands[1] == b->operands[1];
    bool is_swapped = a->operands[0] == b->operands[1] && a->operands[1] == b->operands[0];
    return a->op != OP_CONSTANT && a->immediate.input == b->immediate.input &&
           (is_same_order || (is_swapped && op_commutes(a->op)));
}

// Adds the instruction, unless the routine has one with the same value.
COLD static ValueId instruction_ensure(Compilation *routine, Instruction wanted) {
    for (ValueId id = 1; id < routine->routine.instruction_count; id++) {
        if (instructions_agree(&routine->instructions[id], &wanted)) return id;
    }
    return instruction_add(routine, wanted);
}

COLD static uint32_t field_of_column(const Compilation *whole, uint32_t column) {
    uint32_t field = whole->grid_uses[whole->program.pairing.grid].first_field;
    while (whole->neighbour_fields[field].column != column) field++;
    return field;
}

// For an OP_LOAD or an OP_NEIGHBOUR_FIELD.
COLD static Sides field_mirror(const Mirroring *mirroring, const Instruction *read) {
    bool is_own = read->op == OP_LOAD;
    uint32_t field =
        is_own ? field_of_column(mirroring->whole, read->immediate.column) : read->immediate.neighbour_field;
    ValueId ours = instruction_ensure(mirroring->pairs,
                                      (Instruction){OP_MEMBER_FIELD, read->type, {0}, {.neighbour_field = field}});
    ValueId theirs = instruction_ensure(
        mirroring->pairs, (Instruction){OP_NEIGHBOUR_FIELD, read->type, {mirroring->loop}, {.neighbour_field = field}});
    return is_own ? (Sides){.own = ours, .mirror = theirs} : (Sides){.own = theirs, .mirror = ours};
}

// Rounding is the same on both sides of zero, which is all that these rules rely on.
COLD static bool result_is_opposite(const Instruction *instruction, Sides a, Sides b) {
    bool a_is_same = a.own == a.mirror;
    bool b_is_same = b.own == b.mirror;
    if (!type_is_float(instruction->type)) return false;
    switch (instruction->op) {
    case OP_SUB: return (a.mirror == b.own && b.mirror == a.own) || (a.is_opposite && b.is_opposite);
    case OP_ADD: return a.is_opposite && b.is_opposite;
    case OP_MUL: return (a.is_opposite && b_is_same) || (a_is_same && b.is_opposite);
    case OP_DIV:
    case OP_MASK:
    case OP_NEGATE:
    case OP_NARROW:
    case OP_WIDEN: return a.is_opposite && b_is_same;
    default: return false;
    }
}

COLD static Sides arithmetic_mirror(const Mirroring *mirroring, const Instruction *instruction) {
    const ValueId *operands = instruction->operands;
    Sides a = mirroring->sides[operands[0]];
    Sides b = mirroring->sides[operands[1]];
    Instruction own = *instruction;
    Instruction mirror = *instruction;
    for (uint32_t i = 0; i < MOST_OPERANDS; i++) {
        own.operands[i] = mirroring->sides[operands[i]].own;
        mirror.operands[i] = mirroring->sides[operands[i]].mirror;
    }
    bool drops_sign = own.op == OP_ABS || (own.op == OP_MUL && operands[0] == operands[1]);
    bool is_same = !operands[0] || (drops_sign && a.is_opposite);
    ValueId ours = instruction_ensure(mirroring->pairs, own);
    return (Sides){.own = ours,
                   .mirror = is_same ? ours : instruction_ensure(mirroring->pairs, mirror),
                   .is_opposite = result_is_opposite(instruction, a, b)};
}

// For the addition or subtraction of a term. The neighbour's sum goes back to memory at once, which frees a register.
COLD static Sides step_mirror(const Mirroring *mirroring, const Instruction *step) {
    Compilation *pairs = mirroring->pairs;
    Sides sum = mirroring->sides[step->operands[0]];
    Sides term = mirroring->sides[step->operands[1]];
    sum.own = instruction_add(pairs, (Instruction){.op = step->op, step->type, {sum.own, term.own}});
    bool reverses = sum.ignores_zeros && term.is_opposite;
    Op op = !reverses ? step->op : step->op == OP_ADD ? OP_SUB : OP_ADD;
    ValueId before =
        instruction_add(pairs, (Instruction){OP_THEIR_SUM, step->type, {mirroring->loop}, {.sum = sum.sum}});
    ValueId after =
        instruction_add(pairs, (Instruction){.op = op, step->type, {before, reverses ? term.own : term.mirror}});
    instruction_add(pairs, (Instruction){OP_SET_THEIR_SUM, VALUE_NONE, {after, mirroring->loop}, {.sum = sum.sum}});
    return sum;
}

// Adds a Sum for the carried value.
COLD static Sides carried_mirror(const Mirroring *mirroring, const Instruction *carried) {
    Compilation *pairs = mirroring->pairs;
    Pairing *pairing = &pairs->program.pairing;
    ValueType type = carried->type;
    uint32_t sum = pairing->sum_count++;
    pairs->sums[sum] = (Sum){.type = type, .offset = pairing->accumulator_bytes};
    pairing->accumulator_bytes += LANES * (type == VALUE_F64 ? sizeof(double) : sizeof(uint32_t));

    // Only -0 leaves every number as it is when it is added. A sum can end as -0 only if it starts so.
    ValueId empty = instruction_add(pairs, (Instruction){OP_CONSTANT, type, {0}, {.constant = -0.0}});
    const Instruction *first = &mirroring->whole->instructions[carried->operands[0]];
    bool may_be_minus_zero = first->op != OP_CONSTANT || __builtin_signbit(first->immediate.constant);
    return (Sides){.own = instruction_add(pairs, (Instruction){OP_CARRIED, type, {empty, mirroring->loop}, {0}}),
                   .is_sum = true,
                   .ignores_zeros = !may_be_minus_zero,
                   .sum = sum};
}

// Adds the condition that the neighbour is within reach, in the same steps as a search. The body most likely shares
// them.
COLD static ValueId reach_test_add(const Mirroring *mirroring, const Instruction *near) {
    Compilation *pairs = mirroring->pairs;
    ValueId squares[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const Instruction *load = coordinate_load(mirroring->whole, near->operands[axis]);
        Sides at = field_mirror(mirroring, load);
        if (load->type == VALUE_F64) {
            at.own = instruction_ensure(pairs, (Instruction){.op = OP_NARROW, VALUE_F32, {at.own}});
            at.mirror = instruction_ensure(pairs, (Instruction){.op = OP_NARROW, VALUE_F32, {at.mirror}});
        }
        ValueId offset = instruction_ensure(pairs, (Instruction){.op = OP_SUB, VALUE_F32, {at.own, at.mirror}});
        squares[axis] = instruction_ensure(pairs, (Instruction){.op = OP_MUL, VALUE_F32, {offset, offset}});
    }
    ValueId squared = instruction_add(pairs, (Instruction){.op = OP_ADD, VALUE_F32, {squares[0], squares[1]}});
    ValueId is_within = instruction_add(pairs, (Instruction){.op = OP_WITHIN, VALUE_BITS, {squared, mirroring->loop}});
    return instruction_add(pairs, (Instruction){.op = OP_AND, VALUE_BITS, {is_within, mirroring->loop}});
}

// Adds both sides of every value that is needed. They go inside the loop, for scheduling to hoist, but for the reach
// and the other uniform values that come before it.
COLD static void values_mirror(Mirroring *mirroring, const SummingLoop *loop) {
    const Compilation *whole = mirroring->whole;
    const Instruction *near = &whole->instructions[loop->start];
    Sides *sides = mirroring->sides;
    for (ValueId id = 1; id < loop->start; id++) {
        if (loop->is_needed[id] && !loop->dependences[id])
            sides[id] = arithmetic_mirror(mirroring, &whole->instructions[id]);
    }
    mirroring->loop = instruction_add(
        mirroring->pairs, (Instruction){OP_NEAR_LATER, VALUE_BITS, {sides[near->operands[3]].own}, near->immediate});
    ValueId is_real = pairing_tests_reach(&whole->program.pairing) ? reach_test_add(mirroring, near) : mirroring->loop;
    sides[loop->start] = (Sides){.own = is_real, .mirror = is_real};
    for (ValueId id = 1; id < whole->routine.instruction_count; id++) {
        const Instruction *instruction = &whole->instructions[id];
        if (!loop->is_needed[id] || sides[id].own) continue;
        if (instruction->op == OP_CARRIED) sides[id] = carried_mirror(mirroring, instruction);
        else if (sides[instruction->operands[0]].is_sum) sides[id] = step_mirror(mirroring, instruction);
        else if (op_is_arithmetic(instruction->op)) sides[id] = arithmetic_mirror(mirroring, instruction);
        else sides[id] = field_mirror(mirroring, instruction);
    }
}

// Ends the loop, and keeps the own sums.
COLD static void sums_finish(const Mirroring *mirroring, ValueId whole_loop) {
    Compilation *pairs = mirroring->pairs;
    const Instruction *instructions = mirroring->whole->instructions;
    uint32_t count = mirroring->whole->routine.instruction_count;
    for (ValueId id = 1; id < count; id++) {
        if (!instruction_carries_in(instructions, id, whole_loop)) continue;
        const ValueId *operands = instructions[id].operands;
        instruction_add(
            pairs, (Instruction){.op = OP_CARRY,
                                 .operands = {mirroring->sides[operands[0]].own, mirroring->sides[operands[1]].own}});
    }
    ValueId end = instruction_add(pairs, (Instruction){.op = OP_END, .operands = {mirroring->loop}});
    for (ValueId id = 1; id < count; id++) {
        Sides carried = mirroring->sides[id];
        if (instructions[id].op != OP_CARRIED || !carried.is_sum) continue;
        ValueId after = instruction_add(pairs, (Instruction){OP_AFTER, instructions[id].type, {carried.own, end}, {0}});
        instruction_add(pairs, (Instruction){OP_SET_OWN_SUM, VALUE_NONE, {after}, {.sum = carried.sum}});
    }
}

// The routine is a copy of the whole one. Each sum becomes its first value plus what the pairs routine has added up,
// which leaves the loop unused.
COLD static void loop_replace(Compilation *summed, const Compilation *whole, const Sides *sides) {
    for (ValueId id = 1; id < whole->routine.instruction_count; id++) {
        const Instruction *instruction = &whole->instructions[id];
        ValueId carried = instruction->op == OP_CARRIED ? id : instruction->operands[0];
        if (!sides[carried].is_sum) continue;
        ValueId first = whole->instructions[carried].operands[0];
        Instruction *replaced = &summed->instructions[id];
        if (instruction->op == OP_CARRIED)
            *replaced = (Instruction){OP_PAIR_SUM, instruction->type, {0}, {.sum = sides[id].sum}};
        if (instruction->op == OP_CARRY) *replaced = (Instruction){.op = OP_NONE};
        if (instruction->op == OP_AFTER) *replaced = (Instruction){OP_ADD, instruction->type, {first, carried}, {0}};
    }
}

COLD static void position_fields_find(Compilation *whole, const Instruction *near) {
    Pairing *pairing = &whole->program.pairing;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const Instruction *load = coordinate_load(whole, near->operands[axis]);
        if (load) pairing->position_fields[pairing->axis_count++] = field_of_column(whole, load->immediate.column);
    }
}

COLD bool pairing_derive(Compilation routines[ROUTINES], const SummingLoop *loop) {
    Compilation *whole = &routines[ROUTINE_WHOLE];
    uint32_t count = whole->routine.instruction_count;
    uint32_t most_sums = compilation_count_op(whole, OP_CARRIED);
    uint32_t needed_count = 0;
    for (ValueId id = 1; id < count; id++) needed_count += loop->is_needed[id];
    whole->sums = compilation_alloc(whole, most_sums, sizeof(Sum));
    // Each value takes up to four, each sum takes five more, and there is the test of reach.
    Instruction *pair_instructions =
        compilation_alloc(whole, 4 * needed_count + 5 * most_sums + 16, sizeof(Instruction));
    Instruction *summed_instructions = compilation_alloc(whole, count, sizeof(Instruction));
    Sides *sides = compilation_alloc(whole, count, sizeof(Sides));
    if (!whole->sums || !pair_instructions || !summed_instructions || !sides) return false;
    position_fields_find(whole, &whole->instructions[loop->start]);

    Compilation *pairs = &routines[ROUTINE_PAIRS];
    *pairs = *whole;
    pairs->instructions = pair_instructions;
    pairs->routine.instruction_count = 1;
    Mirroring mirroring = {.whole = whole, .pairs = pairs, .sides = sides};
    values_mirror(&mirroring, loop);
    sums_finish(&mirroring, loop->start);
    whole->program.pairing = pairs->program.pairing;

    Compilation *summed = &routines[ROUTINE_SUMMED];
    *summed = *whole;
    summed->instructions = __builtin_memcpy(summed_instructions, whole->instructions, count * sizeof(Instruction));
    loop_replace(summed, whole, sides);
    return dead_code_remove(pairs) && dead_code_remove(summed);
}
