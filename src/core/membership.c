#include "membership.h"

#include "placement.h"

OUTLINED void row_update_derived(Store *store, const Page *page, uint32_t row) {
    hierarchy_refresh(store, page_slot(page, row));
    if (store->referrers.buckets) referrers_update(&store->referrers, &store->components, page, row);
}

OUTLINED void rows_update_derived(Store *store, const Page *page, const Mask *rows) {
    uint16_t listed[PAGE_ROWS];
    for (uint32_t i = 0, count = mask_rows(rows, listed); i < count; i++) row_update_derived(store, page, listed[i]);
}

INLINED static Status entity_add(Store *store, EntityId id, const Signature *signature, bool unless_wasteful) {
    Entry entry = store_entry(store, id);
    store->counters.structure++;
    if (!entry.slot) return id == WORLD_ID ? signature_write_resource(store, signature) : STATUS_NOT_ALIVE;
    if (!signature_has_blocks(store, signature, entry.page)) {
        if (unless_wasteful && placement_is_wasteful(store, entry.page, entry.row, signature)) return STATUS_WASTEFUL;
        if (!signature_prepare(store, signature, entry.page)) {
            store_trim(store, entry.page);
            return STATUS_OUT_OF_MEMORY;
        }
    }
    if (signature_write_row(store, signature, entry.page, entry.row) & TRAITS_WITH_DERIVED_STATE)
        row_update_derived(store, entry.page, entry.row);
    return STATUS_OK;
}

OUTLINED Status membership_add(Store *store, EntityId id, const Signature *signature) {
    return entity_add(store, id, signature, false);
}

INLINED Status membership_add_unless_wasteful(Store *store, EntityId id, const Signature *signature) {
    return entity_add(store, id, signature, true);
}

COLD static bool resource_assign(Store *store, uint32_t component, const Assignment *assignments, uint32_t count) {
    if (!resource_find(&store->components, component)) return false;
    const Component *info = &store->components.items[component];
    for (; count; count--, assignments++) {
        const Field *field = &info->fields[assignments->field];
        store_write(store, resource_cell(info, field), field->kind, 0, assignments->value);
    }
    return true;
}

INLINED bool membership_assign(Store *store, EntityId id, uint32_t component, const Assignment *assignments,
                               uint32_t count) {
    Entry entry = store_entry(store, id);
    Block *block = slot_block(&store->components, entry.slot, component);
    if (!block) return id == WORLD_ID && resource_assign(store, component, assignments, count);
    for (const Field *fields = store->components.items[component].fields; count; count--, assignments++) {
        row_write_field(store, entry.page, block, &fields[assignments->field], entry.row, assignments->value);
    }
    return true;
}

COLD static bool membership_remove_resource(Store *store, uint32_t component) {
    store->counters.structure++;
    return resource_remove(&store->components, &store->heap, component);
}

INLINED bool membership_remove(Store *store, EntityId id, uint32_t component) {
    Entry entry = store_entry(store, id);
    Block *block = slot_block(&store->components, entry.slot, component);
    if (!block) return id == WORLD_ID && membership_remove_resource(store, component);
    store->counters.structure++;
    mask_unset(&block->rows, entry.row);
    if (store->components.items[component].traits & TRAITS_WITH_DERIVED_STATE)
        row_update_derived(store, entry.page, entry.row);
    if (--block->count == 0) store_trim(store, entry.page);
    return true;
}

Status membership_add_selected(Store *store, const Selection *selection, const Signature *signature) {
    const PageRows *end = selection_end(selection);
    store->counters.structure++;
    bool prepared = true;
    for (const PageRows *item = selection->items; item != end && prepared; item++) {
        if (item->count) prepared = signature_prepare(store, signature, store->pages.items[item->page]);
    }
    bool has_derived = signature_summary(store, signature).traits & TRAITS_WITH_DERIVED_STATE;
    for (const PageRows *item = selection->items; item != end; item++) {
        if (!item->count) continue;
        Page *page = store->pages.items[item->page];
        if (prepared) signature_write_rows(store, signature, page, &item->rows);
        else store_trim(store, page);
        if (prepared && has_derived) rows_update_derived(store, page, &item->rows);
    }
    return prepared ? STATUS_OK : STATUS_OUT_OF_MEMORY;
}

void membership_remove_selected(Store *store, const Selection *selection, uint32_t component) {
    store->counters.structure++;
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        Block *block = item->count ? block_find(&store->components, component, item->page) : NULL;
        if (!block) continue;
        Page *page = store->pages.items[item->page];
        mask_subtract(&block->rows, &item->rows);
        block->count = mask_count(&block->rows);
        if (store->components.items[component].traits & TRAITS_WITH_DERIVED_STATE)
            rows_update_derived(store, page, &item->rows);
        if (!block->count) store_trim(store, page);
    }
}
