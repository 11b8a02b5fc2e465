// Finding other entities' components for a run.
#pragma once

#include "state.h"

// Fills in each Lookup's Found for the slice.
void locate_slice(const Run *run);

// Finds a place for the LANES ids in `operands`.
void locate_lanes(Run *run, uint32_t place);
