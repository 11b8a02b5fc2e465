// All the state of a world, and the life of its pages. A snapshot is this struct and the heap's spans.
#pragma once

#include "component.h"
#include "counters.h"
#include "index.h"
#include "page_group.h"
#include "referrers.h"
#include "selection.h"
#include "side_table.h"

typedef struct {
    Index index;
    Pages pages;
    Components components;
    // The highest id that has been issued.
    EntityId last_id;
    // The handle of the last entity that was spawned with an object.
    Handle last_handle;
    // During a call that spawns many, the ids that it may refer to before they are alive. Otherwise both are 0.
    EntityId promised_after;
    EntityId promised_until;
    // How many entities hold an object.
    uint32_t object_count;
    // The sum of the pages' pins.
    uint32_t pins;
    ChildRun child_run;
    Referrers referrers;
    SideTables side_tables;
    Heap heap;
    Scratch scratch;
    PageGroups groups;
    // This comes last, because a snapshot and a clear both stop short of it.
    Counters counters;
} Store;

enum { STORE_STATE_BYTES = offsetof(Store, counters) };

// Empties the store. Fails only in an arena too small for the reserve of scratch and an empty index.
Status store_init(Store *store, Arena *arena);

INLINED static inline Entry store_entry(const Store *store, EntityId id) {
    return index_find(&store->index, &store->pages, id);
}

// 0 if the entity is not alive.
Slot store_find(const Store *store, EntityId id);

// 0 for slot 0.
static inline EntityId store_id(const Store *store, Slot slot) {
    return slot ? slot_page(&store->pages, slot)->ids[slot_row(slot)] : 0;
}

// A cell as a number. A ref whose target is dead reads as 0.
double store_read(const Store *store, const void *column, Kind kind, uint32_t row);

// What a field stores for a value. A ref to an entity that is neither alive nor promised becomes 0.
double store_value(const Store *store, Kind kind, double value);
void store_write(const Store *store, void *column, Kind kind, uint32_t row, double value);

// For the paths that run once an entity: the most common kind needs no call.
static inline void store_write_inlined(const Store *store, void *column, Kind kind, uint32_t row, double value) {
    if (kind == KIND_F32) ((float *)column)[row] = (float)value;
    else store_write(store, column, kind, row, value);
}

// An empty page in a page group, or NULL when memory runs out. Whoever leaves it empty must trim it.
Page *store_create_page(Store *store, uint32_t group);

// The same, with a number that is free.
static inline Page *store_create_page_at(Store *store, uint32_t number, uint32_t group) {
    store->pages.first_free = number;
    Page *page = store_create_page(store, group);
    store->pages.first_free = 0;
    return page;
}

// Makes the first free row of a page alive, and returns it.
INLINED static inline uint32_t store_take_row(Store *store, Page *page) {
    uint32_t word = bit_lowest(~page->full_words);
    uint32_t alive = page->alive.words[word];
    uint32_t row = word * 32 + bit_lowest(~alive);
    alive |= alive + 1;
    page->alive.words[word] = alive;
    if (alive == UINT32_MAX) page->full_words |= 1U << word;
    if (++page->count == PAGE_ROWS) page_group_close(&store->groups, &store->pages, page);
    return row;
}

// Frees the page's empty blocks, the page if it is empty, and any side table whose entities are all gone.
void store_trim(Store *store, Page *page);

void store_pin(Store *store, Page *page);
void store_unpin(Store *store, Page *page);

// For after a snapshot's bytes have been copied back. Whatever was in use when it was taken has ended: pins, scratch,
// and unless they were copied too, external buffers.
void store_restored(Store *store, bool with_external);
