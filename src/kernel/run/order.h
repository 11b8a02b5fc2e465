// Putting a selection in an order where parents come before their children.
//
// The order is a list of waves. No entity's parent is in the same wave or a later one, so those of a wave can run
// together. Each page gets waves of its own, which also take in its entities' ancestors from later pages. So a page is
// finished while it is still in the processor's cache.
#pragma once

#include "core/store.h"

typedef struct {
    // Wave by wave, and within a wave in storage order.
    const Slot *slots;
    // Where each wave ends in `slots`.
    const uint32_t *ends;
    uint32_t wave_count;
} Order;

// The start of order_make's room. The first `length` words there hold the order and all that it was made from.
// A caller can keep them and put them back, until the world is reset; an order that still holds is then not made again.
typedef struct SHARED KeptOrder {
    // 0 if nothing is kept.
    _Alignas(HEAP_ALIGN) uint32_t length;
    uint32_t link_changes;
    uint32_t item_count;
    uint32_t wave_count;
    // Whether the last order_make found that the order still held.
    uint32_t reused;
} KeptOrder;

// The room that order_make needs for a selection of `count` entities.
uint64_t order_bytes(const Store *store, uint32_t count);

// Linear in the size of the selection. The result is in the room.
Order order_make(const Store *store, const Selection *selection, uint32_t count, KeptOrder *room);

// The slot's page must exist.
static inline Slot slot_parent(const Pages *pages, Slot slot) {
    const Links *links = slot_page(pages, slot)->links;
    return links ? links[slot_row(slot)].parent : 0;
}
