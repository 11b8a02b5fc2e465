// The wasm ABI of watchers. It is a module of its own over the core's memory.
#include "compare.h"

double CALL(lay_out_shadow)(Shadow *shadow, const Selection *selection, uint32_t least_wide, uint32_t row_bytes) {
    return (double)shadow_lay_out(shadow, selection, least_wide, row_bytes);
}

void CALL(match_shadows)(Shadow *shadow, Shadow *old, const Store *store) {
    shadow_match(shadow, old, store);
}

void CALL(carry_column)(Shadow *shadow, const Shadow *old, uint32_t offset, uint32_t cell_bytes) {
    shadow_carry(shadow, old, offset, cell_bytes);
}

// Accepts a component that the world does not have.
bool CALL(compare_column)(Shadow *shadow, uint32_t offset, const Store *store, uint32_t component, uint32_t field,
                          bool deaths) {
    const Field *fields = component < store->components.capacity ? store->components.items[component].fields : NULL;
    return fields && compare_column(shadow, offset, store, &fields[field], deaths);
}

uint32_t CALL(list_marked)(Shadow *shadow, Mark mark, EntityId *ids) {
    return shadow_list(shadow, mark, ids);
}
