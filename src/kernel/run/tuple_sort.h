// Sorting tuples by a float at their start: ascending, with NaN last, and with ties by id.
//
// A radix sort would take three passes over an f32, six over an f64, and more over the ids. This takes two, over
// *coarse keys*: whole numbers that say about where each key lies between the least and the greatest. Few tuples share
// one, and only those are then compared in full.
#pragma once

#include "allocator.h"

// Tuples that each start with a key.
typedef struct {
    const uint8_t *bytes;
    uint32_t tuple_bytes;
    // The size of an f32 or of an f64.
    uint32_t key_bytes;
    // By tuple, its entity. Only a sort needs them.
    const EntityId *ids;
} KeyedTuples;

typedef struct {
    uint32_t key;
    uint32_t tuple;
} SortItem;

typedef struct {
    uint32_t count;
    // The numbers of the tuples to sort, and their keys rounded to f32. The sort overwrites the keys.
    uint32_t *numbers;
    float *keys;
    SortItem *items;
    SortItem *spare;
    uint32_t *starts;
} TupleSort;

// An empty sort, with room for this many tuples.
TupleSort tuple_sort_create(Allocator *allocator, uint32_t capacity);

// Leaves the result in `items`. It takes linear time, whatever the keys. No key may be -0.
void tuples_sort(const KeyedTuples *tuples, const TupleSort *sort);
