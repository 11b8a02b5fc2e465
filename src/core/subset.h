// A subset is a selection that is made from a list of ids, at a cost that follows the ids.
#pragma once

#include "query.h"

// A selection with no entities, whose items are indexed by page number. NULL when memory runs out.
Selection *subset_create(Store *store);

// Adds the ids that are alive.
void subset_include(const Store *store, Selection *selection, const EntityId *ids, uint32_t count);

// Keeps the entities that match, and counts them.
void subset_narrow(const Store *store, Selection *selection, const uint32_t *terms);
