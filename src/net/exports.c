// The wasm ABI of entity-wasm/net. It is a module of its own over the core's memory.
#include "gather.h"
#include "scatter.h"
#include "seating.h"

uint8_t *CALL(pack_section)(const Section *section, uint32_t width, uint8_t *bytes) {
    return section_pack(section, width, bytes);
}

const uint8_t *CALL(unpack_section)(Section *section, const uint8_t *bytes, const uint8_t *end) {
    return section_unpack(section, bytes, end);
}

void CALL(gather_section)(Section *section, const Store *store, Shadow *shadow, uint32_t offset, Source source,
                          uint32_t component, uint32_t field, bool overwrites) {
    gather(section, store, &(Gathering){shadow, offset, source, component, field, overwrites});
}

void CALL(localize_ids)(EntityId *ids, uint32_t count, const Store *store, uint32_t component, uint32_t factor) {
    ids_localize(ids, count, store, component, factor);
}

void CALL(keep_lacking)(Section *section, const Store *store, uint32_t component) {
    section_keep_lacking(section, store, component);
}

void CALL(scatter_field)(const Section *section, const Store *store, uint32_t component, uint32_t field) {
    scatter_field(section, store, component, field);
}

void CALL(scatter_order)(const Section *section, Store *store) {
    scatter_order(section, store);
}

uint32_t CALL(seating_length)(const Store *store) {
    return seating_length(store);
}

void CALL(write_seating)(Section *section, const Store *store) {
    seating_write(section, store);
}

Seated CALL(read_seating)(Seating *seating, const uint32_t *numbers, uint32_t count, Store *store, uint32_t factor) {
    return seating_read(seating, numbers, count, store, factor);
}
