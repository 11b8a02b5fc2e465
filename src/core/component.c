#include "component.h"

static bool values_reserve(Components *components, Heap *heap, uint32_t count) {
    if (count < components->value_capacity) return true;
    uint32_t capacity = table_capacity_for(count);
    double *values = heap_replace_tool(heap, components->values, (uint64_t)capacity * sizeof(double));
    if (!values) return false;
    components->values = values;
    components->value_capacity = capacity;
    return true;
}

COLD bool component_define(Components *components, Heap *heap, uint32_t component, uint32_t key, uint32_t field_count,
                           uint32_t traits) {
    if (component >= components->capacity) {
        Component *items =
            heap_grow_table(heap, components->items, &components->capacity, component, sizeof(Component));
        if (!items) return false;
        components->items = items;
    }
    Component *record = &components->items[component];
    if (record->defaults) return true;
    if (!values_reserve(components, heap, components->field_count + field_count)) return false;
    record->defaults = heap_alloc(heap, (uint64_t)field_count * (sizeof(double) + sizeof(Field)));
    if (!record->defaults) return false;
    record->fields = (Field *)(record->defaults + field_count);
    record->field_count = field_count;
    record->key = traits & TRAIT_LOCAL ? 0 : key;
    record->traits = traits;
    components->field_count += field_count;
    return true;
}

COLD void component_lay_out(Component *record) {
    record->row_bytes = record->indexed_count = 0;
    // Widest first, so that every field of a resource, which is a single row, is aligned.
    for (uint32_t bytes = sizeof(Cell); bytes; bytes /= 2) {
        for (Field *field = record->fields; field < record->fields + record->field_count; field++) {
            if (kind_bytes(field->kind) != bytes) continue;
            field->offset = record->row_bytes;
            record->row_bytes += bytes;
            record->indexed_count += field->reaction != REACTION_NONE;
        }
    }
    record->placed_bytes = record->traits & TRAIT_LOCAL ? 0 : record->row_bytes;
    if (record->indexed_count) record->traits |= TRAIT_INDEXED;
}

OUTLINED Block *block_create(Components *components, Heap *heap, Page *page, uint32_t component) {
    Component *record = &components->items[component];
    if (page->number >= record->capacity) {
        Block **blocks = heap_grow_table(heap, record->blocks, &record->capacity, page->number, sizeof(Block *));
        if (!blocks) return NULL;
        record->blocks = blocks;
    }
    uint64_t row_bytes = record->row_bytes + record->indexed_count * sizeof(Referrer);
    Block *block = heap_alloc(heap, sizeof(Block) + row_bytes * PAGE_ROWS);
    if (!block) return NULL;
    block->component = component;
    block->next = page->blocks;
    page->blocks = block;
    page->placed_bytes += record->placed_bytes;
    components->referrer_count += record->indexed_count * PAGE_ROWS;
    record->blocks[page->number] = block;
    record->block_count++;
    return block;
}

void page_free_empty_blocks(Components *components, Heap *heap, Page *page) {
    for (Block **link = &page->blocks; *link;) {
        Block *block = *link;
        if (block->count) {
            link = &block->next;
            continue;
        }
        Component *record = &components->items[block->component];
        *link = block->next;
        page->placed_bytes -= record->placed_bytes;
        components->referrer_count -= record->indexed_count * PAGE_ROWS;
        record->blocks[page->number] = NULL;
        record->block_count--;
        heap_free(heap, block);
    }
}

void *resource_find(const Components *components, uint32_t component) {
    return component < components->capacity ? components->items[component].resource : NULL;
}

COLD bool resource_remove(Components *components, Heap *heap, uint32_t component) {
    void *resource = resource_find(components, component);
    if (!resource) return false;
    heap_free(heap, resource);
    components->items[component].resource = NULL;
    return true;
}
