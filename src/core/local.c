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

uint64_t local_heap_reach(const Store *store) {
    return store->heap.top + (uint64_t)store->components.referrer_count * TABLE_GROWTH * sizeof(Referrer *);
}

// For the definition, the resource, the blocks and one copy in scratch. At worst each entity needs a block of its own.
static uint64_t component_room(const Component *info, uint32_t pages_end) {
    uint32_t entities = 0;
    for (uint32_t number = 0; number < info->capacity; number++) {
        if (info->blocks[number]) entities += info->blocks[number]->count;
    }
    uint64_t referrer_bytes = info->indexed_count * (sizeof(Referrer) + TABLE_GROWTH * sizeof(Referrer *));
    uint64_t block_bytes = sizeof(Block) + referrer_bytes * PAGE_ROWS + zone_bytes(info->row_bytes) + 2ULL * HEAP_ALIGN;
    uint64_t table_bytes =
        pages_end * (sizeof(Block *) + sizeof(uint8_t *)) + info->field_count * (sizeof(Field) + sizeof(double));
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

static size_t column_bytes(const Field *field) {
    return (size_t)kind_bytes(field->kind) * PAGE_ROWS;
}

// Clears each ref of a column whose target is dead or above `last_shared_id`.
static void refs_clear_unshared(const Store *store, EntityId *targets, EntityId last_shared_id) {
    for (uint32_t row = 0; row < PAGE_ROWS; row++) {
        if (targets[row] && (targets[row] > last_shared_id || !store_find(store, targets[row]))) targets[row] = 0;
    }
}

void local_copy_block(const Store *store, const Page *page, uint32_t component, EntityId last_shared_id,
                      LocalCopy *copy) {
    const Component *info = &store->components.items[component];
    Block *block = info->blocks[page->number];
    copy->component = component;
    copy->page = page->number;
    copy->rows = block->rows;
    __builtin_memset(copy->ids, 0, sizeof copy->ids);
    uint16_t rows[PAGE_ROWS];
    for (uint32_t i = 0, count = mask_rows(&block->rows, rows); i < count; i++) {
        EntityId id = page->ids[rows[i]];
        if (id <= last_shared_id) copy->ids[rows[i]] = id;
        else mask_unset(&copy->rows, rows[i]);
    }
    for (uint32_t i = 0; i < info->field_count; i++) {
        const Field *field = &info->fields[i];
        __builtin_memcpy(field_column(copy->columns, field), block_column(block, field), column_bytes(field));
        if (field->kind == KIND_REF) refs_clear_unshared(store, field_column(copy->columns, field), last_shared_id);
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

// Whether every entity of the copy is still in the same row of the page, as most are.
static bool copy_fits_page(const LocalCopy *copy, const Page *page) {
    uint32_t differences = 0;
    for (uint32_t row = 0; row < PAGE_ROWS; row++) differences |= copy->ids[row] ? copy->ids[row] ^ page->ids[row] : 0;
    return !differences;
}

// For a page that the copy fits, and that has no block for the component.
static bool page_add_copy(Store *store, Page *page, LocalCopy *copy) {
    const Component *info = &store->components.items[copy->component];
    Block *block = block_prepare(store, page, copy->component);
    if (!block) return false;
    block->rows = copy->rows;
    block->count = mask_count(&block->rows);
    for (uint32_t i = 0; i < info->field_count; i++) {
        const Field *field = &info->fields[i];
        __builtin_memcpy(block_column(block, field), field_column(copy->columns, field), column_bytes(field));
        if (field->kind == KIND_REF) refs_clear_unshared(store, block_column(block, field), UINT32_MAX);
    }
    if (info->traits & TRAIT_INDEXED) rows_update_derived(store, page, &block->rows);
    return true;
}

static bool entity_add_copy(Store *store, Entry entry, LocalCopy *copy, uint32_t row) {
    const Component *info = &store->components.items[copy->component];
    Block *block = block_find(&store->components, copy->component, entry.page->number);
    if (!block) block = block_prepare(store, entry.page, copy->component);
    if (!block) return false;
    mask_set(&block->rows, entry.row);
    block->count++;
    for (uint32_t i = 0; i < info->field_count; i++) {
        const Field *field = &info->fields[i];
        double value = column_read(field_column(copy->columns, field), field->kind, row);
        store_write(store, block_column(block, field), field->kind, entry.row, value);
    }
    if (info->traits & TRAIT_INDEXED) row_update_derived(store, entry.page, entry.row);
    return true;
}

bool local_add_copy(Store *store, LocalCopy *copy) {
    uint16_t rows[PAGE_ROWS];
    if (!mask_used_words(&copy->rows)) return true;
    store->counters.structure++;
    Page *page = page_find(&store->pages, copy->page);
    if (page && !block_find(&store->components, copy->component, page->number) && copy_fits_page(copy, page))
        return page_add_copy(store, page, copy);
    for (uint32_t i = 0, count = mask_rows(&copy->rows, rows); i < count; i++) {
        Entry entry = store_entry(store, copy->ids[rows[i]]);
        if (entry.slot && !entity_add_copy(store, entry, copy, rows[i])) return false;
    }
    return true;
}
