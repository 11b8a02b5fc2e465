#include "memory.h"

#include "sanitizer.h"

// Headers stay poisoned, which makes them the red zones between allocations. So this file is not checked itself.
#pragma clang attribute push(__attribute__((no_sanitize("address"))), apply_to = function)

enum { IN_USE = 1 };

// Copying across a smaller gap than these is cheaper than starting another copy. A heap may have many holes, which must
// not use up the spans.
enum { LEAST_HOLE_GAP = 32768, LEAST_EXTERNAL_GAP = 1024 };

typedef struct {
    // The bytes of this range and of the one before it, headers included.
    uint32_t size;
    uint32_t size_before;
    // In a free range, `next` and `previous` link it into its bin. In an allocation, `next` is IN_USE.
    uint32_t next;
    union {
        uint32_t previous;
        struct {
            AllocationKind kind : 4;
            // In an external buffer that starts a run, the run's size in units of HEAP_ALIGN. heap_spans sets it.
            uint32_t run_units : 28;
        };
    };
} Header;

_Static_assert(sizeof(Header) == HEAP_ALIGN, "an allocation would not be aligned");

#ifdef __wasm__
// The one call from C to JavaScript, which must replace its views of the memory.
void emscripten_notify_memory_growth(size_t memory_index);
#endif

static bool arena_grow(Arena *arena, uint32_t capacity) {
#ifdef __wasm__
    uint32_t pages = (capacity - arena->capacity + WASM_PAGE_BYTES - 1) / WASM_PAGE_BYTES;
    if (__builtin_wasm_memory_grow(0, pages) == SIZE_MAX) return false;
    arena->capacity += pages * WASM_PAGE_BYTES;
    emscripten_notify_memory_growth(0);
#else
    arena->capacity = capacity;
#endif
    return true;
}

OUTLINED bool arena_reserve(Arena *arena, uint64_t capacity) {
    if (capacity <= arena->capacity) return true;
    if (capacity > arena->limit || arena->pinned) return false;
    uint32_t doubled = u32_min(arena->capacity * 2, arena->limit);
    return (doubled > capacity && arena_grow(arena, doubled)) || arena_grow(arena, (uint32_t)capacity);
}

static Header *header_at(const Heap *heap, uint32_t offset) {
    return (Header *)(heap->arena->base + offset);
}

static uint32_t allocation_size(uint32_t bytes) {
    return (bytes + 2 * HEAP_ALIGN - 1) & ~(uint32_t)(HEAP_ALIGN - 1);
}

static uint32_t bin_of(uint32_t size) {
    return bit_highest(size);
}

OUTLINED static void bin_remove(Heap *heap, const Header *header) {
    if (header->next) header_at(heap, header->next)->previous = header->previous;
    if (header->previous) header_at(heap, header->previous)->next = header->next;
    else heap->bins[bin_of(header->size)] = header->next;
}

// Makes a range free, merging it with its neighbours.
OUTLINED static void range_release(Heap *heap, uint32_t offset, uint32_t size, uint32_t size_before) {
    POISON(header_at(heap, offset), size);
    const Header *before = header_at(heap, offset - size_before);
    if (size_before && before->next != IN_USE) {
        bin_remove(heap, before);
        offset -= size_before;
        size += size_before;
        size_before = before->size_before;
    }
    if (offset + size == heap->top) {
        heap->top = offset;
        heap->last_size = size_before;
        return;
    }
    const Header *after = header_at(heap, offset + size);
    if (after->next != IN_USE) {
        bin_remove(heap, after);
        size += after->size;
    }
    header_at(heap, offset + size)->size_before = size;
    uint32_t *bin = &heap->bins[bin_of(size)];
    Header *header = header_at(heap, offset);
    header->size = size;
    header->size_before = size_before;
    header->next = *bin;
    header->previous = 0;
    if (*bin) header_at(heap, *bin)->previous = offset;
    *bin = offset;
}

static Header *bins_take(Heap *heap, uint32_t size) {
    for (uint32_t bin = bin_of(size); bin < HEAP_BINS; bin++) {
        for (uint32_t offset = heap->bins[bin]; offset; offset = header_at(heap, offset)->next) {
            Header *header = header_at(heap, offset);
            if (header->size < size) continue;
            bin_remove(heap, header);
            return header;
        }
    }
    return NULL;
}

static Header *top_take(Heap *heap, uint32_t size) {
    if (!arena_reserve(heap->arena, (uint64_t)heap->top + size)) return NULL;
    Header *header = header_at(heap, heap->top);
    header->size = size;
    header->size_before = heap->last_size;
    heap->top += size;
    heap->last_size = size;
    return header;
}

