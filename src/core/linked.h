// Selecting the entities that are linked to one other, at a cost that follows their number. None of this needs memory.
#pragma once

#include "store.h"

void linked_select_children(const Store *store, EntityId parent, Selection *selection);

// False, with the selection still to be filled, if one of the refs is not indexed. `field` is as for
// holders_find.
bool linked_select_holders(const Store *store, EntityId target, uint32_t component, int32_t field,
                           Selection *selection);
