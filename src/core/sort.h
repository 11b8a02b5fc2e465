// Sorting ids.
#pragma once

#include "base.h"

// `spare` has room for as many ids. Returns whichever of the two arrays ends up with them in ascending order.
EntityId *ids_sort(EntityId *ids, EntityId *spare, uint32_t count);
