#include "scatter.h"

#include "watch/cells.h"

// For a section whose values are ids.
static EntityId section_value_id(const Section *section, uint32_t index) {
    return ((const EntityId *)section->values)[index];
}

void section_keep_lacking(Section *section, const Store *store, uint32_t component) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < section->count; i++) {
        Slot slot = store_find(store, section->ids[i]);
        if (slot && !slot_block(&store->components, slot, component)) section->ids[kept++] = section->ids[i];
    }
    section->count = kept;
}

Selection *select_unlisted(const Section *section, Store *store, const Selection *subset, uint32_t component) {
    Selection *selection = subset_create(store);
    if (!selection) return NULL;
    subset_include(store, selection, section->ids, section->count);
    selection->count = 0;
    for (uint32_t page = 0; page < selection->length; page++) {
        PageRows *item = &selection->items[page];
        const Block *block = subset->items[page].count ? block_find(&store->components, component, page) : NULL;
        uint32_t count = 0;
        for (uint32_t word = 0; block && word < MASK_WORDS; word++) {
            uint32_t listed = item->count ? item->rows.words[word] : 0;
            item->rows.words[word] = subset->items[page].rows.words[word] & block->rows.words[word] & ~listed;
            count += (uint32_t)__builtin_popcount(item->rows.words[word]);
        }
        item->page = page;
        item->count = count;
        selection->count += count;
    }
    return selection;
}

void scatter_field(const Section *section, Store *store, const Field *field) {
    size_t cell_bytes = kind_bytes(field->kind);
    for (uint32_t i = 0; i < section->count; i++) {
        Entry entry = store_entry(store, section->ids[i]);
        Block *block = slot_block(&store->components, entry.slot, field->component);
        if (!block) continue;
        if (field->kind == KIND_REF) {
            row_write_field(store, entry.page, block, field, entry.row, section_value_id(section, i));
        } else {
            uint8_t *column = block_column(block, field);
            cell_copy(column + entry.row * cell_bytes, section->values + i * cell_bytes, cell_bytes);
        }
    }
}

bool scatter_parents(const Section *section, Store *store) {
    // All leave their parents first, so that swapping a parent and a child makes no cycle on the way.
    for (uint32_t i = 0; i < section->count; i++) {
        Slot child = store_find(store, section->ids[i]);
        if (child) hierarchy_set_parent(store, child, 0, -1);
    }
    for (uint32_t i = 0; i < section->count; i++) {
        Slot child = store_find(store, section->ids[i]);
        // A child that is listed again keeps the parent that it has got, which bounds the work.
        if (!child || hierarchy_links(store, child).parent) continue;
        Slot parent = store_find(store, section_value_id(section, i));
        if (hierarchy_set_parent(store, child, parent, -1) == STATUS_OUT_OF_MEMORY) return false;
    }
    return true;
}

void scatter_order(const Section *section, Store *store) {
    for (uint32_t i = 0; i < section->count; i++) {
        Slot child = store_find(store, section->ids[i]);
        Slot sibling = store_find(store, section_value_id(section, i));
        Slot parent = child ? hierarchy_links(store, child).parent : 0;
        if (!parent || sibling == child || (sibling && hierarchy_links(store, sibling).parent != parent)) continue;
        hierarchy_move_after(store, child, sibling);
    }
}
