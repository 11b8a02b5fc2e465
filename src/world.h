// The changes that touch both the store and the hierarchy. A call that fails has changed nothing, and
// nothing that removes or destroys needs memory.
#pragma once

#include "hierarchy.h"
#include "selection.h"

// These two return the entity's slot, or a Status.
int32_t world_spawn(Store *store, Recipe *recipe);
int32_t world_add(Store *store, EntityId id, Recipe *recipe);

// These two return the entity's slot, or 0 if there was nothing to do.
Slot world_remove(Store *store, EntityId id, uint32_t component);
Slot world_destroy(Store *store, EntityId id, bool only_typed);

// Leaves the new entities selected.
Status world_spawn_many(Store *store, Recipe *recipe, uint32_t count);

// Skips ids that are not alive. Returns how many were, and overwrites the list with their slots.
uint32_t world_destroy_many(Store *store, uint32_t *ids, uint32_t count);

// Destroys the entities after `last_id` and takes their ids back, to undo a call that failed midway.
void world_unspawn(Store *store, EntityId last_id);

Status world_add_selected(Store *store, Recipe *recipe);
void world_remove_selected(Store *store, uint32_t component);
