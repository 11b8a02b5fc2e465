#include "page.h"

COLD Page *page_create(Pages *pages, Heap *heap) {
    // The lowest free number, because JavaScript keeps arrays that are indexed by slot.
    uint32_t number = u32_max(pages->first_free, 1);
    while (page_find(pages, number)) number++;
    if (number >= pages->capacity) {
        Page **items = heap_grow_table(heap, pages->items, &pages->capacity, number, sizeof(Page *));
        if (!items) return NULL;
        pages->items = items;
    }
    Page *page = heap_alloc(heap, sizeof(Page));
    if (!page) return NULL;
    page->number = number;
    page->lowest_type = UINT32_MAX;
    pages->items[number] = page;
    pages->first_free = number + 1;
    pages->end = u32_max(pages->end, number + 1);
    pages->count++;
    return page;
}

COLD Component *component_reserve(Pages *pages, Heap *heap, uint32_t component) {
    if (component >= pages->component_capacity) {
        Component *components =
            heap_grow_table(heap, pages->components, &pages->component_capacity, component, sizeof(Component));
        if (!components) return NULL;
        pages->components = components;
    }
    return &pages->components[component];
}

COLD Block *block_create(Pages *pages, Heap *heap, Page *page, uint32_t component, uint32_t row_bytes) {
    Component *table = component_reserve(pages, heap, component);
    if (!table) return NULL;
    if (page->number >= table->capacity) {
        Block **blocks = heap_grow_table(heap, table->blocks, &table->capacity, page->number, sizeof(Block *));
        if (!blocks) return NULL;
        table->blocks = blocks;
    }
    Block *block = heap_alloc(heap, sizeof(Block) + (uint64_t)row_bytes * PAGE_ROWS);
    if (!block) return NULL;
    block->component = component;
    block->next = page->blocks;
    page->blocks = block;
    table->blocks[page->number] = block;
    return block;
}

void page_free_empty_blocks(Pages *pages, Heap *heap, Page *page) {
    for (Block **link = &page->blocks; *link;) {
        Block *block = *link;
        if (block->count) {
            link = &block->next;
            continue;
        }
        *link = block->next;
        pages->components[block->component].blocks[page->number] = NULL;
        heap_free(heap, block);
    }
}

void page_free(Pages *pages, Heap *heap, Page *page) {
    ASSERT(!page->blocks && !page->count);
    pages->items[page->number] = NULL;
    pages->first_free = u32_min(pages->first_free, page->number);
    pages->count--;
    while (pages->end && !pages->items[pages->end - 1]) pages->end--;
    heap_free(heap, page->links);
    heap_free(heap, page->types);
    heap_free(heap, page);
}
