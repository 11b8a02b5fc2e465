// Searching a grid from one point or box. What it needs does not grow with the grid, so it works in a full world.
#pragma once

#include "cover.h"

typedef struct {
    const Grid *grid;
    const Store *store;
    // The grid's query, against which each member that is found is checked. NULL if stale members have been removed.
    const uint32_t *terms;
    // The searcher's own memory, with RANGES_CAPACITY.
    Range *ranges;
} Searcher;

// A box may be a point.
typedef struct {
    Floats low;
    Floats high;
} Box;

// Lists the ids of the members that are within `reach` of a box, in the grid's order, and returns how many it has
// listed. It starts at the member `*next`. If it stops because it has `capacity`, it sets `*next` to where to go on,
// and otherwise to 0.
uint32_t search_within(const Searcher *searcher, Box box, float reach, uint32_t *next, EntityId *ids,
                       uint32_t capacity);

// Of the members within reach, other than the one at `own`, that with the least distance less radius. 0 for none.
EntityId search_nearest(const Searcher *searcher, Floats point, float reach, Slot own);
