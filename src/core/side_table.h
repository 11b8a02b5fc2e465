// A side table is state that an optional module keeps about some entities. It is in the heap like the rest of a world's
// state, so a snapshot copies it and a reset replaces it. Checksums and saves leave it out.
//
// The core knows only a table's key and which entities it is about. Destroying an entity does not touch the table, so
// its module must check that an entity is alive. Once none of them is, the next trim frees the table. That is why a
// module finds its table by key at each call, and why it need never free one.
#pragma once

#include "index.h"

typedef struct SideTable {
    struct SideTable *next;
    // Chosen by the module, and different for each table of a world.
    uint32_t key;
    // The entities that it is about. The module puts the list in the table's own allocation, and may append to it.
    EntityId *ids;
    uint32_t count;
    // How many at the front of the list are known to be dead.
    uint32_t known_dead;
} SideTable;

typedef struct {
    SideTable *first;
} SideTables;

// NULL if there is none with this key.
SideTable *side_tables_find(const SideTables *tables, uint32_t key);

// Takes over an allocation from heap_alloc that starts with a SideTable. It frees the table that had the same key.
void side_tables_put(SideTables *tables, Heap *heap, SideTable *table);

// Frees the tables that have no live entity. Amortised, it costs one lookup for each table.
void side_tables_trim(SideTables *tables, Heap *heap, const Index *index, const Pages *pages);
