// Moving an entity to another page, so that a component does not take its columns in a page of unlike entities.
//
// A spawn is placed by its signature. An entity that is spawned empty and then built by adds has none to go by, so
// entities of many kinds would share each page, and each page would have every kind's columns.
//
// Like placement, this depends on no local component, address or amount of free memory, unless the memory is full.
#pragma once

#include "signature.h"

// Moves a live entity to where a spawn with its components and the added ones would go, and adds those. If no such page
// can be had, it adds them in place. On failure nothing has changed. The entity's handle may differ afterwards.
Status relocation_add(Store *store, EntityId id, const Signature *added);
