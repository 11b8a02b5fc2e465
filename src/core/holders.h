// Listing the entities that point at an id. It needs no memory.
#pragma once

#include "store.h"

// The most ids that go in the list, which has room for twice as many so that it can be sorted.
enum { FEW_HOLDERS = BATCH_WORDS / 2 };

typedef enum SHARED {
    // Neither a component's number nor a field's place.
    HOLDERS_ANY = COMPONENT_UNKNOWN - 1,
} HoldersBy;

// Where the answer goes. A few are listed. More are selected, which takes a moment for each page of the world.
typedef struct {
    EntityId *ids;
    // It has room, and need not be empty.
    Selection *selection;
    // How many refs have been found, and then how many entities.
    uint32_t count;
} Holders;

// Finds who points at `target` by a field of a component. Either may be HOLDERS_ANY, but plain refs are looked at only
// if the component is given. Returns their ids in ascending order, or NULL if they are selected.
EntityId *holders_find(Holders *holders, const Store *store, EntityId target, uint32_t component, uint32_t field);
