#include "local.h"

#include "membership.h"
#include "query.h"

enum {
    // A table that grows step by step leaves its smaller copies behind, and each has room to spare.
    TABLE_GROWTH = 8,
    // For headers, and for the least sizes of tables.
    SPARE_BYTES = 1024,
};

static bool component_is_local_in_use(const Component *info) {
    return info->traits & TRAIT_LOCAL && (info->block_count || info->resource);
}

bool local_in_use(const Store *store) {
    for (uint32_t component = 0; component < store->components.capacity; component++) {
        if (component_is_local_in_use(&store->components.items[component])) return true;
    }
    return false;
}

// For the definition, the resource, the blocks and one copy in scratch. At worst each entity needs a block of its own.
static uint64_t component_room(const Component *info, uint32_t pages_end) {
    uint32_t entities = 0;
    for (uint32_t number = 0; number < info->capacity; number++) {
        if (info->blocks[number]) entities += info->blocks[number]->count;
    }
    uint64_t row_bytes = info->row_bytes + info->indexed_count * (sizeof(Referrer) + TABLE_GROWTH * sizeof(Referrer *));
    uint64_t block_bytes = sizeof(Block) + row_bytes * PAGE_ROWS + HEAP_ALIGN;
    uint64_t table_bytes = pages_end * sizeof(Block *) + info->field_count * (sizeof(Field) + sizeof(double));
    return u32_min(entities, pages_end) * block_bytes + local_copy_bytes(info) + TABLE_GROWTH * table_bytes +
           SPARE_BYTES;
}

uint64_t local_room(const Store *store, uint32_t pages_end) {
    const Components *components = &store->components;
    uint64_t table_bytes = components->capacity * sizeof(Component) + components->value_capacity * sizeof(double) +
                           pages_end * sizeof(bool);
    uint64_t room = TABLE_GROWTH * table_bytes + SPARE_BYTES;
    for (uint32_t component = 0; component < components->capacity; component++) {
        const Component *info = &components->items[component];
        if (component_is_local_in_use(info)) room += component_room(info, pages_end);
    }
    return room;
}

void local_copy_block(const Store *store, const Page *page, uint32_t component, EntityId last_shared_id,
                      LocalCopy *copy) {
    const Component *info = &store->components.items[component];
    __builtin_memcpy(&copy->block, info->blocks[page->number], local_copy_bytes(info) - offsetof(LocalCopy, block));
    for (uint32_t row = 0; row < PAGE_ROWS; row++)
        copy->ids[row] = page->ids[row] <= last_shared_id ? page->ids[row] : 0;
    for (uint32_t i = 0; i < info->field_count; i++) {
        if (info->fields[i].kind != KIND_REF) continue;
        EntityId *targets = block_column(&copy->block, &info->fields[i]);
        for (uint32_t row = 0; row < PAGE_ROWS; row++) {
            if (targets[row] > last_shared_id || !store_find(store, targets[row])) targets[row] = 0;
        }
    }
}

void local_remove_selected(Store *store, Selection *selection, EntityId last_shared_id) {
    const uint32_t everything = TERM_END;
    for (PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (item->count) query_narrow(store, &everything, item, last_shared_id);
    }
    for (uint32_t component = 0; component < store->components.capacity; component++) {
        if (component_is_local_in_use(&store->components.items[component]))
            membership_remove_selected(store, selection, component);
    }
}

// NULL when memory runs out.
OUTLINED static Block *block_prepare(Store *store, Page *page, uint32_t component) {
    Signature signature = {.part_count = 1, .parts = {component << PART_SHIFT}};
    if (signature_prepare(store, &signature, page)) return block_find(&store->components, component, page->number);
    store_trim(store, page);
    return NULL;
}

bool local_add_copy(Store *store, LocalCopy *copy) {
    uint32_t component = copy->block.component;
    const Component *info = &store->components.items[component];
    store->counters.structure++;
    uint16_t rows[PAGE_ROWS];
    for (uint32_t i = 0, count = mask_rows(&copy->block.rows, rows); i < count; i++) {
        Entry entry = store_entry(store, copy->ids[rows[i]]);
        if (!entry.slot) continue;
        Block *block = block_find(&store->components, component, entry.page->number);
        if (!block) block = block_prepare(store, entry.page, component);
        if (!block) return false;
        mask_set(&block->rows, entry.row);
        block->count++;
        for (uint32_t k = 0; k < info->field_count; k++) {
            const Field *field = &info->fields[k];
            double value = column_read(block_column(&copy->block, field), field->kind, rows[i]);
            store_write_inlined(store, block_column(block, field), field->kind, entry.row, value);
        }
        if (info->traits & TRAIT_INDEXED) row_update_derived(store, entry.page, entry.row);
    }
    return true;
}
