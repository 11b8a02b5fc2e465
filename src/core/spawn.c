#include "spawn.h"

// Puts an entity in the first free row of a page that is prepared for it.
INLINED static void entity_place(Store *store, const Recipe *recipe, Page *page, EntityId id, uint32_t traits) {
    uint32_t word = bit_lowest(~page->full_words);
    uint32_t alive = page->alive.words[word];
    uint32_t row = word * 32 + bit_lowest(~alive);
    alive |= alive + 1;
    page->alive.words[word] = alive;
    page->full_words |= (uint32_t)(alive == UINT32_MAX) << word;
    index_insert(&store->index, page, row, id);
    if (recipe->type != TYPE_NONE) {
        page->types[row] = recipe->type;
        page->handles[row] = recipe->handle;
        store->object_count++;
    }
    if (traits & TRAIT_DISABLES) mask_set(&page->disabled, row);
    if (++page->count == PAGE_ROWS) lane_close(&store->lanes, &store->pages, page);
    recipe_write_row(store, recipe, page, row);
}

// Checks that there are ids for `count` spawns, makes room for them in the index, and marks the lanes.
OUTLINED static Status spawns_reserve(Store *store, uint32_t count) {
    if (count > UINT32_MAX - store->last_id) return STATUS_IDS_EXHAUSTED;
    if (!index_reserve(&store->index, &store->pages, &store->heap, count)) return STATUS_OUT_OF_MEMORY;
    lanes_mark(&store->lanes, store->last_id);
    return STATUS_OK;
}

OUTLINED static Status spawn_with_search(Store *store, const Recipe *recipe) {
    Status status = spawns_reserve(store, 1);
    if (status != STATUS_OK) return status;
    Summary summary = recipe_summary(store, recipe);
    Page *page = placement_page(store, recipe, lane_count_spawns(&store->lanes, summary.key, 1), false);
    if (!page) {
        destroy_spawned_after(store, store->last_id);
        return STATUS_OUT_OF_MEMORY;
    }
    entity_place(store, recipe, page, ++store->last_id, summary.traits);
    return STATUS_OK;
}

INLINED Status spawn_one(Store *store, const Recipe *recipe) {
    Summary summary = recipe_summary(store, recipe);
    Page *page = placement_usual_page(store, recipe, summary.key);
    if (!page || store->index.count == store->index.most || store->last_id == UINT32_MAX) {
        return spawn_with_search(store, recipe);
    }
    entity_place(store, recipe, page, ++store->last_id, summary.traits);
    return STATUS_OK;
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

Status spawn_many(Store *store, Recipe recipe, uint32_t count) {
    ASSERT(recipe.type == TYPE_NONE);
    if (!count) return STATUS_OK;
    Status status = spawns_reserve(store, count);
    if (status != STATUS_OK) return status;
    recipe.promised_after = store->last_id;
    recipe.promised_until = store->last_id + count;
    Summary summary = recipe_summary(store, &recipe);
    uint32_t lane = lane_count_spawns(&store->lanes, summary.key, count);
    while (count) {
        Page *page = placement_page(store, &recipe, lane, false);
        if (!page) {
            destroy_spawned_after(store, recipe.promised_after);
            return STATUS_OUT_OF_MEMORY;
        }
        Mask claimed = {0};
        count -= page_claim(store, page, count, &claimed);
        if (summary.traits & TRAIT_DISABLES) mask_or(&page->disabled, &claimed);
        recipe_write_rows(store, &recipe, page, &claimed);
    }
    return STATUS_OK;
}

Status spawn_begin_load(Store *store, EntityId last_id, uint32_t count) {
    Status status = spawns_reserve(store, count);
    if (status == STATUS_OK) store->last_id = last_id;
    return status;
}

Status spawn_loaded(Store *store, Recipe recipe, EntityId id, uint32_t remaining) {
    recipe.promised_until = UINT32_MAX;
    Summary summary = recipe_summary(store, &recipe);
    Page *page = placement_usual_page(store, &recipe, summary.key);
    if (!page) {
        // A recipe starts a page of its own only if it will fill it. The rest are packed into shared pages.
        uint32_t lane = remaining >= PAGE_ROWS ? lane_count_spawns(&store->lanes, summary.key, remaining) : SHARED_LANE;
        page = placement_page(store, &recipe, lane, true);
    }
    if (!page) return STATUS_OUT_OF_MEMORY;
    entity_place(store, &recipe, page, id, summary.traits);
    return STATUS_OK;
}
