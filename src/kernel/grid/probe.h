// Searching a grid from four places at once. Where they lie close together, as entities in a grid's own order do,
// one pass over the members serves all four.
#pragma once

#include "grid.h"

enum { PROBES = 4, EVERY_PROBE = (1 << PROBES) - 1 };

typedef struct {
    // Each of a sphere's four numbers, for the four probes.
    Floats spheres[4];
    Floats reach;
} Probes;

// A hit is a member's index shifted left by PROBES, plus a bit for each probe that it is within reach of.
//
// Fills the grid's `found` with hits for the probes that have a bit in `used`, and returns their end. Each probe's hits
// ascend, so their order does not depend on the other probes. It skips the members before `first`. The grid must be
// sifted.
const uint32_t *grid_probe(const Grid *grid, const Probes *probes, uint32_t used, uint32_t first);
