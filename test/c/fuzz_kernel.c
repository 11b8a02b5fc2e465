// A libFuzzer target for kernels. The input is a small world and a recorded program, which is compiled, emitted and
// interpreted. Besides what the sanitizers and the compiler's own verifier find, it checks three things:
//
// - The passes keep the meaning. Each effect reads the same expression as was recorded, through the registers.
// - Who runs a slice, and when, changes nothing. A second run deals each job backwards to two contexts. Under
//   races.c, it has real threads instead.
// - A run does not write to a grid, but for its tree.
//
// Only an engine can say whether a module is valid. If KERNEL_MODULES names a file, each is added to it, after its
// length, for scripts/validate-kernels.js.
#include "core/hierarchy.h"
#include "core/membership.h"
#include "core/spawn.h"
#include "core/subset.h"
#include "core/validate.h"
#include "fixture.h"
#include "kernel/compiler/compile.h"
#include "kernel/emit/module.h"
#include "kernel/grid/tree.h"
#include "kernel/run/interpret.h"
#include "kernel/run/messages.h"
#include "kernel/run/run.h"
#include "programs.h"
#include "spheres.h"
#include "threads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ENTITIES = 8 * PAGE_ROWS, SCRATCH_BYTES = 1 << 20 };

static uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
    return hash ^ hash >> 29;
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) hash = hash_mix(hash, ((const uint8_t *)bytes)[i]);
    return hash;
}

// The passes

// What a pass has put in place of an instruction, as it was recorded. `operands` has the hashes of its operands.
static Instruction instruction_as_recorded(const Program *program, Instruction instruction, uint64_t *operands) {
    Immediate immediate = instruction.immediate;
    if (instruction.op == OP_FETCH_COPY) {
        instruction.op = OP_FETCH;
        instruction.immediate.column = program_copies(program)[immediate.copy];
    } else if (instruction.op == OP_NEIGHBOUR_FIELD) {
        instruction.op = OP_NEIGHBOUR;
        instruction.immediate.column = program_neighbour_fields(program)[immediate.neighbour_field].column;
    } else if (instruction.op == OP_LOOKUP) {
        Lookup lookup = program_lookups(program)[immediate.lookup];
        instruction.op = lookup.ref_column == ID_COLUMN ? OP_LOCATE_PARENT : OP_LOCATE;
        instruction.immediate.component_slot = lookup.component_slot;
        if (lookup.ref_column != ID_COLUMN) operands[0] = hash_mix(OP_LOAD, lookup.ref_column);
    }
    return instruction;
}

static uint64_t expression_hash(const Instruction *instruction, const uint64_t *operands) {
    if (instruction->op == OP_LOAD) return hash_mix(OP_LOAD, instruction->immediate.column);
    size_t immediate_bytes = instruction->op == OP_CONSTANT ? sizeof(double) : sizeof(uint32_t);
    uint64_t hash = hash_bytes(hash_mix(instruction->op, instruction->type), &instruction->immediate, immediate_bytes);
    return hash_bytes(hash, operands, MOST_OPERANDS * sizeof *operands);
}

// Runs instructions on hashes of expressions, with two rounds of each loop, and returns a hash of the effects. By
// value, `registers` says where in `hashes` it is kept. `program` is NULL for the recorded instructions.
static uint64_t expressions_run(const Program *program, const Instruction *instructions, ValueId start, ValueId end,
                                const uint32_t *registers, uint64_t *hashes) {
    uint64_t effects = 0;
    // By the instruction that begins a loop.
    bool is_second_round[MOST_INSTRUCTIONS] = {0};
    for (ValueId id = start; id < end; id++) {
        uint64_t operands[MOST_OPERANDS];
        for (uint32_t i = 0; i < MOST_OPERANDS; i++) operands[i] = hashes[registers[instructions[id].operands[i]]];
        Instruction instruction = instruction_as_recorded(program, instructions[id], operands);
        if (op_ends_loop(instruction.op)) {
            if (instruction.op == OP_END_TEST && is_second_round[instruction.operands[0]])
                hashes[registers[id]] = hash_mix(operands[1], OP_END_TEST);
            is_second_round[instruction.operands[0]] ^= true;
            if (is_second_round[instruction.operands[0]]) id = instruction.operands[0];
        } else if (instruction.op == OP_CARRY) {
            hashes[registers[instruction.operands[0]]] = operands[1];
        } else if (instruction.op == OP_CARRIED || instruction.op == OP_AFTER) {
            // As it is recorded, a carried value is made inside its loop.
            if (instruction.op == OP_AFTER || !is_second_round[instruction.operands[1]])
                hashes[registers[id]] = operands[0];
        } else if (op_is_effect(instruction.op)) {
            effects = hash_mix(effects, expression_hash(&instruction, operands));
        } else if (instruction.type != VALUE_NONE) {
            hashes[registers[id]] = expression_hash(&instruction, operands);
        }
    }
    return effects;
}

