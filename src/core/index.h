// id -> slot: a hash table whose chains run through the pages.
//
// Ids are issued in order, so consecutive ids take consecutive buckets and share cache lines. Each lap
// of the table starts at a different bucket, which spreads out ids that survive at a regular stride.
//
// Invariant: the table is at most half full. It shrinks when under a sixteenth full.
#pragma once

#include "page.h"

enum { INDEX_MIN_BITS = PAGE_SHIFT + 1 };

typedef struct {
    // The first slot of each chain, or 0.
    Slot *buckets;
    // The number of buckets as a power of two, and that number less one.
    uint32_t bits;
    uint32_t mask;
    // For the hash. Ids from the network get a random one, so that nobody can choose them to share a bucket.
    uint32_t factor;
    // The counts between which the table keeps its size.
    uint32_t least;
    uint32_t most;
    // How many entities are alive.
    uint32_t count;
} Index;

// Its low `bits` choose a bucket. `factor` is odd.
static inline uint32_t id_hash(EntityId id, uint32_t bits, uint32_t factor) {
    // One multiplication is not enough: it leaves some strides in step with the table.
    uint32_t lap = (id >> bits) * factor;
    uint32_t lap_start = (lap ^ lap >> 15) * 0x85EBCA6BU >> 4;
    return id + lap_start;
}

static inline Slot *index_bucket(const Index *index, EntityId id) {
    return &index->buckets[id_hash(id, index->bits, index->factor) & index->mask];
}

// Where an id is. If it is not alive, `slot` is 0 and the rest means nothing.
typedef struct {
    Slot slot;
    // The bucket or the link of a chain that holds `slot`.
    Slot *link;
    Page *page;
    uint32_t row;
} Entry;

INLINED static inline Entry index_follow(const Pages *pages, Slot *link) {
    Entry entry = {.slot = *link, .link = link};
    if (entry.slot) entry.page = slot_page(pages, entry.slot);
    entry.row = slot_row(entry.slot);
    return entry;
}

INLINED static inline Entry index_find(const Index *index, const Pages *pages, EntityId id) {
    // The first link is nearly always the last, so it is followed outside the loop.
    Entry entry = index_follow(pages, index_bucket(index, id));
    if (__builtin_expect(!entry.slot || entry.page->ids[entry.row] == id, 1)) return entry;
    do entry = index_follow(pages, &entry.page->chain[entry.row]);
    while (entry.slot && entry.page->ids[entry.row] != id);
    return entry;
}

// Room must have been reserved.
static inline void index_insert(Index *index, Page *page, uint32_t row, EntityId id) {
    Slot *bucket = index_bucket(index, id);
    Slot slot = page_slot(page, row);
    Slot next = *bucket;
    index->count++;
    page->ids[row] = id;
    page->chain[row] = next;
    *bucket = slot;
}

static inline void index_remove(Index *index, Entry entry) {
    index->count--;
    *entry.link = entry.page->chain[entry.row];
    entry.page->ids[entry.row] = 0;
}

// Sizes the table for `count` ids. On failure it is unchanged. Shrinking needs no memory.
bool index_resize(Index *index, const Pages *pages, Heap *heap, uint64_t count);

static inline bool index_reserve(Index *index, const Pages *pages, Heap *heap, uint32_t more) {
    return more <= index->most - index->count || index_resize(index, pages, heap, (uint64_t)index->count + more);
}

static inline void index_trim(Index *index, const Pages *pages, Heap *heap) {
    if (index->count < index->least) index_resize(index, pages, heap, 2 * (uint64_t)index->count);
}
