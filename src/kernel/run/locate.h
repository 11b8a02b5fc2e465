// Finding other entities' components for a slice.
#pragma once

#include "context.h"

// Fills in each Lookup's Locations.
void locate_slice(const Context *context);

// Finds a component slot for the context's `lane_ids`, and sets its `lane_bases` and `lane_slots`.
void locate_lanes(Context *context, uint32_t component_slot);
