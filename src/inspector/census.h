// Counting the entities of each type, in one pass and with no memory.
#pragma once

#include "core/store.h"

typedef struct SHARED TypeCount {
    // TYPE_NONE in a place that is free.
    uint32_t type;
    uint32_t count;
} TypeCount;

typedef enum SHARED {
    CENSUS_PLACES = 2048,
} CensusLimit;

// Fills a hash table of CENSUS_PLACES. Once it is half full, further types are left out.
void census_take(TypeCount *table, const Store *store);
