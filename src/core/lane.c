#include "lane.h"

_Static_assert(LANES < UINT8_MAX, "an opening is one byte");

typedef uint8_t SixteenBytes __attribute__((vector_size(16), may_alias));

// Gives the recipe the least used of its candidate lanes that have no pages. Decays their tallies, so that a
// recipe that is no longer spawned gives up its lane. Returns SHARED_LANE if every candidate has pages.
static uint32_t lane_claim(Lanes *lanes, uint32_t key) {
    uint32_t best = SHARED_LANE;
    for (uint32_t lane = lane_home(key); lane < lane_home(key) + LANE_PROBES; lane++) {
        Tally *tally = &lanes->tallies[lane];
        if (lanes->items[lane].page_count) continue;
        if (best == SHARED_LANE || tally->spawns < lanes->tallies[best].spawns) best = lane;
        tally->spawns -= tally->spawns / 8;
    }
    lanes->tallies[best] = (Tally){.key = key};
    return best;
}

uint32_t lane_count_spawns(Lanes *lanes, uint32_t key, uint32_t count) {
    uint32_t lane = lane_find(lanes, key);
    if (lane == SHARED_LANE) lane = lane_claim(lanes, key);
    Tally *tally = &lanes->tallies[lane];
    tally->spawns += u32_min(count, SPAWNS_FOR_A_LANE - tally->spawns);
    return lane_is_earned(lanes, lane) ? lane : SHARED_LANE;
}

OUTLINED Page *lane_next_open(const Lanes *lanes, const Pages *pages, const Page *page) {
    uint8_t wanted = (uint8_t)(page->lane + 1);
    for (uint32_t number = page->number + 1; number < pages->end; number++) {
        if (lanes->openings[number] == wanted) return pages->items[number];
        if (number % 16) continue;
        TwoHalves found = (TwoHalves)(*(const SixteenBytes *)(lanes->openings + number) == wanted);
        if (!(found[0] | found[1])) number += 15;
    }
    return NULL;
}

bool lanes_reserve(Lanes *lanes, Heap *heap, uint32_t number) {
    if (number < lanes->capacity) return true;
    uint8_t *openings = heap_grow_table(heap, lanes->openings, &lanes->capacity, number, 1);
    if (openings) lanes->openings = openings;
    return openings != NULL;
}

OUTLINED void lane_join(Lanes *lanes, Page *page, uint32_t lane) {
    page->lane = lane;
    lanes->items[lane].page_count++;
    lane_open(lanes, page);
}

OUTLINED void lane_leave(Lanes *lanes, const Pages *pages, Page *page) {
    lanes->items[page->lane].page_count--;
    lane_close(lanes, pages, page);
}

COLD void lane_move(Lanes *lanes, const Pages *pages, Page *page, uint32_t lane) {
    if (page->moved_in != lanes->mark) page->former_lane = page->lane;
    page->moved_in = lanes->mark;
    lane_leave(lanes, pages, page);
    lane_join(lanes, page, lane);
}

OUTLINED void lanes_mark(Lanes *lanes, EntityId last_id) {
    // Never 0, which is the `moved_in` of a page that has not moved.
    lanes->mark = lanes->mark % UINT32_MAX + 1;
    lanes->marked_id = last_id;
    __builtin_memcpy(lanes->marked_tallies, lanes->tallies, sizeof lanes->tallies);
}

COLD void lanes_rewind(Lanes *lanes, const Pages *pages, EntityId last_id) {
    if (lanes->marked_id != last_id) return;
    __builtin_memcpy(lanes->tallies, lanes->marked_tallies, sizeof lanes->tallies);
    for (uint32_t number = 1; number < pages->end; number++) {
        Page *page = pages->items[number];
        if (page && page->moved_in == lanes->mark && page->lane != page->former_lane) {
            lane_move(lanes, pages, page, page->former_lane);
        }
    }
}
