// Parents and children, as links between slots. No walk recurses, so depth is no limit.
//
// Invariant: a row is in its page's `disabled` mask exactly when it has the Disabled tag or its parent
// is in such a mask.
#pragma once

#include "store.h"

// All zero for an entity that is in no tree.
Links hierarchy_links(const Store *store, Slot slot);

static inline bool hierarchy_is_disabled(const Store *store, Slot slot) {
    return mask_has(&slot_page(&store->pages, slot)->disabled, slot_row(slot));
}

// Parent 0 makes the child a root. `index` is its position among the children, or the last if there are fewer. A
// negative one leaves a child where it is, and puts a new one last. On failure nothing has changed. Costs the lesser of
// the parent's depth and the child's subtree, plus the descendants that become disabled or enabled, plus the distance
// of the index from either end of the children or from the end of the ChildRun.
Status hierarchy_set_parent(Store *store, Slot child, Slot parent, int32_t index);

// Moves a child to just after a sibling, or for slot 0 to the front. Constant time.
void hierarchy_move_after(Store *store, Slot child, Slot sibling);

// Gives a slot's page its links, if it has none. False when memory runs out.
bool hierarchy_reserve(Store *store, Slot slot);

// Gives one slot's place in its tree to another that is in none. If there is such a place, both pages must have links.
// It leaves the `disabled` masks to the caller.
void hierarchy_relocate(Store *store, Slot from, Slot to);

// Takes a slot from its parent and makes its children roots. Its page must have links.
void hierarchy_isolate(Store *store, Slot slot);

// For after a slot's Disabled tag has changed.
void hierarchy_refresh(Store *store, Slot root);

typedef enum SHARED {
    FAMILY_CHILDREN,
    // The parent first.
    FAMILY_ANCESTORS,
    // Each before its children.
    FAMILY_DESCENDANTS,
    // The root too, and each after its children.
    FAMILY_TREE,
} Family;

// Walks some of a root's relatives: the one after `slot`, or the first for slot 0. Returns 0 after the last.
Slot hierarchy_next(const Store *store, Family family, Slot root, Slot slot);
