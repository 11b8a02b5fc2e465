#include "id_map.h"

// A map has room for at least SPARE_ENTRIES more than it is made for. It is rebuilt smaller once it has room for
// SHRINK_RATIO times what the whole world would need.
enum { SPARE_ENTRIES = PAGE_ROWS / 16, SHRINK_RATIO = 4 };

static uint32_t capacity_for(uint32_t count) {
    return count + count / 2 + SPARE_ENTRIES;
}

// The link that leads to a remote id's entry, or else the one that ends its chain.
INLINED static uint32_t *link_find(const IdMap *map, EntityId remote_id) {
    uint32_t *link = &map->buckets[id_hash(remote_id, map->bits, map->factor) & ((1U << map->bits) - 1)];
    while (*link && map->remote_ids[*link - 1] != remote_id) link = &map->chain[*link - 1];
    return link;
}

// There must be room. The entry takes the place in its chain of any older one with the same remote id.
static void entry_append(IdMap *map, EntityId local_id, EntityId remote_id) {
    uint32_t entry = map->table.count++;
    map->table.ids[entry] = local_id;
    map->remote_ids[entry] = remote_id;
    // A null ref is sent as 0, which must lead nowhere even if a peer has sent it as an entity.
    if (!remote_id) return;
    uint32_t *link = link_find(map, remote_id);
    map->chain[entry] = *link ? map->chain[*link - 1] : 0;
    *link = entry + 1;
}

// NULL when memory runs out.
static IdMap *id_map_create(Heap *heap, uint32_t key, uint32_t factor, uint32_t capacity) {
    uint32_t bits = bit_highest(2 * capacity - 1);
    uint64_t words = 3 * (uint64_t)capacity + (1ULL << bits);
    IdMap *map = heap_alloc(heap, sizeof(IdMap) + words * sizeof(uint32_t));
    if (!map) return NULL;
    map->table.key = key;
    map->capacity = capacity;
    map->bits = bits;
    map->factor = factor;
    map->table.ids = (EntityId *)(map + 1);
    map->remote_ids = map->table.ids + capacity;
    map->chain = map->remote_ids + capacity;
    map->buckets = map->chain + capacity;
    return map;
}

// Replaces a map with one that has only its live entries, and room for `more`. NULL when memory runs out.
static IdMap *id_map_rebuild(Store *store, const IdMap *old, uint32_t key, uint32_t factor, uint32_t more) {
    uint32_t live = 0;
    for (uint32_t i = 0; i < id_map_length(old); i++) live += store_find(store, old->table.ids[i]) != 0;
    IdMap *map = id_map_create(&store->heap, key, factor, capacity_for(live + more));
    if (!map) return NULL;
    for (uint32_t i = 0; i < id_map_length(old); i++) {
        if (store_find(store, old->table.ids[i])) entry_append(map, old->table.ids[i], old->remote_ids[i]);
    }
    side_tables_put(&store->side_tables, &store->heap, &map->table);
    return map;
}

// The map with this key, with room for `more` entries. NULL when memory runs out.
static IdMap *id_map_reserve(Store *store, uint32_t key, uint32_t factor, uint32_t more) {
    // The maps of receivers that are done may be what is taking up the room.
    side_tables_trim(&store->side_tables, &store->heap, &store->index, &store->pages);
    IdMap *map = id_map_find(store, key);
    bool has_room = map && more <= map->capacity - map->table.count;
    if (has_room && map->capacity / SHRINK_RATIO < capacity_for(store->index.count)) return map;
    IdMap *rebuilt = id_map_rebuild(store, map, key, factor, more);
    return !rebuilt && has_room ? map : rebuilt;
}

EntityId id_map_local(const IdMap *map, const Store *store, EntityId remote_id) {
    uint32_t link = map ? *link_find(map, remote_id) : 0;
    if (!link) return 0;
    EntityId local_id = map->table.ids[link - 1];
    return store_entry(store, local_id).slot ? local_id : 0;
}

EntityId id_map_remote(const IdMap *map, const Store *store, EntityId local_id) {
    if (!id_map_length(map) || !store_find(store, local_id)) return 0;
    const EntityId *ids = map->table.ids;
    uint32_t last = map->table.count - 1;
    if (local_id < ids[0] || local_id > ids[last]) return 0;
    // Ids ascend by at least one, which bounds the entry from both ends. Where they have no gaps, that finds it.
    uint32_t low = last - u32_min(last, ids[last] - local_id);
    uint32_t high = u32_min(last, local_id - ids[0]) + 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (ids[middle] == local_id) return map->remote_ids[middle];
        if (ids[middle] < local_id) low = middle + 1;
        else high = middle;
    }
    return 0;
}

void id_map_localize(const IdMap *map, const Store *store, EntityId *ids, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) ids[i] = id_map_local(map, store, ids[i]);
}

uint32_t id_map_keep_missing(const IdMap *map, const Store *store, EntityId *remote_ids, uint32_t count) {
    uint32_t missing = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!id_map_local(map, store, remote_ids[i])) remote_ids[missing++] = remote_ids[i];
    }
    return missing;
}

bool id_map_add_newest(Store *store, uint32_t key, uint32_t factor, const EntityId *remote_ids, uint32_t count) {
    IdMap *map = id_map_reserve(store, key, factor, count);
    if (!map) return false;
    EntityId first = store->last_id - count + 1;
    for (uint32_t i = 0; i < count; i++) entry_append(map, first + i, remote_ids[i]);
    return true;
}

uint32_t id_map_list_others(const IdMap *map, const Store *store, const EntityId *remote_ids, uint32_t count,
                            EntityId *others) {
    if (!map) return 0;
    __builtin_memcpy(others, map->table.ids, map->table.count * sizeof *others);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t link = *link_find(map, remote_ids[i]);
        if (link) others[link - 1] = 0;
    }
    uint32_t listed = 0;
    for (uint32_t entry = 0; entry < map->table.count; entry++) {
        if (store_find(store, others[entry])) others[listed++] = others[entry];
    }
    return listed;
}

void id_map_free(Store *store, uint32_t key) {
    IdMap *map = id_map_find(store, key);
    if (!map) return;
    // A trim frees a table that is about no entity.
    map->table.count = map->table.known_dead = 0;
    side_tables_trim(&store->side_tables, &store->heap, &store->index, &store->pages);
}
