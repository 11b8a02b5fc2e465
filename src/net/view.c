#include "view.h"

#include "core/hierarchy.h"
#include "core/subset.h"

Selection *view_select(Store *store, const uint32_t *terms, const EntityId *ids, uint32_t count) {
    Selection *selection = subset_create(store);
    if (!selection) return NULL;
    for (uint32_t i = 0; i < count; i++) {
        Slot slot = store_find(store, ids[i]);
        for (; slot && !subset_has(selection, slot); slot = hierarchy_links(store, slot).parent)
            selection_include(selection, slot);
    }
    subset_narrow(store, selection, terms);
    // Each component's baseline passes over the items, so only the pages in view keep theirs.
    uint32_t kept = 0;
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (item->count) selection->items[kept++] = *item;
    }
    selection->length = kept;
    return selection;
}
