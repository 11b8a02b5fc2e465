// The row layout says where a world's entities are stored, and where the next ones will go. With it, an imported world
// has the same loop order as its source, now and later.
//
// It travels as one section with no values, whose "ids" are any numbers. First come the key and the count of each page
// group's SpawnCount. Then, for each page number from 1, comes 0 if there is no such page, or else its page group plus
// one and the id in each of its rows. So a message pays a byte for every row that it claims.
#pragma once

#include "core/store.h"
#include "section.h"

// The most numbers that row_layout_write can list.
uint32_t row_layout_length(const Store *store);

void row_layout_write(Section *section, const Store *store);

typedef enum SHARED {
    IMPORT_DONE,
    IMPORT_MALFORMED,
    IMPORT_OUT_OF_MEMORY,
} ImportResult;

// Gives an empty store the section's pages and entities, with no components, and sets its id counter. The section is
// not trusted, so the store's hashes take `factor`, which is odd and secret. After a failure the store is good only to
// be replaced.
ImportResult row_layout_read(const Section *section, Store *store, EntityId last_id, uint32_t factor);
