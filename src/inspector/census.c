#include "census.h"

// The type's place, or the free one that it would take.
static TypeCount *census_find(TypeCount *table, uint32_t type) {
    for (uint32_t place = type * USUAL_FACTOR >> 16;; place++) {
        TypeCount *entry = &table[place % CENSUS_PLACES];
        if (entry->type == type || entry->type == TYPE_NONE) return entry;
    }
}

void census_take(TypeCount *table, const Store *store) {
    uint32_t room = CENSUS_PLACES / 2;
    for (uint32_t place = 0; place < CENSUS_PLACES; place++) table[place] = (TypeCount){TYPE_NONE, 0};
    for (uint32_t number = 1; number < store->pages.end; number++) {
        const Page *page = store->pages.items[number];
        for (uint32_t row = 0; page && page->types && row < PAGE_ROWS; row++) {
            uint32_t type = page->types[row];
            if (type == TYPE_NONE) continue;
            TypeCount *entry = census_find(table, type);
            if (entry->type == TYPE_NONE) {
                if (!room) continue;
                room--;
                entry->type = type;
            }
            entry->count++;
        }
    }
}
