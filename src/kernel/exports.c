// The wasm ABI of kernels and grids. It is a module of its own over the core's memory, so that a bundle with no kernels
// does not carry it.
//
// A call that gives a pointer gives NULL when memory runs out. What it leaves in scratch is for JavaScript to free.
#include "compiler/compile.h"
#include "core/commands.h"
#include "core/sort.h"
#include "emit/module.h"
#include "emit/names.h"
#include "grid/buffer.h"
#include "grid/build.h"
#include "grid/first.h"
#include "grid/pairs.h"
#include "grid/ranking.h"
#include "grid/within.h"
#include "run/bands.h"
#include "run/interpret.h"
#include "run/locate.h"
#include "run/messages.h"
#include "run/near.h"
#include "run/run.h"
#include "run/tuple_list.h"
#include "run/writes.h"

// Making a kernel

const Program *CALL(compile_program)(Store *store, RecordedProgram *recorded) {
    return program_compile(recorded, &store->scratch);
}

const EmittedModule *CALL(emit_module)(Store *store, const Program *program, bool is_shared) {
    return module_emit(program, is_shared, &store->scratch);
}

const EmittedModule *CALL(emit_names)(Store *store, const uint32_t *name, uint32_t length) {
    return names_emit(name, length, &store->scratch);
}

// Running one

Run *CALL(create_run)(Store *store, const Program *program, const double *inputs, const uint32_t *components,
                      const Grid *const *grids, const uint32_t *terms, Selection *subset, const KeptOrder *kept_order,
                      Backend backend, const ArrayArgument *arrays, uint32_t helper_count) {
    const RunRequest request = {
        .program = program,
        .arguments = {.inputs = inputs, .components = components, .grids = grids, .arrays = arrays},
        .terms = terms,
        .subset = subset,
        .kept_order = kept_order,
        .backend = backend,
        .helper_count = helper_count};
    return run_create(store, &request);
}

bool CALL(follow_ids)(Run *run, EntityId *ids, uint32_t count) {
    return run_follow_ids(run, ids, count);
}

void CALL(interpret_slices)(Context *context) {
    interpret_slices(context);
}

bool CALL(next_job)(Run *run) {
    return run_next_job(run);
}

// The same, but where there is no next job it frees `first_allocation` of scratch and all later ones.
bool CALL(next_job_or_free)(Store *store, Run *run, void *first_allocation) {
    if (run_next_job(run)) return true;
    scratch_free(&store->scratch, first_allocation);
    return false;
}

// For a run that has ended.
const MessageList *CALL(list_messages)(Store *store, const Run *run) {
    return messages_list(&store->scratch, &run->records);
}

// JavaScript hands that list to the core as it is.
_Static_assert(offsetof(Message, values) == offsetof(Command, values), "a message is a command");
_Static_assert((int)MESSAGE_COUNT_SHIFT == (int)TEMPLATE_NUMBER_BITS, "a site is a template's number");

// For what only saves time. It never grows the memory.
void *CALL(alloc_scratch_if_room)(Store *store, uint32_t bytes) {
    return scratch_alloc_if_room(&store->scratch, bytes);
}

// Sorts ids where they are. False if that would grow the memory, and then they are as they were.
bool CALL(sort_if_room)(Store *store, EntityId *ids, uint32_t count) {
    EntityId *spare = scratch_alloc_if_room(&store->scratch, (uint64_t)count * sizeof *ids);
    if (!spare) return false;
    if (ids_sort(ids, spare, count) == spare) __builtin_memcpy(ids, spare, count * sizeof *ids);
    scratch_free(&store->scratch, spare);
    return true;
}

// Packing with `where` or `sortBy`

TupleList *CALL(collect_tuples)(Store *store, Run *run, uint32_t key_bytes, uint32_t value_bytes, bool is_sorted) {
    return tuple_list_create(store, run, &(TupleListRequest){key_bytes, value_bytes, is_sorted});
}

uint32_t CALL(arrange_tuples)(TupleList *list) {
    return tuple_list_arrange(list);
}

uint32_t CALL(output_tuples)(const TupleList *list, uint32_t start) {
    return tuple_list_output(list, start);
}

// Updating a grid

double CALL(grid_bytes)(uint32_t capacity) {
    return (double)grid_bytes(capacity);
}

void CALL(init_grid)(Grid *grid, uint32_t capacity, float cell) {
    grid_init(grid, capacity, cell);
}

void CALL(relocate_grid)(Grid *grid, uint32_t capacity) {
    grid_relocate(grid, capacity);
}

// For a run that has not started, whose tuples are spheres. Once it has ended, the result is ready for build_grid.
const GridInput *CALL(collect_spheres)(Store *store, Run *run) {
    const GridInput *input = grid_input_create(store, run->selection, run->job.program->tuple_bytes / sizeof(float));
    if (input) run_keep_tuples(run, input->spheres);
    return input;
}

void CALL(build_grid)(Grid *grid, Store *store, const GridInput *input, uint32_t helper_count) {
    grid_build(grid, store, input, (Crew){&store->scratch, helper_count});
}

