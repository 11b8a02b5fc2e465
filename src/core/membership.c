#include "membership.h"

INLINED Status membership_add(Store *store, EntityId id, const Recipe *recipe) {
    Entry entry = store_entry(store, id);
    if (!entry.slot) return id == WORLD_ID ? recipe_write_resource(store, recipe) : STATUS_NOT_ALIVE;
    if (!recipe_has_blocks(store, recipe, entry.page) && !recipe_prepare(store, recipe, entry.page)) {
        store_trim(store, entry.page);
        return STATUS_OUT_OF_MEMORY;
    }
    if (recipe_write_row(store, recipe, entry.page, entry.row) & TRAIT_DISABLES) hierarchy_refresh(store, entry.slot);
    return STATUS_OK;
}

INLINED bool membership_assign(Store *store, EntityId id, uint32_t component, const Assignment *assignments,
                               uint32_t count) {
    Slot slot = store_entry(store, id).slot;
    Block *block = slot_block(&store->components, slot, component);
    if (!block && (id != WORLD_ID || !resource_find(&store->components, component))) return false;
    const Component *record = &store->components.items[component];
    for (; count; count--, assignments++) {
        const Field *field = &record->fields[assignments->field];
        void *column = block ? block_column(block, field) : resource_cell(record, field);
        store_write_inlined(store, column, field->kind, slot_row(slot), assignments->value);
    }
    return true;
}

INLINED bool membership_remove(Store *store, EntityId id, uint32_t component) {
    Entry entry = store_entry(store, id);
    Block *block = slot_block(&store->components, entry.slot, component);
    if (!block) return id == WORLD_ID && resource_remove(&store->components, &store->heap, component);
    mask_unset(&block->rows, entry.row);
    if (--block->count == 0) store_trim(store, entry.page);
    if (component == COMPONENT_DISABLED) hierarchy_refresh(store, entry.slot);
    return true;
}

// For after the selected entities have gained or lost the Disabled tag.
OUTLINED static void selection_refresh(Store *store, const Selection *selection) {
    uint16_t rows[PAGE_ROWS];
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        uint32_t count = item->count ? mask_rows(&item->rows, rows) : 0;
        for (uint32_t i = 0; i < count; i++) hierarchy_refresh(store, item->page << PAGE_SHIFT | rows[i]);
    }
}

Status membership_add_selected(Store *store, const Selection *selection, const Recipe *recipe) {
    const PageRows *end = selection_end(selection);
    bool prepared = true;
    for (const PageRows *item = selection->items; item != end && prepared; item++) {
        if (item->count) prepared = recipe_prepare(store, recipe, store->pages.items[item->page]);
    }
    for (const PageRows *item = selection->items; item != end; item++) {
        if (!item->count) continue;
        if (prepared) recipe_write_rows(store, recipe, store->pages.items[item->page], &item->rows);
        else store_trim(store, store->pages.items[item->page]);
    }
    if (!prepared) return STATUS_OUT_OF_MEMORY;
    if (recipe_summary(store, recipe).traits & TRAIT_DISABLES) selection_refresh(store, selection);
    return STATUS_OK;
}

void membership_remove_selected(Store *store, const Selection *selection, uint32_t component) {
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        Block *block = item->count ? block_find(&store->components, component, item->page) : NULL;
        if (!block) continue;
        mask_subtract(&block->rows, &item->rows);
        block->count = mask_count(&block->rows);
        if (!block->count) store_trim(store, store->pages.items[item->page]);
    }
    if (component == COMPONENT_DISABLED) selection_refresh(store, selection);
}
