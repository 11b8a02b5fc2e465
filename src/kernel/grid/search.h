// Searching a grid from one place. None of this needs memory.
#pragma once

#include "grid.h"

// Who counts as a member now. If `terms` is NULL, the grid must have been built or sifted since the world last changed.
// Otherwise each member that is found is checked against them.
typedef struct {
    const Grid *grid;
    const Store *store;
    const uint32_t *terms;
} Members;

// The members that are within `reach` of a box, which may be a point. Returns their ids in ascending order, which are
// good until the grid is next used.
const EntityId *members_within(Members members, Floats low, Floats high, float reach, uint32_t *count);

// Of the members within reach, other than the one at `own`, that with the least distance less radius. 0 for none.
EntityId members_nearest(Members members, Floats point, float reach, Slot own);
