// An excerpt is a few ids of a selection, in id order, with their place in it. Taking one reads each selected id once
// and needs no memory, so a list of a million entities can be shown a screen at a time.
#pragma once

#include "core/store.h"

typedef enum SHARED {
    // The most ids that can be asked for.
    EXCERPT_MOST = 512,
} ExcerptLimit;

// Candidates gather until there are this many. Then they are sorted, and the furthest are dropped.
enum { EXCERPT_ROOM = 2 * EXCERPT_MOST };

typedef struct SHARED Excerpt {
    // How many entities there are to list, and how many of those come before the first of `ids`.
    uint32_t total;
    uint32_t skipped;
    uint32_t length;
    EntityId ids[EXCERPT_ROOM];
    EntityId spare[EXCERPT_ROOM];
} Excerpt;

typedef struct {
    // The excerpt begins at this id or the nearest after it. Going backwards, it ends there or at the nearest before.
    EntityId from;
    bool backwards;
    // Leaves out each entity whose parent is selected too.
    bool tops_only;
    // From 1 to EXCERPT_MOST.
    uint32_t most;
} ExcerptRequest;

// The selection must be from query_select, and is unchanged.
void excerpt_take(Excerpt *excerpt, const Store *store, const Selection *selection, ExcerptRequest request);
