#include "order.h"

// A depth is a level plus one. It is 0 for an entity that is not selected.
#define DEPTH_UNKNOWN UINT32_MAX

typedef struct {
    const Store *store;
    // By slot. Only the pages that are marked in `selected` have been filled in.
    uint32_t *depths;
    bool *selected;
} Depths;

uint64_t order_bytes(const Store *store, uint32_t count) {
    return (3ULL * count + 1 + (uint64_t)store->pages.end * PAGE_ROWS) * sizeof(uint32_t) + store->pages.end;
}

INLINED static inline uint32_t depth_known(const Depths *depths, Slot slot) {
    return depths->selected[slot >> PAGE_SHIFT] ? depths->depths[slot] : 0;
}

// Climbs to an ancestor whose depth is known, and then again to fill in those on the way.
INLINED static inline uint32_t depth_find(const Depths *depths, Slot start) {
    uint32_t unknown = 0;
    uint32_t depth = depths->depths[start];
    for (Slot slot = start; depth == DEPTH_UNKNOWN; unknown++) {
        slot = slot_parent(depths->store, slot);
        depth = depth_known(depths, slot);
    }
    depths->depths[start] = depth + unknown;
    for (Slot slot = start; unknown > 1;) {
        slot = slot_parent(depths->store, slot);
        depths->depths[slot] = depth + --unknown;
    }
    return depths->depths[start];
}

static void depths_begin(const Depths *depths, const Selection *selection, Slot *listed) {
    uint16_t rows[PAGE_ROWS];
    __builtin_memset(depths->selected, 0, depths->store->pages.end);
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (!item->count) continue;
        Slot first = item->page << PAGE_SHIFT;
        depths->selected[item->page] = true;
        __builtin_memset(depths->depths + first, 0, PAGE_ROWS * sizeof(uint32_t));
        for (uint32_t i = 0, count = mask_rows(&item->rows, rows); i < count; i++) {
            depths->depths[first + rows[i]] = DEPTH_UNKNOWN;
            *listed++ = first + rows[i];
        }
    }
}

Order order_make(const Store *store, const Selection *selection, uint32_t count, void *room) {
    Slot *sorted = room;
    uint32_t *ends = sorted + count;
    Slot *listed = ends + count + 1;
    uint32_t *by_slot = listed + count;
    const Depths depths = {store, by_slot, (bool *)(by_slot + (size_t)store->pages.end * PAGE_ROWS)};
    depths_begin(&depths, selection, listed);

    // A counting sort. Each level's place in `ends` holds its start at first, and its end once it has been filled.
    uint32_t level_count = 0;
    ends[0] = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t depth = depth_find(&depths, listed[i]);
        while (level_count < depth) ends[++level_count] = 0;
        ends[depth]++;
    }
    for (uint32_t level = 1; level < level_count; level++) ends[level] += ends[level - 1];
    for (uint32_t i = 0; i < count; i++) sorted[ends[by_slot[listed[i]] - 1]++] = listed[i];
    return (Order){sorted, ends, level_count};
}
