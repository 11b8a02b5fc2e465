// Lanes keep entities that are spawned alike in the same pages, which keeps columns dense.
//
// A recipe is what an entity is spawned with, and its key is a hash of the names in it. Every page belongs to a
// lane. Recipes share lane 0 until they have been spawned often enough to fill a good part of a page; then each
// gets a lane of its own.
//
// The only history that lanes keep is the tallies and the lane of each page. A mark records both, so that a
// spawn that is refused can be taken back without a trace.
//
// Invariant: a lane's `open` is the lowest-numbered of its pages that have a free row.
#pragma once

#include "page.h"

enum {
    SHARED_LANE = 0,
    LANE_HOMES = 128,
    LANE_PROBES = 4,
    LANES = 1 + LANE_HOMES + LANE_PROBES,
    SPAWNS_FOR_A_LANE = PAGE_ROWS / 4,
};

// How often the recipe that claims a lane has been spawned, counted up to SPAWNS_FOR_A_LANE.
typedef struct {
    uint32_t key;
    uint32_t spawns;
} Tally;

typedef struct {
    // NULL if all its pages are full.
    Page *open;
    // How many of its pages have a free row, and how many it has in all.
    uint32_t open_count;
    uint32_t page_count;
    // The numbers of the pages that have a free row, added up. While there is one, this names it without a search.
    uint32_t open_sum;
    // See plan.h. NULL until there is one, and always in the shared lane.
    struct Plan *plan;
} Lane;

typedef struct {
    // By page number: the page's lane plus one if it has a free row, and otherwise 0.
    uint8_t *openings;
    uint32_t capacity;
    Lane items[LANES];
    Tally tallies[LANES];
    // The latest mark: its number, the world's last id at the time, and a copy of the tallies.
    uint32_t mark;
    EntityId marked_id;
    Tally marked_tallies[LANES];
} Lanes;

static inline uint32_t lane_home(uint32_t key) {
    return 1 + (key >> 16) % LANE_HOMES;
}

// The lane whose tally counts the recipe, or SHARED_LANE.
static inline uint32_t lane_find(const Lanes *lanes, uint32_t key) {
    uint32_t lane = lane_home(key);
    // Nearly every recipe is at its home, so that is tried outside the loop.
    if (__builtin_expect(lanes->tallies[lane].key == key, 1)) return lane;
    while (++lane < lane_home(key) + LANE_PROBES) {
        if (lanes->tallies[lane].key == key) return lane;
    }
    return SHARED_LANE;
}

// Whether its recipe has been spawned often enough to have pages in it.
static inline bool lane_is_earned(const Lanes *lanes, uint32_t lane) {
    return lane != SHARED_LANE && lanes->tallies[lane].spawns == SPAWNS_FOR_A_LANE;
}

// Counts `count` spawns of a recipe, and returns the lane for them.
uint32_t lane_count_spawns(Lanes *lanes, uint32_t key, uint32_t count);

// The lane's next page with a free row after this one, or NULL.
Page *lane_next_open(const Lanes *lanes, const Pages *pages, const Page *page);

// Makes room for a page with this number.
bool lanes_reserve(Lanes *lanes, Heap *heap, uint32_t number);

// A page joins, leaves or moves only while it has a free row.
void lane_join(Lanes *lanes, Page *page, uint32_t lane);
void lane_leave(Lanes *lanes, const Pages *pages, Page *page);
void lane_move(Lanes *lanes, const Pages *pages, Page *page, uint32_t lane);

// For when a page gains its first free row.
static inline void lane_open(Lanes *lanes, Page *page) {
    Lane *lane = &lanes->items[page->lane];
    lanes->openings[page->number] = (uint8_t)(page->lane + 1);
    lane->open_sum += page->number;
    if (lane->open_count++ == 0 || page->number < lane->open->number) lane->open = page;
}

// For when a page loses its last free row.
static inline void lane_close(Lanes *lanes, const Pages *pages, const Page *page) {
    Lane *lane = &lanes->items[page->lane];
    lanes->openings[page->number] = 0;
    lane->open_sum -= page->number;
    // Page 0 is NULL.
    if (--lane->open_count <= 1) lane->open = pages->items[lane->open_sum];
    else if (lane->open == page) lane->open = lane_next_open(lanes, pages, page);
}

// Call this before counting spawns or moving pages.
void lanes_mark(Lanes *lanes, EntityId last_id);

// Goes back to the mark if it was made at this id. The entities spawned since must have been destroyed.
void lanes_rewind(Lanes *lanes, const Pages *pages, EntityId last_id);
