// The wasm ABI of the inspector. It is a module of its own over the core's memory, and changes no state.
#include "id_range.h"
#include "ref_filter.h"
#include "type_counts.h"

_Static_assert(sizeof(IdRange) <= BATCH_IDS * sizeof(uint32_t), "a range must fit in the batch");
_Static_assert(TYPE_TABLE_BUCKETS * sizeof(TypeCount) <= BATCH_IDS * sizeof(uint32_t),
               "the type counts must fit in the batch");

void CALL(take_id_range)(IdRange *range, const Store *store, const Selection *selection, EntityId from, bool backwards,
                         bool roots_only, uint32_t limit) {
    id_range_take(range, store, selection, (IdRangeRequest){from, backwards, roots_only, limit});
}

void CALL(keep_referrers)(Selection *selection, const Store *store, uint32_t component, uint32_t field,
                          EntityId target) {
    selection_keep_referrers(selection, store, component, field, target);
}

void CALL(count_types)(TypeCount *table, const Store *store) {
    type_counts_take(table, store);
}
