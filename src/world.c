#include "world.h"

COLD static bool recipe_disables(const Recipe *recipe) {
    for (uint32_t i = 0; i < recipe->count; i++) {
        if (recipe->parts[i].component == COMPONENT_DISABLED) return true;
    }
    return false;
}

COLD static void selection_refresh(Store *store) {
    uint16_t rows[PAGE_ROWS];
    for (const Page *page = store->selection.first; page; page = page->next_selected) {
        uint32_t count = mask_rows(&page->selected, rows);
        for (uint32_t i = 0; i < count; i++) hierarchy_refresh(store, page_slot(page, rows[i]));
    }
}

static inline void slot_refresh(Store *store, Slot slot) {
    if (slot_block(&store->pages, slot, COMPONENT_DISABLED)) hierarchy_refresh(store, slot);
}

int32_t world_spawn(Store *store, Recipe *recipe) {
    int32_t slot = store_spawn(store, recipe);
    if (slot > 0 && recipe->count) slot_refresh(store, (Slot)slot);
    return slot;
}

int32_t world_add(Store *store, EntityId id, Recipe *recipe) {
    Entry entry = index_find(&store->index, &store->pages, id);
    if (!entry.slot) return STATUS_NOT_ALIVE;
    Status status = store_add(store, entry.page, entry.row, recipe);
    if (status != STATUS_OK) return status;
    slot_refresh(store, entry.slot);
    return (int32_t)entry.slot;
}

Slot world_remove(Store *store, EntityId id, uint32_t component) {
    Slot slot = store_find(store, id);
    if (!store_remove(store, slot, component)) return 0;
    if (component == COMPONENT_DISABLED) hierarchy_refresh(store, slot);
    return slot;
}

Slot world_destroy(Store *store, EntityId id, bool only_typed) {
    Entry entry = index_find(&store->index, &store->pages, id);
    if (!entry.slot || (only_typed && page_type(entry.page, entry.row) == TYPE_NONE)) return 0;
    index_remove(&store->index, entry);
    if (entry.page->links) hierarchy_isolate(store, entry.slot);
    store_release(store, entry.page, entry.row);
    return entry.slot;
}

COLD Status world_spawn_many(Store *store, Recipe *recipe, uint32_t count) {
    EntityId last_id = store->last_id;
    Status status = selection_spawn(store, recipe, count);
    if (status != STATUS_OK) world_unspawn(store, last_id);
    else if (recipe_disables(recipe)) selection_refresh(store);
    return status;
}

OUTLINED uint32_t world_destroy_many(Store *store, uint32_t *ids, uint32_t count) {
    // Copies, which the compiler can keep in registers while the loop writes through pointers.
    Index index = store->index;
    const Pages pages = store->pages;
    uint32_t destroyed = 0;
    selection_begin(store);
    for (uint32_t i = 0; i < count; i++) {
        Entry entry = index_find(&index, &pages, ids[i]);
        if (!entry.slot) continue;
        index_remove(&index, entry);
        ids[destroyed++] = entry.slot;
        if (entry.page->links) hierarchy_isolate(store, entry.slot);
        selection_include(store, entry.page, entry.row);
    }
    store->index.count = index.count;
    selection_release(store);
    return destroyed;
}

COLD void world_unspawn(Store *store, EntityId last_id) {
    uint32_t ids[PAGE_ROWS];
    do {
        uint32_t count = 0;
        while (count < PAGE_ROWS && store->last_id > last_id) ids[count++] = store->last_id--;
        world_destroy_many(store, ids, count);
    } while (store->last_id > last_id);
}

COLD Status world_add_selected(Store *store, Recipe *recipe) {
    Status status = selection_add(store, recipe);
    if (status == STATUS_OK && recipe_disables(recipe)) selection_refresh(store);
    return status;
}

void world_remove_selected(Store *store, uint32_t component) {
    selection_remove(store, component);
    if (component == COMPONENT_DISABLED) selection_refresh(store);
}
