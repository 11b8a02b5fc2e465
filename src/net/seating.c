#include "seating.h"

enum { TALLY_NUMBERS = 2 * PAGE_GROUPS };

uint32_t seating_length(const Store *store) {
    return TALLY_NUMBERS + store->pages.end + store->pages.count * PAGE_ROWS;
}

void seating_write(Section *section, const Store *store) {
    uint32_t *numbers =
        (uint32_t *)__builtin_memcpy(section->ids, store->groups.spawn_counts, sizeof store->groups.spawn_counts) +
        TALLY_NUMBERS;
    for (uint32_t number = 1; number < store->pages.end; number++) {
        const Page *page = store->pages.items[number];
        // An empty page is only waiting for a `chunks` callback to end.
        bool exists = page && page->count;
        *numbers++ = exists ? page->group + 1 : 0;
        if (exists) numbers = (uint32_t *)__builtin_memcpy(numbers, page->ids, sizeof page->ids) + PAGE_ROWS;
    }
    section->count = (uint32_t)(numbers - section->ids);
}

static bool page_seat(Page *page, const EntityId *ids, Store *store) {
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

Seated seating_read(Seating *seating, const uint32_t *numbers, uint32_t count, Store *store, uint32_t factor) {
    uint32_t length = seating->page ? PAGE_ROWS : TALLY_NUMBERS;
    if (count - seating->at < length) return SEATED_WRONGLY;
    if (seating->page) {
        if (!page_seat(store->pages.items[seating->page], numbers + seating->at, store)) return SEATED_WRONGLY;
    } else {
        store->index.factor = store->referrers.factor = factor;
        for (size_t group = 0; group < PAGE_GROUPS; group++) {
            store->groups.spawn_counts[group] =
                (SpawnCount){numbers[2 * group], u32_min(numbers[2 * group + 1], SPAWNS_FOR_A_GROUP)};
        }
    }
    for (seating->at += length; seating->at < count;) {
        seating->page++;
        seating->group = numbers[seating->at++] - 1;
        if (seating->group != UINT32_MAX) return seating->group < PAGE_GROUPS ? SEATED_SO_FAR : SEATED_WRONGLY;
    }
    return SEATED_ALL;
}
