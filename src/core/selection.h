// A selection is a set of entities, as a mask for each page. It is a plain value: whoever makes one supplies
// its room, so several can exist at once. It is good until an entity in it is destroyed.
#pragma once

#include "page.h"

typedef struct SHARED PageRows {
    _Alignas(HEAP_ALIGN) Mask rows;
    // The page's number.
    uint32_t page;
    // How many rows are selected. When it is 0, `rows` may hold anything.
    uint32_t count;
} PageRows;

typedef struct {
    // In the order of their page numbers. The room must have a place for every number below `Pages.end`.
    PageRows *items;
    uint32_t length;
} Selection;

// In a world that has never had a page, the room is NULL.
static inline const PageRows *selection_end(const Selection *selection) {
    return selection->items ? selection->items + selection->length : NULL;
}

// Empties a selection, ready for selection_include.
void selection_clear(Selection *selection, const Pages *pages);
void selection_include(Selection *selection, Slot slot);

// Takes whole pages off the front of the selection while their entities fit in BATCH_WORDS, and lists their ids
// or their handles. Returns how many.
uint32_t selection_take(Selection *selection, const Pages *pages, bool handles, uint32_t *batch);

// 0 if nothing is selected.
EntityId selection_lowest_id(const Selection *selection, const Pages *pages);
