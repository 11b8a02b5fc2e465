// The wasm ABI of kernels. It is a module of its own over the core's memory, so that a bundle with no kernels does
// not carry it.
#include "core/sort.h"
#include "core/validate.h"
#include "kernel/emit/module.h"
#include "kernel/grid/pairs.h"
#include "kernel/grid/search.h"
#include "kernel/run/interpret.h"
#include "kernel/run/locate.h"
#include "kernel/run/near.h"
#include "kernel/run/subset.h"

// The linker's name for the first byte after the stack.
extern uint8_t __global_base; // NOLINT(bugprone-reserved-identifier)

// The most stack that any call uses while there is something in the workspace. Sorting ids takes the most.
enum { CALL_STACK_BYTES = 12 * 1024 };

// The far end of the stack, which has WORKSPACE_BYTES that no call of this module reaches.
void *CALL(workspace)(void) {
    uintptr_t stack_end = (uintptr_t)&__global_base;
    return (void *)(stack_end - CALL_STACK_BYTES - WORKSPACE_BYTES); // NOLINT(performance-no-int-to-ptr)
}

// Making a kernel

// Gives the fields the offsets that a world would, for a component that none has defined yet.
void CALL(lay_out_fields)(Field *fields, uint32_t count) {
    component_lay_out(&(Component){.fields = fields, .field_count = count});
}

void CALL(lay_out_program)(Program *program) {
    run_lay_out(program);
}

uint32_t CALL(compile)(const Program *program, const Instruction *instructions, uint8_t *bytes, uint32_t capacity) {
    return compile(program, instructions, bytes, capacity);
}

// Running one

void CALL(include_ids)(const Store *store, Selection *selection, const EntityId *ids, uint32_t count) {
    subset_include(store, selection, ids, count);
}

uint32_t CALL(narrow_ids)(const Store *store, Selection *selection, const uint32_t *terms) {
    return subset_narrow(store, selection, terms);
}

double CALL(scratch_bytes)(const Store *store, uint32_t count, uint32_t copy_bytes, bool parents_first) {
    return (double)run_scratch_bytes(store, count, copy_bytes, parents_first);
}

void CALL(begin)(Run *run, const Store *store, Selection *selection, uint32_t count, uint8_t *scratch) {
    run_begin(run, store, selection, count, scratch);
}

double CALL(near_bytes)(const Store *store, uint32_t count) {
    return (double)near_room_bytes(store, count);
}

void CALL(begin_near)(Run *run, Selection *selection, uint32_t count, uint8_t *room) {
    near_begin(run, selection, count, room);
}

void CALL(list)(Run *run, Selection *selection, EntityId *ids, uint32_t count) {
    run_list(run, selection, ids, count);
}

Slice CALL(interpret)(Run *run) {
    return interpret(run);
}

// Grids

double CALL(grid_bytes)(uint32_t capacity) {
    return (double)grid_bytes(capacity);
}

void CALL(init_grid)(Grid *grid, uint32_t capacity, float cell) {
    grid_init(grid, capacity, cell);
}

// For a run that has begun and whose tuples are spheres. Once it is done, build_grid makes them the grid's.
void CALL(insert_into_grid)(Grid *grid, Run *run, const Selection *selection, uint32_t count) {
    run_divert(run, grid_insert(grid, selection), count);
}

void CALL(build_grid)(Grid *grid, const Store *store, uint32_t count) {
    grid_build(grid, store, count);
}

void CALL(remove_stale_members)(Grid *grid, const Store *store, const uint32_t *terms) {
    grid_remove_stale(grid, store, terms);
}

// The next two read a Question from the workspace. `terms` is as in Members.
typedef struct SHARED Question {
    // A box, or the same point twice. The fourth numbers mean nothing.
    _Alignas(HEAP_ALIGN) float low[4];
    float high[4];
    float reach;
    // Set by `within`.
    uint32_t count;
} Question;

const EntityId *CALL(within)(const Grid *grid, const Store *store, const uint32_t *terms, Question *question) {
    const Members members = {grid, store, terms};
    return members_within(members, *(Floats *)question->low, *(Floats *)question->high, question->reach,
                          &question->count);
}

EntityId CALL(nearest)(const Grid *grid, const Store *store, const uint32_t *terms, const Question *question) {
    return members_nearest((Members){grid, store, terms}, *(Floats *)question->low, question->reach, 0);
}

uint32_t CALL(find_pairs)(const Grid *first, const Grid *second, float reach, Pair *pairs, uint32_t capacity) {
    return pairs_find(first, second, reach, pairs, capacity);
}

// `pairs` has room for twice as many. Returns where they are now.
Pair *CALL(sort_pairs)(Pair *pairs, uint32_t count) {
    return pairs_sort(pairs, pairs + count, count);
}

// What a compiled module imports

Slice LINK(next_slice)(Run *run) {
    if (run_next(run) == SLICE_DONE) store_validate(run->store);
    return run->slice;
}

void LINK(locate_ids)(Run *run, uint32_t place) {
    locate_lanes(run, place);
}

const uint32_t *LINK(find_near)(Run *run, uint32_t search, uint32_t row, uint32_t lanes) {
    return near_find(run, search, row, lanes);
}

const EntityId *LINK(find_nearest)(Run *run, uint32_t search, uint32_t row, uint32_t lanes) {
    return near_find_nearest(run, search, row, lanes);
}
