// The orders, other than that of storage, in which a selection can run.
//
// An order is a list of *waves*: entities that can run together, once the waves before them have run.
#pragma once

#include "allocator.h"
#include "core/store.h"
#include "kernel/grid/grid.h"

typedef struct {
    const Slot *slots;
    // Where each wave ends in `slots`.
    const uint32_t *wave_ends;
    uint32_t wave_count;
} Order;

// An order in which parents come before their children, with all that it was made from. This header is followed by
// the selected pages, the slots and the waves' ends. It has no pointers, so a caller can keep the bytes for a later
// run.
//
// Each page gets waves of its own, which also take in its entities' ancestors from later pages. So a page is finished
// while it is still in the processor's cache. Within a wave, entities are in storage order.
typedef struct SHARED KeptOrder {
    _Alignas(HEAP_ALIGN) uint32_t bytes;
    // The store's counters when it was made.
    uint32_t hierarchy;
    uint32_t resets;
    uint32_t page_count;
    uint32_t slot_count;
    uint32_t wave_count;
} KeptOrder;

// Linear in the size of the selection. NULL when memory runs out.
const KeptOrder *kept_order_make(Allocator *allocator, const Store *store, const Selection *selection);

// Whether kept_order_make would give the same again.
bool kept_order_holds(const KeptOrder *kept, const Store *store, const Selection *selection);

Order kept_order_waves(const KeptOrder *kept);

// Takes a grid's members out of the selection's pages, and lists them in the grid's order. NULL when memory runs out.
const Slot *order_take_members(Allocator *allocator, const Pages *pages, Selection *selection, const Grid *grid,
                               uint32_t *count);

// The slot's page must exist.
static inline Slot slot_parent(const Pages *pages, Slot slot) {
    const Links *links = slot_page(pages, slot)->links;
    return links ? links[slot_row(slot)].parent : 0;
}
