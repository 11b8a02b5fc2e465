// The storage order says where a world's entities are stored, and where the next ones will go. Saves and states carry
// it, so that a world that is made from one has the same loop order as its source, now and later.
//
// It is a list of words:
// - how many page groups have a SpawnCount, and for each of those its index, its key and its count;
// - for each page number from 1, the page's group plus one and then the id in each row, which is 0 in a free one.
//   Where there is no such page, there are MISSING_PAGE_WORDS zeros. The last page stops after its last entity.
//
// Zeros are spelled out so that a list is as long as what it claims. A short one cannot ask for much memory.
#pragma once

#include "store.h"

typedef enum SHARED {
    MOST_PIECE_WORDS = 1 + PAGE_ROWS + 3 * PAGE_GROUPS,
} OrderLimit;

// The list is written in pieces, so that a full world has room for it. Piece 0 has the spawn counts, and each later one
// the page with that number. Returns how many words the piece has, which is 0 after the last.
uint32_t storage_order_write(const Store *store, uint32_t piece, uint32_t *words);

typedef enum SHARED {
    ORDER_DONE,
    ORDER_MALFORMED,
    ORDER_OUT_OF_MEMORY,
} OrderResult;

// Gives an empty store the list's pages and entities, with no components, and sets its id counter. The words may be
// anything. After a failure the store is good only to be replaced.
OrderResult storage_order_read(Store *store, const uint32_t *words, uint32_t count, EntityId last_id);
