// Bulk changes, a mask at a time. See Selection in store.h.
#pragma once

#include "store.h"

void selection_begin(Store *store);

// Adds a page whose `selected` mask the caller fills.
void selection_append(Store *store, Page *page);

static inline void selection_include(Store *store, Page *page, uint32_t row) {
    if (page->selected_in != store->selection.number) {
        selection_append(store, page);
        mask_zero(&page->selected);
    }
    mask_set(&page->selected, row);
}

// Spawns `count` entities with consecutive ids and selects them. On failure the caller must destroy
// those that were spawned, which are the ids after the old `last_id`.
Status selection_spawn(Store *store, Recipe *recipe, uint32_t count);

// On failure nothing has changed.
Status selection_add(Store *store, Recipe *recipe);

typedef struct {
    double value;
    Field field;
} Fill;

// The selected entities must have each field's component.
void selection_fill(Store *store, const Fill *fills, uint32_t count);
void selection_remove(Store *store, uint32_t component);

// As store_release, for every selected slot.
void selection_release(Store *store);

// These two take whole pages off the selection while they fit in BATCH_WORDS, and return the words
// written: ids in storage order, or a page number and its mask for each page.
uint32_t selection_take_ids(Store *store, uint32_t *batch);
uint32_t selection_take_pages(Store *store, uint32_t *batch);
