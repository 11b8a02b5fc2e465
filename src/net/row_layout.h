// Where a world's entities are stored, and where the next ones will go. With it, an imported world has the same loop
// order as its source, now and later.
//
// It is one section with no values. Its "ids" are any numbers. First come the key and the count of each
// page group's spawn count. Then, for each page number from 1, comes 0 if there is no such page, or else its page group
// plus one and the id in each of its rows. So a message pays a byte for every row that it claims.
#pragma once

#include "core/store.h"
#include "section.h"

// The room that the section needs.
uint32_t row_layout_length(const Store *store);

void row_layout_write(Section *section, const Store *store);

// Reading goes a page at a time, because only the core can allocate one. The store must be empty, with its id counter
// set and room in its index. After a failure it is good only to be replaced.
typedef struct SHARED RowLayout {
    // Where reading has got to in the section.
    uint32_t at;
    // The number and the page group of the page that is needed next.
    uint32_t page;
    uint32_t group;
} RowLayout;

typedef enum SHARED {
    LAYOUT_MALFORMED,
    LAYOUT_DONE,
    // The caller makes the page, and calls again.
    LAYOUT_NEEDS_PAGE,
} LayoutProgress;

// `row layout` starts zeroed. `factor` is for the store's hashes.
LayoutProgress row_layout_read(RowLayout *row_layout, const uint32_t *numbers, uint32_t count, Store *store,
                               uint32_t factor);
