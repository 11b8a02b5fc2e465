#include "validate.h"

#ifdef CHECKED

static bool mask_covers(const Mask *mask, const Mask *other) {
    Mask outside = *other;
    mask_subtract(&outside, mask);
    return mask_count(&outside) == 0;
}

static void row_validate(const Page *page, uint32_t row) {
    bool alive = mask_has(&page->alive, row);
    uint32_t type = page_type(page, row);
    ASSERT(alive == (page->ids[row] != 0));
    ASSERT((page->alive.words[row / 32] == UINT32_MAX) == (page->full_words >> (row / 32) & 1));
    ASSERT(type == TYPE_NONE || (alive && page_admits_type(page, type)));
}

// Returns the number of blocks.
static uint32_t page_validate(const Pages *pages, const Page *page) {
    ASSERT(page->count == mask_count(&page->alive) && (page->count || page->pins));
    ASSERT(mask_covers(&page->alive, &page->disabled));
    for (uint32_t row = 0; row < PAGE_ROWS; row++) row_validate(page, row);
    uint32_t blocks = 0;
    for (const Block *block = page->blocks; block; block = block->next, blocks++) {
        ASSERT(block == block_find(pages, block->component, page->number));
        ASSERT(block->count == mask_count(&block->rows) && (block->count || page->pins));
        ASSERT(mask_covers(&page->alive, &block->rows));
    }
    return blocks;
}

// Returns the number of allocations that the pages and components hold.
static uint32_t pages_validate(const Store *store) {
    const Pages *pages = &store->pages;
    uint32_t allocations = (pages->capacity != 0) + (pages->component_capacity != 0);
    uint32_t count = 0;
    uint32_t blocks = 0;
    uint32_t alive = 0;
    uint32_t pins = 0;
    for (uint32_t number = 0; number < pages->capacity; number++) {
        const Page *page = pages->items[number];
        ASSERT(page || number == 0 || number >= pages->first_free);
        if (!page) continue;
        ASSERT(number && number < pages->end && page->number == number);
        blocks += page_validate(pages, page);
        allocations += 1 + (page->links != NULL) + (page->types != NULL);
        alive += page->count;
        pins += page->pins;
        count++;
    }
    ASSERT(count == pages->count && alive == store->index.count && pins == store->pins);
    allocations += blocks;
    for (uint32_t i = 0; i < pages->component_capacity; i++) {
        const Component *component = &pages->components[i];
        allocations += (component->capacity != 0) + (component->resource != NULL);
        for (uint32_t number = 0; number < component->capacity; number++) {
            blocks -= component->blocks[number] != NULL;
        }
    }
    ASSERT(blocks == 0);
    return allocations;
}

static void index_validate(const Store *store) {
    const Index *index = &store->index;
    uint32_t count = 0;
    ASSERT(index->mask == (1U << index->bits) - 1 && index->count <= index->most);
    for (uint32_t bucket = 0; bucket <= index->mask; bucket++) {
        for (Slot slot = index->buckets[bucket]; slot; count++) {
            EntityId id = store_id(store, slot);
            ASSERT(id && id <= store->last_id && index_bucket(index, id) == &index->buckets[bucket]);
            ASSERT(count < index->count && store_find(store, id) == slot);
            slot = slot_page(&store->pages, slot)->chain[slot_row(slot)];
        }
    }
    ASSERT(count == index->count);
}

static void placement_validate(const Store *store) {
    enum { LANE_COUNT = sizeof store->placement.lanes / sizeof(Lane) };
    uint32_t members[LANE_COUNT] = {0};
    uint32_t open = 0;
    for (uint32_t number = 1; number < store->pages.end; number++) {
        const Page *page = store->pages.items[number];
        if (!page) continue;
        members[page->lane]++;
        open += page->count < PAGE_ROWS;
    }
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        ASSERT(members[lane] == store->placement.lanes[lane].page_count);
        const Page *previous = NULL;
        for (const Page *page = store->placement.lanes[lane].open; page; page = page->next_open, open--) {
            ASSERT(page->lane == lane && page->count < PAGE_ROWS && page->previous_open == previous);
            previous = page;
        }
    }
    ASSERT(open == 0);
}

static void children_validate(const Store *store, Slot parent) {
    Slot first = hierarchy_links(store, parent).first_child;
    Slot previous = 0;
    for (Slot child = first; child; child = hierarchy_links(store, child).next) {
        Links links = hierarchy_links(store, child);
        ASSERT(store_id(store, child) && links.parent == parent);
        ASSERT(!previous || links.previous == previous);
        previous = child;
    }
    ASSERT(!first || hierarchy_links(store, first).previous == previous);
}

// Walking down from the roots reaches every entity only if there is no cycle.
static void hierarchy_validate(const Store *store) {
    uint32_t reached = 0;
    for (Slot slot = PAGE_ROWS; slot < store->pages.end << PAGE_SHIFT; slot++) {
        if (!slot_page(&store->pages, slot)) continue;
        Links links = hierarchy_links(store, slot);
        if (!links.parent) ASSERT(!links.next && !links.previous);
        if (!store_id(store, slot)) {
            ASSERT(!links.parent && !links.first_child);
            continue;
        }
        children_validate(store, slot);
        bool tagged = slot_block(&store->pages, slot, COMPONENT_DISABLED) != NULL;
        bool inherited = links.parent && hierarchy_is_disabled(store, links.parent);
        ASSERT(hierarchy_is_disabled(store, slot) == (tagged || inherited));
        if (links.parent) continue;
        for (Slot member = hierarchy_next_upward(store, slot, 0); member; reached++) {
            member = hierarchy_next_upward(store, slot, member);
        }
    }
    ASSERT(reached == store->index.count);
}

void store_validate(const Store *store) {
    uint32_t reachable = pages_validate(store) + 1; // The index's buckets.
    ASSERT(heap_validate(&store->heap) == reachable);
    index_validate(store);
    placement_validate(store);
    hierarchy_validate(store);
}

#endif