void heap_init(Heap *heap, Arena *arena) {
    // Offset 0 ends a bin's list, so no range starts there.
    *heap = (Heap){.arena = arena, .top = HEAP_ALIGN};
    POISON(arena->base, arena->limit);
}

// Gives back whatever a range has beyond its first `size` bytes.
static void range_trim(Heap *heap, Header *header, uint32_t size) {
    uint32_t rest = header->size - size;
    if (!rest) return;
    header->size = size;
    range_release(heap, heap_offset_of(heap, header + 1) + size, rest, size);
}

OUTLINED void *heap_alloc_uninitialised(Heap *heap, uint64_t bytes, AllocationKind kind) {
#ifdef CHECKED
    // A heap with no state always has room for an empty world, and clearing one relies on that.
    if (heap->state_bytes && heap->arena->fail_from == 1) return NULL;
    if (heap->state_bytes && heap->arena->fail_from) heap->arena->fail_from--;
#endif
    if (bytes > heap->arena->limit) return NULL;
    uint32_t size = allocation_size((uint32_t)bytes);
    Header *header = bins_take(heap, size);
    if (!header) header = top_take(heap, size);
    if (!header) return NULL;
    header->next = IN_USE;
    header->kind = kind;
    range_trim(heap, header, size);
    if (kind == ALLOCATION_STATE) heap->state_bytes += size;
    UNPOISON(header + 1, bytes);
    return header + 1;
}

static void *heap_alloc_zeroed(Heap *heap, uint64_t bytes, AllocationKind kind) {
    void *allocation = heap_alloc_uninitialised(heap, bytes, kind);
    return allocation ? __builtin_memset(allocation, 0, (size_t)bytes) : NULL;
}

OUTLINED void *heap_alloc(Heap *heap, uint64_t bytes) {
    return heap_alloc_zeroed(heap, bytes, ALLOCATION_STATE);
}

void *heap_alloc_external(Heap *heap, uint64_t bytes) {
    return heap_alloc_zeroed(heap, bytes, ALLOCATION_EXTERNAL);
}

Zone *heap_alloc_zone_at(Heap *heap, uint32_t offset, uint64_t bytes) {
    if (offset + bytes > heap->arena->limit) return NULL;
    uint32_t start = heap->top;
    uint32_t size = allocation_size((uint32_t)bytes);
    if (!arena_reserve(heap->arena, (uint64_t)offset + size)) return NULL;
    const Header *gap = offset > start ? top_take(heap, offset - start) : NULL;
    Header *header = top_take(heap, size);
    header->next = IN_USE;
    header->kind = ALLOCATION_ZONE;
    if (gap) range_release(heap, start, gap->size, gap->size_before);
    UNPOISON(header + 1, bytes);
    return (Zone *)(header + 1);
}

static bool range_is_external(const Header *header) {
    return header->next == IN_USE && header->kind == ALLOCATION_EXTERNAL;
}

static bool range_is_external_or_free(const Header *header) {
    return header->next != IN_USE || header->kind == ALLOCATION_EXTERNAL;
}

void heap_free_all_external(Heap *heap) {
    // The free ranges within a run have lost their links, so the bins are filled anew.
    __builtin_memset(heap->bins, 0, sizeof heap->bins);
    for (uint32_t offset = HEAP_ALIGN; offset < heap->top;) {
        const Header *first = header_at(heap, offset);
        uint32_t end = offset;
        while (end < heap->top && range_is_external_or_free(header_at(heap, end))) {
            const Header *header = header_at(heap, end);
            end += range_is_external(header) ? header->run_units * HEAP_ALIGN : header->size;
        }
        if (end == offset) end += first->size;
        else range_release(heap, offset, end - offset, first->size_before);
        offset = end;
    }
}

OUTLINED void heap_free(Heap *heap, void *pointer) {
    if (!pointer) return;
    const Header *header = (Header *)pointer - 1;
    ASSERT(header->next == IN_USE);
    if (header->kind == ALLOCATION_STATE) {
        heap->frees++;
        heap->state_bytes -= header->size;
    }
    range_release(heap, heap_offset_of(heap, pointer), header->size, header->size_before);
}

OUTLINED void heap_shrink(Heap *heap, void *pointer, uint32_t bytes) {
    Header *header = (Header *)pointer - 1;
    uint32_t size = allocation_size(bytes);
    if (header->kind == ALLOCATION_STATE) heap->state_bytes -= header->size - size;
    range_trim(heap, header, size);
}

