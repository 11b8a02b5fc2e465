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
