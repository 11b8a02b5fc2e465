#include "storage_order.h"

#include "spawn.h"

enum {
    SPAWN_COUNT_WORDS = 3,
    // A page number that is skipped still takes room in every selection, and in every component's table of blocks.
    MISSING_PAGE_WORDS = 16,
};

static uint32_t spawn_counts_write(const PageGroups *groups, uint32_t *words) {
    uint32_t *next = words + 1;
    words[0] = 0;
    for (uint32_t group = 0; group < PAGE_GROUPS; group++) {
        SpawnCount count = groups->spawn_counts[group];
        if (!count.key && !count.spawns) continue;
        words[0]++;
        *next++ = group;
        *next++ = count.key;
        *next++ = count.spawns;
    }
    return (uint32_t)(next - words);
}

uint32_t storage_order_write(const Store *store, uint32_t piece, uint32_t *words) {
    if (piece == 0) return spawn_counts_write(&store->groups, words);
    if (piece >= store->pages.end) return 0;
    const Page *page = store->pages.items[piece];
    // An empty page is only waiting for a `chunks` callback to end.
    if (!page || !page->count) {
        __builtin_memset(words, 0, MISSING_PAGE_WORDS * sizeof *words);
        return MISSING_PAGE_WORDS;
    }
    uint32_t rows = PAGE_ROWS;
    while (piece == store->pages.end - 1 && !page->ids[rows - 1]) rows--;
    words[0] = page->group + 1;
    __builtin_memcpy(words + 1, page->ids, rows * sizeof *words);
    return 1 + rows;
}

// Returns how many words it has read, or 0 if they are malformed.
static uint32_t spawn_counts_read(PageGroups *groups, const uint32_t *words, uint32_t count) {
    if (!count || words[0] > (count - 1) / SPAWN_COUNT_WORDS) return 0;
    uint32_t end = 1 + words[0] * SPAWN_COUNT_WORDS;
    for (uint32_t at = 1; at < end; at += SPAWN_COUNT_WORDS) {
        if (words[at] >= PAGE_GROUPS) return 0;
        groups->spawn_counts[words[at]] = (SpawnCount){words[at + 1], u32_min(words[at + 2], SPAWNS_FOR_A_GROUP)};
    }
    return end;
}

// Puts the ids that are not 0 in the first rows of an empty page, and leaves at least one there.
static OrderResult page_place_ids(Store *store, Page *page, const EntityId *ids, uint32_t rows) {
    for (uint32_t row = 0; row < rows; row++) {
        if (!ids[row]) continue;
        if (ids[row] > store->last_id || store_find(store, ids[row])) return ORDER_MALFORMED;
        index_insert(&store->index, page, row, ids[row]);
        mask_set(&page->alive, row);
        if (page->alive.words[row / 32] == UINT32_MAX) page->full_words |= 1U << row / 32;
        page->count++;
    }
    if (page->count == PAGE_ROWS) page_group_close(&store->groups, &store->pages, page);
    return page->count ? ORDER_DONE : ORDER_MALFORMED;
}

OrderResult storage_order_read(Store *store, const uint32_t *words, uint32_t count, EntityId last_id) {
    uint32_t most_entities = 0;
    for (uint32_t at = 0; at < count; at++) most_entities += words[at] != 0;
    if (spawn_begin_load(store, last_id, most_entities) != STATUS_OK) return ORDER_OUT_OF_MEMORY;
    store->counters.spawns++;

    uint32_t at = spawn_counts_read(&store->groups, words, count);
    if (!at) return ORDER_MALFORMED;
    for (uint32_t number = 1; at < count; number++) {
        uint32_t heading = words[at];
        if (!heading) {
            at += MISSING_PAGE_WORDS;
            continue;
        }
        if (heading > PAGE_GROUPS || number > UINT32_MAX >> PAGE_SHIFT) return ORDER_MALFORMED;
        Page *page = store_create_page_at(store, number, heading - 1);
        if (!page) return ORDER_OUT_OF_MEMORY;
        OrderResult result = page_place_ids(store, page, words + at + 1, u32_min(count - at - 1, PAGE_ROWS));
        if (result != ORDER_DONE) return result;
        at += 1 + PAGE_ROWS;
    }
    index_trim(&store->index, &store->pages, &store->heap);
    return ORDER_DONE;
}
