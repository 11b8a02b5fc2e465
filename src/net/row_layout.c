#include "row_layout.h"

enum { SPAWN_COUNT_NUMBERS = 2 * PAGE_GROUPS };

uint32_t row_layout_length(const Store *store) {
    return SPAWN_COUNT_NUMBERS + store->pages.end + store->pages.count * PAGE_ROWS;
}

void row_layout_write(Section *section, const Store *store) {
    uint32_t *numbers =
        (uint32_t *)__builtin_memcpy(section->ids, store->groups.spawn_counts, sizeof store->groups.spawn_counts) +
        SPAWN_COUNT_NUMBERS;
    for (uint32_t number = 1; number < store->pages.end; number++) {
        const Page *page = store->pages.items[number];
        // An empty page is only waiting for a `chunks` callback to end.
        bool exists = page && page->count;
        *numbers++ = exists ? page->group + 1 : 0;
        if (exists) numbers = (uint32_t *)__builtin_memcpy(numbers, page->ids, sizeof page->ids) + PAGE_ROWS;
    }
    section->count = (uint32_t)(numbers - section->ids);
}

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

LayoutProgress row_layout_read(RowLayout *row_layout, const uint32_t *numbers, uint32_t count, Store *store,
                               uint32_t factor) {
    uint32_t length = row_layout->page ? PAGE_ROWS : SPAWN_COUNT_NUMBERS;
    if (count - row_layout->at < length) return LAYOUT_MALFORMED;
    if (row_layout->page) {
        if (!page_fill(store->pages.items[row_layout->page], numbers + row_layout->at, store)) return LAYOUT_MALFORMED;
    } else {
        store->index.factor = store->referrers.factor = factor;
        for (size_t group = 0; group < PAGE_GROUPS; group++) {
            store->groups.spawn_counts[group] =
                (SpawnCount){numbers[2 * group], u32_min(numbers[2 * group + 1], SPAWNS_FOR_A_GROUP)};
        }
    }
    for (row_layout->at += length; row_layout->at < count;) {
        row_layout->page++;
        row_layout->group = numbers[row_layout->at++] - 1;
        if (row_layout->group != UINT32_MAX)
            return row_layout->group < PAGE_GROUPS ? LAYOUT_NEEDS_PAGE : LAYOUT_MALFORMED;
    }
    return LAYOUT_DONE;
}
