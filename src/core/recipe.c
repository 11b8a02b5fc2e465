#include "recipe.h"

OUTLINED bool recipe_prepare(Store *store, const Recipe *recipe, Page *page) {
    // Handles come first, so that a page that has a block with TRAIT_HELD always has them.
    bool needs_handles = recipe->type != TYPE_NONE || recipe_summary(store, recipe).traits & TRAIT_HELD;
    if (needs_handles && !page_reserve_handles(&store->pages, &store->heap, page)) return false;
    for (uint32_t i = 0; i < recipe->part_count; i++) {
        uint32_t part = recipe->parts[i];
        if (part_block(store, part, page)) continue;
        uint32_t referrers = part_component(store, part)->indexed_count * PAGE_ROWS;
        if (referrers && !referrers_fit(&store->referrers, &store->heap, store->components.referrer_count + referrers))
            return false;
        if (!block_create(&store->components, &store->heap, page, part >> PART_SHIFT)) return false;
    }
    if (recipe->type == TYPE_NONE) return true;
    if (!page->types) page->types = heap_alloc(&store->heap, sizeof(uint32_t) * PAGE_ROWS);
    if (!page->types) return false;
    page->lowest_type = u32_min(page->lowest_type, recipe->type);
    page->highest_type = u32_max(page->highest_type, recipe->type);
    return true;
}

OUTLINED void recipe_write_rows(Store *store, const Recipe *recipe, const Page *page, const Mask *rows) {
    uint16_t listed[PAGE_ROWS];
    uint32_t count = 0;
    const double *staged = store->components.values;
    for (uint32_t i = 0; i < recipe->part_count; i++) {
        uint32_t part = recipe->parts[i];
        const Component *record = part_component(store, part);
        Block *block = record->blocks[page->number];
        mask_or(&block->rows, rows);
        block->count = mask_count(&block->rows);
        // Tags never need the list.
        if (record->field_count && !count) count = mask_rows(rows, listed);
        for (uint32_t k = 0; k < record->field_count; k++) {
            const Field *field = &record->fields[k];
            double value = store_value(store, field->kind, part & PART_HAS_VALUES ? *staged++ : record->defaults[k]);
            column_fill(block_column(block, field), field->kind, listed, count, value);
        }
    }
}

COLD Status recipe_write_resource(Store *store, const Recipe *recipe) {
    uint32_t part = recipe->parts[0];
    Component *record = part_component(store, part);
    if (!record->resource) record->resource = heap_alloc(&store->heap, record->row_bytes);
    if (!record->resource) return STATUS_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < record->field_count; i++) {
        const Field *field = &record->fields[i];
        double value = part & PART_HAS_VALUES ? store->components.values[i] : record->defaults[i];
        store_write(store, resource_cell(record, field), field->kind, 0, value);
    }
    return STATUS_OK;
}
