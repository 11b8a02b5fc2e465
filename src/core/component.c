#include "component.h"

#include "column_room.h"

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

// Makes room for a page number in the component's two tables.
COLD static bool component_grow_tables(Component *info, Heap *heap, uint32_t number) {
    uint32_t capacity = table_capacity_for(number);
    Block **blocks = heap_alloc(heap, (uint64_t)capacity * (sizeof(Block *) + sizeof(uint8_t *)));
    if (!blocks) return false;
    uint8_t **columns = (uint8_t **)(blocks + capacity);
    for (uint32_t i = 0; i < info->capacity; i++) {
        blocks[i] = info->blocks[i];
        columns[i] = info->columns[i];
    }
    heap_free(heap, info->blocks);
    info->blocks = blocks;
    info->columns = columns;
    info->capacity = capacity;
    return true;
}

OUTLINED Block *block_create(Components *components, Heap *heap, Page *page, uint32_t component) {
    Component *info = &components->items[component];
    if (page->number >= info->capacity && !component_grow_tables(info, heap, page->number)) return NULL;
    Block *block = heap_alloc(heap, sizeof(Block) + (uint64_t)info->indexed_count * sizeof(Referrer) * PAGE_ROWS);
    if (!block) return NULL;
    block->columns = info->row_bytes ? column_room_alloc(heap, info->row_bytes) : (uint8_t *)(block + 1);
    if (!block->columns) {
        heap_free(heap, block);
        return NULL;
    }
    block->component = component;
    block->next = page->blocks;
    page->blocks = block;
    page->placed_bytes += info->placed_bytes;
    components->referrer_count += info->indexed_count * PAGE_ROWS;
    info->blocks[page->number] = block;
    info->columns[page->number] = block->columns;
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
        info->columns[page->number] = NULL;
        info->block_count--;
        if (info->row_bytes) column_room_free(heap, block->columns, info->row_bytes);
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
