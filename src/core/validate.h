// Checks every invariant of every structure, and that each allocation is still reachable. It costs time
// in proportion to the world, so only CHECKED builds have it.
#pragma once

#include "hierarchy.h"

#ifdef CHECKED
void store_validate(const Store *store);
#else
static inline void store_validate(const Store *store) {
    (void)store;
}
#endif
