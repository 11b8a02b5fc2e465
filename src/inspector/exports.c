// The wasm ABI of the inspector. It is a module of its own over the core's memory, and changes no state.
#include "id_range.h"
#include "ref_filter.h"
#include "type_counts.h"

IdRange *CALL(take_id_range)(Store *store, const Selection *selection, EntityId from, bool backwards, bool roots_only,
                             uint32_t limit) {
    IdRangeRequest request = {.from = from, .backwards = backwards, .roots_only = roots_only, .limit = limit};
    return id_range_take(store, selection, request);
}

void CALL(keep_referrers)(Selection *selection, const Store *store, uint32_t component, uint32_t field,
                          EntityId target) {
    selection_keep_referrers(selection, store, component, field, target);
}

TypeCounts *CALL(count_types)(Store *store) {
    return type_counts_take(store);
}
