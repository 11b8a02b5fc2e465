#include "hierarchy.h"

OUTLINED Links hierarchy_links(const Store *store, Slot slot) {
    const Links *links = slot_page(&store->pages, slot)->links;
    return links ? links[slot_row(slot)] : (Links){0};
}

static Links *links_at(const Store *store, Slot slot) {
    return &slot_page(&store->pages, slot)->links[slot_row(slot)];
}

COLD bool hierarchy_reserve(Store *store, Slot slot) {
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

OUTLINED static void child_run_end(Store *store) {
    ChildRun *run = &store->child_run;
    for (Slot slot = run->last; run->length; run->length--, slot = links_at(store, slot)->previous) {
        links_at(store, slot)->is_in_run = false;
    }
    *run = (ChildRun){0};
}

// For a child that has just been put at this index.
static void child_run_note(Store *store, Slot child, Slot parent, uint32_t index) {
    ChildRun *run = &store->child_run;
    if (index == 0) {
        child_run_end(store);
        run->parent = parent;
    }
    if (run->parent != parent || run->length != index) return;
    links_at(store, child)->is_in_run = true;
    run->last = child;
    run->length++;
}

// The child at an index, or 0 if there are too few. It counts from the nearest place that it knows.
static Slot child_at(const Store *store, Slot parent, uint32_t index) {
    const ChildRun *run = &store->child_run;
    const Links *links = links_at(store, parent);
    if (index >= links->child_count) return 0;
    bool is_past_run = run->parent == parent && index >= run->length;
    Slot slot = is_past_run ? links_at(store, run->last)->next : links->first_child;
    uint32_t forwards = is_past_run ? index - run->length : index;
    uint32_t backwards = links->child_count - index;
    if (forwards <= backwards) {
        for (; forwards; forwards--) slot = links_at(store, slot)->next;
    } else {
        for (slot = links->first_child; backwards; backwards--) slot = links_at(store, slot)->previous;
    }
    return slot;
}

OUTLINED static void child_unlink(Store *store, Slot child) {
    Links *links = links_at(store, child);
    if (!links->parent) return;
    if (links->is_in_run) child_run_end(store);
    Links *parent = links_at(store, links->parent);
    parent->child_count--;
    links_at(store, links->next ? links->next : parent->first_child)->previous = links->previous;
    if (parent->first_child == child) parent->first_child = links->next;
    else links_at(store, links->previous)->next = links->next;
    *links = (Links){.first_child = links->first_child, .child_count = links->child_count};
}

// Puts it before `next`, or for slot 0 last.
static void child_insert(Store *store, Slot child, Slot parent, Slot next) {
    if (next && links_at(store, next)->is_in_run) child_run_end(store);
    links_at(store, parent)->child_count++;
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
        if (!hierarchy_reserve(store, child) || !hierarchy_reserve(store, parent)) return STATUS_OUT_OF_MEMORY;
    }
    child_unlink(store, child);
    if (parent) {
        uint32_t count = links_at(store, parent)->child_count;
        uint32_t position = index < 0 ? count : u32_min((uint32_t)index, count);
        child_insert(store, child, parent, child_at(store, parent, position));
        if (index >= 0) child_run_note(store, child, parent, position);
    }
    hierarchy_refresh(store, child);
    return STATUS_OK;
}

void hierarchy_move_after(Store *store, Slot child, Slot sibling) {
    Slot parent = links_at(store, child)->parent;
    child_unlink(store, child);
    child_insert(store, child, parent, sibling ? links_at(store, sibling)->next : links_at(store, parent)->first_child);
}

void hierarchy_relocate(Store *store, Slot from, Slot to) {
    store->counters.hierarchy++;
    child_run_end(store);
    Links old = hierarchy_links(store, from);
    if (old.parent) {
        child_unlink(store, from);
        child_insert(store, to, old.parent, old.next);
    }
    for (Slot child = old.first_child; child; child = links_at(store, from)->first_child) {
        child_unlink(store, child);
        child_insert(store, child, to, 0);
    }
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
