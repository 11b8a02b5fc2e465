// Narrowing a search down to some ranges of a grid's members.
#pragma once

#include "grid.h"

// Fills the grid's `ranges`, and returns their end. They have every member that is within `reach` of the box from
// `low` to `high`, however its distance is rounded, and others too. They ascend, and none is empty or overlaps another.
const Range *grid_cover(const Grid *grid, Floats low, Floats high, float reach);
