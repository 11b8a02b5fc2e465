#include "signature.h"

bool block_is_kept(const Block *block, uint32_t row, const Signature *added) {
    for (uint32_t i = 0; i < added->part_count; i++) {
        if (added->parts[i] >> PART_SHIFT == block->component) return false;
    }
    return mask_has(&block->rows, row);
}

OUTLINED bool signature_prepare(Store *store, const Signature *signature, Page *page) {
    // Handles come first, so that a page that has a block with TRAIT_JS_VALUES always has them.
    bool needs_handles = signature->type != TYPE_NONE || signature_summary(store, signature).traits & TRAIT_JS_VALUES;
    if (needs_handles && !page_reserve_handles(&store->pages, &store->heap, page)) return false;
    for (uint32_t i = 0; i < signature->part_count; i++) {
        uint32_t part = signature->parts[i];
        if (part_block(store, part, page)) continue;
        uint32_t referrers = part_component(store, part)->indexed_count * PAGE_ROWS;
        if (referrers && !referrers_fit(&store->referrers, &store->heap, store->components.referrer_count + referrers))
            return false;
        if (!block_create(&store->components, &store->heap, page, part >> PART_SHIFT)) return false;
    }
    if (signature->type == TYPE_NONE) return true;
    if (!page->types) page->types = heap_alloc(&store->heap, sizeof(uint32_t) * PAGE_ROWS);
    if (!page->types) return false;
    page->lowest_type = u32_min(page->lowest_type, signature->type);
    page->highest_type = u32_max(page->highest_type, signature->type);
    return true;
}

OUTLINED void signature_write_rows(Store *store, const Signature *signature, const Page *page, const Mask *rows) {
    uint16_t listed[PAGE_ROWS];
    uint32_t count = 0;
    const double *staged = store->components.values;
    for (uint32_t i = 0; i < signature->part_count; i++) {
        uint32_t part = signature->parts[i];
        const Component *info = part_component(store, part);
        Block *block = info->blocks[page->number];
        mask_or(&block->rows, rows);
        block->count = mask_count(&block->rows);
        // Tags never need the list.
        if (info->field_count && !count) count = mask_rows(rows, listed);
        for (uint32_t k = 0; k < info->field_count; k++) {
            const Field *field = &info->fields[k];
            double value = store_value(store, field->kind, part & PART_HAS_VALUES ? *staged++ : info->defaults[k]);
            column_fill(block_column(block, field), field->kind, listed, count, value);
        }
    }
}

COLD Status signature_write_resource(Store *store, const Signature *signature) {
    uint32_t part = signature->parts[0];
    Component *info = part_component(store, part);
    if (!info->resource) info->resource = heap_alloc(&store->heap, info->row_bytes);
    if (!info->resource) return STATUS_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < info->field_count; i++) {
        const Field *field = &info->fields[i];
        double value = part & PART_HAS_VALUES ? store->components.values[i] : info->defaults[i];
        store_write(store, resource_cell(info, field), field->kind, 0, value);
    }
    return STATUS_OK;
}
