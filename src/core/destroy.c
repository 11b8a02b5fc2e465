#include "destroy.h"

#include "reactions.h"

OUTLINED static void entity_detach_refs(Store *store, const Page *page, uint32_t row, EntityId id, uint32_t depth) {
    referrers_update(&store->referrers, &store->components, page, row);
    reactions_queue(&store->referrers, &store->components, id, depth);
}

// Takes an entity out of everything but the masks, and returns its handle.
INLINED static Handle entity_detach(Store *store, Entry entry, EntityId id, uint32_t depth) {
    Page *page = entry.page;
    uint32_t *types = page->types;
    Handle handle = page_handle(page, entry.row);
    store->object_count -= page_type(page, entry.row) != TYPE_NONE;
    index_remove(&store->index, entry);
    if (types) types[entry.row] = TYPE_NONE;
    if (page->links) hierarchy_isolate(store, entry.slot);
    if (store->referrers.buckets) entity_detach_refs(store, page, entry.row, id, depth);
    return handle;
}

// Frees some detached rows of one word of a page's masks. The page may be gone afterwards.
INLINED static void rows_release(Store *store, Page *page, uint32_t word, uint32_t bits) {
    if (page->count == PAGE_ROWS) page_group_open(&store->groups, page);
    page->alive.words[word] &= ~bits;
    page->disabled.words[word] &= ~bits;
    page->full_words &= ~(1U << word);
    page->count -= (uint32_t)__builtin_popcount(bits);
    store->counters.structure++;
    bool emptied = page->count == 0;
    for (Block *block = page->blocks; block; block = block->next) {
        uint32_t lost = block->rows.words[word] & bits;
        block->rows.words[word] ^= lost;
        block->count -= (uint32_t)__builtin_popcount(lost);
        emptied |= block->count == 0;
    }
    if (emptied) store_trim(store, page);
}

void destroy_release_row(Store *store, Page *page, uint32_t row) {
    rows_release(store, page, row / 32, 1U << row % 32);
}

INLINED Handle destroy_entry(Store *store, Entry entry, EntityId id, uint32_t depth) {
    Handle handle = entity_detach(store, entry, id, depth);
    rows_release(store, entry.page, entry.row / 32, 1U << entry.row % 32);
    index_trim(&store->index, &store->pages, &store->heap);
    return handle;
}

OUTLINED bool destroy_one(Store *store, EntityId id, uint32_t depth) {
    Entry entry = store_entry(store, id);
    if (entry.slot) destroy_entry(store, entry, id, depth);
    return entry.slot != 0;
}

OUTLINED uint32_t destroy_many(Store *store, uint32_t *ids, uint32_t count, uint32_t *handle_count) {
    uint32_t alive_before = store->index.count;
    uint32_t handles = 0;
    // Neighbouring entities are released together: `bits` are the detached rows of the 32 slots from `first`.
    Slot first = 0;
    Page *page = NULL;
    // A copy, which the compiler can keep in registers while the loop writes through pointers.
    const Index index = store->index;
    uint32_t bits = 0;
    for (uint32_t i = 0;; i++) {
        Entry entry = {0};
        if (i < count) {
            Slot *link = index_bucket(&index, ids[i]);
            entry = (Entry){*link, link, page, slot_row(*link)};
            // Most ids are beside the one before, so their page is known without waiting for the bucket.
            if (!bits || entry.slot - first >= 32 || page->ids[entry.row] != ids[i]) entry = store_entry(store, ids[i]);
            if (!entry.slot) continue;
        }
        if (bits && entry.slot - first >= 32) {
            rows_release(store, page, slot_row(first) / 32, bits);
            bits = 0;
        }
        if (!entry.slot) break;
        Handle handle = entity_detach(store, entry, ids[i], 0);
        if (handle != HANDLE_NONE) ids[handles++] = handle;
        page = entry.page;
        first = entry.slot & ~31U;
        bits |= 1U << entry.slot % 32;
    }
    index_trim(&store->index, &store->pages, &store->heap);
    *handle_count = handles;
    return alive_before - store->index.count;
}

COLD void destroy_spawned_after(Store *store, EntityId last_id) {
    for (; store->last_id > last_id; store->last_id--) destroy_one(store, store->last_id, 0);
    page_groups_rewind(&store->groups, &store->pages, last_id);
}
