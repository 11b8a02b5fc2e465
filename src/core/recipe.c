#include "recipe.h"

static bool page_column_reserve(Heap *heap, uint32_t **column) {
    if (!*column) *column = heap_alloc(heap, sizeof(uint32_t) * PAGE_ROWS);
    return *column != NULL;
}

OUTLINED bool recipe_prepare(Store *store, const Recipe *recipe, Page *page) {
    bool needs_handles = recipe->type != TYPE_NONE;
    for (uint32_t i = 0; i < recipe->part_count; i++) {
        uint32_t part = recipe->parts[i];
        needs_handles |= part_component(store, part)->traits & TRAIT_HELD;
        if (part_block(store, part, page)) continue;
        if (!block_create(&store->components, &store->heap, page, part >> PART_SHIFT)) return false;
    }
    if (needs_handles && !page_column_reserve(&store->heap, &page->handles)) return false;
    if (recipe->type == TYPE_NONE) return true;
    if (!page_column_reserve(&store->heap, &page->types)) return false;
    page->lowest_type = u32_min(page->lowest_type, recipe->type);
    page->highest_type = u32_max(page->highest_type, recipe->type);
    return true;
}

// What a field stores for a value: a ref to an entity that is not alive becomes 0.
static double field_value(const Store *store, const Recipe *recipe, Kind kind, double value) {
    if (kind != KIND_REF) return value;
    EntityId id = (EntityId)value;
    return (id > recipe->promised_after && id <= recipe->promised_until) || store_find(store, id) ? value : 0;
}

OUTLINED void field_write(const Store *store, const Recipe *recipe, void *column, Kind kind, uint32_t row,
                          double value) {
    column_write(column, kind, row, field_value(store, recipe, kind, value));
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
        for (const Field *field = record->fields; field < record->fields + record->field_count; field++) {
            double value = field_value(store, recipe, field->kind, part & PART_HAS_VALUES ? *staged++ : field->initial);
            column_fill(block_column(block, field), field->kind, listed, count, value);
        }
    }
}

Status recipe_write_resource(Store *store, const Recipe *recipe) {
    uint32_t part = recipe->parts[0];
    Component *record = part_component(store, part);
    if (!record->resource) record->resource = heap_alloc(&store->heap, record->row_bytes);
    if (!record->resource) return STATUS_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < record->field_count; i++) {
        const Field *field = &record->fields[i];
        double value = part & PART_HAS_VALUES ? store->components.values[i] : field->initial;
        field_write(store, recipe, resource_cell(record, field), field->kind, 0, value);
    }
    return STATUS_OK;
}
