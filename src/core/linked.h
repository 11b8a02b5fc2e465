// Selecting the entities that are linked to one other, at a cost that follows their number. None of this needs memory.
//
// Each of these fills in the selection's items and its length, but not its total count.
#pragma once

#include "store.h"

void linked_select_children(const Store *store, EntityId parent, Selection *selection);

// False, with nothing selected, if one of the refs is not indexed. `field` is as for holders_find.
bool linked_select_holders(const Store *store, EntityId target, uint32_t component, int32_t field,
                           Selection *selection);
