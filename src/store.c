#include "store.h"

COLD Status store_init(Store *store, Arena *arena) {
    __builtin_memset(store, 0, sizeof *store);
    heap_init(&store->heap, arena);
    return index_resize(&store->index, &store->pages, &store->heap, 0) ? STATUS_OK : STATUS_OUT_OF_MEMORY;
}

COLD void store_trim(Store *store, Page *page) {
    if (page->pins) return;
    page_free_empty_blocks(&store->pages, &store->heap, page);
    if (page->count) return;
    placement_leave(&store->placement, page);
    page_free(&store->pages, &store->heap, page);
}

COLD bool store_prepare(Store *store, Page *page, Recipe *recipe) {
    for (Part *part = recipe->parts; part < recipe->parts + recipe->count; part++) {
        Block *block = block_find(&store->pages, part->component, page->number);
        if (!block) block = block_create(&store->pages, &store->heap, page, part->component, part->row_bytes);
        if (!block) return false;
        part->columns = block + 1;
    }
    if (recipe->type == TYPE_NONE) return true;
    if (!page->types) page->types = heap_alloc(&store->heap, sizeof(uint32_t) * PAGE_ROWS);
    if (!page->types) return false;
    page->lowest_type = u32_min(page->lowest_type, recipe->type);
    page->highest_type = u32_max(page->highest_type, recipe->type);
    return true;
}

// Moves a page to the lane, if it can be made ready for the recipe.
COLD static bool page_adopt(Store *store, Page *page, Recipe *recipe, uint32_t lane) {
    if (!store_prepare(store, page, recipe)) {
        store_trim(store, page);
        return false;
    }
    if (page->lane != lane) {
        placement_leave(&store->placement, page);
        placement_join(&store->placement, page, lane);
    }
    return true;
}

COLD Page *store_page_for(Store *store, Recipe *recipe, uint32_t lane) {
    Page *page = placement_page(&store->placement, lane);
    if (!page) page = placement_sparse_page(&store->pages, store->index.count);
    if (!page) {
        page = page_create(&store->pages, &store->heap);
        if (page) placement_join(&store->placement, page, lane);
    }
    if (page && page_adopt(store, page, recipe, lane)) return page;

    // With no memory left, any free row will do. A pinned arena can grow later, and where an entity
    // goes must not depend on when it last grew, or a replay would differ.
    if (store->heap.arena->pinned) return NULL;
    for (uint32_t number = 1; number < store->pages.end; number++) {
        page = store->pages.items[number];
        if (page && !page->pins && page->count < PAGE_ROWS && page_adopt(store, page, recipe, lane)) return page;
    }
    return NULL;
}

static inline uint32_t recipe_kind(const Recipe *recipe) {
    // A sum, so that the order of the parts does not matter.
    uint32_t kind = recipe->type * 0x9E3779B9U + 1;
    for (uint32_t i = 0; i < recipe->count; i++) {
        uint32_t mixed = (recipe->parts[i].component + 1) * 0x85EBCA6BU;
        kind += (mixed ^ mixed >> 15) * 0xC2B2AE35U;
    }
    return kind;
}

COLD uint32_t store_lane(Store *store, const Recipe *recipe, uint32_t count) {
    return placement_lane(&store->placement, recipe_kind(recipe), count);
}

// As store_prepare, for a page that needs nothing more.
static inline bool page_is_ready(const Pages *pages, const Page *page, Recipe *recipe) {
    for (Part *part = recipe->parts, *end = part + recipe->count; part < end; part++) {
        Block *block = block_find(pages, part->component, page->number);
        if (!block) return false;
        part->columns = block + 1;
    }
    return recipe->type == TYPE_NONE || page_admits_type(page, recipe->type);
}

static inline void block_add(Block *block, uint32_t row) {
    if (mask_has(&block->rows, row)) return;
    mask_set(&block->rows, row);
    block->count++;
}

static void row_add(uint32_t row, const Recipe *recipe) {
    for (const Part *part = recipe->parts, *end = part + recipe->count; part < end; part++) {
        block_add((Block *)part->columns - 1, row);
    }
}

