// Destroying entities. None of it needs memory. Refs to the dead are only queued, at the given depth of hooks
// (reactions.h), so the caller goes on to run the cascade.
#pragma once

#include "membership.h"

// Destroys a live entity that has been looked up, and returns the handle that it had.
Handle destroy_entry(Store *store, Entry entry, EntityId id, uint32_t depth);

// Returns whether the entity was alive.
bool destroy_one(Store *store, EntityId id, uint32_t depth);

// For outside any hook. Skips ids that are not alive, and returns how many were. It overwrites the list with the
// handles of those that had one, and stores how many of those there are in *handle_count.
uint32_t destroy_many(Store *store, uint32_t *ids, uint32_t count, uint32_t *handle_count);

// Undoes the spawns after `last_id`, which must all be of one call. Their ids are taken back, and later spawns
// go where they would have gone without them.
void destroy_spawned_after(Store *store, EntityId last_id);

// Frees a row that has no id, type, links or listed Referrers any more. The page may be gone afterwards.
void destroy_release_row(Store *store, Page *page, uint32_t row);
