// The wasm ABI of watchers. It is a module of its own over the core's memory.
#include "compare.h"

double CALL(lay_out_baseline)(Baseline *baseline, const Selection *selection, uint32_t least_dense,
                              uint32_t row_bytes) {
    return (double)baseline_lay_out(baseline, selection, least_dense, row_bytes);
}

void CALL(match_baselines)(Baseline *baseline, Baseline *old, const Store *store) {
    baseline_match(baseline, old, store);
}

void CALL(carry_column)(Baseline *baseline, const Baseline *old, uint32_t offset, uint32_t cell_bytes) {
    baseline_carry(baseline, old, offset, cell_bytes);
}

// Accepts a component that the world does not have.
bool CALL(compare_column)(Baseline *baseline, uint32_t offset, const Store *store, uint32_t component, uint32_t field,
                          bool deaths) {
    const Field *fields = component < store->components.capacity ? store->components.items[component].fields : NULL;
    return fields && compare_column(baseline, offset, store, &fields[field], deaths);
}

uint32_t CALL(list_marked)(Baseline *baseline, Mark mark, EntityId *ids) {
    return baseline_list(baseline, mark, ids);
}
