#include "order.h"

// Waves are numbered from 1 here. An entity that is not selected has 0.
#define WAVE_UNKNOWN UINT32_MAX

typedef struct {
    const Store *store;
    // By slot. Only the pages that are marked in `selected` have been filled in.
    uint32_t *by_slot;
    bool *selected;
} Waves;

uint64_t order_bytes(const Store *store, uint32_t count) {
    uint64_t for_page = sizeof(PageRows) + PAGE_ROWS * sizeof(uint32_t) + sizeof(bool);
    uint64_t bytes = sizeof(KeptOrder) + (3ULL * count + 1) * sizeof(uint32_t) + store->pages.end * for_page;
    return (bytes + HEAP_ALIGN - 1) / HEAP_ALIGN * HEAP_ALIGN;
}

INLINED static inline uint32_t wave_known(Waves waves, Slot slot) {
    return waves.selected[slot >> PAGE_SHIFT] ? waves.by_slot[slot] : 0;
}

// Climbs to an ancestor whose wave is known, and then again to give waves after `last` to those on the way.
OUTLINED static uint32_t wave_climb(Waves waves, Slot start, uint32_t last) {
    uint32_t unknown = 0;
    Slot slot = start;
    for (; wave_known(waves, slot) == WAVE_UNKNOWN; unknown++) slot = slot_parent(&waves.store->pages, slot);
    uint32_t known = u32_max(wave_known(waves, slot), last);
    for (slot = start; unknown; slot = slot_parent(&waves.store->pages, slot)) waves.by_slot[slot] = known + unknown--;
    return waves.by_slot[start];
}

// Marks the selected entities, and lists them.
static void waves_begin(Waves waves, const Selection *selection, Slot *listed) {
    __builtin_memset(waves.selected, 0, waves.store->pages.end);
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (!item->count) continue;
        Slot first = item->page << PAGE_SHIFT;
        waves.selected[item->page] = true;
        __builtin_memset(waves.by_slot + first, 0, PAGE_ROWS * sizeof(uint32_t));
        for (uint32_t word = 0; word < MASK_WORDS; word++) {
            for (uint32_t bits = item->rows.words[word]; bits; bits &= bits - 1) {
                *listed = first + word * 32 + bit_lowest(bits);
                waves.by_slot[*listed++] = WAVE_UNKNOWN;
            }
        }
    }
}

// Gives every entity its wave, counts each wave's entities at its number in `sizes`, and returns how many there are.
static uint32_t waves_find(Waves waves, const Selection *selection, const Slot *listed, uint32_t *sizes) {
    uint32_t wave_count = 0;
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        const Links *links = item->count ? waves.store->pages.items[item->page]->links : NULL;
        uint32_t last = wave_count;
        for (const Slot *end = listed + item->count; listed != end; listed++) {
            uint32_t wave = waves.by_slot[*listed];
            if (wave == WAVE_UNKNOWN) {
                // A parent is nearly always stored before its children.
                uint32_t above = links ? wave_known(waves, links[slot_row(*listed)].parent) : 0;
                wave = above == WAVE_UNKNOWN ? wave_climb(waves, *listed, last) : u32_max(above, last) + 1;
                waves.by_slot[*listed] = wave;
            }
            while (wave_count < wave) sizes[++wave_count] = 0;
            sizes[wave]++;
        }
    }
    return wave_count;
}

// Fills `sorted` and `ends`, and returns the number of waves. It works in the room after them.
static uint32_t waves_sort(const Store *store, const Selection *selection, uint32_t count, Slot *sorted) {
    uint32_t *ends = sorted + count;
    Slot *listed = ends + count + 1;
    uint32_t *by_slot = listed + count;
    const Waves waves = {store, by_slot, (bool *)(by_slot + (size_t)store->pages.end * PAGE_ROWS)};
    waves_begin(waves, selection, listed);

    // A counting sort. Each wave's place in `ends` holds its start at first, and its end once it has been filled.
    ends[0] = 0;
    uint32_t wave_count = waves_find(waves, selection, listed, ends);
    for (uint32_t wave = 1; wave < wave_count; wave++) ends[wave] += ends[wave - 1];
    for (uint32_t i = 0; i < count; i++) sorted[ends[by_slot[listed[i]] - 1]++] = listed[i];
    return wave_count;
}

// Puts the selection's pages in the room, and returns whether they were there already.
static bool selection_keep(const Selection *selection, KeptOrder *room) {
    PageRows *kept = (PageRows *)(room + 1);
    bool same = room->length != 0;
    uint32_t count = 0;
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (!item->count) continue;
        same = same && count < room->item_count && kept[count].page == item->page;
        for (uint32_t i = 0; same && i < MASK_WORDS; i++) same = kept[count].rows.words[i] == item->rows.words[i];
        kept[count++] = *item;
    }
    same = same && count == room->item_count;
    room->item_count = count;
    return same;
}

Order order_make(const Store *store, const Selection *selection, uint32_t count, KeptOrder *room) {
    bool holds = selection_keep(selection, room) && room->link_changes == store->counters.hierarchy;
    Slot *sorted = (Slot *)((PageRows *)(room + 1) + room->item_count);
    if (!holds) room->wave_count = waves_sort(store, selection, count, sorted);
    room->link_changes = store->counters.hierarchy;
    room->length = (uint32_t)(sorted + count + room->wave_count - (uint32_t *)room);
    room->reused = holds;
    return (Order){sorted, sorted + count, room->wave_count};
}
