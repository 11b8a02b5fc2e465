// A range is a few ids of a selection, in id order, with their place in it. Taking one reads each selected id once
// and needs no memory, so a list of a million entities can be shown a screen at a time.
#pragma once

#include "core/store.h"

typedef enum SHARED {
    // The most ids that can be asked for.
    ID_RANGE_MAX_LENGTH = 512,
} IdRangeLimit;

// Candidates gather until there are this many. Then they are sorted, and the furthest are dropped.
enum { ID_RANGE_CAPACITY = 2 * ID_RANGE_MAX_LENGTH };

typedef struct SHARED IdRange {
    // How many entities there are to list, and how many of those come before the first of `ids`.
    uint32_t total;
    uint32_t skipped;
    uint32_t length;
    EntityId ids[ID_RANGE_CAPACITY];
    EntityId spare[ID_RANGE_CAPACITY];
} IdRange;

typedef struct {
    // The range begins at this id or the nearest after it. Going backwards, it ends there or at the nearest before.
    EntityId from;
    bool backwards;
    // Leaves out each entity whose parent is selected too.
    bool roots_only;
    // From 1 to ID_RANGE_MAX_LENGTH.
    uint32_t limit;
} IdRangeRequest;

// The selection must be from query_select, and is unchanged.
void id_range_take(IdRange *range, const Store *store, const Selection *selection, IdRangeRequest request);