COLD void *heap_grow_table(Heap *heap, void *table, uint32_t *capacity, uint32_t index, uint32_t item_bytes) {
    uint32_t wanted = table_capacity_for(index);
    void *grown = heap_alloc(heap, (uint64_t)wanted * item_bytes);
    if (!grown) return NULL;
    if (table) __builtin_memcpy(grown, table, (size_t)*capacity * item_bytes);
    heap_free(heap, table);
    *capacity = wanted;
    return grown;
}

// A run is an external buffer, with all the external buffers and free ranges that follow it. Returns its size, which it
// also writes in the first header, so that a snapshot needs no other.
static uint32_t run_measure(Heap *heap, uint32_t start) {
    uint32_t end = start;
    while (end < heap->top && range_is_external_or_free(header_at(heap, end))) end += header_at(heap, end)->size;
    header_at(heap, start)->run_units = (end - start) / HEAP_ALIGN;
    return end - start;
}

typedef struct {
    Span *items;
    uint32_t count;
    uint32_t most;
} SpanList;

// Ends the last span at `start`, and begins another at `end`, if there is room for one.
static void spans_leave_out(SpanList *spans, uint32_t start, uint32_t end) {
    if (spans->count == spans->most) return;
    spans->items[spans->count - 1].end = start;
    spans->items[spans->count++].start = end;
}

static void spans_leave_out_free_units(SpanList *spans, const Heap *heap, const Zone *zone) {
    if (zone->free_count * ZONE_UNIT_BYTES < LEAST_HOLE_GAP) return;
    for (UnitRange units = zone_next_free(zone, 0); units.start < units.end; units = zone_next_free(zone, units.end)) {
        uint32_t start = (uint32_t)(zone_unit(zone, units.start) - heap->arena->base);
        uint32_t size = (units.end - units.start) * ZONE_UNIT_BYTES;
        if (size >= LEAST_HOLE_GAP) spans_leave_out(spans, start, start + size);
    }
}

OUTLINED uint32_t heap_spans(Heap *heap, Span *items, uint32_t most) {
    SpanList spans = {.items = items, .count = 1, .most = most};
    items[0].start = 0;
    for (uint32_t offset = HEAP_ALIGN; offset < heap->top;) {
        const Header *header = header_at(heap, offset);
        bool is_state = header->next == IN_USE && header->kind == ALLOCATION_STATE;
        bool is_external = range_is_external(header);
        uint32_t size = is_external ? run_measure(heap, offset) : header->size;
        if (header->next == IN_USE && header->kind == ALLOCATION_ZONE) {
            spans_leave_out_free_units(&spans, heap, (const Zone *)(header + 1));
        } else if (!is_state && size >= (is_external ? LEAST_EXTERNAL_GAP : LEAST_HOLE_GAP)) {
            spans_leave_out(&spans, offset + HEAP_ALIGN, offset + size);
        }
        offset += size;
    }
    items[spans.count - 1].end = heap->top;
    return spans.count;
}

#ifdef CHECKED
uint32_t heap_validate(const Heap *heap) {
    uint32_t live = 0;
    uint32_t unlisted = 0;
    uint32_t state_bytes = 0;
    uint32_t size_before = 0;
    bool free_before = false;
    uint32_t offset = HEAP_ALIGN;
    for (; offset < heap->top; offset += size_before) {
        const Header *header = header_at(heap, offset);
        bool is_free = header->next != IN_USE;
        ASSERT(header->size && header->size % HEAP_ALIGN == 0 && header->size_before == size_before);
        ASSERT(!(is_free && free_before));
        unlisted += is_free;
        live += !is_free && header->kind != ALLOCATION_EXTERNAL;
        state_bytes += !is_free && header->kind == ALLOCATION_STATE ? header->size : 0;
        size_before = header->size;
        free_before = is_free;
    }
    ASSERT(offset == heap->top && offset <= heap->arena->capacity);
    ASSERT(!free_before && size_before == heap->last_size && state_bytes == heap->state_bytes);
    for (uint32_t bin = 0; bin < HEAP_BINS; bin++) {
        uint32_t previous = 0;
        for (offset = heap->bins[bin]; offset; offset = header_at(heap, offset)->next) {
            const Header *header = header_at(heap, offset);
            ASSERT(header->previous == previous && bin_of(header->size) == bin);
            previous = offset;
            unlisted--;
        }
    }
    ASSERT(unlisted == 0);
    return live;
}
#endif

#pragma clang attribute pop
