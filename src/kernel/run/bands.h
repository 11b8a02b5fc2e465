// Running the pairs routine (compiler/pairing.h) in slices that do not depend on each other.
//
// A grid's members are cut into *bands* of equal length, which is enough for a member's later neighbours to be in its
// own band or the next. Such a pair is met once, from its earlier member. Any other pair is met from each side, for
// that side alone. So the sums are right for any layout, and the length decides only how much work is saved.
//
// A band adds up what it has for the two bands in its context, and then leaves that in the job. The length follows from
// the grid alone, so every sum is added up in one order, whoever runs the bands.
#pragma once

#include "allocator.h"
#include "context.h"

// For a run in which every member of this grid runs, and whose neighbours have been gathered. Returns whether it is to
// work out each pair once, and then the job is ready for that. The answer does not depend on the memory that is free,
// unless the allocator has failed.
bool bands_prepare_job(Job *job, Allocator *allocator, const Grid *grid);

void bands_prepare_context(Context *context, Allocator *allocator);

// For before and after the band in hand is run.
void band_begin(Context *context);
void band_end(Context *context);

// Searches for the band's next groups, as far as the first lane of the context's probes. Their hits are those of the
// loop at depth 0. Returns the end of the `hit_ends` that it has set.
const uint32_t *const *band_find_later(Context *context);

// Where a member's accumulator is among the context's `their_sums`.
static inline uint32_t band_accumulator_of(const Context *context, uint32_t member) {
    return u32_min(member - context->slice->members.start, context->job->window_length);
}
