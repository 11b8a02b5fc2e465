// Selecting those of some ids that match a query, at a cost that follows the ids. It needs no memory.
#pragma once

#include "core/query.h"

// Adds the ids that are alive to a selection that began with selection_clear.
void subset_include(const Store *store, Selection *selection, const EntityId *ids, uint32_t count);

// Keeps the entities that match, and returns how many they are.
uint32_t subset_narrow(const Store *store, Selection *selection, const uint32_t *terms);
