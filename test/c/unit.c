// What only C can see. Behaviour is tested through the package, and sequences of calls by the fuzzer.
#include "core/membership.h"
#include "core/query.h"
#include "core/sanitizer.h"
#include "core/sort.h"
#include "core/spawn.h"
#include "core/validate.h"
#include "fixture.h"
#include "kernel/grid/buffer.h"
#include "kernel/grid/build.h"
#include "kernel/grid/cover.h"

#include <stdio.h>
#include <stdlib.h>

static EntityId spawn(uint32_t type) {
    ASSERT(spawn_one(&store, fixture_signature(type)));
    return store.last_id;
}

// The mean number of links that a lookup follows.
static double index_cost(void) {
    uint64_t links = 0;
    for (uint32_t bucket = 0; bucket <= store.index.mask; bucket++) {
        uint32_t depth = 0;
        for (Slot slot = store.index.buckets[bucket]; slot; links += ++depth) {
            slot = slot_page(&store.pages, slot)->chain[slot_row(slot)];
        }
    }
    return (double)links / store.index.count;
}

static void ids_that_survive_at_a_stride_stay_quick_to_find(void) {
    for (uint32_t shift = 1; shift <= 21; shift++) {
        for (uint32_t stride = (1U << shift) - 1; stride <= (1U << shift) + 1; stride++) {
            fixture_reset(ARENA_BYTES);
            for (uint32_t i = 0; i < 2000; i++) store.last_id = spawn(TYPE_NONE) + stride - 1;
            ASSERT(index_cost() < 3);
        }
    }
}

static void short_lived_ids_lap_long_lived_ones_cheaply(void) {
    ASSERT(spawn_many(&store, fixture_signature(TYPE_NONE), 2000) == STATUS_OK);
    EntityId first = store.last_id + 1;
    for (uint32_t i = 0; i < 100000; i++) {
        if (spawn(TYPE_NONE) >= first + 40) ASSERT(destroy_one(&store, store.last_id - 40, 0));
        if (i % 1000 == 0) ASSERT(index_cost() < 1.1);
    }
}

static void the_index_follows_the_live_count(void) {
    ASSERT(spawn_many(&store, fixture_signature(TYPE_NONE), 64 * PAGE_ROWS) == STATUS_OK);
    ASSERT(store.index.bits > INDEX_MIN_BITS);
    for (EntityId id = 2; id <= 64 * PAGE_ROWS; id++) destroy_one(&store, id, 0);
    ASSERT(store.index.bits == INDEX_MIN_BITS && store.pages.count == 1 && store_find(&store, 1));
}

static void common_signatures_get_pages_of_their_own(void) {
    for (uint32_t i = 0; i < 12 * PAGE_ROWS; i++) spawn(1 + i % 3);
    for (uint32_t number = 2; number < store.pages.end; number++) {
        ASSERT(store.pages.items[number]->lowest_type == store.pages.items[number]->highest_type);
    }
}

static void a_new_signature_takes_a_nearly_empty_page_before_a_new_one(void) {
    ASSERT(spawn_many(&store, fixture_signature(TYPE_NONE), 40 * PAGE_ROWS) == STATUS_OK);
    for (EntityId id = 1; id <= 40 * PAGE_ROWS; id++) {
        if (id % PAGE_ROWS) destroy_one(&store, id, 0);
    }
    for (uint32_t i = 0; i < 5 * PAGE_ROWS; i++) spawn(1);
    ASSERT(store.pages.count == 40);
}

static void unspawning_gives_an_adopted_page_back(void) {
    ASSERT(spawn_many(&store, fixture_signature(TYPE_NONE), 40 * PAGE_ROWS) == STATUS_OK);
    for (EntityId id = 1; id <= 40 * PAGE_ROWS; id++) {
        if (id % PAGE_ROWS) destroy_one(&store, id, 0);
    }
    uint32_t group = store.pages.items[1]->group;
    EntityId last_id = store.last_id;
    spawn(1);
    ASSERT(store.pages.items[1]->group == SHARED_GROUP && group != SHARED_GROUP);
    destroy_spawned_after(&store, last_id);
    ASSERT(store.pages.items[1]->group == group && store.last_id == last_id);
}

static void two_selections_exist_at_once(void) {
    const Signature tag = {.parts = {1 << PART_SHIFT}, .part_count = 1};
    ASSERT(spawn_many(&store, fixture_signature(TYPE_NONE), 3 * PAGE_ROWS) == STATUS_OK &&
           fixture_define(1, 0, KIND_U8, 0));
    ASSERT(membership_add(&store, 1, &tag) == STATUS_OK);
    Selection *with = selection_alloc(&store.scratch, &store.pages);
    Selection *without = selection_alloc(&store.scratch, &store.pages);
    ASSERT(query_select(&store, (uint32_t[]){1 << TERM_SHIFT | TERM_ANY_OF, 1, TERM_END}, with) == 1);
    ASSERT(query_select(&store, (uint32_t[]){1 << TERM_SHIFT | TERM_NONE_OF, 1, TERM_END}, without) > 1);
    ASSERT(with->length == 1 && selection_lowest_id(with, &store.pages) == 1);
    ASSERT(without->length == 3 && selection_lowest_id(without, &store.pages) == 2);
}

