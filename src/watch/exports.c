// The wasm ABI of baselines, which watchers and senders use. It is a module of its own over the core's memory.
#include "baseline_set.h"
#include "compare.h"
#include "core/sort.h"

double CALL(baseline_set_bytes)(const Store *store, const Selection *selection, const BaselineSetShape *shape) {
    return (double)baseline_set_bytes(store, selection, shape);
}

void CALL(init_baseline_set)(BaselineSet *set, BaselineSet *old, const Store *store, const Selection *selection,
                             const BaselineSetShape *shape) {
    baseline_set_init(set, old, store, selection, shape);
}

Baseline *CALL(baseline_at)(BaselineSet *set, uint32_t index) {
    return baseline_set_at(set, index);
}

void CALL(clear_marks)(BaselineSet *set) {
    baseline_set_clear_marks(set);
}

uint32_t CALL(entity_count)(const Baseline *baseline) {
    return baseline->entity_count;
}

// Accepts a component that the world does not have.
bool CALL(compare_column)(Baseline *baseline, uint32_t offset, const Store *store, uint32_t component, uint32_t index,
                          bool targets_may_have_died) {
    const Field *field = field_in_use(&store->components, component, index);
    return field && compare_column(baseline, offset, store, field, targets_may_have_died);
}

uint32_t CALL(count_marked)(const Baseline *baseline, Mark mark) {
    return baseline_count_marked(baseline, mark);
}

uint32_t CALL(take_marked)(Baseline *baseline, Mark mark, EntityId *ids, uint32_t most) {
    return baseline_take_marked(baseline, mark, ids, most);
}

// Takes the mark off all `count` entities that have it, and lists their ids in ascending order at the start of a new
// allocation of scratch. If there is no room to sort them, it gives 0 and the marks stay.
EntityId *CALL(take_marked_sorted)(Store *store, Baseline *baseline, Mark mark, uint32_t count) {
    EntityId *ids = scratch_alloc_if_room(&store->scratch, 2ULL * count * sizeof *ids);
    if (!ids) return NULL;
    baseline_take_marked(baseline, mark, ids, count);
    const EntityId *sorted = ids_sort(ids, ids + count, count);
    if (sorted != ids) __builtin_memcpy(ids, sorted, count * sizeof *ids);
    return ids;
}