static const Program *compile_and_check(Scratch *scratch) {
    uint32_t own_registers[MOST_INSTRUCTIONS];
    uint64_t hashes[MOST_INSTRUCTIONS] = {0};
    uint32_t count = recorded.header.instruction_count;
    for (ValueId id = 0; id < count; id++) own_registers[id] = id;
    uint64_t wanted = expressions_run(NULL, recorded.instructions, 1, count, own_registers, hashes);

    const Program *program = program_compile(&recorded.header, scratch);
    const Instruction *instructions = program_instructions(program, ROUTINE_WHOLE);
    const uint32_t *registers = program_registers(program, ROUTINE_WHOLE);
    const Routine *routine = &program->routines[ROUTINE_WHOLE];
    memset(hashes, 0, sizeof hashes);
    expressions_run(program, instructions, 1, routine->body_start, registers, hashes);
    // The second entity needs the setup's registers too.
    for (uint32_t entity = 0; entity < 2; entity++) {
        ValueId end = routine->instruction_count;
        ASSERT(expressions_run(program, instructions, routine->body_start, end, registers, hashes) == wanted);
    }
    return program;
}

// An empty scratch with a heap of its own, so that a program outlasts the worlds that it runs on. There is only one,
// which each call starts again.
static Scratch compiler_scratch(uint32_t bytes) {
    static _Alignas(HEAP_ALIGN) uint8_t memory[SCRATCH_BYTES];
    static Arena own_arena;
    static Heap heap;
    own_arena = (Arena){.base = memory, .capacity = bytes, .limit = bytes};
    heap_init(&heap, &own_arena);
    Scratch scratch = {.heap = &heap};
    scratch_reserve(&scratch, bytes / 2);
    return scratch;
}

// With too little scratch, it must give NULL.
static void compile_short_of_memory(void) {
    RecordedProgram *copy = memcpy(malloc(sizeof recorded), &recorded, sizeof recorded);
    Scratch scratch = compiler_scratch(64 * draw(256));
    const Program *program = program_compile(copy, &scratch);
    if (program) module_emit(program, false, &scratch);
    scratch_release(&scratch, NULL);
    free(copy);
}

static void emit_and_keep(const Program *program, Scratch *scratch) {
    const EmittedModule *module = module_emit(program, false, scratch);
    const char *path = getenv("KERNEL_MODULES");
    FILE *file = path ? fopen(path, "ab") : NULL;
    if (!file) return;
    ASSERT(fwrite(&module->length, sizeof module->length, 1, file) && fwrite(module->bytes, module->length, 1, file));
    ASSERT(!fclose(file));
}

// The world

static void draw_world(void) {
    fixture_reset(ARENA_BYTES + HELPER_ROOM);
    for (uint32_t i = 1; i < COMPONENT_SLOTS; i++) ASSERT(fixture_define(i, 1, column_kind(i), 0));
    for (uint32_t batches = draw(8); batches; batches--) {
        Signature *signature = fixture_signature(TYPE_NONE);
        uint32_t end = is_tidy || draw(2) ? COMPONENT_SLOTS : draw(COMPONENT_SLOTS);
        for (uint32_t i = 1; i < end; i++) signature->parts[signature->part_count++] = i << PART_SHIFT;
        ASSERT(spawn_many(&store, signature, is_tidy ? PAGE_ROWS : draw(PAGE_ROWS + 1)) == STATUS_OK);
    }
    for (uint32_t count = draw(40); count; count--) {
        Slot slot = store_find(&store, draw(MOST_ENTITIES));
        if (slot && draw(4)) {
            hierarchy_set_parent(&store, slot, store_find(&store, store_id(&store, slot) + draw(5) - 2), -1);
        } else {
            destroy_one(&store, draw(MOST_ENTITIES), 0);
        }
    }
}

// Most entities get a parent, from their own page or an earlier one, so that waves are wide.
static void draw_generations(void) {
    uint32_t gap = 1 + draw(2 * PAGE_ROWS);
    for (EntityId id = gap + 1; id <= MOST_ENTITIES; id++) {
        Slot slot = store_find(&store, id);
        if (slot && draw(16)) hierarchy_set_parent(&store, slot, store_find(&store, id - gap), -1);
    }
}

