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
    query_keep_matching(store, terms, selection);
    // Each component's baseline passes over the items, so only the pages in view keep theirs.
    selection_compact(selection);
    return selection;
}
