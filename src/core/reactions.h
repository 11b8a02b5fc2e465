// The queue of refs whose target has died, and whose holders have yet to be destroyed or to lose the component.
//
// The order is part of the contract: targets go in the order that they died, and one target's refs by holder id, then
// by component name, then by path. The queue is made of the Referrers themselves, so it needs no memory, and a ref that
// is overwritten or removed before its turn leaves the queue as it would leave the index.
//
// A hook can destroy an entity in the midst of a cascade, and that call must finish its own cascade but not the outer
// one. So each queued ref carries a depth: how many hooks were running when its target died.
#pragma once

#include "referrers.h"

// For when an entity has died. Refs that need only read as null stay in the index.
void reactions_queue(Referrers *referrers, const Components *components, EntityId target, uint32_t depth);

// The ref whose turn it is, among those of this depth or more, or NULL. It stays first until it leaves the queue.
Referrer *reactions_peek(Referrers *referrers, uint32_t depth);

// Takes a ref out of the queue, and back into the index.
void reactions_dismiss(Referrers *referrers, Referrer *referrer);
