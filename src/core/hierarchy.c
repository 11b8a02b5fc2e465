#include "hierarchy.h"

OUTLINED Links hierarchy_links(const Store *store, Slot slot) {
    const Links *links = slot_page(&store->pages, slot)->links;
    return links ? links[slot_row(slot)] : (Links){0};
}

static Links *links_at(const Store *store, Slot slot) {
    return &slot_page(&store->pages, slot)->links[slot_row(slot)];
}

COLD static bool links_reserve(Store *store, Slot slot) {
    Page *page = slot_page(&store->pages, slot);
    if (!page->links) page->links = heap_alloc(&store->heap, sizeof(Links) * PAGE_ROWS);
    return page->links != NULL;
}

// Walks a tree with parents first, leaving out the slot's descendants unless `descend`.
OUTLINED static Slot tree_next(const Store *store, Slot root, Slot slot, bool descend) {
    Links links = hierarchy_links(store, slot);
    if (descend && links.first_child) return links.first_child;
    for (; slot != root; slot = links_at(store, slot)->parent) {
        if (links_at(store, slot)->next) return links_at(store, slot)->next;
    }
    return 0;
}

// An ancestor is fewer steps up than its tree has entities, so the climb can stop when they run out.
static bool tree_contains(const Store *store, Slot root, Slot slot) {
    for (Slot descendant = root; descendant && slot; descendant = tree_next(store, root, descendant, true)) {
        if (slot == root) return true;
        slot = hierarchy_links(store, slot).parent;
    }
    return false;
}

OUTLINED void hierarchy_refresh(Store *store, Slot root) {
    for (Slot slot = root; slot;) {
        Slot parent = hierarchy_links(store, slot).parent;
        bool disabled = slot_block(&store->components, slot, COMPONENT_DISABLED) ||
                        (parent && hierarchy_is_disabled(store, parent));
        bool changed = disabled != hierarchy_is_disabled(store, slot);
        Mask *mask = &slot_page(&store->pages, slot)->disabled;
        if (disabled) mask_set(mask, slot_row(slot));
        else mask_unset(mask, slot_row(slot));
        slot = tree_next(store, root, slot, changed);
    }
}

OUTLINED static void child_unlink(Store *store, Slot child) {
    Links *links = links_at(store, child);
    if (!links->parent) return;
    Links *parent = links_at(store, links->parent);
    links_at(store, links->next ? links->next : parent->first_child)->previous = links->previous;
    if (parent->first_child == child) parent->first_child = links->next;
    else links_at(store, links->previous)->next = links->next;
    *links = (Links){.first_child = links->first_child};
}

// Puts it before `next`, or for slot 0 last.
static void child_insert(Store *store, Slot child, Slot parent, Slot next) {
    Slot *first = &links_at(store, parent)->first_child;
    Links *links = links_at(store, child);
    links->parent = parent;
    links->next = next;
    // An only child comes before itself.
    links->previous = child;
    if (*first) {
        Links *after = links_at(store, next ? next : *first);
        links->previous = after->previous;
        after->previous = child;
    }
    if (next == *first) *first = child;
    else links_at(store, links->previous)->next = child;
}

OUTLINED Status hierarchy_set_parent(Store *store, Slot child, Slot parent, int32_t index) {
    store->counters.structure++;
    store->counters.hierarchy++;
    if (hierarchy_links(store, child).parent == parent && (index < 0 || !parent)) return STATUS_OK;
    if (parent) {
        if (tree_contains(store, child, parent)) return STATUS_CYCLE;
        if (!links_reserve(store, child) || !links_reserve(store, parent)) return STATUS_OUT_OF_MEMORY;
    }
    child_unlink(store, child);
    if (parent) {
        Slot next = index < 0 ? 0 : links_at(store, parent)->first_child;
        for (; next && index; index--) next = links_at(store, next)->next;
        child_insert(store, child, parent, next);
    }
    hierarchy_refresh(store, child);
    return STATUS_OK;
}

void hierarchy_move_after(Store *store, Slot child, Slot sibling) {
    Slot parent = links_at(store, child)->parent;
    child_unlink(store, child);
    child_insert(store, child, parent, sibling ? links_at(store, sibling)->next : links_at(store, parent)->first_child);
}

OUTLINED void hierarchy_isolate(Store *store, Slot slot) {
    store->counters.hierarchy++;
    const Links *links = links_at(store, slot);
    child_unlink(store, slot);
    while (links->first_child) {
        Slot child = links->first_child;
        child_unlink(store, child);
        hierarchy_refresh(store, child);
    }
}

static Slot tree_next_upward(const Store *store, Slot root, Slot slot) {
    if (slot == root) return 0;
    Slot next = slot ? links_at(store, slot)->next : root;
    if (!next) return links_at(store, slot)->parent;
    while (hierarchy_links(store, next).first_child) next = links_at(store, next)->first_child;
    return next;
}

OUTLINED Slot hierarchy_next(const Store *store, Family family, Slot root, Slot slot) {
    Slot from = slot ? slot : root;
    Links links = hierarchy_links(store, from);
    switch (family) {
    case FAMILY_CHILDREN: return slot ? links.next : links.first_child;
    case FAMILY_ANCESTORS: return links.parent;
    case FAMILY_DESCENDANTS: return tree_next(store, root, from, true);
    case FAMILY_TREE: return tree_next_upward(store, root, slot);
    }
    __builtin_unreachable();
}
