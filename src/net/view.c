#include "view.h"

#include "core/hierarchy.h"

// For a selection that began with selection_clear, and so has an item for each page number.
static bool slot_is_included(const Selection *selection, Slot slot) {
    const PageRows *item = &selection->items[slot >> PAGE_SHIFT];
    return item->count && mask_has(&item->rows, slot_row(slot));
}

Selection *view_select(Store *store, const uint32_t *terms, const EntityId *ids, uint32_t count) {
    Selection *selection = selection_alloc(&store->scratch, &store->pages);
    if (!selection) return NULL;
    selection_clear(selection, &store->pages);
    for (uint32_t i = 0; i < count; i++) {
        Slot slot = store_find(store, ids[i]);
        for (; slot && !slot_is_included(selection, slot); slot = hierarchy_links(store, slot).parent)
            selection_include(selection, slot);
    }
    selection->count = 0;
    for (PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (item->count) query_narrow(store, terms, item, store->last_id);
        selection->count += item->count;
    }
    return selection;
}
