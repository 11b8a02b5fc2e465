// Carrying local components over a restore. They belong to the present, so a restore must not rewind them.
//
// JavaScript keeps a copy of each local block while the snapshot's bytes are copied back. The entities that are alive
// both before and after then lose the snapshot's local components, and gain those of the copies.
#pragma once

#include "store.h"

// A block with the ids of its page, since an entity may be in another row after the restore.
typedef struct {
    Mask rows;
    uint32_t component;
    uint32_t page;
    // 0 outside `rows`.
    EntityId ids[PAGE_ROWS];
    _Alignas(HEAP_ALIGN) uint8_t columns[];
} LocalCopy;

// Whether any entity has a local component, or the world a local resource.
bool local_in_use(const Store *store);

// Where the heap ends, with room for the index of refs to be made again at a larger size.
uint64_t local_heap_reach(const Store *store);

// No less than a heap would have to grow by to take this store's local components and resources, if its page numbers
// are below `pages_end`.
uint64_t local_room(const Store *store, uint32_t pages_end);

static inline uint32_t local_copy_bytes(const Component *info) {
    return (uint32_t)sizeof(LocalCopy) + info->row_bytes * PAGE_ROWS;
}

// Leaves out the entities above `last_shared_id`. A ref to one of those, or to a dead one, becomes null.
void local_copy_block(const Store *store, const Page *page, uint32_t component, EntityId last_shared_id,
                      LocalCopy *copy);

// Takes every local component off the selected entities up to `last_shared_id`. It narrows the selection to those.
void local_remove_selected(Store *store, Selection *selection, EntityId last_shared_id);

// Gives the component, which must be defined, to those of the copy's entities that are alive. They must lack it.
// False when memory runs out.
bool local_add_copy(Store *store, LocalCopy *copy);
