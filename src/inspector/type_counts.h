// Counting the entities of each type, in one pass and with no memory.
#pragma once

#include "core/store.h"

typedef struct SHARED TypeCount {
    // TYPE_NONE in a bucket that is free.
    uint32_t type;
    uint32_t count;
} TypeCount;

typedef enum SHARED {
    TYPE_TABLE_BUCKETS = 2048,
} TypeTableLimit;

// Fills a hash table of TYPE_TABLE_BUCKETS. Once it is half full, further types are left out.
void type_counts_take(TypeCount *table, const Store *store);
