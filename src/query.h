// Matching. A query is the words that TermsWord in abi.h describes; it has no state in the store, so
// one that is not running costs nothing. None of this needs memory.
#pragma once

#include "selection.h"

// Selects the matching entities, in storage order, and returns how many.
uint32_t query_select(Store *store, const uint32_t *terms);

// The slot's id if it matches and the id is at most `last_id`, else 0. The slot's page may be gone.
EntityId query_visit(const Store *store, const uint32_t *terms, Slot slot, EntityId last_id);

// Removes from `rows` those that query_visit would refuse.
void query_narrow(const Store *store, const uint32_t *terms, uint32_t number, EntityId last_id, Mask *rows);
