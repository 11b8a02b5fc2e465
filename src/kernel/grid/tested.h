// Four searches for the first member that passes a kernel's test. They take turns with the kernel: this lists some
// members as hits, the kernel keeps those that pass in some lane and clears the other lanes' bits, and this measures
// them.
//
// A cheap test comes before the distance, since it often turns down a whole army at the cost of one comparison each. A
// costly one gets one member at a time, nearest first.
#pragma once

#include "walk.h"

// Four members in a row that wait for a costly test. One that does not has a distance of NaN.
typedef struct {
    Firsts members;
    uint32_t first;
} Candidates;

// Each pick goes through them all, so any more than these are tested at once.
#ifdef TINY_PAGES
enum { MOST_CANDIDATES = 2 };
#else
enum { MOST_CANDIDATES = 64 };
#endif

typedef struct {
    const Grid *grid;
    SearchKind kind;
    bool is_costly;
    Searches searches;
    // Each passes over its lane's id.
    FourWords own;
    Firsts firsts;
    // The lanes that the walk is for, and those that are still to have one.
    uint32_t walking;
    uint32_t waiting;
    Walk walk;
    TreeWalk tree;
    // The rest is only for a costly test, whose walk is for one lane. First, whether the hit that is being tested was
    // the first of the candidates.
    bool has_picked;
    uint32_t candidate_count;
    Candidates candidates[MOST_CANDIDATES];
} TestedSearches;

// The caller sets the fields from `grid` to `own`. The lanes must be usable, and stale members must have been removed.
void tested_begin(TestedSearches *tested, uint32_t lanes);

// Takes in the hits up to `passed_end`, writes the next to test, and returns their end. When there are none, `firsts`
// has the results.
const uint32_t *tested_next(TestedSearches *tested, const ProbeBuffers *buffers, const uint32_t *passed_end);
