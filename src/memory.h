// The only allocator. Blocks lie end to end in an arena, each behind a 16-byte header; free ones are
// merged with their neighbours and listed by size.
//
// Invariants: no two free blocks touch, and the last block is in use. Everything that the allocator
// knows is in Heap and the headers, so copying those bytes out and back restores it exactly.
#pragma once

#include "base.h"

enum { HEAP_BINS = 32, HEAP_ALIGN = 16 };

// The memory under a heap. A restore leaves it alone, because memory never shrinks.
typedef struct {
    uint8_t *base;
    uint32_t capacity;
    uint32_t limit;
    // While set, growing would detach arrays that JavaScript is using.
    bool pinned;
    // Set before growing, so that JavaScript also sees it through a view of the old memory.
    uint32_t *grown;
#ifdef CHECKED
    // When not 0, the allocation with this ordinal fails, and all after it.
    uint32_t fail_from;
#endif
} Arena;

typedef struct {
    Arena *arena;
    uint32_t top;
    uint32_t last_size;
    uint32_t used;
    uint32_t bins[HEAP_BINS];
} Heap;

typedef struct {
    uint32_t start;
    uint32_t end;
} Span;

// Grows the arena to at least `capacity` bytes, doubling where it can.
bool arena_reserve(Arena *arena, uint64_t capacity);

// Forgets every allocation.
void heap_init(Heap *heap, Arena *arena);

// Zeroed and 16-byte aligned, or NULL.
void *heap_alloc(Heap *heap, uint64_t bytes);

// Accepts NULL.
void heap_free(Heap *heap, void *pointer);

// Gives back the end of an allocation. Needs no memory.
void heap_shrink(Heap *heap, void *pointer, uint32_t bytes);

// Returns a copy of `table` with room for item `index`, new items zeroed, and frees the old one.
// On NULL the table and *capacity are unchanged.
void *heap_grow_table(Heap *heap, void *table, uint32_t *capacity, uint32_t index, uint32_t item_bytes);

// Lists, as offsets in the arena, the bytes that a snapshot must copy. Returns how many spans.
uint32_t heap_spans(const Heap *heap, Span *spans, uint32_t most);

#ifdef CHECKED
// Returns the number of live allocations.
uint32_t heap_validate(const Heap *heap);
#endif