// The terms for having all the component slots below `end`.
static void terms_write(uint32_t *terms, uint32_t end) {
    for (uint32_t component = 1; component < end; component++) {
        *terms++ = 1 << TERM_SHIFT | TERM_ANY_OF;
        *terms++ = component;
    }
    *terms = TERM_END;
}

// Puts each member's columns where the grid has it, so that a summing loop looks from there.
static void members_move_to_grid(const Grid *grid) {
    for (uint32_t i = 0; i < grid->count; i++) {
        uint32_t page = grid->slots[i] >> PAGE_SHIFT;
        column_write(block_find(&store.components, F32_COLUMN, page)->columns, KIND_F32, slot_row(grid->slots[i]),
                     grid->numbers[0][i]);
        column_write(block_find(&store.components, F64_COLUMN, page)->columns, KIND_F64, slot_row(grid->slots[i]),
                     grid->numbers[1][i]);
    }
}

// Some of the members have left since each was built, and may have taken a page's column with them.
static void draw_grids(Grid **grids, uint32_t count, uint32_t helper_count) {
    uint32_t terms[2 * COMPONENT_SLOTS];
    terms_write(terms, COMPONENT_SLOTS);
    for (uint32_t i = 0; i < count; i++) {
        grids[i] = draw_grid(terms, 16, NULL, helper_count);
        // As if there had been many far searches, so that the next makes a tree.
        if (draw(2)) grids[i]->tree->work = draw(2) ? UINT32_MAX : 4 * grids[i]->count;
        if (i == 0) members_move_to_grid(grids[i]);
        uint32_t component = 1 + draw(COMPONENT_SLOTS - 1);
        for (EntityId id = !is_tidy && draw(2) ? draw(2 * PAGE_ROWS) : 0; id; id--)
            membership_remove(&store, id, component);
    }
    for (uint32_t i = 0; i < count; i++) ASSERT(grid_remove_stale(grids[i], &store, terms));
}

static uint64_t grids_hash(Grid *const *grids, uint32_t count) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *arrays = (const uint8_t *)grids[i]->numbers[0];
        hash = hash_bytes(hash_bytes(hash, grids[i], sizeof(Grid)), arrays,
                          (size_t)((uint8_t *)grids[i]->starts - arrays));
    }
    return hash;
}

static uint64_t columns_hash(uint64_t hash, const Program *program) {
    for (uint32_t i = 1; i < COMPONENT_SLOTS; i++) {
        const Column *column = &program_columns(program)[i];
        for (uint32_t page = 0; page < store.pages.end; page++) {
            Block *block = block_find(&store.components, i, page);
            if (!block) continue;
            ASSERT(block_column(block, store.components.items[i].fields) == block->columns + column->start);
            hash = hash_bytes(hash, block->columns + column->start, (size_t)kind_bytes(column->kind) * PAGE_ROWS);
        }
    }
    return hash;
}

// The run

// Parents must come first, and each entity once.
static void check_order(const Run *run) {
    ASSERT(kept_order_holds(run->new_order, &store, run->selection));
    const Order order = kept_order_waves(run->new_order);
    ASSERT(order.wave_ends[order.wave_count - 1] == run->entity_count);
    for (uint32_t wave = 0, i = 0; wave < order.wave_count; wave++) {
        for (uint32_t start = i; i < order.wave_ends[wave]; i++) {
            for (uint32_t later = start; later < run->entity_count; later++) {
                ASSERT(order.slots[later] != slot_parent(&store.pages, order.slots[i]));
                ASSERT(later == i || order.slots[later] != order.slots[i]);
            }
        }
    }
}

// Runs the job's slices from the last to the first, in two contexts by turns.
static void job_run_backwards(Job *job, Context *const contexts[2]) {
    for (uint32_t i = job->slice_count; i--;) {
        Context *context = contexts[i % 2];
        job->next_slice = i;
        ASSERT(context_next_slice(context) != SLICE_NONE);
        interpret_slice(context);
        job->next_slice = job->slice_count;
        ASSERT(context_next_slice(context) == SLICE_NONE);
    }
}

// Runs every job, and returns a hash of the results.
static uint64_t jobs_run(Run *run, bool has_job, Context *second_context) {
    Job *job = &run->job;
    const Program *program = job->program;
    uint64_t hash = 0;
    uint32_t entity_count = 0;
    while (has_job) {
        if (second_context) job_run_backwards(job, (Context *[]){run->context, second_context});
        else threads_run_job(run);
        has_job = run_next_job(run);
        entity_count += run->tuple_count;
        hash = hash_bytes(hash, job->output, (size_t)run->tuple_count * program->tuple_bytes);
        for (uint32_t list = 0; list < program->list_count; list++) {
            hash = hash_bytes(hash, job_list(job, list), run->list_lengths[list] * sizeof(EntityId));
        }
    }
    ASSERT(entity_count == run->entity_count);
    const MessageList *list = messages_list(&store.scratch, &run->records);
    ASSERT(list && list->count == run->message_count);
    const uint8_t *at = (const uint8_t *)list->messages;
    for (EntityId last = 0; at != (const uint8_t *)list->messages + list->bytes;) {
        const Message *message = (const Message *)at;
        ASSERT(message->sender >= last && store_find(&store, message->sender));
        last = message->sender;
        at = (const uint8_t *)(message->values + message_value_count(message->header));
    }
    hash = hash_bytes(hash, list->messages, list->bytes);
    return hash_bytes(hash, run->totals, program->total_count * sizeof(double));
}

