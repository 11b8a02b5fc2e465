// Narrowing a search down to some ranges of a grid's members.
#pragma once

#include "grid.h"

enum {
// A box that crosses more rows of cells than this gets fewer and longer ranges. Tests lower it to reach that case.
#ifdef TINY_PAGES
    MOST_RANGES = 2 * LEVELS + 4,
#else
    MOST_RANGES = 1024,
#endif
    // The range after the last may be written and read.
    RANGES_CAPACITY = MOST_RANGES + 1,
};

// Fills `ranges`, which has RANGES_CAPACITY, and returns their end. They have every member that is within `reach` of
// the box from `low` to `high`, however its distance is rounded, and others too. They ascend, and none is empty or
// overlaps another.
const Range *grid_cover(const Grid *grid, Floats low, Floats high, float reach, Range *ranges);
