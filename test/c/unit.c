// What only C can see. Behaviour is tested through the package, and sequences of calls by the fuzzer.
#include "fixture.h"
#include "query.h"
#include "validate.h"
#include "world.h"

#include <stdio.h>

static EntityId spawn(void) {
    ASSERT(world_spawn(&store, &recipe) > 0);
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
            for (uint32_t i = 0; i < 2000; i++) store.last_id = spawn() + stride - 1;
            ASSERT(index_cost() < 3);
        }
    }
}

static void short_lived_ids_lap_long_lived_ones_cheaply(void) {
    ASSERT(world_spawn_many(&store, &recipe, 2000) == STATUS_OK);
    EntityId first = store.last_id + 1;
    for (uint32_t i = 0; i < 100000; i++) {
        if (spawn() >= first + 40) ASSERT(world_destroy(&store, store.last_id - 40, false));
        if (i % 1000 == 0) ASSERT(index_cost() < 1.1);
    }
}

static void the_index_follows_the_live_count(void) {
    ASSERT(world_spawn_many(&store, &recipe, 64 * PAGE_ROWS) == STATUS_OK);
    ASSERT(store.index.bits > INDEX_MIN_BITS);
    for (EntityId id = 2; id <= 64 * PAGE_ROWS; id++) world_destroy(&store, id, false);
    ASSERT(store.index.bits == INDEX_MIN_BITS && store.pages.count == 1 && store_find(&store, 1));
}

static void common_kinds_get_pages_of_their_own(void) {
    for (uint32_t i = 0; i < 12 * PAGE_ROWS; i++) {
        recipe.type = 1 + i % 3;
        spawn();
    }
    for (uint32_t number = 2; number < store.pages.end; number++) {
        ASSERT(store.pages.items[number]->lowest_type == store.pages.items[number]->highest_type);
    }
}

static void a_new_kind_takes_a_nearly_empty_page_before_a_new_one(void) {
    ASSERT(world_spawn_many(&store, &recipe, 40 * PAGE_ROWS) == STATUS_OK);
    for (EntityId id = 1; id <= 40 * PAGE_ROWS; id++) {
        if (id % PAGE_ROWS) world_destroy(&store, id, false);
    }
    recipe.type = 1;
    for (uint32_t i = 0; i < 5 * PAGE_ROWS; i++) spawn();
    ASSERT(store.pages.count == 40);
}

static void a_query_touches_only_pages_that_can_match(void) {
    ASSERT(world_spawn_many(&store, &recipe, 20 * PAGE_ROWS) == STATUS_OK);
    recipe.count = 1;
    recipe.parts[0] = (Part){.component = 1};
    ASSERT(world_add(&store, 5, &recipe) > 0);
    for (uint32_t number = 1; number < store.pages.end; number++) mask_zero(&store.pages.items[number]->selected);
    const uint32_t terms[] = {5, false, TYPE_NONE, 1 << 1, 1};
    ASSERT(query_select(&store, terms) == 1);
    for (uint32_t number = 2; number < store.pages.end; number++) {
        ASSERT(mask_count(&store.pages.items[number]->selected) == 0);
    }
}

static void freed_blocks_merge_and_large_holes_stay_out_of_snapshots(void) {
    uint32_t top = store.heap.top;
    void *blocks[4];
    for (uint32_t i = 0; i < 4; i++) blocks[i] = heap_alloc(&store.heap, 15000);
    heap_free(&store.heap, blocks[0]);
    heap_free(&store.heap, blocks[2]);
    Span spans[4];
    ASSERT(heap_spans(&store.heap, spans, 4) == 1);
    heap_free(&store.heap, blocks[1]);
    ASSERT(heap_spans(&store.heap, spans, 4) == 2 && spans[1].start - spans[0].end >= 45000);
    ASSERT(heap_spans(&store.heap, spans, 1) == 1 && spans[0].end == store.heap.top);
    ASSERT(heap_alloc(&store.heap, 45000) == blocks[0]);
    heap_free(&store.heap, blocks[3]);
    heap_free(&store.heap, blocks[0]);
    ASSERT(store.heap.top == top);
}

static void an_allocation_too_large_to_count_is_refused(void) {
    ASSERT(!heap_alloc(&store.heap, UINT32_MAX - 8) && !heap_alloc(&store.heap, (1ULL << 32) + 16));
    ASSERT(world_spawn_many(&store, &recipe, UINT32_MAX) == STATUS_OUT_OF_MEMORY);
}

int main(void) {
    void (*const tests[])(void) = {
        ids_that_survive_at_a_stride_stay_quick_to_find,
        short_lived_ids_lap_long_lived_ones_cheaply,
        the_index_follows_the_live_count,
        common_kinds_get_pages_of_their_own,
        a_new_kind_takes_a_nearly_empty_page_before_a_new_one,
        a_query_touches_only_pages_that_can_match,
        freed_blocks_merge_and_large_holes_stay_out_of_snapshots,
        an_allocation_too_large_to_count_is_refused,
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
