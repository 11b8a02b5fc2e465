// Pages of slots, and the blocks that hold components.
//
// A page has PAGE_ROWS rows, and an entity keeps its row for life. For each component that some row of
// a page has, there is a block: a mask, followed by one column per field. A block is found by component
// and page number, and is also on its page's list.
//
// Invariants: a block's mask is a subset of its page's `alive`; a row that is not alive has id 0.
// No block or page is empty between calls, unless the page is pinned.
#pragma once

#include "column.h"
#include "mask.h"
#include "memory.h"

typedef struct Block {
    _Alignas(HEAP_ALIGN) Mask rows;
    struct Block *next;
    uint32_t component;
    uint32_t count;
} Block;

// One row's place in the hierarchy. The first child's `previous` is the last child.
typedef struct {
    Slot parent;
    Slot first_child;
    Slot next;
    Slot previous;
} Links;

typedef struct Page {
    uint32_t number;
    uint32_t count;
    // A bit for each word of `alive` that has no free row.
    uint32_t full_words;
    // How many `chunks` callbacks hold views of this page. A pinned page takes no spawns and frees nothing.
    uint32_t pins;
    Block *blocks;
    // These two columns exist from first use.
    Links *links;
    uint32_t *types;
    // Bounds on `types`, by which a query for one type skips the page.
    uint32_t lowest_type;
    uint32_t highest_type;

    uint32_t lane;
    struct Page *next_open;
    struct Page *previous_open;

    uint64_t selected_in;
    struct Page *next_selected;
    // Set by a query alone.
    uint32_t matched_count;
    Mask selected;

    Mask alive;
    // Rows that have the Disabled tag, or an ancestor with it.
    Mask disabled;
    EntityId ids[PAGE_ROWS];
    // The next slot in the same bucket of the index.
    Slot chain[PAGE_ROWS];
} Page;

typedef struct {
    Block **blocks;
    uint32_t capacity;
    // One row of values that belongs to the world and to no entity, or NULL.
    void *resource;
} Component;

typedef struct {
    // By page number; NULL where there is no page.
    Page **items;
    uint32_t capacity;
    uint32_t end;
    uint32_t count;
    // No number below this one is free.
    uint32_t first_free;
    Component *components;
    uint32_t component_capacity;
} Pages;

static inline Page *slot_page(const Pages *pages, Slot slot) {
    return pages->items[slot >> PAGE_SHIFT];
}

static inline uint32_t slot_row(Slot slot) {
    return slot & ROW_MASK;
}

static inline Slot page_slot(const Page *page, uint32_t row) {
    return page->number << PAGE_SHIFT | row;
}

static inline uint32_t page_type(const Page *page, uint32_t row) {
    return page->types ? page->types[row] : TYPE_NONE;
}

static inline bool page_admits_type(const Page *page, uint32_t type) {
    return page->lowest_type <= type && type <= page->highest_type;
}

// Accepts any number.
static inline Page *page_find(const Pages *pages, uint32_t number) {
    return number < pages->end ? pages->items[number] : NULL;
}

// Accepts any component and any page number.
static inline Block *block_find(const Pages *pages, uint32_t component, uint32_t number) {
    if (component >= pages->component_capacity) return NULL;
    const Component *table = &pages->components[component];
    return number < table->capacity ? table->blocks[number] : NULL;
}

// The block, if the slot has the component.
static inline Block *slot_block(const Pages *pages, Slot slot, uint32_t component) {
    Block *block = block_find(pages, component, slot >> PAGE_SHIFT);
    return block && mask_has(&block->rows, slot_row(slot)) ? block : NULL;
}

static inline void *block_column(Block *block, uint32_t offset) {
    return (uint8_t *)(block + 1) + (size_t)offset * PAGE_ROWS;
}

// These three return NULL when memory runs out.
Page *page_create(Pages *pages, Heap *heap);
Component *component_reserve(Pages *pages, Heap *heap, uint32_t component);
Block *block_create(Pages *pages, Heap *heap, Page *page, uint32_t component, uint32_t row_bytes);

void page_free_empty_blocks(Pages *pages, Heap *heap, Page *page);

// The page must have no blocks.
void page_free(Pages *pages, Heap *heap, Page *page);
