#include "subset.h"

void subset_include(const Store *store, Selection *selection, const EntityId *ids, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Slot slot = store_entry(store, ids[i]).slot;
        if (slot) selection_include(selection, slot);
    }
}

uint32_t subset_narrow(const Store *store, Selection *selection, const uint32_t *terms) {
    uint32_t count = 0;
    for (PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (item->count) query_narrow(store, terms, item, store->last_id);
        count += item->count;
    }
    return count;
}
