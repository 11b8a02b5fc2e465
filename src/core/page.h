// Entities live in pages. A page has PAGE_ROWS rows, and an entity keeps its row unless an add moves it (relocation.h).
// The page holds what every entity has; its components are in blocks (component.h).
//
// Invariants: a row that is not alive has id 0 and no type. No page is empty between calls,
// unless it is pinned.
#pragma once

#include "mask.h"
#include "memory.h"

// One row's links in the hierarchy. The first child's `previous` is the last child.
typedef struct {
    Slot parent;
    Slot first_child;
    Slot next;
    Slot previous;
    uint32_t child_count : 31;
    // Whether it is one of the children that a ChildRun has put in place.
    uint32_t is_in_run : 1;
} Links;

// Ordering a parent's children takes a call for each, with the indices 0, 1, 2 and so on. This remembers how far such
// calls have come, so that the next need not count from the first child. It changes no result.
typedef struct {
    // 0 if there is no run. Otherwise the first `length` children are in it, and `last` is the last of those.
    Slot parent;
    Slot last;
    uint32_t length;
} ChildRun;

typedef struct Page {
    uint32_t number;
    // How many rows are alive.
    uint32_t count;
    // A bit for each word of `alive` that has no free row.
    uint32_t full_words;
    // How many `chunks` callbacks hold views of this page. A pinned page takes no spawns and frees nothing.
    uint32_t pins;
    // The list of its blocks, and the sum of their components' `placed_bytes`.
    struct Block *blocks;
    uint32_t placed_bytes;

    // The handle of row 0, which the other rows' follow. A page gets handles when it first holds a JavaScript value,
    // so JavaScript's arrays need no room for the other pages. Until then it is HANDLE_NONE.
    Handle first_handle;
    // These two columns exist from first use.
    Links *links;
    uint32_t *types;
    // Bounds on `types`, by which a query for one type skips the page.
    uint32_t lowest_type;
    uint32_t highest_type;

    // Its page group (page_group.h). If it has moved since the mark numbered `moved_in`, `former_group` is where it
    // was.
    uint32_t group;
    uint32_t former_group;
    uint32_t moved_in;

    _Alignas(HEAP_ALIGN) Mask alive;
    // Rows that have the Disabled tag, or an ancestor with it.
    Mask disabled;
    _Alignas(HEAP_ALIGN) EntityId ids[PAGE_ROWS];
    // The next slot in the same bucket of the index.
    Slot chain[PAGE_ROWS];
} Page;

typedef struct {
    // By page number; NULL where there is no page.
    Page **items;
    uint32_t capacity;
    // One past the highest number in use.
    uint32_t end;
    uint32_t count;
    // No number below this one is free.
    uint32_t first_free;
    // For each run of PAGE_ROWS handles, whether a page has it.
    bool *handles_taken;
    uint32_t handles_capacity;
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

static inline Handle page_handle(const Page *page, uint32_t row) {
    return page->first_handle != HANDLE_NONE ? page->first_handle + row : HANDLE_NONE;
}

static inline bool page_admits_type(const Page *page, uint32_t type) {
    return page->lowest_type <= type && type <= page->highest_type;
}

// Accepts any number.
static inline Page *page_find(const Pages *pages, uint32_t number) {
    return number < pages->end ? pages->items[number] : NULL;
}

// The number that the next page will take: the lowest that is free, so that it does not depend on history.
uint32_t page_next_number(const Pages *pages);

// NULL when memory runs out.
Page *page_create(Pages *pages, Heap *heap);

// The page must have no blocks.
void page_free(Pages *pages, Heap *heap, Page *page);

// Gives the page the lowest free run of handles, if it has none. False when memory runs out.
bool page_reserve_handles(Pages *pages, Heap *heap, Page *page);
