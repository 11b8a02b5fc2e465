// The heap, under everything that a world allocates. Allocations lie end to end in an arena, each behind a 16-byte
// header. Free ranges are merged with their neighbours and listed by size.
//
// Invariants: no two free ranges touch, and the last range is in use. Everything that the allocator
// knows is in Heap and the headers, so copying those bytes out and back restores it.
#pragma once

#include "zone.h"

enum { HEAP_BINS = 32, HEAP_ALIGN = 16, MOST_ZONES = 256 };

// A snapshot copies only the state. Of the others it keeps the position, but not the contents.
typedef enum {
    ALLOCATION_STATE,
    // The reserve of scratch.h.
    ALLOCATION_SCRATCH,
    // A buffer that belongs to something outside the world, such as a grid. A reset frees it.
    ALLOCATION_EXTERNAL,
    // A Zone. The units that are in use count as state.
    ALLOCATION_ZONE,
} AllocationKind;

typedef struct {
    uint32_t offset;
    uint32_t unit_count;
} KeptZone;

// The memory under a heap. A restore leaves it alone, because memory never shrinks.
typedef struct {
    uint8_t *base;
    // The bytes that exist now, and the most that ever may.
    uint32_t capacity;
    uint32_t limit;
    // While set, growing would detach arrays that JavaScript is using.
    bool pinned;
    // For column_room.h: the highest top that a snapshot has had, and the kept zones in the order of their offsets.
    uint32_t snapshots_end;
    uint32_t kept_count;
    KeptZone kept[MOST_ZONES];
#ifdef CHECKED
    // When not 0, the allocation with this ordinal fails, and all after it.
    uint32_t fail_from;
#endif
} Arena;

typedef struct {
    Arena *arena;
    // The offset at which the last allocation ends, and its size.
    uint32_t top;
    uint32_t last_size;
    // The bytes in the allocations of state, headers included.
    uint32_t state_bytes;
    // How many of those have been freed. While it stays the same, every address in the state is still good.
    uint64_t frees;
    // For column_room.h: the list of zones, and the bytes of their units that are in use.
    Zone *zones;
    uint32_t zone_count;
    uint32_t column_bytes;
    // For each power of two, the offset of the first free range of about that size.
    uint32_t bins[HEAP_BINS];
} Heap;

typedef struct {
    uint32_t start;
    uint32_t end;
} Span;

// Grows the arena to at least `capacity` bytes, doubling where it can.
bool arena_reserve(Arena *arena, uint64_t capacity);

// Where an allocation's header is in the arena.
static inline uint32_t heap_offset_of(const Heap *heap, const void *allocation) {
    return (uint32_t)((const uint8_t *)allocation - heap->arena->base) - HEAP_ALIGN;
}

// Forgets every allocation.
void heap_init(Heap *heap, Arena *arena);

// 16-byte aligned, or NULL when memory runs out.
void *heap_alloc_uninitialised(Heap *heap, uint64_t bytes, AllocationKind kind);

// The same but zeroed, for state and for an external buffer.
void *heap_alloc(Heap *heap, uint64_t bytes);
void *heap_alloc_external(Heap *heap, uint64_t bytes);

// An uninitialised zone whose header is at an offset, which must not be below the top. NULL when memory runs out.
Zone *heap_alloc_zone_at(Heap *heap, uint32_t offset, uint64_t bytes);

// Accepts NULL.
void heap_free(Heap *heap, void *pointer);

// Gives back the end of an allocation. Needs no memory.
void heap_shrink(Heap *heap, void *pointer, uint32_t bytes);

// The capacity to give a table that must hold item `index`: a multiple of 16, with room to spare.
static inline uint32_t table_capacity_for(uint32_t index) {
    return (index + index / 2 + 16) & ~15U;
}

// Returns a copy of `table` with room for item `index`, new items zeroed, and frees the old one.
// On NULL the table and *capacity are unchanged.
void *heap_grow_table(Heap *heap, void *table, uint32_t *capacity, uint32_t index, uint32_t item_bytes);

// Lists, as offsets in the arena, the bytes that a snapshot must copy. Returns how many spans.
uint32_t heap_spans(Heap *heap, Span *items, uint32_t most);

// Only for a heap that is as heap_spans left it, or has been copied back from its spans.
void heap_free_all_external(Heap *heap);

#ifdef CHECKED
// Returns the number of live allocations, other than external buffers.
uint32_t heap_validate(const Heap *heap);
#endif
