// Brackets the costly stretches of a routine that matter only where some condition holds, so that they can be skipped
// when it holds in no lane.
//
// The recorded program has no branches. But a value that only a select's first choice needs, or only an effect with a
// condition, matters only where that condition holds. That is its *guard*. Guards form a tree, in which the parent of
// `a AND b` is a, and a value with several uses gets their nearest common ancestor. When a stretch is skipped its
// registers hold anything, which those uses then drop.
#include "passes.h"

// Below this, a skip saves less than the wrong predictions of its branch would cost.
enum { LEAST_SKIPPED_COST = 24 };

// For a value whose uses are all still to be seen.
#define GUARD_UNKNOWN UINT32_MAX

typedef struct {
    const Instruction *instructions;
    ValueId start;
    ValueId end;
    // By instruction, or 0 for none.
    ValueId *guards;
} Guards;

COLD static ValueId guard_parent(const Guards *guards, ValueId guard) {
    return guards->instructions[guard].op == OP_AND ? guards->instructions[guard].operands[0] : 0;
}

COLD static ValueId guards_common(const Guards *guards, ValueId a, ValueId b) {
    while (a != b) {
        if (a > b) a = guard_parent(guards, a);
        else b = guard_parent(guards, b);
    }
    return a;
}

COLD static void value_require(const Guards *guards, ValueId value, ValueId guard) {
    // A guard has to be known before what it guards.
    while (guard && guard >= value) guard = guard_parent(guards, guard);
    ValueId *known = &guards->guards[value];
    *known = *known == GUARD_UNKNOWN ? guard : guards_common(guards, *known, guard);
}

// The operand whose condition decides whether an instruction needs the others, or MOST_OPERANDS.
COLD static uint32_t op_condition_operand(Op op) {
    if (op == OP_AND || op == OP_SEND) return 0;
    if (op == OP_MESSAGE_VALUE) return 1;
    return op == OP_SELECT || op == OP_WRITE ? 2 : MOST_OPERANDS;
}

COLD static bool op_always_runs(Op op) {
    return op_is_effect(op) || op_begins_loop(op) || op_ends_loop(op) || op == OP_CARRIED || op == OP_CARRY ||
           op == OP_AFTER || op == OP_LOOKUP;
}

COLD static void guards_find(const Guards *guards) {
    for (ValueId id = 0; id < guards->end; id++) guards->guards[id] = GUARD_UNKNOWN;
    for (ValueId id = guards->end - 1; id >= guards->start; id--) {
        const Instruction *instruction = &guards->instructions[id];
        ValueId *own = &guards->guards[id];
        if (op_always_runs(instruction->op) || *own == GUARD_UNKNOWN) *own = 0;
        uint32_t position = op_condition_operand(instruction->op);
        ValueId condition = position < MOST_OPERANDS ? instruction->operands[position] : 0;
        // A guard itself is never skipped. That costs only one AND if it narrows the instruction's own.
        bool narrows =
            condition && guards_common(guards, *own, condition) == *own && (!*own || instruction->op != OP_AND);
        for (uint32_t i = 0; i < MOST_OPERANDS; i++) {
            bool is_other_choice = instruction->op == OP_SELECT && i == 1;
            value_require(guards, instruction->operands[i],
                          !narrows || is_other_choice ? *own
                          : i == position             ? 0
                                                      : condition);
        }
        if (instruction->op == OP_MESSAGE_VALUE) *own = condition;
    }
}

// In about the time of one addition.
COLD static uint32_t instruction_cost(const Instruction *instruction) {
    Op op = instruction->op;
    if (op == OP_LOCATE || op == OP_NEAREST || op == OP_RAYCAST) return LEAST_SKIPPED_COST;
    if (op == OP_FETCH || op == OP_FETCH_COPY || op == OP_ELEMENT) return 10;
    if (op == OP_MESSAGE_VALUE) return 4;
    return (op == OP_DIV || op == OP_SQRT ? 4 : 1) * (instruction->type == VALUE_F64 ? 2 : 1);
}

COLD static ValueId stretch_end(const Guards *guards, ValueId start) {
    ValueId end = start + 1;
    while (end < guards->end && guards->guards[end] == guards->guards[start]) end++;
    return end;
}

COLD static bool stretch_is_worth_skipping(const Guards *guards, ValueId start, ValueId end) {
    // These conditions nearly always hold in some lane.
    Op op = guards->instructions[guards->guards[start]].op;
    if (op_visits_neighbours(op) || op == OP_CARRIED || op == OP_FOUND || op == OP_CONSTANT) return false;
    uint32_t cost = 0;
    for (ValueId id = start; id < end; id++) cost += instruction_cost(&guards->instructions[id]);
    return cost >= LEAST_SKIPPED_COST;
}

// Gives the stretches that are not worth it their guards' parents, which may join them to others. False if there are
// none.
COLD static bool guards_widen(const Guards *guards) {
    bool has_changed = false;
    for (ValueId start = guards->start, end; start < guards->end; start = end) {
        end = stretch_end(guards, start);
        ValueId guard = guards->guards[start];
        if (!guard || stretch_is_worth_skipping(guards, start, end)) continue;
        for (ValueId id = start; id < end; id++) {
            // A location that has been skipped could be any address.
            ValueId operand = guards->instructions[id].operands[0];
            if (guards->instructions[operand].op == OP_LOCATE && guards->guards[operand] == guard) continue;
            guards->guards[id] = guard_parent(guards, guard);
            has_changed = true;
        }
    }
    return has_changed;
}

// Copies the instructions, with the brackets among them. `new_ids` gets their numbers.
COLD static void skips_write(const Guards *guards, Instruction *out, ValueId *new_ids) {
    ValueId next = 0;
    for (; next < guards->start; next++) out[new_ids[next] = next] = guards->instructions[next];
    for (ValueId id = guards->start; id < guards->end;) {
        ValueId guard = guards->guards[id];
        ValueId end = stretch_end(guards, id);
        if (guard) out[next++] = (Instruction){OP_SKIP_UNLESS, VALUE_NONE, {guard}, {.skipped = end - id}};
        for (; id < end; id++) out[new_ids[id] = next++] = guards->instructions[id];
        if (guard) out[next++] = (Instruction){.op = OP_END_SKIP};
    }
}

COLD bool skips_insert(Compilation *compilation) {
    Routine *routine = &compilation->routine;
    ScratchMark mark = scratch_mark(compilation->scratch);
    const Guards guards = {compilation->instructions, routine->body_start, routine->instruction_count,
                           compilation_alloc_by_instruction(compilation)};
    if (!guards.guards) return false;
    guards_find(&guards);
    while (guards_widen(&guards)) continue;

    uint32_t count = guards.end;
    for (ValueId id = guards.start; id < guards.end; id = stretch_end(&guards, id)) count += guards.guards[id] ? 2 : 0;
    if (count == guards.end) {
        scratch_release(compilation->scratch, mark);
        return true;
    }
    Instruction *instructions = compilation_alloc(compilation, count, sizeof(Instruction));
    ValueId *new_ids = compilation_alloc_by_instruction(compilation);
    if (!instructions || !new_ids) return false;
    skips_write(&guards, instructions, new_ids);
    compilation->instructions = instructions;
    routine->instruction_count = count;
    compilation_replace_operands(compilation, new_ids);
    return true;
}
