// Counting the entities of every type in one pass, where a query for each type would take a pass of its own.
#pragma once

#include "core/store.h"

enum { MAX_COUNTED_TYPES = 1024 };

typedef struct SHARED TypeCount {
    uint32_t type;
    uint32_t count;
} TypeCount;

typedef struct SHARED TypeCounts {
    uint32_t length;
    // In no particular order.
    TypeCount items[MAX_COUNTED_TYPES];
} TypeCounts;

// Counts the first MAX_COUNTED_TYPES types that it meets, and leaves out any others. The result is in scratch, for the
// caller to free, or NULL when memory runs out. The reserve has room for it, so it works in a full world.
TypeCounts *type_counts_take(Store *store);
