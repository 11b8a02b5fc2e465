// The wasm ABI of entity-wasm/net. It is a module of its own over the core's memory. The headers have the contracts.
#include "core/validate.h"
#include "gather.h"
#include "id_map.h"
#include "scatter.h"
#include "view.h"

// Sections

Section *CALL(alloc_section)(Store *store, uint32_t count, uint32_t value_bytes) {
    return section_alloc(&store->scratch, count, value_bytes);
}

uint8_t *CALL(pack_section)(Section *section, uint32_t number, uint32_t value_bytes, uint8_t *bytes) {
    section->number = number;
    return section_pack(section, value_bytes, bytes);
}

const uint8_t *CALL(unpack_section)(Section *section, const uint8_t *bytes, const uint8_t *end) {
    return section_unpack(section, bytes, end);
}

// Sending

Selection *CALL(select_view)(Store *store, const uint32_t *terms, const EntityId *ids, uint32_t count) {
    return view_select(store, terms, ids, count);
}

void CALL(gather_new)(Section *section, Baseline *baseline) {
    gather_new(section, baseline);
}

// Accepts a component that the world does not have.
void CALL(gather_field)(Section *section, const Store *store, Baseline *view, Baseline *baseline, uint32_t offset,
                        uint32_t component, uint32_t index) {
    const Field *field = field_in_use(&store->components, component, index);
    if (field) gather_field(section, store, view, baseline, offset, field);
    else section->count = 0;
}

void CALL(gather_parents)(Section *section, const Store *store, Baseline *view, uint32_t offset, bool is_full) {
    gather_parents(section, store, view, offset, is_full);
}

bool CALL(gather_order)(Section *section, Store *store, Baseline *view, uint32_t offset) {
    return gather_order(section, store, view, offset);
}

// Receiving

void CALL(keep_lacking)(Section *section, const Store *store, uint32_t component) {
    section_keep_lacking(section, store, component);
}

Selection *CALL(select_unlisted)(const Section *section, Store *store, const Selection *subset, uint32_t component) {
    return select_unlisted(section, store, subset, component);
}

// Accepts a component that the world does not have.
void CALL(scatter_field)(const Section *section, Store *store, uint32_t component, uint32_t index) {
    const Field *field = field_in_use(&store->components, component, index);
    if (field) scatter_field(section, store, field);
    store_validate(store);
}

bool CALL(scatter_parents)(const Section *section, Store *store) {
    bool is_done = scatter_parents(section, store);
    store_validate(store);
    return is_done;
}

void CALL(scatter_order)(const Section *section, Store *store) {
    scatter_order(section, store);
    store_validate(store);
}

// Id maps. Each is named by its receiver's key.

EntityId CALL(local_id)(const Store *store, uint32_t key, EntityId remote_id) {
    return id_map_local(id_map_find(store, key), store, remote_id);
}

EntityId CALL(remote_id)(const Store *store, uint32_t key, EntityId local_id) {
    return id_map_remote(id_map_find(store, key), store, local_id);
}

void CALL(localize_ids)(const Store *store, uint32_t key, EntityId *ids, uint32_t count) {
    id_map_localize(id_map_find(store, key), store, ids, count);
}

uint32_t CALL(keep_missing)(const Store *store, uint32_t key, EntityId *remote_ids, uint32_t count) {
    return id_map_keep_missing(id_map_find(store, key), store, remote_ids, count);
}

bool CALL(add_newest)(Store *store, uint32_t key, uint32_t factor, const EntityId *remote_ids, uint32_t count) {
    bool is_added = id_map_add_newest(store, key, factor, remote_ids, count);
    store_validate(store);
    return is_added;
}

// The local id of each entry, dead or alive. The list is good until the world next changes.
const EntityId *CALL(map_ids)(const Store *store, uint32_t key) {
    const IdMap *map = id_map_find(store, key);
    return map ? map->table.ids : NULL;
}

uint32_t CALL(map_length)(const Store *store, uint32_t key) {
    return id_map_length(id_map_find(store, key));
}

void CALL(free_map)(Store *store, uint32_t key) {
    id_map_free(store, key);
    store_validate(store);
}

// As id_map_list_others, in a new section. 0 when memory runs out.
Section *CALL(list_others)(Store *store, uint32_t key, const EntityId *remote_ids, uint32_t count) {
    const IdMap *map = id_map_find(store, key);
    Section *others = section_alloc(&store->scratch, id_map_length(map), 0);
    if (others) others->count = id_map_list_others(map, store, remote_ids, count, others->ids);
    return others;
}
