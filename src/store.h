// All the state of a world, and the changes to one entity that do not involve the hierarchy.
//
// The store holds no definitions: each call says how wide its components are. A snapshot is therefore
// this struct and the heap's spans, and restoring one cannot undo a definition.
#pragma once

#include "index.h"
#include "placement.h"

// A set of entities, as the `selected` masks of a list of pages. Bulk calls work on it. It lasts until
// the next selection begins or a page is freed.
typedef struct {
    uint64_t number;
    Page *first;
    Page *last;
} Selection;

typedef struct {
    Index index;
    Pages pages;
    EntityId last_id;
    uint32_t pins;
    Selection selection;
    Heap heap;
    Placement placement;
} Store;

// A component to add. On success `columns` is where its columns start in the entity's page.
typedef struct {
    uint32_t component;
    uint32_t row_bytes;
    void *columns;
} Part;

// What a spawn or an add is given. No component is in it twice.
typedef struct {
    uint32_t count;
    uint32_t type;
    Part parts[MAX_PARTS];
} Recipe;

// Empties the store. Fails only in an arena too small for an empty index.
Status store_init(Store *store, Arena *arena);

static inline Slot store_find(const Store *store, EntityId id) {
    return index_find(&store->index, &store->pages, id).slot;
}

// 0 for slot 0.
static inline EntityId store_id(const Store *store, Slot slot) {
    return slot ? slot_page(&store->pages, slot)->ids[slot_row(slot)] : 0;
}

// Returns the new slot, or a Status. Its fields hold whatever the row held before: the caller writes them.
int32_t store_spawn(Store *store, Recipe *recipe);
Status store_add(Store *store, Page *page, uint32_t row, Recipe *recipe);
bool store_remove(Store *store, Slot slot, uint32_t component);

// Frees a slot whose id has left the index and which has no place in the hierarchy.
void store_release(Store *store, Page *page, uint32_t row);

// The lane for `count` spawns of a recipe.
uint32_t store_lane(Store *store, const Recipe *recipe, uint32_t count);

// A page with a free row and everything that the recipe needs, or NULL.
Page *store_page_for(Store *store, Recipe *recipe, uint32_t lane);

// Gives a page everything that the recipe needs. Whoever gives up after a failure must trim the page.
bool store_prepare(Store *store, Page *page, Recipe *recipe);

// Frees the page's empty blocks, and the page if it is empty.
void store_trim(Store *store, Page *page);

void store_pin(Store *store, Page *page);
void store_unpin(Store *store, Page *page);

// For after a restore: the callbacks that held pins when the snapshot was taken have ended.
void store_unpin_all(Store *store);

// NULL if there is none.
void *resource_find(const Store *store, uint32_t component);

// NULL when memory runs out.
void *resource_reserve(Store *store, uint32_t component, uint32_t row_bytes);
bool resource_remove(Store *store, uint32_t component);
