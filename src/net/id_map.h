// A receiver's id map pairs each entity that it has spawned, the local id, with the sender's id for it, the remote id.
//
// It is a side table, so a snapshot has it, and it is freed once its entities are gone. Its entries are in the order of
// spawning, so a local id is found by binary search. A remote id is found in a hash table with chains. The entry of a
// destroyed entity stays until the map is next rebuilt, and every function passes over it.
//
// The functions that read a map accept NULL, which is an empty one.
#pragma once

#include "core/store.h"

typedef struct {
    // Its ids are the local ids, ascending.
    SideTable table;
    // How many entries there is room for.
    uint32_t capacity;
    // By entry.
    EntityId *remote_ids;
    // A link is an entry's index plus one, or 0 at the end of a chain. These are the next link of each entry, and the
    // first link of each bucket. No two entries in a chain have the same remote id.
    uint32_t *chain;
    uint32_t *buckets;
    // The number of buckets as a power of two.
    uint32_t bits;
    // For the hash. It is odd and secret, so that a peer cannot choose ids that share a bucket.
    uint32_t factor;
} IdMap;

// NULL if the receiver with this key has no map now. The result is good until the world next changes.
static inline IdMap *id_map_find(const Store *store, uint32_t key) {
    return (IdMap *)side_tables_find(&store->side_tables, key);
}

// The live entity for a remote id, or 0.
EntityId id_map_local(const IdMap *map, const Store *store, EntityId remote_id);

// 0 unless the entity is alive and in the map.
EntityId id_map_remote(const IdMap *map, const Store *store, EntityId local_id);

// Replaces each remote id with what id_map_local gives.
void id_map_localize(const IdMap *map, const Store *store, EntityId *ids, uint32_t count);

// Keeps only the remote ids that have no live entity, and returns how many those are.
uint32_t id_map_keep_missing(const IdMap *map, const Store *store, EntityId *remote_ids, uint32_t count);

// Pairs the `count` entities that were spawned last with the remote ids, in order, and makes the map if there is none.
// A hostile peer may repeat an id, which then leads to the last of its entities. Amortised O(count). When memory runs
// out it returns false, and has added none.
bool id_map_add_newest(Store *store, uint32_t key, uint32_t factor, const EntityId *remote_ids, uint32_t count);

// Its entities stay. Accepts a key that has no map.
void id_map_free(Store *store, uint32_t key);

static inline uint32_t id_map_length(const IdMap *map) {
    return map ? map->table.count : 0;
}

// Lists the live entities that none of the remote ids leads to, in id order, and returns how many. `others` has room
// for id_map_length ids.
uint32_t id_map_list_others(const IdMap *map, const Store *store, const EntityId *remote_ids, uint32_t count,
                            EntityId *others);