static void only_state_is_in_snapshots(void) {
    uint32_t state_bytes = store.heap.state_bytes;
    ASSERT(heap_alloc_external(&store.heap, 40000) && store.heap.state_bytes == state_bytes);
    void *state = heap_alloc(&store.heap, 16);
    Span spans[4];
    ASSERT(heap_spans(&store.heap, spans, 4) == 3 && spans[1].start - spans[0].end == store.scratch.capacity);
    ASSERT(spans[2].start - spans[1].end == 40000);
    heap_free_all_external(&store.heap);
    heap_free(&store.heap, state);
    ASSERT(heap_spans(&store.heap, spans, 4) == 2 && store.heap.state_bytes == state_bytes);
}

static void a_run_of_small_external_buffers_is_one_gap(void) {
    void *buffers[100];
    for (uint32_t i = 0; i < 100; i++) buffers[i] = heap_alloc_external(&store.heap, 48);
    void *state = heap_alloc(&store.heap, 16);
    for (uint32_t i = 1; i < 100; i += 3) heap_free(&store.heap, buffers[i]);
    Span spans[4];
    ASSERT(heap_spans(&store.heap, spans, 4) == 3 && spans[2].start - spans[1].end == 100 * 64 - HEAP_ALIGN);
    // A restore leaves anything at all in a gap.
    UNPOISON(buffers[0], spans[2].start - spans[1].end);
    __builtin_memset(buffers[0], 0xEE, spans[2].start - spans[1].end);
    heap_free_all_external(&store.heap);
    heap_validate(&store.heap);
    ASSERT(heap_alloc(&store.heap, 100 * 64 - HEAP_ALIGN) == buffers[0]);
    heap_free(&store.heap, buffers[0]);
    heap_free(&store.heap, state);
}

static void scratch_is_a_stack_that_overflows_into_the_heap(void) {
    Scratch *scratch = &store.scratch;
    uint32_t top = store.heap.top;
    ScratchMark empty = scratch_mark(scratch);
    void *first = scratch_alloc(scratch, 100);
    ASSERT(scratch_alloc(scratch, scratch_room(scratch)) && store.heap.top == top);
    ASSERT(!scratch_alloc_if_room(scratch, arena.capacity) && !scratch_alloc(scratch, arena.limit));
    ASSERT(scratch_alloc(scratch, 50000) && store.heap.top > top);
    scratch_release(scratch, empty);
    ASSERT(store.heap.top == top && scratch_alloc(scratch, 1) == first);
    scratch_free(scratch, first);
    ASSERT(scratch_mark(scratch) == empty && scratch->used == 0);
}

static void scratch_outlasts_the_growth_of_its_reserve(void) {
    uint8_t *reserve = store.scratch.reserve;
    uint32_t *first = scratch_alloc(&store.scratch, sizeof *first);
    uint32_t *second = scratch_alloc(&store.scratch, sizeof *second);
    *first = 1;
    *second = 2;
    while (store.scratch.reserve == reserve) spawn(TYPE_NONE);
    ASSERT(scratch_alloc(&store.scratch, 100) && *first == 1 && *second == 2);
    // The validator then finds the old reserve, unless this has freed it.
    scratch_free(&store.scratch, first);
    ASSERT(store.scratch.used == 0);
}

static void freed_ranges_merge_and_large_holes_stay_out_of_snapshots(void) {
    uint32_t top = store.heap.top;
    void *blocks[4];
    for (uint32_t i = 0; i < 4; i++) blocks[i] = heap_alloc(&store.heap, 15000);
    heap_free(&store.heap, blocks[0]);
    heap_free(&store.heap, blocks[2]);
    Span spans[4];
    // The first gap is the reserve of scratch.
    ASSERT(heap_spans(&store.heap, spans, 4) == 2);
    heap_free(&store.heap, blocks[1]);
    ASSERT(heap_spans(&store.heap, spans, 4) == 3 && spans[2].start - spans[1].end >= 45000);
    ASSERT(heap_spans(&store.heap, spans, 1) == 1 && spans[0].end == store.heap.top);
    ASSERT(heap_alloc(&store.heap, 45000) == blocks[0]);
    heap_free(&store.heap, blocks[3]);
    heap_free(&store.heap, blocks[0]);
    ASSERT(store.heap.top == top);
}

static void an_allocation_too_large_to_count_is_refused(void) {
    ASSERT(!heap_alloc(&store.heap, UINT32_MAX - 8) && !heap_alloc(&store.heap, (1ULL << 32) + 16));
    ASSERT(spawn_many(&store, fixture_signature(TYPE_NONE), UINT32_MAX) == STATUS_OUT_OF_MEMORY);
}

