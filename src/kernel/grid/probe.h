// Searching a grid from four points at once. Where they lie close together, as entities in a grid's own order do,
// one pass over the members serves all four.
#pragma once

#include "cover.h"

enum { PROBES = 4, EVERY_PROBE = (1 << PROBES) - 1 };

typedef struct {
    // Each of a sphere's four numbers, for the four probes.
    Floats spheres[4];
    Floats reach;
} Probes;

// A *hit* is a member's index shifted left by PROBES, plus a bit for each probe that it is within reach of.
static inline uint32_t hit_member(uint32_t hit) {
    return hit >> PROBES;
}

// Each probe may find each member apart from the others, and hits are written a vector at a time.
static inline uint32_t grid_most_hits(const Grid *grid) {
    return PROBES * grid->count + PROBES;
}

// The searcher's own memory: RANGES_CAPACITY ranges, and grid_most_hits hits.
typedef struct {
    Range *ranges;
    uint32_t *hits;
} ProbeBuffers;

// Writes the hits of the probes that have a bit in `used`, and returns their end. Each probe's hits ascend, so their
// order does not depend on the other probes. It skips the members before `first`. Stale members must have been removed.
const uint32_t *grid_probe(const Grid *grid, const Probes *probes, uint32_t used, uint32_t first, ProbeBuffers buffers);
