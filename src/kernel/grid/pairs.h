// Listing the pairs of members that are within reach of each other.
#pragma once

#include "grid.h"

typedef enum SHARED {
    MOST_PAIRS = 1 << 24,
    SPARE_PAIRS = 4,
} PairLimit;

typedef struct SHARED Pair {
    EntityId a;
    EntityId b;
} Pair;

// `a` is from the first grid and `b` from the second. Without a second, both are from the first, and `a` is the lower.
// Returns how many there are, but stops soon after MOST_PAIRS. They are in `pairs` if that is at most `capacity`.
// The array has room for SPARE_PAIRS more. The grids must be sifted.
uint32_t pairs_find(const Grid *first, const Grid *second, float reach, Pair *pairs, uint32_t capacity);

// `spare` has room for as many. Returns whichever of the two ends up with them in order of `a` and then of `b`.
Pair *pairs_sort(Pair *pairs, Pair *spare, uint32_t count);
