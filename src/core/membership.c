#include "membership.h"

OUTLINED void membership_settle(Store *store, const Page *page, uint32_t row) {
    hierarchy_refresh(store, page_slot(page, row));
    if (store->referrers.buckets) referrers_update(&store->referrers, &store->components, page, row);
}

OUTLINED void membership_settle_rows(Store *store, const Page *page, const Mask *rows) {
    uint16_t listed[PAGE_ROWS];
    for (uint32_t i = 0, count = mask_rows(rows, listed); i < count; i++) membership_settle(store, page, listed[i]);
}

INLINED Status membership_add(Store *store, EntityId id, const Recipe *recipe) {
    Entry entry = store_entry(store, id);
    if (!entry.slot) return id == WORLD_ID ? recipe_write_resource(store, recipe) : STATUS_NOT_ALIVE;
    if (!recipe_has_blocks(store, recipe, entry.page) && !recipe_prepare(store, recipe, entry.page)) {
        store_trim(store, entry.page);
        return STATUS_OUT_OF_MEMORY;
    }
    if (recipe_write_row(store, recipe, entry.page, entry.row) & TRAITS_TO_SETTLE)
        membership_settle(store, entry.page, entry.row);
    return STATUS_OK;
}

INLINED bool membership_assign(Store *store, EntityId id, uint32_t component, const Assignment *assignments,
                               uint32_t count) {
    Entry entry = store_entry(store, id);
    Block *block = slot_block(&store->components, entry.slot, component);
    uint8_t *columns = block ? (uint8_t *)(block + 1) : NULL;
    if (!block && id == WORLD_ID) columns = resource_find(&store->components, component);
    if (!columns) return false;
    const Component *record = &store->components.items[component];
    uint32_t rows = block ? PAGE_ROWS : 1;
    for (const Field *fields = record->fields; count; count--, assignments++) {
        const Field *field = &fields[assignments->field];
        store_write_inlined(store, columns + (size_t)field->offset * rows, field->kind, entry.row, assignments->value);
    }
    if (block && record->indexed_count) membership_settle(store, entry.page, entry.row);
    return true;
}

INLINED bool membership_remove(Store *store, EntityId id, uint32_t component) {
    Entry entry = store_entry(store, id);
    Block *block = slot_block(&store->components, entry.slot, component);
    if (!block) return id == WORLD_ID && resource_remove(&store->components, &store->heap, component);
    mask_unset(&block->rows, entry.row);
    if (store->components.items[component].traits & TRAITS_TO_SETTLE) membership_settle(store, entry.page, entry.row);
    if (--block->count == 0) store_trim(store, entry.page);
    return true;
}

Status membership_add_selected(Store *store, const Selection *selection, const Recipe *recipe) {
    const PageRows *end = selection_end(selection);
    bool prepared = true;
    for (const PageRows *item = selection->items; item != end && prepared; item++) {
        if (item->count) prepared = recipe_prepare(store, recipe, store->pages.items[item->page]);
    }
    bool settles = recipe_summary(store, recipe).traits & TRAITS_TO_SETTLE;
    for (const PageRows *item = selection->items; item != end; item++) {
        if (!item->count) continue;
        Page *page = store->pages.items[item->page];
        if (prepared) recipe_write_rows(store, recipe, page, &item->rows);
        else store_trim(store, page);
        if (prepared && settles) membership_settle_rows(store, page, &item->rows);
    }
    return prepared ? STATUS_OK : STATUS_OUT_OF_MEMORY;
}

void membership_remove_selected(Store *store, const Selection *selection, uint32_t component) {
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        Block *block = item->count ? block_find(&store->components, component, item->page) : NULL;
        if (!block) continue;
        Page *page = store->pages.items[item->page];
        mask_subtract(&block->rows, &item->rows);
        block->count = mask_count(&block->rows);
        if (store->components.items[component].traits & TRAITS_TO_SETTLE)
            membership_settle_rows(store, page, &item->rows);
        if (!block->count) store_trim(store, page);
    }
}