int32_t store_spawn(Store *store, Recipe *recipe) {
    if (store->last_id == UINT32_MAX) return STATUS_IDS_EXHAUSTED;
    if (!index_reserve(&store->index, &store->pages, &store->heap, 1)) return STATUS_OUT_OF_MEMORY;
    Page *page = placement_usual_page(&store->placement, recipe_kind(recipe));
    if (!page || !page_is_ready(&store->pages, page, recipe)) {
        page = store_page_for(store, recipe, store_lane(store, recipe, 1));
    }
    if (!page) return STATUS_OUT_OF_MEMORY;

    uint32_t word = bit_lowest(~page->full_words);
    uint32_t alive = page->alive.words[word];
    uint32_t row = word * 32 + bit_lowest(~alive);
    alive |= alive + 1;
    page->alive.words[word] = alive;
    page->full_words |= (uint32_t)(alive == UINT32_MAX) << word;
    Slot slot = index_insert(&store->index, page, row, ++store->last_id);
    row_add(row, recipe);
    if (recipe->type != TYPE_NONE) page->types[row] = recipe->type;
    if (++page->count == PAGE_ROWS) placement_close(&store->placement, page);
    return (int32_t)slot;
}

Status store_add(Store *store, Page *page, uint32_t row, Recipe *recipe) {
    // Most adds are of one component, to a page that has it, and these need neither of the loops.
    Block *block = block_find(&store->pages, recipe->parts[0].component, page->number);
    if (recipe->count == 1 && block) {
        recipe->parts[0].columns = block + 1;
        block_add(block, row);
        return STATUS_OK;
    }
    if (!store_prepare(store, page, recipe)) {
        store_trim(store, page);
        return STATUS_OUT_OF_MEMORY;
    }
    row_add(row, recipe);
    return STATUS_OK;
}

bool store_remove(Store *store, Slot slot, uint32_t component) {
    Block *block = slot_block(&store->pages, slot, component);
    if (!block) return false;
    mask_unset(&block->rows, slot_row(slot));
    if (--block->count == 0) store_trim(store, slot_page(&store->pages, slot));
    return true;
}

// The rare ends of store_release, in one call so that the usual path keeps everything in registers.
COLD static void release_finish(Store *store, Page *page) {
    if (page->count == PAGE_ROWS - 1) placement_open(&store->placement, page);
    store_trim(store, page);
    index_trim(&store->index, &store->pages, &store->heap);
}

void store_release(Store *store, Page *page, uint32_t row) {
    if (page->types) page->types[row] = TYPE_NONE;
    mask_unset(&page->alive, row);
    mask_unset(&page->disabled, row);
    page->full_words &= ~(1U << (row / 32));
    bool emptied = false;
    for (Block *block = page->blocks; block; block = block->next) {
        if (!mask_has(&block->rows, row)) continue;
        mask_unset(&block->rows, row);
        emptied |= --block->count == 0;
    }
    uint32_t count = --page->count;
    if (emptied || count == 0 || count == PAGE_ROWS - 1 || store->index.count < store->index.least) {
        release_finish(store, page);
    }
}

void store_pin(Store *store, Page *page) {
    page->pins++;
    store->pins++;
}

COLD void store_unpin(Store *store, Page *page) {
    ASSERT(page->pins);
    page->pins--;
    store->pins--;
    store_trim(store, page);
}

COLD void store_unpin_all(Store *store) {
    for (uint32_t number = 1; store->pins;) {
        Page *page = store->pages.items[number];
        if (page && page->pins) store_unpin(store, page);
        else number++;
    }
}

COLD void *resource_find(const Store *store, uint32_t component) {
    return component < store->pages.component_capacity ? store->pages.components[component].resource : NULL;
}

COLD void *resource_reserve(Store *store, uint32_t component, uint32_t row_bytes) {
    Component *table = component_reserve(&store->pages, &store->heap, component);
    if (!table) return NULL;
    if (!table->resource) table->resource = heap_alloc(&store->heap, row_bytes);
    return table->resource;
}

COLD bool resource_remove(Store *store, uint32_t component) {
    void *resource = resource_find(store, component);
    if (!resource) return false;
    heap_free(&store->heap, resource);
    store->pages.components[component].resource = NULL;
    return true;
}
