#include "store.h"

COLD Status store_init(Store *store, Arena *arena) {
    __builtin_memset(store, 0, sizeof *store);
    heap_init(&store->heap, arena);
    store->index.factor = store->referrers.factor = USUAL_FACTOR;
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

static bool spare_rows_reserve(Store *store, uint32_t number) {
    if (number < store->spare_capacity) return true;
    uint32_t capacity = table_capacity_for(number);
    PageRows *rows = heap_replace_tool(&store->heap, store->spare_rows, (uint64_t)capacity * sizeof(PageRows));
    if (!rows) return false;
    store->spare_rows = rows;
    store->spare_capacity = capacity;
    return true;
}

OUTLINED Page *store_create_page(Store *store, uint32_t group) {
    uint32_t number = page_next_number(&store->pages);
    if (!spare_rows_reserve(store, number) || !page_groups_reserve(&store->groups, &store->heap, number)) return NULL;
    Page *page = page_create(&store->pages, &store->heap);
    if (page) page_group_join(&store->groups, page, group);
    return page;
}

OUTLINED void store_trim(Store *store, Page *page) {
    if (page->pins) return;
    page_free_empty_blocks(&store->components, &store->heap, page);
    if (store->referrers.buckets) referrers_fit(&store->referrers, &store->heap, store->components.referrer_count);
    if (page->count) return;
    page_group_leave(&store->groups, &store->pages, page);
    page_free(&store->pages, &store->heap, page);
}

void store_pin(Store *store, Page *page) {
    page->pins++;
    store->pins++;
}

void store_unpin(Store *store, Page *page) {
    ASSERT(page->pins);
    page->pins--;
    store->pins--;
    store_trim(store, page);
}

void store_unpin_all(Store *store) {
    for (uint32_t number = 1; store->pins;) {
        Page *page = store->pages.items[number];
        if (page && page->pins) store_unpin(store, page);
        else number++;
    }
}
