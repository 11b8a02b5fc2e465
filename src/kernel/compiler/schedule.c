// Hoists each instruction to where it runs least often: what is the same for every entity goes to the setup, and what
// is the same for every neighbour goes before its loop. Otherwise the order stays as it was recorded.
#include "passes.h"

// A *scope* is the setup, the body, or a loop. Its instructions include those of the loops inside it.
typedef struct Scope {
    struct Scope *outer;
    // 0 for the setup.
    uint32_t depth;
    // How many loops over neighbours it is or is inside.
    uint32_t search_depth;
    // Where it starts in the outer scope, and later in the routine.
    uint32_t start;
    uint32_t length;
} Scope;

typedef struct {
    // The innermost scope that the value changes in, and the one that has its instruction.
    Scope *home;
    Scope *scope;
} Scoping;

COLD static bool op_is_of_entity(Op op) {
    // Locating and searching work on the lanes that run, which the setup does not have.
    return op == OP_LOAD || op == OP_LOOKUP || op == OP_LOCATE || op == OP_NEAREST || op == OP_RAYCAST ||
           op == OP_MEMBER_FIELD || op == OP_PAIR_SUM || op_is_effect(op);
}

// For an instruction that neither begins nor ends a loop.
COLD static Scoping scoping_of(const Instruction *instruction, const Scoping *scopings, Scope *least) {
    Scope *of_b = scopings[instruction->operands[1]].home;
    // A carried value changes in each round, but its instruction only sets the first value.
    if (instruction->op == OP_CARRIED) return (Scoping){of_b, of_b->outer};
    if (instruction->op == OP_AFTER) return (Scoping){of_b, of_b};
    Scope *home = least;
    for (uint32_t i = 0; i < MOST_OPERANDS; i++) {
        Scope *of_operand = scopings[instruction->operands[i]].home;
        if (of_operand->depth > home->depth) home = of_operand;
    }
    return (Scoping){home, home};
}

// Gives each instruction its new number. `scopes` is zeroed, and has room for them all.
COLD static void order_find(Compilation *compilation, Scope *scopes, Scoping *scopings, ValueId *new_ids) {
    Scope *setup = scopes;
    Scope *body = scopes + 1;
    Scope *last = body;
    Scope *open = body;
    *body = (Scope){.outer = setup, .depth = 1};
    scopings[0].home = setup;
    for (ValueId id = 0; id < compilation->routine.instruction_count; id++) {
        Instruction *instruction = &compilation->instructions[id];
        Op op = instruction->op;
        if (op_begins_loop(op)) {
            instruction->immediate.depth = open->search_depth;
            *++last = (Scope){
                .outer = open, .depth = open->depth + 1, .search_depth = open->search_depth + op_visits_neighbours(op)};
            compilation->program.loop_depth = u32_max(compilation->program.loop_depth, last->search_depth);
            open = last;
            scopings[id] = (Scoping){open, open};
        } else if (op_ends_loop(op)) {
            scopings[id] = (Scoping){open->outer, open};
        } else {
            scopings[id] = scoping_of(instruction, scopings, op_is_of_entity(op) ? body : setup);
        }
        new_ids[id] = scopings[id].scope->length++;
        if (op == OP_CARRIED) instruction->operands[1] = 0;
        if (!op_ends_loop(op)) continue;
        // All that was hoisted out of the loop has its place now, so the loop itself can follow.
        open->start = open->outer->length;
        open->outer->length += open->length;
        open = open->outer;
    }
    compilation->routine.body_start = body->start = setup->length;
    for (Scope *loop = body + 1; loop <= last; loop++) loop->start += loop->outer->start;
    for (ValueId id = 0; id < compilation->routine.instruction_count; id++) new_ids[id] += scopings[id].scope->start;
}

// Moves each instruction to its new number, by swapping it with the one that is there. This uses up `new_ids`.
COLD static void instructions_permute(Instruction *instructions, uint32_t count, ValueId *new_ids) {
    for (ValueId id = 0; id < count; id++) {
        while (new_ids[id] != id) {
            ValueId destination = new_ids[id];
            Instruction displaced = instructions[destination];
            instructions[destination] = instructions[id];
            instructions[id] = displaced;
            new_ids[id] = new_ids[destination];
            new_ids[destination] = destination;
        }
    }
}

COLD bool instructions_schedule(Compilation *compilation) {
    uint32_t count = compilation->routine.instruction_count;
    ScratchMark mark = scratch_mark(compilation->scratch);
    // A loop takes two instructions.
    Scope *scopes = compilation_alloc(compilation, 2 + count / 2, sizeof(Scope));
    Scoping *scopings = compilation_alloc(compilation, count, sizeof(Scoping));
    ValueId *new_ids = compilation_alloc_by_instruction(compilation);
    if (!scopes || !scopings || !new_ids) return false;

    order_find(compilation, scopes, scopings, new_ids);
    compilation_replace_operands(compilation, new_ids);
    instructions_permute(compilation->instructions, count, new_ids);
    scratch_release(compilation->scratch, mark);
    return true;
}
