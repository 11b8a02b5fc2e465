#include "placement.h"

enum {
    // The pages that a world may have beyond twice its need before it counts as sparse.
    SPARE_PAGES = 16,
    // The most shared pages that a spawn compares, and so the most that are started before others are full.
    SHARED_CHOICES = 64,
    // A row of a shared page may always be this much wider than the entity in it.
    SPARE_ROW_BYTES = 64,
    // An add may make a page's rows this many times as wide as the entity, or this much wider.
    MOST_ADDED_FACTOR = 3,
    MOST_ADDED_BYTES = 32,
};

// The bytes that each row of the page would gain if the signature joined it.
OUTLINED static uint32_t page_missing_bytes(const Store *store, const Signature *signature, const Page *page) {
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < signature->part_count; i++) {
        if (!part_block(store, signature->parts[i], page))
            bytes += part_component(store, signature->parts[i])->placed_bytes;
    }
    return bytes;
}

// A component takes its columns in every row of a page, so a page of many different wide components is mostly
// waste. A page is narrow for a signature if its rows, with that signature in it, have at most this many bytes.
static uint32_t signature_narrow_bytes(const Store *store, const Signature *signature) {
    uint32_t row_bytes = signature_summary(store, signature).placed_bytes;
    return row_bytes + u32_max(row_bytes / 2, SPARE_ROW_BYTES);
}

OUTLINED bool placement_is_wasteful(const Store *store, const Page *page, uint32_t row, const Signature *added) {
    uint32_t missing_bytes = page_missing_bytes(store, added, page);
    if (!missing_bytes) return false;
    uint32_t own_bytes = signature_summary(store, added).placed_bytes;
    for (const Block *block = page->blocks; block; block = block->next) {
        if (block_is_kept(block, row, added)) own_bytes += store->components.items[block->component].placed_bytes;
    }
    return page->placed_bytes + missing_bytes > u32_max(MOST_ADDED_FACTOR * own_bytes, own_bytes + MOST_ADDED_BYTES);
}

// This prefers a narrow page, and then the one that has to grow least.
// It returns NULL to start a narrow page, but a small world has few of those, since each is nearly empty at first.
static Page *shared_page(const Store *store, const Signature *signature, bool packed) {
    uint32_t narrow_bytes = signature_narrow_bytes(store, signature);
    Page *best = NULL;
    bool best_is_narrow = false;
    uint64_t least_cost = UINT64_MAX;
    uint32_t choices = 0;
    Page *page = store->groups.items[SHARED_GROUP].open;
    for (; page && choices < SHARED_CHOICES; page = page_group_next_open(&store->groups, &store->pages, page)) {
        if (page->pins) continue;
        uint32_t missing = page_missing_bytes(store, signature, page);
        bool narrow = page->placed_bytes + missing <= narrow_bytes;
        if (narrow && !missing) return page;
        uint64_t cost = (uint64_t)!narrow << 63 | (uint64_t)missing << 32 | page->placed_bytes;
        if (cost < least_cost) {
            best = page;
            best_is_narrow = narrow;
            least_cost = cost;
        }
        choices++;
    }
    bool may_start = !packed && choices < u32_min(store->index.count / SPAWNS_FOR_A_GROUP, SHARED_CHOICES);
    return best_is_narrow || !may_start ? best : NULL;
}

static Page *own_page(const Store *store, uint32_t group) {
    Page *page = store->groups.items[group].open;
    while (page && page->pins) page = page_group_next_open(&store->groups, &store->pages, page);
    return page;
}

// When most rows of the world are free, the emptiest narrow page, so that a few survivors of one signature cannot
// keep a page from every other. Otherwise NULL. A page group keeps its last open page, or page groups that are all in
// use would take each other's in turn.
static Page *sparse_page(const Store *store, const Signature *signature) {
    const Pages *pages = &store->pages;
    if (pages->count <= SPARE_PAGES + 2 * (store->index.count / PAGE_ROWS)) return NULL;
    uint32_t narrow_bytes = signature_narrow_bytes(store, signature);
    Page *emptiest = NULL;
    uint32_t fewest = PAGE_ROWS / 2;
    for (uint32_t number = 1; number < pages->end; number++) {
        Page *page = pages->items[number];
        if (!page || page->pins || page->count >= fewest || store->groups.items[page->group].open_count == 1) continue;
        if (page->placed_bytes + page_missing_bytes(store, signature, page) > narrow_bytes) continue;
        emptiest = page;
        fewest = page->count;
    }
    return emptiest;
}

// Moves a page to the page group, if it can be prepared for the signature.
OUTLINED static bool page_adopt(Store *store, Page *page, const Signature *signature, uint32_t group) {
    if (!signature_prepare(store, signature, page)) {
        store_trim(store, page);
        return false;
    }
    if (page->group != group) page_group_move(&store->groups, &store->pages, page, group);
    return true;
}

OUTLINED Page *placement_page(Store *store, const Signature *signature, uint32_t group, bool packed) {
    Page *page = group == SHARED_GROUP ? shared_page(store, signature, packed) : own_page(store, group);
    if (!page) page = sparse_page(store, signature);
    if (!page) page = store_create_page(store, group);
    if (page && page_adopt(store, page, signature, group)) return page;

    // With no memory left, any free row will do. A pinned arena can grow later, and where an entity
    // goes must not depend on when it last grew, or a replay would differ.
    if (store->heap.arena->pinned) return NULL;
    for (uint32_t number = 1; number < store->pages.end; number++) {
        page = store->pages.items[number];
        if (page && !page->pins && page->count < PAGE_ROWS && page_adopt(store, page, signature, group)) return page;
    }
    return NULL;
}
