// A range is a few consecutive ids of a selection, in id order, with their position in it. Taking one reads each
// selected id once and never sorts them all, so a list of a million entities can be shown a screen at a time.
#pragma once

#include "core/selection.h"
#include "core/store.h"

enum { ID_RANGE_MAX_LENGTH = 512 };

typedef struct SHARED IdRange {
    // How many entities there are to list, and how many of those come before the first of `ids`.
    uint32_t total;
    uint32_t skipped;
    uint32_t length;
    EntityId ids[ID_RANGE_MAX_LENGTH];
} IdRange;

typedef struct {
    // The range begins at this id or the nearest after it. Going backwards, it ends there or at the nearest before.
    EntityId from;
    bool backwards;
    // Leaves out each entity whose parent is selected too.
    bool roots_only;
    // The most ids to take, from 1 to ID_RANGE_MAX_LENGTH.
    uint32_t limit;
} IdRangeRequest;

// The result is in scratch, for the caller to free, or NULL when memory runs out. The reserve has room for it beside
// the selection, so it works in a full world. The selection must be from query_select, and is unchanged.
IdRange *id_range_take(Store *store, const Selection *selection, IdRangeRequest request);
