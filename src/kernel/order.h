// Putting a selection in an order where parents come before their children.
//
// An entity's level is 0 unless its parent is selected, and otherwise one more than its parent's. No entity of a level
// depends on another of the same level, so they can run together.
#pragma once

#include "core/store.h"

typedef struct {
    // Level by level, and within a level in storage order.
    const Slot *slots;
    // Where each level ends in `slots`.
    const uint32_t *ends;
    uint32_t level_count;
} Order;

// The room that order_make needs for a selection of `count` entities.
uint64_t order_bytes(const Store *store, uint32_t count);

// Linear in the size of the selection. The result is in `room`.
Order order_make(const Store *store, const Selection *selection, uint32_t count, void *room);

// The entity must be alive, or in a page that exists.
static inline Slot slot_parent(const Store *store, Slot slot) {
    const Links *links = slot_page(&store->pages, slot)->links;
    return links ? links[slot_row(slot)].parent : 0;
}
