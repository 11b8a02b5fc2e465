// A subset is a selection that is made from a list of ids, at a cost that follows the ids.
#pragma once

#include "query.h"

// A selection with no entities, whose items are indexed by page number. NULL when memory runs out.
Selection *subset_create(Store *store);

// Adds the ids that are alive.
void subset_include(const Store *store, Selection *selection, const EntityId *ids, uint32_t count);

static inline bool subset_has(const Selection *subset, Slot slot) {
    return page_rows_has(&subset->items[slot >> PAGE_SHIFT], slot);
}
