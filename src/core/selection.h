// A selection is a set of entities, as a mask for each page. It is a plain value in scratch, so several can exist at
// once. It is good until an entity in it is destroyed.
#pragma once

#include "page.h"
#include "scratch.h"

typedef struct SHARED PageRows {
    _Alignas(HEAP_ALIGN) Mask rows;
    // The page's number.
    uint32_t page;
    // How many rows are selected. When it is 0, `rows` may hold anything.
    uint32_t count;
} PageRows;

typedef struct SHARED Selection {
    // In the order of their page numbers. There is room for one for every number below `Pages.end`.
    _Alignas(HEAP_ALIGN) PageRows *items;
    uint32_t length;
    // How many entities were selected.
    uint32_t count;
} Selection;

static inline const PageRows *selection_end(const Selection *selection) {
    return selection->items + selection->length;
}

// Enough to keep a selection's size aligned.
static inline uint32_t selection_mark_words(uint32_t page_numbers) {
    enum { ALIGNED_BITS = HEAP_ALIGN * 8 };
    return (page_numbers + ALIGNED_BITS - 1) / ALIGNED_BITS * ALIGNED_BITS / 32;
}

static inline uint32_t selection_bytes(uint32_t page_numbers) {
    return sizeof(Selection) + page_numbers * sizeof(PageRows) + selection_mark_words(page_numbers) * sizeof(uint32_t);
}

// After the room for the items there is a bit for each page number, for whoever fills the selection.
static inline uint32_t *selection_marks(const Selection *selection, const Pages *pages) {
    return (uint32_t *)(selection->items + pages->end);
}

// The item must be that of the slot's page.
static inline bool page_rows_has(const PageRows *item, Slot slot) {
    return item->count && mask_has(&item->rows, slot_row(slot));
}

// The item for a page, or NULL. The selection must not be empty, and each item must have its page's number.
static inline const PageRows *selection_find_page(const Selection *selection, uint32_t page) {
    const PageRows *item = selection->items;
    for (uint32_t length = selection->length; length > 1; length -= length / 2) {
        if (item[length / 2].page <= page) item += length / 2;
    }
    return item->page == page ? item : NULL;
}

// An empty selection, or NULL when memory runs out. A world's reserve of scratch has room for one.
Selection *selection_alloc(Scratch *scratch, const Pages *pages);

// Empties a selection, ready for selection_include.
void selection_clear(Selection *selection, const Pages *pages);

// Adds a live entity's slot.
void selection_include(Selection *selection, Slot slot);

// Drops the empty items. The rest are then no longer indexed by page number.
void selection_compact(Selection *selection);

// Takes whole pages off the front of the selection while their entities fit in BATCH_IDS, and lists their ids
// or their handles. Returns how many.
uint32_t selection_take(Selection *selection, const Pages *pages, bool handles, uint32_t *batch);

// 0 if nothing is selected.
EntityId selection_lowest_id(const Selection *selection, const Pages *pages);
