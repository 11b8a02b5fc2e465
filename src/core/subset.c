#include "subset.h"

Selection *subset_create(Store *store) {
    Selection *selection = selection_alloc(&store->scratch, &store->pages);
    if (selection) selection_clear(selection, &store->pages);
    return selection;
}

void subset_include(const Store *store, Selection *selection, const EntityId *ids, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Slot slot = store_entry(store, ids[i]).slot;
        if (slot) selection_include(selection, slot);
    }
}
