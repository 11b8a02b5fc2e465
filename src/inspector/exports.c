// The wasm ABI of the inspector. It is a module of its own over the core's memory, and changes no state.
#include "census.h"
#include "excerpt.h"
#include "pointing.h"

_Static_assert(sizeof(Excerpt) <= BATCH_WORDS * sizeof(uint32_t), "an excerpt must fit in the batch");
_Static_assert(CENSUS_PLACES * sizeof(TypeCount) <= BATCH_WORDS * sizeof(uint32_t), "a census must fit in the batch");

void CALL(take_excerpt)(Excerpt *excerpt, const Store *store, const Selection *selection, EntityId from, bool backwards,
                        bool tops_only, uint32_t most) {
    excerpt_take(excerpt, store, selection, (ExcerptRequest){from, backwards, tops_only, most});
}

void CALL(keep_holders)(Selection *selection, const Store *store, uint32_t component, uint32_t field, EntityId target) {
    selection_keep_holders(selection, store, component, field, target);
}

void CALL(take_census)(TypeCount *table, const Store *store) {
    census_take(table, store);
}
