#include "component.h"

static bool values_reserve(Components *components, Heap *heap, uint32_t count) {
    if (count < components->value_capacity) return true;
    double *values = heap_grow_table(heap, components->values, &components->value_capacity, count, sizeof(double));
    if (values) components->values = values;
    return values != NULL;
}

COLD bool component_define(Components *components, Heap *heap, uint32_t component, uint32_t key, uint32_t field_count,
                           uint32_t traits) {
    if (component >= components->capacity) {
        Component *items =
            heap_grow_table(heap, components->items, &components->capacity, component, sizeof(Component));
        if (!items) return false;
        components->items = items;
    }
    Component *info = &components->items[component];
    if (info->defaults) return true;
    if (!values_reserve(components, heap, components->field_count + field_count)) return false;
    info->defaults = heap_alloc(heap, (uint64_t)field_count * (sizeof(double) + sizeof(Field)));
    if (!info->defaults) return false;
    info->fields = (Field *)(info->defaults + field_count);
    info->field_count = field_count;
    info->key = traits & TRAIT_LOCAL ? 0 : key;
    info->traits = traits;
    components->field_count += field_count;
    return true;
}

COLD void component_lay_out(Component *info) {
    info->row_bytes = info->indexed_count = 0;
    // Widest first, so that every field of a resource, which is a single row, is aligned.
    for (uint32_t bytes = sizeof(Cell); bytes; bytes /= 2) {
        for (Field *field = info->fields; field < info->fields + info->field_count; field++) {
            if (kind_bytes(field->kind) != bytes) continue;
            field->offset = info->row_bytes;
            info->row_bytes += bytes;
            info->indexed_count += field->reaction != REACTION_NONE;
        }
    }
    info->placed_bytes = info->traits & TRAIT_LOCAL ? 0 : info->row_bytes;
    if (info->indexed_count) info->traits |= TRAIT_INDEXED;
}

OUTLINED Block *block_create(Components *components, Heap *heap, Page *page, uint32_t component) {
    Component *info = &components->items[component];
    if (page->number >= info->capacity) {
        Block **blocks = heap_grow_table(heap, info->blocks, &info->capacity, page->number, sizeof(Block *));
        if (!blocks) return NULL;
        info->blocks = blocks;
    }
    uint64_t row_bytes = info->row_bytes + info->indexed_count * sizeof(Referrer);
    Block *block = heap_alloc(heap, sizeof(Block) + row_bytes * PAGE_ROWS);
    if (!block) return NULL;
    block->component = component;
    block->next = page->blocks;
    page->blocks = block;
    page->placed_bytes += info->placed_bytes;
    components->referrer_count += info->indexed_count * PAGE_ROWS;
    info->blocks[page->number] = block;
    info->block_count++;
    return block;
}

void page_free_empty_blocks(Components *components, Heap *heap, Page *page) {
    for (Block **link = &page->blocks; *link;) {
        Block *block = *link;
        if (block->count) {
            link = &block->next;
            continue;
        }
        Component *info = &components->items[block->component];
        *link = block->next;
        page->placed_bytes -= info->placed_bytes;
        components->referrer_count -= info->indexed_count * PAGE_ROWS;
        info->blocks[page->number] = NULL;
        info->block_count--;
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
