// A zone is a stretch of memory that holds only columns (column_room.h says why). It is divided into units, and a
// bitmap at its start says which are in use. So nothing that it knows lies between its columns.
#pragma once

#include "base.h"

// A unit holds one byte for each row of a page. It is a little longer, so that the columns of different components do
// not all compete for the same lines of the cache.
enum { ZONE_UNIT_BYTES = PAGE_ROWS + 16 };

typedef struct Zone {
    _Alignas(16) struct Zone *next;
    uint32_t unit_count;
    uint32_t free_count;
    // No unit below this one is free.
    uint32_t first_free;
    uint32_t used_bits[];
} Zone;

// The units from `start` up to `end`.
typedef struct {
    uint32_t start;
    uint32_t end;
} UnitRange;

// The size of a zone with this many units.
uint64_t zone_bytes(uint32_t unit_count);

// Makes all its units free.
void zone_init(Zone *zone, uint32_t unit_count);

// Where a unit starts. Accepts the number of units, for the zone's end.
uint8_t *zone_unit(const Zone *zone, uint32_t unit);

// The first stretch of free units from `unit` on. It is empty if there is none.
UnitRange zone_next_free(const Zone *zone, uint32_t unit);

// Takes the first `count` consecutive free units. NULL if there are none.
uint8_t *zone_take(Zone *zone, uint32_t count);

// Frees units that zone_take gave.
void zone_give_back(Zone *zone, const uint8_t *units, uint32_t count);
