#include "spawn.h"

// With fewer free rows than this left in a page, a plan for it would cost more than it saves.
enum { ROWS_FOR_A_PLAN = 4 };

// Gives an entity the first free row of a page that is prepared for it, and returns that row.
INLINED static uint32_t row_claim(Store *store, const Recipe *recipe, Page *page, EntityId id) {
    uint32_t word = bit_lowest(~page->full_words);
    uint32_t alive = page->alive.words[word];
    uint32_t row = word * 32 + bit_lowest(~alive);
    index_insert(&store->index, page, row, id);
    alive |= alive + 1;
    page->alive.words[word] = alive;
    if (alive == UINT32_MAX) page->full_words |= 1U << word;
    if (recipe->type != TYPE_NONE) {
        page->types[row] = recipe->type;
        store->last_handle = page->first_handle + row;
        store->object_count++;
    }
    if (++page->count == PAGE_ROWS) lane_close(&store->lanes, &store->pages, page);
    return row;
}

// Returns the traits of the entity's components.
INLINED static uint32_t entity_place(Store *store, const Recipe *recipe, Page *page, EntityId id) {
    uint32_t row = row_claim(store, recipe, page, id);
    uint32_t traits = recipe_write_row(store, recipe, page, row);
    if (traits & TRAITS_TO_SETTLE) membership_settle(store, page, row);
    return traits;
}

// Checks that there are ids for `count` spawns, makes room for them in the index, and marks the lanes.
OUTLINED static Status spawns_reserve(Store *store, uint32_t count) {
    if (count > UINT32_MAX - store->last_id) return STATUS_IDS_EXHAUSTED;
    if (!index_reserve(&store->index, &store->pages, &store->heap, count)) return STATUS_OUT_OF_MEMORY;
    lanes_mark(&store->lanes, store->last_id);
    return STATUS_OK;
}

// The page for one spawn, or NULL when ids or memory have run out.
OUTLINED static Page *spawn_search(Store *store, const Recipe *recipe, uint32_t key) {
    if (spawns_reserve(store, 1) != STATUS_OK) return NULL;
    Page *page = placement_page(store, recipe, lane_count_spawns(&store->lanes, key, 1), false);
    if (!page) destroy_spawned_after(store, store->last_id);
    return page;
}

static inline bool store_has_room_for_an_id(const Store *store) {
    return store->last_id != UINT32_MAX && store->index.count != store->index.most;
}

INLINED static EntityId spawn_unplanned(Store *store, const Recipe *recipe, uint32_t key) {
    Page *usual = store_has_room_for_an_id(store) ? placement_usual_page(store, recipe, key) : NULL;
    Page *page = usual ? usual : spawn_search(store, recipe, key);
    if (!page) return 0;
    uint32_t traits = entity_place(store, recipe, page, ++store->last_id);
    if (usual && !(traits & TRAITS_TO_SETTLE) && PAGE_ROWS - page->count >= ROWS_FOR_A_PLAN)
        plan_make(store, recipe, page);
    return store->last_id;
}

INLINED EntityId spawn_one(Store *store, const Recipe *recipe) {
    uint32_t key = recipe_summary(store, recipe).key;
    // A plan fits only a page of its lane, and only a lane that is earned has pages and plans.
    const Lane *lane = &store->lanes.items[lane_find(&store->lanes, key)];
    const Plan *plan = lane->plan;
    Page *page = lane->open;
    if (!plan_fits(plan, store, recipe, page) || page->pins || !store_has_room_for_an_id(store)) {
        return spawn_unplanned(store, recipe, key);
    }
    EntityId id = ++store->last_id;
    plan_write_row(plan, store, row_claim(store, recipe, page, id));
    return id;
}

// Gives new ids to up to `most` free rows, lists those rows in `claimed`, and returns how many.
static uint32_t page_claim(Store *store, Page *page, uint32_t most, Mask *claimed) {
    uint32_t count = u32_min(most, PAGE_ROWS - page->count);
    // Copies, which the compiler can keep in registers while the loop writes through pointers.
    Index index = store->index;
    EntityId id = store->last_id;
    EntityId last = id + count;
    mask_zero(claimed);
    while (id != last) {
        uint32_t word = bit_lowest(~page->full_words);
        uint32_t vacant = ~page->alive.words[word];
        for (; vacant && id != last; vacant &= vacant - 1) {
            index_insert(&index, page, word * 32 + bit_lowest(vacant), ++id);
        }
        claimed->words[word] = ~page->alive.words[word] & ~vacant;
        page->alive.words[word] = ~vacant;
        page->full_words |= (uint32_t)!vacant << word;
    }
    store->index.count = index.count;
    store->last_id = last;
    page->count += count;
    if (page->count == PAGE_ROWS) lane_close(&store->lanes, &store->pages, page);
    return count;
}

Status spawn_many(Store *store, const Recipe *recipe, uint32_t count) {
    ASSERT(recipe->type == TYPE_NONE);
    if (!count) return STATUS_OK;
    Status status = spawns_reserve(store, count);
    if (status != STATUS_OK) return status;
    store->promised_after = store->last_id;
    store->promised_until = store->last_id + count;
    Summary summary = recipe_summary(store, recipe);
    uint32_t lane = lane_count_spawns(&store->lanes, summary.key, count);
    while (count) {
        Page *page = placement_page(store, recipe, lane, false);
        if (!page) break;
        Mask claimed;
        count -= page_claim(store, page, count, &claimed);
        if (summary.traits & TRAIT_DISABLES) mask_or(&page->disabled, &claimed);
        recipe_write_rows(store, recipe, page, &claimed);
        if (summary.traits & TRAIT_INDEXED) membership_settle_rows(store, page, &claimed);
    }
    if (count) destroy_spawned_after(store, store->promised_after);
    store->promised_after = store->promised_until = 0;
    return count ? STATUS_OUT_OF_MEMORY : STATUS_OK;
}

Status spawn_begin_load(Store *store, EntityId last_id, uint32_t count) {
    Status status = spawns_reserve(store, count);
    if (status == STATUS_OK) store->last_id = last_id;
    return status;
}

Status spawn_loaded(Store *store, const Recipe *recipe, EntityId id, uint32_t remaining) {
    uint32_t key = recipe_summary(store, recipe).key;
    uint32_t lane = lane_find(&store->lanes, key);
    // A recipe starts a page of its own only if it will fill it. The rest are packed into shared pages.
    if (remaining >= PAGE_ROWS) lane = lane_count_spawns(&store->lanes, key, remaining);
    else if (!store->lanes.items[lane].open) lane = SHARED_LANE;
    Page *page = placement_page(store, recipe, lane, true);
    if (!page) return STATUS_OUT_OF_MEMORY;
    store->promised_until = UINT32_MAX;
    entity_place(store, recipe, page, id);
    store->promised_until = 0;
    return STATUS_OK;
}
