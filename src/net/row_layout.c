#include "row_layout.h"

#include "core/spawn.h"

enum { SPAWN_COUNT_NUMBERS = 2 * PAGE_GROUPS, NO_PAGE = 0 };

uint32_t row_layout_length(const Store *store) {
    return SPAWN_COUNT_NUMBERS + store->pages.end + store->pages.count * PAGE_ROWS;
}

void row_layout_write(Section *section, const Store *store) {
    uint32_t *next = section->ids;
    for (uint32_t group = 0; group < PAGE_GROUPS; group++) {
        *next++ = store->groups.spawn_counts[group].key;
        *next++ = store->groups.spawn_counts[group].spawns;
    }
    for (uint32_t number = 1; number < store->pages.end; number++) {
        const Page *page = store->pages.items[number];
        // An empty page is only waiting for a `chunks` callback to end.
        if (!page || !page->count) {
            *next++ = NO_PAGE;
            continue;
        }
        *next++ = page->group + 1;
        __builtin_memcpy(next, page->ids, sizeof page->ids);
        next += PAGE_ROWS;
    }
    section->count = (uint32_t)(next - section->ids);
}

// Puts the ids that are not 0 in an empty page's rows. False if there are none, or if one is in use or not yet issued.
static bool page_fill(Page *page, const EntityId *ids, Store *store) {
    for (uint32_t row = 0; row < PAGE_ROWS; row++) {
        if (!ids[row]) continue;
        if (ids[row] > store->last_id || store_find(store, ids[row])) return false;
        index_insert(&store->index, page, row, ids[row]);
        mask_set(&page->alive, row);
        if (page->alive.words[row / 32] == UINT32_MAX) page->full_words |= 1U << row / 32;
        page->count++;
    }
    if (page->count == PAGE_ROWS) page_group_close(&store->groups, &store->pages, page);
    return page->count != 0;
}

ImportResult row_layout_read(const Section *section, Store *store, EntityId last_id, uint32_t factor) {
    if (section->count < SPAWN_COUNT_NUMBERS) return IMPORT_MALFORMED;
    store->index.factor = store->referrers.factor = factor;
    if (spawn_begin_load(store, last_id, section->count) != STATUS_OK) return IMPORT_OUT_OF_MEMORY;
    store->counters.spawns++;

    const uint32_t *next = section->ids;
    const uint32_t *end = next + section->count;
    for (uint32_t group = 0; group < PAGE_GROUPS; group++, next += 2)
        store->groups.spawn_counts[group] = (SpawnCount){next[0], u32_min(next[1], SPAWNS_FOR_A_GROUP)};
    for (uint32_t number = 1; next != end; number++) {
        uint32_t heading = *next++;
        if (heading == NO_PAGE) continue;
        if (heading > PAGE_GROUPS || end - next < PAGE_ROWS) return IMPORT_MALFORMED;
        Page *page = store_create_page_at(store, number, heading - 1);
        if (!page) return IMPORT_OUT_OF_MEMORY;
        if (!page_fill(page, next, store)) return IMPORT_MALFORMED;
        next += PAGE_ROWS;
    }
    return IMPORT_DONE;
}
