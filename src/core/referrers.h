// The index of refs: who points at an id.
//
// Each indexed ref has a Referrer in its block, so writing one needs no memory. The Referrers with one field and one
// target form a list, which is a list. The lists are in a hash table by target. A target is only a number here, so
// it may be dead, or still to be spawned by the call that is under way.
//
// Invariants: between calls, a Referrer's target is what its cell holds, or 0 if its row lacks the component. There is
// a bucket for each Referrer that the blocks have room for.
#pragma once

#include "component.h"
#include "index.h"

typedef struct {
    // The first list of each chain. NULL until a block has had an indexed ref.
    Referrer **buckets;
    // The number of buckets as a power of two.
    uint32_t bits;
    // As in Index.
    uint32_t factor;
    // A chain of the lists whose target has died, and whose holders have yet to react.
    Referrer *doomed;
} Referrers;

// Sizes the table for `count` Referrers. On failure it is unchanged. Shrinking needs no memory.
bool referrers_fit(Referrers *referrers, Heap *heap, uint32_t count);

// There must be buckets.
Referrer **referrers_bucket(const Referrers *referrers, EntityId target);

// For after a row has gained, lost or written an indexed ref, or has lost its id. Call it before any block is freed.
void referrers_update(Referrers *referrers, const Components *components, const Page *page, uint32_t row);

// Moves the lists that point at an entity that has died to `doomed`, but for those that need only read as null.
void referrers_doom(Referrers *referrers, EntityId target);
