// Adding and removing components, for one entity or for a selection. An add that fails has changed nothing,
// and a removal needs no memory.
#pragma once

#include "hierarchy.h"
#include "recipe.h"

// A component that the entity already has takes the recipe's values.
Status membership_add(Store *store, EntityId id, const Recipe *recipe);

// Returns whether the entity was alive and had the component.
bool membership_remove(Store *store, EntityId id, uint32_t component);

Status membership_add_selected(Store *store, const Selection *selection, const Recipe *recipe);
void membership_remove_selected(Store *store, const Selection *selection, uint32_t component);