static void ids_sort_at_any_length_and_spread(void) {
    enum { MOST = 1500 };
    static EntityId ids[2 * MOST];
    for (uint32_t count = 1; count <= MOST; count += 1 + count / 2) {
        for (uint32_t stride = 1; stride <= UINT32_MAX / MOST; stride *= 7) {
            EntityId least = UINT32_MAX - (count - 1) * stride;
            // A prime that is above every count visits each place once.
            for (uint32_t i = 0; i < count; i++) ids[i] = least + i * 7919 % count * stride;
            const EntityId *sorted = ids_sort(ids, ids + count, count);
            for (uint32_t i = 0; i < count; i++) ASSERT(sorted[i] == least + i * stride);
        }
    }
}

enum { LATTICE_SIDE = 32, LATTICE_POINTS = LATTICE_SIDE * LATTICE_SIDE };

// The mean number of members that a search from a point of a lattice looks at, with a cell and a reach of 1. The
// lattice lies along x and one other axis. `odd_ones` take the places of its first two points.
static double lattice_cost(float step, uint32_t axis, const Floats odd_ones[2]) {
    if (!store.index.count) ASSERT(spawn_many(&store, fixture_signature(TYPE_NONE), LATTICE_POINTS) == STATUS_OK);
    Selection *selection = selection_alloc(&store.scratch, &store.pages);
    query_select(&store, (uint32_t[]){TERM_END}, selection);
    Grid *grid = calloc(1, grid_bytes(LATTICE_POINTS));
    grid_init(grid, LATTICE_POINTS, 1);
    const GridInput *given = grid_input_create(&store, selection, SPHERE_WHOLE);
    for (uint32_t i = 0; i < LATTICE_POINTS; i++) {
        uint32_t row = i / LATTICE_SIDE;
        Floats point = {(float)(i % LATTICE_SIDE) * step};
        point[axis] = (float)row * step;
        ((Floats *)given->spheres)[i] = odd_ones && i < 2 ? odd_ones[i] : point;
    }
    grid_build(grid, &store, given, (Crew){0});
    scratch_free(&store.scratch, selection);
    MemberSpan spans[SPANS_CAPACITY];
    uint32_t seen = 0;
    for (uint32_t i = 0; i < LATTICE_POINTS; i++) {
        Floats point = {grid->numbers[0][i], grid->numbers[1][i], grid->numbers[2][i]};
        const MemberSpan *end = grid_cover(grid, (Cover){.box = {point, point}, .reach = 1, .room = MOST_SPANS}, spans);
        for (const MemberSpan *span = spans; span != end; span++) seen += span->end - span->start;
    }
    free(grid);
    return (double)seen / LATTICE_POINTS;
}

static void a_search_of_a_lattice_looks_at_few_members(void) {
    for (uint32_t shift = 0; shift <= 14; shift++) {
        ASSERT(lattice_cost((float)(1U << shift), 1, NULL) < 20 && lattice_cost((float)(5U << shift), 2, NULL) < 20);
    }
}

// The outlier makes a flat crowd solid, which is the worst case.
static void an_outlier_and_a_giant_widen_a_search_little(void) {
    for (uint32_t axis = 1; axis < AXES; axis++) {
        const Floats odd_ones[] = {{-1e9F, -1e9F, -1e9F}, {9, 9, 9, 1000}};
        ASSERT(lattice_cost(0.7F, axis, odd_ones) < 3 * lattice_cost(0.7F, axis, NULL));
    }
}

int main(void) {
    void (*const tests[])(void) = {
        ids_that_survive_at_a_stride_stay_quick_to_find,
        short_lived_ids_lap_long_lived_ones_cheaply,
        the_index_follows_the_live_count,
        common_signatures_get_pages_of_their_own,
        a_new_signature_takes_a_nearly_empty_page_before_a_new_one,
        two_selections_exist_at_once,
        unspawning_gives_an_adopted_page_back,
        only_state_is_in_snapshots,
        a_run_of_small_external_buffers_is_one_gap,
        scratch_is_a_stack_that_overflows_into_the_heap,
        scratch_outlasts_the_growth_of_its_reserve,
        freed_ranges_merge_and_large_holes_stay_out_of_snapshots,
        an_allocation_too_large_to_count_is_refused,
        ids_sort_at_any_length_and_spread,
        a_search_of_a_lattice_looks_at_few_members,
        an_outlier_and_a_giant_widen_a_search_little,
    };
    size_t passed = 0;
    for (; passed < sizeof tests / sizeof *tests; passed++) {
        fixture_reset(ARENA_BYTES);
        tests[passed]();
        store_validate(&store);
    }
    printf("C: %zu passed, 0 failed\n", passed);
    return 0;
}
