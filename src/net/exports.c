// The wasm ABI of entity-wasm/net. It is a module of its own over the core's memory.
#include "gather.h"
#include "row_layout.h"
#include "scatter.h"

uint8_t *CALL(pack_section)(const Section *section, uint32_t width, uint8_t *bytes) {
    return section_pack(section, width, bytes);
}

const uint8_t *CALL(unpack_section)(Section *section, const uint8_t *bytes, const uint8_t *end) {
    return section_unpack(section, bytes, end);
}

void CALL(gather_section)(Section *section, const Store *store, Baseline *baseline, uint32_t offset, Source source,
                          uint32_t component, uint32_t field, bool overwrites) {
    gather(section, store, &(Gathering){baseline, offset, source, component, field, overwrites});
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

uint32_t CALL(row_layout_length)(const Store *store) {
    return row_layout_length(store);
}

void CALL(write_row_layout)(Section *section, const Store *store) {
    row_layout_write(section, store);
}

LayoutProgress CALL(read_row_layout)(RowLayout *row_layout, const uint32_t *numbers, uint32_t count, Store *store,
                                     uint32_t factor) {
    return row_layout_read(row_layout, numbers, count, store, factor);
}
