// A run's use of grids: its neighbours' fields, and its searches. Nothing here writes to a grid.
#pragma once

#include "allocator.h"
#include "context.h"

// Sets the job's `neighbours`, for a run of `entity_count` entities.
void near_prepare_job(Job *job, Allocator *allocator, uint32_t entity_count);

void near_prepare_context(Context *context, Allocator *allocator);

// The grid whose order is best to run in, or NULL if none is worth following.
const Grid *near_leading_grid(const Job *job, uint32_t entity_count);

// Each of these two searches from the context's probes, for the entities from `row` on that have a bit in `lanes`.
//
// This one returns the end of the SearchState's hits. An entity may be among its own, so it sets `probe_slots`.
const uint32_t *near_find(Context *context, uint32_t grid, uint32_t row, uint32_t lanes);

// This one returns an id for each lane.
const EntityId *near_find_nearest(Context *context, uint32_t grid, uint32_t row, uint32_t lanes);
