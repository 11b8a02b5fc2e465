// Dealing a selection out in slices, which a back end then runs. Both back ends get the same slices, so even their
// sums agree.
#pragma once

#include "state.h"

// Fills in the second half of a program from its first.
void run_lay_out(Program *program);

// The scratch that a run needs. `copy_bytes` is the size of one cell of each Copy, added up.
uint64_t run_scratch_bytes(const Store *store, uint32_t count, uint32_t copy_bytes, bool parents_first);

// The program and its tables must be in place. The run uses up the selection, which has `count` entities.
// If parents go first, the scratch starts with the room for order_make.
void run_begin(Run *run, const Store *store, Selection *selection, uint32_t count, uint8_t *scratch);

// For after run_begin: the tuples of all `count` entities go here, where there is room for one more.
void run_divert(Run *run, void *tuples, uint32_t count);

// Makes the next slices those of these ids that are still selected, in this order. It overwrites the ids.
// The selection must be one that began with selection_clear.
void run_list(Run *run, Selection *selection, uint32_t *ids, uint32_t count);

// Finishes the last slice, and sets up the next.
Slice run_next(Run *run);
