// A run's use of grids: the order that suits them, its neighbours' records, and its searches.
#pragma once

#include "state.h"

// The room that near_begin needs, besides that for each Search's records.
uint64_t near_room_bytes(const Store *store, uint32_t count);

// For after run_begin, with the same selection. Each Search's grid must be sifted.
void near_begin(Run *run, Selection *selection, uint32_t count, uint8_t *room);

// Each of these searches from the run's probes, for those lanes of the quad at `row` that have a bit in `lanes`.
//
// This one returns the end of the Search's hits. An entity may be among its own, so it sets the run's `own_slots`.
const uint32_t *near_find(Run *run, uint32_t search, uint32_t row, uint32_t lanes);

// This one returns an id for each lane.
const EntityId *near_find_nearest(Run *run, uint32_t search, uint32_t row, uint32_t lanes);
