// Adding, setting and removing components, for one entity or for a selection. An add that fails has changed nothing,
// and a removal needs no memory. WORLD_ID stands for an entity whose components are the resources.
#pragma once

#include "hierarchy.h"
#include "recipe.h"

// An entity that gains, loses or writes a component with one of these has to be settled.
enum { TRAITS_TO_SETTLE = TRAIT_DISABLES | TRAIT_INDEXED };

// Brings the disabled masks and the index of refs up to date with a row's components. Call it before any trim.
void membership_settle(Store *store, const Page *page, uint32_t row);
void membership_settle_rows(Store *store, const Page *page, const Mask *rows);

// A component that the entity already has takes the recipe's values. The recipe has no object, and for
// WORLD_ID it has one part.
Status membership_add(Store *store, EntityId id, const Recipe *recipe);

typedef struct SHARED Assignment {
    double value;
    // The field's place in its component.
    uint32_t field;
} Assignment;

// Writes some fields of an entity's component. False if it is not there.
bool membership_assign(Store *store, EntityId id, uint32_t component, const Assignment *assignments, uint32_t count);

// Returns whether the entity was alive and had the component.
bool membership_remove(Store *store, EntityId id, uint32_t component);

Status membership_add_selected(Store *store, const Selection *selection, const Recipe *recipe);
void membership_remove_selected(Store *store, const Selection *selection, uint32_t component);
