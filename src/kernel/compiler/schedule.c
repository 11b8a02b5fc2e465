// Hoists each instruction to where it runs least often: what is the same for every entity goes to the setup, and what
// is the same for every neighbour goes before its loop. Otherwise the order stays as it was recorded.
#include "passes.h"

// How often a value changes.
typedef enum { ONCE_A_SLICE, ONCE_AN_ENTITY, ONCE_A_NEIGHBOUR } Frequency;

COLD static Frequency op_least_frequency(Op op) {
    if (op == OP_NEAR || op == OP_CARRIED) return ONCE_A_NEIGHBOUR;
    // The last two work on the lanes that run, which the setup does not have.
    bool is_of_entity = op == OP_LOAD || op == OP_LOOKUP || op == OP_LOCATE || op == OP_NEAREST;
    return is_of_entity || op_is_effect(op) ? ONCE_AN_ENTITY : ONCE_A_SLICE;
}

COLD static Frequency instruction_frequency(const Instruction *instruction, const uint32_t *frequencies) {
    if (instruction->op == OP_AFTER) return ONCE_AN_ENTITY;
    uint32_t frequency = op_least_frequency(instruction->op);
    for (uint32_t i = 0; i < MOST_OPERANDS; i++) frequency = u32_max(frequency, frequencies[instruction->operands[i]]);
    return frequency;
}

// A carried value changes with each neighbour, but its instruction only sets the first value, before the loop.
COLD static bool runs_in_loop(const Instruction *instruction, Frequency frequency) {
    return frequency == ONCE_A_NEIGHBOUR && instruction->op != OP_CARRIED;
}

// Gives each instruction its new number, and returns the first after the setup.
COLD static uint32_t order_find(const Compilation *compilation, const uint32_t *frequencies, ValueId *new_ids) {
    const Instruction *instructions = compilation->instructions;
    uint32_t count = compilation->program.instruction_count;
    ValueId next = 0;
    for (ValueId id = 0; id < count; id++) {
        if (frequencies[id] == ONCE_A_SLICE) new_ids[id] = next++;
    }
    uint32_t body_start = next;
    for (ValueId id = 0; id < count; id++) {
        if (frequencies[id] != ONCE_A_SLICE && !runs_in_loop(&instructions[id], frequencies[id])) new_ids[id] = next++;
        if (instructions[id].op != OP_END) continue;
        // All that was hoisted out of the loop has its number now, so the loop itself can follow.
        for (ValueId inner = instructions[id].operands[0]; inner <= id; inner++) {
            if (runs_in_loop(&instructions[inner], frequencies[inner])) new_ids[inner] = next++;
        }
    }
    ASSERT(next == count);
    return body_start;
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
    uint32_t count = compilation->program.instruction_count;
    ScratchMark mark = scratch_mark(compilation->scratch);
    uint32_t *frequencies = compilation_alloc_by_instruction(compilation);
    ValueId *new_ids = compilation_alloc_by_instruction(compilation);
    if (!frequencies || !new_ids) return false;

    for (ValueId id = 1; id < count; id++) {
        frequencies[id] = instruction_frequency(&compilation->instructions[id], frequencies);
    }
    compilation->program.body_start = order_find(compilation, frequencies, new_ids);
    compilation_replace_operands(compilation, new_ids);
    instructions_permute(compilation->instructions, count, new_ids);
    scratch_release(compilation->scratch, mark);
    return true;
}
