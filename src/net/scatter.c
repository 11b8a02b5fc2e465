#include "scatter.h"

#include "watch/baseline.h"

static EntityId id_localize(EntityId id, const Store *store, uint32_t component, uint32_t factor) {
    if (!factor) return store_find(store, id) ? id : 0;
    const Referrer *group = store->referrers.buckets ? *referrers_bucket(&store->referrers, id * factor) : NULL;
    while (group && (group->target != id * factor || group->field->component != component)) group = group->next_list;
    return group ? group->holder : 0;
}

void ids_localize(EntityId *ids, uint32_t count, const Store *store, uint32_t component, uint32_t factor) {
    for (uint32_t i = 0; i < count; i++) ids[i] = id_localize(ids[i], store, component, factor);
}

void section_keep_lacking(Section *section, const Store *store, uint32_t component) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < section->count; i++) {
        Slot slot = store_find(store, section->ids[i]);
        if (slot && !slot_block(&store->components, slot, component)) section->ids[kept++] = section->ids[i];
    }
    section->count = kept;
}

void scatter_field(const Section *section, const Store *store, uint32_t component, uint32_t field) {
    for (uint32_t i = 0; i < section->count; i++) {
        Slot slot = store_find(store, section->ids[i]);
        Block *block = slot_block(&store->components, slot, component);
        if (!block) continue;
        const Field *written = &store->components.items[component].fields[field];
        size_t width = kind_bytes(written->kind);
        cell_copy((uint8_t *)block_column(block, written) + slot_row(slot) * width, section->values + i * width, width);
    }
}

void scatter_order(const Section *section, Store *store) {
    for (uint32_t i = 0; i < section->count; i++) {
        Slot child = store_find(store, section->ids[i]);
        Slot sibling = store_find(store, ((const EntityId *)section->values)[i]);
        Slot parent = child ? hierarchy_links(store, child).parent : 0;
        if (!parent || sibling == child || (sibling && hierarchy_links(store, sibling).parent != parent)) continue;
        hierarchy_move_after(store, child, sibling);
    }
}
