// Ordering entities by the position that they search from, for a grid that they are not members of. Four that run
// together then share one pass over its members, and tend to take the same branches. It takes a third off the system
// "aim" of the benchmark's Siege.
#pragma once

#include "allocator.h"
#include "job.h"

// Whether a selection of this size can be put in that order, and gains from it.
bool position_order_suits(const Job *job, uint32_t grid, uint32_t entity_count);

// Takes all the entities out of the selection's pages, and lists them cell by cell. Within a cell they keep their
// order. NULL when memory runs out.
const Slot *position_order_take(const Job *job, uint32_t grid, Selection *selection, Allocator *allocator);
