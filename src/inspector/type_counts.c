#include "type_counts.h"

// The counts gather in a hash table with linear probing, which is at most half full. A free bucket has TYPE_NONE.
enum { TYPE_TABLE_BUCKETS = 2 * MAX_COUNTED_TYPES };

_Static_assert(sizeof(TypeCounts) + TYPE_TABLE_BUCKETS * sizeof(TypeCount) + 2ULL * SCRATCH_OVERHEAD_BYTES <=
                   SCRATCH_RESERVE_BYTES,
               "counting types must work in a full world");

// The type's bucket, or the free one that it would take.
static TypeCount *type_table_find(TypeCount *table, uint32_t type) {
    for (uint32_t bucket = type * GOLDEN_RATIO >> 16;; bucket++) {
        TypeCount *entry = &table[bucket % TYPE_TABLE_BUCKETS];
        if (entry->type == type || entry->type == TYPE_NONE) return entry;
    }
}

static void type_table_fill(TypeCount *table, const Pages *pages) {
    for (uint32_t bucket = 0; bucket < TYPE_TABLE_BUCKETS; bucket++) table[bucket] = (TypeCount){TYPE_NONE, 0};
    uint32_t used = 0;
    for (uint32_t number = 1; number < pages->end; number++) {
        const Page *page = pages->items[number];
        if (!page || !page->types) continue;
        for (uint32_t row = 0; row < PAGE_ROWS; row++) {
            uint32_t type = page->types[row];
            if (type == TYPE_NONE) continue;
            TypeCount *entry = type_table_find(table, type);
            if (entry->type == TYPE_NONE) {
                if (used == MAX_COUNTED_TYPES) continue;
                used++;
                entry->type = type;
            }
            entry->count++;
        }
    }
}

TypeCounts *type_counts_take(Store *store) {
    TypeCounts *counts = scratch_alloc(&store->scratch, sizeof *counts);
    if (!counts) return NULL;
    TypeCount *table = scratch_alloc(&store->scratch, sizeof(TypeCount[TYPE_TABLE_BUCKETS]));
    if (!table) {
        scratch_free(&store->scratch, counts);
        return NULL;
    }
    type_table_fill(table, &store->pages);
    counts->length = 0;
    for (uint32_t bucket = 0; bucket < TYPE_TABLE_BUCKETS; bucket++) {
        if (table[bucket].type != TYPE_NONE) counts->items[counts->length++] = table[bucket];
    }
    scratch_free(&store->scratch, table);
    return counts;
}
