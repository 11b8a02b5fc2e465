// Finding what is within reach of four points at once, which are called *probes*. Where they lie close together, as
// entities in a grid's own order do, one pass over the members serves all four.
#pragma once

#include "cover.h"

enum { PROBES = 4, EVERY_PROBE = (1 << PROBES) - 1 };

typedef struct {
    // Axis by axis.
    Floats at[AXES];
    Floats reach;
} Probes;

// The lanes that can find anything.
INLINED static inline uint32_t probes_usable(const Probes *probes) {
    const Floats *at = probes->at;
    return ints_bits((probes->reach >= 0) & floats_are_numbers(at[0]) & floats_are_numbers(at[1]) &
                     floats_are_numbers(at[2]));
}

// Whether the probes in a box, which look this far, had better share one pass.
INLINED static inline bool probes_are_close(const Grid *grid, Box box, float reach) {
    // In the grid's order they lie along x, and a box that is long that way wastes little.
    Floats most = (reach + 1.5F * grid->row_height) * (Floats){8, 1.5F, 1.5F, 1.5F};
    return !(ints_bits(box.high - box.low > most) & EVERY_AXIS);
}

// A *hit* is a member's index shifted left by PROBES, plus a bit for each probe that it is within reach of. Each
// probe's hits ascend, so their order does not depend on the other probes.
static inline uint32_t hit_member(uint32_t hit) {
    return hit >> PROBES;
}

enum { SPARE_HITS = 16, BATCH_GROUPS = 32, BATCH_SPANS = 192, PROBE_SPANS_CAPACITY = BATCH_SPANS + SPANS_CAPACITY };

// Each probe may find each member apart from the others, a batch's earlier groups have no more hits than there are
// members, and hits are written several at a time.
static inline uint32_t grid_most_hits(const Grid *grid) {
    return (PROBES + 1) * grid->count + SPARE_HITS;
}

// The searcher's own memory: PROBE_SPANS_CAPACITY spans, and grid_most_hits hits.
typedef struct {
    MemberSpan *spans;
    uint32_t *hits;
} ProbeBuffers;

// Writes the hits of the probes that have a bit in `lanes`, and returns their end. Stale members must have been
// removed.
const uint32_t *grid_probe(const Grid *grid, const Probes *probes, uint32_t lanes, const ProbeBuffers *buffers);

// A search whose probes are a grid's own members, in *groups* of four. Neither grid may have stale members unmarked.
typedef struct {
    const Grid *from;
    // The members that are still to search. The first is a multiple of four.
    Range members;
    const Grid *to;
    float reach;
    // Without this the probes are points, and all the radii in `to` must be equal.
    bool has_own_radii;
    // For a search within one grid: a probe does not find the members from `first_skipped` up to and including itself.
    // Without `skips_earlier`, `first_skipped` is 0.
    bool skips_earlier;
    uint32_t first_skipped;
    // Whether a probe may hit members that are out of reach, for a caller that tests them more cheaply.
    bool skips_test;
    // No search so far has hit a member from this one on.
    uint32_t hits_below;
} MemberProbes;

// Makes a hit with these bits of each member of a span, and returns their end.
INLINED static inline uint32_t *span_list(const Grid *grid, const MemberSpan *span, uint32_t bits, uint32_t *hits) {
    uint32_t length = span->end - span->start;
    Ints four = (int32_t)(span->start << PROBES | bits) + (grid->tables.ordinals << PROBES);
    uint32_t *at = hits;
    // Most spans need only one round, so the loop's end can be predicted.
    do {
#pragma clang loop unroll(full)
        for (uint32_t i = 0; i < SPARE_HITS; i += 4, at += 4, four += 4 << PROBES) *(LooseInts *)at = four;
    } while (at < hits + length);
    return hits + length;
}

// Searches for at least one group and at most BATCH_GROUPS, takes them off `members`, and returns how many they are.
// Each group's hits follow those of the one before, up to its item of `hit_ends`. That may be NULL if it has none.
uint32_t grid_probe_members(MemberProbes *probes, const ProbeBuffers *buffers, const uint32_t *hit_ends[BATCH_GROUPS]);