// Draws a world and runs the program on it. Returns a hash of all that the run has done, or 0 if memory ran out.
static uint64_t draw_run(const Program *program, bool backwards, uint32_t helper_count) {
    Grid *grids[MOST_GRIDS];
    // Bands, trees and wide waves need a crowd, and bands an even one.
    bool needs_crowd = program->pairing.sum_count || program->parents_first;
    is_tidy = needs_crowd ? draw(2) : program->grid_count && draw(4) == 1;
    draw_world();
    if (program->parents_first && draw(4)) draw_generations();
    draw_grids(grids, program->grid_count, helper_count);
    uint64_t grids_before = grids_hash(grids, program->grid_count);

    uint32_t terms[2 * COMPONENT_SLOTS];
    uint32_t components[COMPONENT_SLOTS];
    double inputs[INPUTS];
    terms_write(terms, program->own_component_count);
    for (uint32_t i = 0; i < COMPONENT_SLOTS; i++) components[i] = i;
    for (uint32_t i = 0; i < INPUTS; i++) inputs[i] = draw_number();
    // Each is an allocation of exactly its size, so the sanitizer sees any index that is out of range.
    ArrayArgument arrays[ARRAYS];
    for (uint32_t kind = 0; kind < ARRAYS; kind++) {
        uint32_t length = draw(2) ? draw(256) : 0;
        arrays[kind] = (ArrayArgument){calloc(u32_max(length, 1), kind_bytes(kind)), length};
    }
    RunRequest request = {.program = program,
                          .arguments = {inputs, components, (const Grid *const *)grids, arrays},
                          .terms = terms,
                          .backend = BACKEND_INTERPRETER,
                          .helper_count = helper_count};
    EntityId ids[MOST_ENTITIES];
    uint32_t id_count = !is_tidy && draw(2) ? draw(MOST_ENTITIES) : 0;
    for (uint32_t i = 0; i < id_count; i++) ids[i] = draw(MOST_ENTITIES);
    if (id_count) request.subset = subset_create(&store);
    subset_include(&store, request.subset, ids, id_count);

    uint64_t hash = 0;
    Run *run = run_create(&store, &request);
    Allocator allocator = {.scratch = &store.scratch};
    if (run && run->entity_count) {
        if (program->parents_first) {
            check_order(run);
            // A wave is seldom more than a page. A real page has several slices if the program searches.
            run->slicer.slice_rows = u32_min(run->slicer.slice_rows, PAGE_ROWS / 4);
        }
        Context *second_context = context_create(&allocator, &run->job, BACKEND_INTERPRETER);
        bool has_job = id_count && program->tuple_bytes ? run_follow_ids(run, ids, id_count) : true;
        if (second_context) hash = columns_hash(jobs_run(run, has_job, backwards ? second_context : NULL), program);
    }
    for (uint32_t kind = 0; kind < ARRAYS; kind++) {
        hash = hash_bytes(hash, arrays[kind].cells, (size_t)arrays[kind].length * kind_bytes(kind));
        free(arrays[kind].cells);
    }
    scratch_release(&store.scratch, NULL);
    store_validate(&store);
    ASSERT(grids_hash(grids, program->grid_count) == grids_before);
    for (uint32_t i = 0; i < program->grid_count; i++) free(grids[i]);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // The world is drawn from the start of the input and the program from further on, so neither starves the other.
    const uint8_t *program_start = data + size / 3;
    input = program_start;
    input_end = data + size;
    draw_program();
    compile_short_of_memory();
    Scratch scratch = compiler_scratch(SCRATCH_BYTES);
    const Program *program = compile_and_check(&scratch);
    emit_and_keep(program, &scratch);

    input = data;
    uint64_t forwards = draw_run(program, false, 0);
    input = data;
    uint32_t helper_count = threads_helper_count();
    ASSERT(draw_run(program, helper_count == 0, helper_count) == forwards);
    scratch_release(&scratch, NULL);
    return 0;
}
