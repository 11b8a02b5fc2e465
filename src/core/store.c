#include "store.h"

#include "column_room.h"

// The reserve grows with the pages, so that a query works in a full world.
static bool store_reserve_scratch(Store *store, uint32_t page_number) {
    if (SCRATCH_RESERVE_BYTES + selection_bytes(page_number + 1) <= store->scratch.capacity) return true;
    return scratch_reserve(&store->scratch, SCRATCH_RESERVE_BYTES + selection_bytes(table_capacity_for(page_number)));
}

COLD Status store_init(Store *store, Arena *arena) {
    __builtin_memset(store, 0, STORE_STATE_BYTES);
    store->counters.structure++;
    heap_init(&store->heap, arena);
    column_room_reclaim(&store->heap);
    store->scratch.heap = &store->heap;
    if (!store_reserve_scratch(store, 0)) return STATUS_OUT_OF_MEMORY;
    store->index.factor = store->referrers.factor = GOLDEN_RATIO;
    page_groups_mark(&store->groups, 0);
    return index_resize(&store->index, &store->pages, &store->heap, 0) ? STATUS_OK : STATUS_OUT_OF_MEMORY;
}

OUTLINED Slot store_find(const Store *store, EntityId id) {
    return store_entry(store, id).slot;
}

double store_read(const Store *store, const void *column, Kind kind, uint32_t row) {
    if (kind != KIND_REF) return column_read(column, kind, row);
    EntityId target = ((const EntityId *)column)[row];
    return store_find(store, target) ? target : 0;
}

double store_value(const Store *store, Kind kind, double value) {
    if (kind != KIND_REF) return value;
    EntityId id = (EntityId)value;
    return (id > store->promised_after && id <= store->promised_until) || store_find(store, id) ? value : 0;
}

OUTLINED void store_write(const Store *store, void *column, Kind kind, uint32_t row, double value) {
    if (kind == KIND_F64) ((double *)column)[row] = value;
    else column_write(column, kind, row, store_value(store, kind, value));
}

OUTLINED Page *store_create_page(Store *store, uint32_t group) {
    uint32_t number = page_next_number(&store->pages);
    if (!store_reserve_scratch(store, number) || !page_groups_reserve(&store->groups, &store->heap, number))
        return NULL;
    Page *page = page_create(&store->pages, &store->heap);
    if (page) page_group_join(&store->groups, page, group);
    return page;
}

OUTLINED void store_trim(Store *store, Page *page) {
    if (page->pins) return;
    page_free_empty_blocks(&store->components, &store->heap, page);
    if (store->referrers.buckets) referrers_fit(&store->referrers, &store->heap, store->components.referrer_count);
    if (store->side_tables.first) side_tables_trim(&store->side_tables, &store->heap, &store->index, &store->pages);
    if (page->count) return;
    page_group_leave(&store->groups, &store->pages, page);
    page_free(&store->pages, &store->heap, page);
}

void store_pin(Store *store, Page *page) {
    column_room_keep(&store->heap);
    page->pins++;
    store->pins++;
}

void store_unpin(Store *store, Page *page) {
    ASSERT(page->pins);
    page->pins--;
    store->pins--;
    store_trim(store, page);
}

void store_restored(Store *store, bool with_external) {
    store->counters.structure++;
    scratch_forget(&store->scratch);
    if (!with_external) heap_free_all_external(&store->heap);
    column_room_reclaim(&store->heap);
    for (uint32_t number = 1; store->pins;) {
        Page *page = store->pages.items[number];
        if (page && page->pins) store_unpin(store, page);
        else number++;
    }
}
