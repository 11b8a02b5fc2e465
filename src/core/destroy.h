// Destroying entities. None of it needs memory. The refs that have to react are left in `Referrers.doomed`.
#pragma once

#include "membership.h"

// Returns the entity's handle plus one, or 0 if there was nothing to destroy. With `only_objects`, an entity
// that holds no object is left alone.
uint32_t destroy_one(Store *store, EntityId id, bool only_objects);

// Skips ids that are not alive, and returns how many were. It overwrites the list with the handles of those
// that had one, and stores how many of those there are in *handle_count.
uint32_t destroy_many(Store *store, uint32_t *ids, uint32_t count, uint32_t *handle_count);

// Makes the doomed refs react, and then those that this dooms, until there are none or BATCH_WORDS handles have been
// listed. Returns how many have.
//
// It takes them in any order. That shows only to hooks, and where removing a component can spare its entity, because
// the component has both kinds of ref. There JavaScript takes each step, as it does to drop held values.
uint32_t destroy_cascade(Store *store, Handle *handles);

// Undoes the spawns after `last_id`, which must all be of one call. Their ids are taken back, and later spawns
// go where they would have gone without them.
void destroy_spawned_after(Store *store, EntityId last_id);
