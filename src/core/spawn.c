#include "spawn.h"

// With fewer free rows than this left in a page, a spawn cache for it would cost more than it saves.
enum { ROWS_WORTH_CACHING = 4 };

// Gives an entity the first free row of a page that is prepared for it, and returns that row.
INLINED static uint32_t row_claim(Store *store, const Signature *signature, Page *page, EntityId id) {
    uint32_t row = store_take_row(store, page);
    index_insert(&store->index, page, row, id);
    store->counters.spawns++;
    if (signature->type != TYPE_NONE) {
        page->types[row] = signature->type;
        store->last_handle = page->first_handle + row;
        store->object_count++;
    }
    return row;
}

// Returns the traits of the entity's components.
INLINED static uint32_t entity_place(Store *store, const Signature *signature, Page *page, EntityId id) {
    uint32_t row = row_claim(store, signature, page, id);
    uint32_t traits = signature_write_row(store, signature, page, row);
    if (traits & TRAITS_WITH_DERIVED_STATE) row_update_derived(store, page, row);
    return traits;
}

// Checks that there are ids for `count` spawns, makes room for them in the index, and marks the page groups.
OUTLINED static Status spawns_reserve(Store *store, uint32_t count) {
    if (count > UINT32_MAX - store->last_id) return STATUS_IDS_EXHAUSTED;
    if (!index_reserve(&store->index, &store->pages, &store->heap, count)) return STATUS_OUT_OF_MEMORY;
    page_groups_mark(&store->groups, store->last_id);
    return STATUS_OK;
}

// The page for one spawn, or NULL when ids or memory have run out.
OUTLINED static Page *spawn_search(Store *store, const Signature *signature, uint32_t key) {
    if (spawns_reserve(store, 1) != STATUS_OK) return NULL;
    Page *page = placement_page(store, signature, page_group_count_spawns(&store->groups, key, 1), false);
    if (!page) destroy_spawned_after(store, store->last_id);
    return page;
}

static inline bool store_has_room_for_an_id(const Store *store) {
    return store->last_id != UINT32_MAX && store->index.count != store->index.most;
}

INLINED static EntityId spawn_uncached(Store *store, const Signature *signature, uint32_t key) {
    Page *usual = store_has_room_for_an_id(store) ? placement_usual_page(store, signature, key) : NULL;
    Page *page = usual ? usual : spawn_search(store, signature, key);
    if (!page) return 0;
    uint32_t traits = entity_place(store, signature, page, ++store->last_id);
    if (usual && !(traits & TRAITS_WITH_DERIVED_STATE) && PAGE_ROWS - page->count >= ROWS_WORTH_CACHING)
        spawn_cache_fill(store, signature, page);
    return store->last_id;
}

// Whether the group's spawn cache serves the next spawn of this signature.
INLINED static bool group_has_cache(const Store *store, const PageGroup *group, const Signature *signature) {
    return spawn_cache_fits(group->cache, store, signature, group->open) && !group->open->pins &&
           store_has_room_for_an_id(store);
}

INLINED EntityId spawn_one(Store *store, const Signature *signature) {
    uint32_t key = signature_summary(store, signature).key;
    // A group has pages and a cache only once it is earned, so a cache that fits needs no look at the spawn count.
    const PageGroup *group = &store->groups.items[page_group_find(&store->groups, key)];
    if (!group_has_cache(store, group, signature)) return spawn_uncached(store, signature, key);
    const SpawnCache *cache = group->cache;
    Page *page = group->open;
    EntityId id = ++store->last_id;
    spawn_cache_write_row(cache, store, row_claim(store, signature, page, id));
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
    store->counters.spawns++;
    page->count += count;
    if (page->count == PAGE_ROWS) page_group_close(&store->groups, &store->pages, page);
    return count;
}

// Whether a ref's value is an id that is still to be issued, and so is null for some of a batch and not for the rest.
static bool cache_refers_ahead(const SpawnCache *cache, EntityId last_id) {
    for (const CachedField *field = spawn_cache_fields(cache); field != cache->fields_end; field++) {
        if (field->kind == KIND_REF && *field->value > last_id) return true;
    }
    return false;
}

OUTLINED const SpawnCache *spawn_cached(Store *store, const Signature *signature, uint32_t most, Mask *rows) {
    uint32_t key = signature_summary(store, signature).key;
    const PageGroup *group = &store->groups.items[page_group_find(&store->groups, key)];
    const SpawnCache *cache = group->cache;
    if (!group_has_cache(store, group, signature) || cache_refers_ahead(cache, store->last_id)) return NULL;
    uint32_t room = u32_min(UINT32_MAX - store->last_id, store->index.most - store->index.count);
    page_claim(store, cache->page, u32_min(most, room), rows);
    signature_write_rows(store, signature, cache->page, rows);
    return cache;
}

Status spawn_many(Store *store, const Signature *signature, uint32_t count) {
    ASSERT(signature->type == TYPE_NONE);
    if (!count) return STATUS_OK;
    Status status = spawns_reserve(store, count);
    if (status != STATUS_OK) return status;
    store->promised_after = store->last_id;
    store->promised_until = store->last_id + count;
    SignatureSummary summary = signature_summary(store, signature);
    uint32_t group = page_group_count_spawns(&store->groups, summary.key, count);
    while (count) {
        Page *page = placement_page(store, signature, group, false);
        if (!page) break;
        Mask claimed;
        count -= page_claim(store, page, count, &claimed);
        if (summary.traits & TRAIT_DISABLES) mask_or(&page->disabled, &claimed);
        signature_write_rows(store, signature, page, &claimed);
        if (summary.traits & TRAIT_INDEXED) rows_update_derived(store, page, &claimed);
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

Status spawn_loaded(Store *store, const Signature *signature, EntityId id, uint32_t remaining) {
    uint32_t key = signature_summary(store, signature).key;
    uint32_t group = page_group_find(&store->groups, key);
    // A signature starts a page of its own only if it will fill it. The rest are packed into shared pages.
    if (remaining >= PAGE_ROWS) group = page_group_count_spawns(&store->groups, key, remaining);
    else if (!store->groups.items[group].open) group = SHARED_GROUP;
    Page *page = placement_page(store, signature, group, true);
    if (!page) return STATUS_OUT_OF_MEMORY;
    store->promised_until = UINT32_MAX;
    entity_place(store, signature, page, id);
    store->promised_until = 0;
    return STATUS_OK;
}
