// The entities that a sender has in view when it is given a list of ids.
#pragma once

#include "core/query.h"

// Selects those of the ids and of their ancestors that match the query. The list may have repeats, and ids that are
// not alive. NULL when memory runs out. Each entity costs one step, however many of its descendants are listed.
Selection *view_select(Store *store, const uint32_t *terms, const EntityId *ids, uint32_t count);