bool CALL(remove_stale_members)(Grid *grid, Store *store, const uint32_t *terms) {
    return grid_remove_stale(grid, store, terms);
}

// Searching one. `terms` is as in LiveGrid. Only find_pairs needs more than the reserve of scratch.

const WithinBatch *CALL(find_within)(Store *store, const Grid *grid, const uint32_t *terms, const Question *question,
                                     uint32_t first_member) {
    WithinBatch *batch = scratch_alloc(&store->scratch, sizeof(WithinBatch));
    if (batch) search_within(&(LiveGrid){grid, store, terms}, question, first_member, batch);
    return batch;
}

// For a grid with no stale members unmarked. 0 for none.
EntityId CALL(find_nearest)(Store *store, const Grid *grid, const Question *question) {
    MemberSpan *spans = scratch_alloc(&store->scratch, sizeof(MemberSpan[SPANS_CAPACITY]));
    // JavaScript holds only the question, so the reserve has room.
    ASSERT(spans);
    Searches search;
    Firsts firsts;
    uint32_t lanes = question_search(question, SEARCH_NEAREST, &search);
    search_firsts(grid, &search, SEARCH_NEAREST, lanes, (EntityId[4]){0}, spans, &firsts);
    return firsts.ids[0];
}

const Ranking *CALL(find_ranked)(Store *store, const Grid *grid, const uint32_t *terms, SearchKind kind,
                                 const Question *question, EntityId last_id, uint32_t most) {
    return search_rank(&store->scratch, &(LiveGrid){grid, store, terms}, question, kind, last_id, most);
}

const PairList *CALL(find_pairs)(Store *store, const Grid *first, const Grid *second, float reach,
                                 uint32_t expected_count, uint32_t helper_count) {
    const PairRequest request = {.first = first,
                                 .second = second,
                                 .reach = reach,
                                 .expected_count = expected_count,
                                 .helper_count = helper_count};
    return pairs_list(&store->scratch, &request);
}

// For threads. A helper has an instance of this module to itself.

// For before any other call on a helper.
void CALL(use_stack)(uint8_t *stacks, uint32_t seat) {
    __asm__ volatile(".globaltype __stack_pointer, i32\nlocal.get %0\nglobal.set __stack_pointer"
                     :
                     : "r"(stacks + (size_t)seat * STACK_BYTES));
}

void CALL(help_task)(Task *task, uint32_t seat) {
    heap_catch_up(task->heap);
    task_help(task, seat);
}

Context *CALL(helper_context)(const Run *run, uint32_t seat) {
    heap_catch_up(run->job.store->scratch.heap);
    return run->helpers.contexts[seat - 1];
}

uint32_t CALL(slices_run)(const Context *context) {
    return context->slices_run;
}

// For a thread that has trapped in a slice, so that the others can finish.
void CALL(leave_job)(Run *run, uint32_t seat) {
    heap_lock_release(&run->job.heap_lock, seat);
}

// What an emitted module imports

void LINK(next_slice)(Context *context) {
    context_next_slice(context);
}

void LINK(locate_lanes)(Context *context, uint32_t component_slot) {
    locate_lanes(context, component_slot);
}

const uint32_t *LINK(find_near)(Context *context, uint32_t grid, SearchKind kind, uint32_t depth, uint32_t row,
                                uint32_t lanes) {
    return near_find(context, &(SearchRequest){grid, kind, depth, row, lanes});
}

const Firsts *LINK(find_firsts)(Context *context, uint32_t grid, SearchKind kind, uint32_t depth, uint32_t row,
                                uint32_t lanes) {
    near_find_firsts(context, &(SearchRequest){grid, kind, depth, row, lanes});
    return &context->firsts;
}

const uint32_t *LINK(begin_test)(Context *context, uint32_t grid, SearchKind kind, uint32_t depth, uint32_t row,
                                 uint32_t lanes) {
    return near_begin_test(context, &(SearchRequest){grid, kind, depth, row, lanes}, false);
}

const uint32_t *LINK(begin_costly_test)(Context *context, uint32_t grid, SearchKind kind, uint32_t depth, uint32_t row,
                                        uint32_t lanes) {
    return near_begin_test(context, &(SearchRequest){grid, kind, depth, row, lanes}, true);
}

const uint32_t *LINK(continue_test)(Context *context, uint32_t depth, const uint32_t *passed_end) {
    return near_continue_test(context, depth, passed_end);
}

const uint32_t *const *LINK(find_later)(Context *context) {
    return band_find_later(context);
}

void LINK(find_remainders)(Context *context) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        context->lane_dividends[lane] = __builtin_fmod(context->lane_dividends[lane], context->lane_divisors[lane]);
    }
}

void LINK(make_room)(Context *context) {
    for (uint32_t lane = 0; lane < LANES; lane++) outbox_make_room(context->outbox, lane, sizeof(WriteRecord));
}

void LINK(send)(Context *context, uint32_t header, uint32_t row, uint32_t lanes) {
    messages_send(context, header, row, lanes);
}
