#include "type_counts.h"

// The type's bucket, or the free one that it would take.
static TypeCount *type_counts_find(TypeCount *table, uint32_t type) {
    for (uint32_t bucket = type * USUAL_FACTOR >> 16;; bucket++) {
        TypeCount *entry = &table[bucket % TYPE_TABLE_BUCKETS];
        if (entry->type == type || entry->type == TYPE_NONE) return entry;
    }
}

void type_counts_take(TypeCount *table, const Store *store) {
    uint32_t room = TYPE_TABLE_BUCKETS / 2;
    for (uint32_t bucket = 0; bucket < TYPE_TABLE_BUCKETS; bucket++) table[bucket] = (TypeCount){TYPE_NONE, 0};
    for (uint32_t number = 1; number < store->pages.end; number++) {
        const Page *page = store->pages.items[number];
        for (uint32_t row = 0; page && page->types && row < PAGE_ROWS; row++) {
            uint32_t type = page->types[row];
            if (type == TYPE_NONE) continue;
            TypeCount *entry = type_counts_find(table, type);
            if (entry->type == TYPE_NONE) {
                if (!room) continue;
                room--;
                entry->type = type;
            }
            entry->count++;
        }
    }
}
