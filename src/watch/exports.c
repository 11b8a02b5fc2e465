// The wasm ABI of watchers. It is a module of its own over the core's memory.
#include "compare.h"

double CALL(shadow_bytes)(const Selection *selection, uint32_t row_bytes) {
    return (double)shadow_bytes(selection, row_bytes);
}

// `old` may be 0.
void CALL(begin_shadow)(Shadow *shadow, Shadow *old, const Store *store, const Selection *selection) {
    shadow_init(shadow, store, selection);
    if (old) shadow_match(shadow, old, store);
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
