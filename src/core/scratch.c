#include "scratch.h"

#include "sanitizer.h"

typedef struct ScratchHeader {
    _Alignas(HEAP_ALIGN) struct ScratchHeader *previous;
    uint32_t bytes;
    // Whether it starts a heap allocation, which is freed with it.
    bool owns_block;
    // Whether that is a reserve which has since been replaced.
    bool owns_old_reserve;
} ScratchHeader;

// A checked build follows each allocation with a guard, and fills it so that nothing can rely on zeros.
#ifdef CHECKED
enum { GUARD_BYTES = HEAP_ALIGN, GUARD_FILL = 0xA5 };

static void guard_set(ScratchHeader *header) {
    __builtin_memset(header + 1, GUARD_FILL, header->bytes + GUARD_BYTES);
    POISON((uint8_t *)(header + 1) + header->bytes, GUARD_BYTES);
}

static void guard_check(const ScratchHeader *header) {
    const uint8_t *guard = (const uint8_t *)(header + 1) + header->bytes;
    UNPOISON(guard, GUARD_BYTES);
    for (uint32_t i = 0; i < GUARD_BYTES; i++) ASSERT(guard[i] == GUARD_FILL);
}
#else
enum { GUARD_BYTES = 0 };
#define guard_set(header) ((void)0)
#define guard_check(header) ((void)0)
#endif

_Static_assert(sizeof(ScratchHeader) + GUARD_BYTES + HEAP_ALIGN <= SCRATCH_OVERHEAD_BYTES, "the overhead is too low");

static uint64_t scratch_footprint(uint64_t bytes) {
    return (sizeof(ScratchHeader) + bytes + GUARD_BYTES + HEAP_ALIGN - 1) & ~(uint64_t)(HEAP_ALIGN - 1);
}

COLD bool scratch_reserve(Scratch *scratch, uint32_t bytes) {
    if (bytes <= scratch->capacity) return true;
    uint8_t *reserve = heap_alloc_uninitialised(scratch->heap, bytes, ALLOCATION_SCRATCH);
    if (!reserve) return false;
    POISON(reserve, bytes);
    // A reserve that is in use lasts until its first allocation is released.
    ScratchHeader *first = (ScratchHeader *)scratch->reserve;
    if (scratch->used) first->owns_block = first->owns_old_reserve = true;
    else heap_free(scratch->heap, scratch->reserve);
    scratch->reserve = reserve;
    scratch->capacity = bytes;
    scratch->used = 0;
    return true;
}

void *scratch_alloc(Scratch *scratch, uint64_t bytes) {
    if (bytes > UINT32_MAX) return NULL;
    uint64_t footprint = scratch_footprint(bytes);
    bool fits = footprint <= scratch->capacity - scratch->used;
    ScratchHeader *header;
    if (fits) {
        header = (ScratchHeader *)(scratch->reserve + scratch->used);
        scratch->used += (uint32_t)footprint;
        UNPOISON(header, footprint);
    } else {
        header = heap_alloc_uninitialised(scratch->heap, footprint, ALLOCATION_EXTERNAL);
        if (!header) return NULL;
    }
    header->previous = scratch->top;
    header->bytes = (uint32_t)bytes;
    header->owns_block = !fits;
    header->owns_old_reserve = false;
    guard_set(header);
    scratch->top = header;
    return header + 1;
}

void *scratch_alloc_if_room(Scratch *scratch, uint64_t bytes) {
    Arena *arena = scratch->heap->arena;
    bool was_pinned = arena->pinned;
    arena->pinned = true;
    void *allocation = scratch_alloc(scratch, bytes);
    arena->pinned = was_pinned;
    return allocation;
}

void scratch_release(Scratch *scratch, ScratchMark mark) {
    while (scratch->top != mark) {
        ScratchHeader *header = scratch->top;
        ASSERT(header);
        guard_check(header);
        scratch->top = header->previous;
        // The offset is past the end for an allocation in a reserve that has since been replaced.
        uintptr_t offset = (uintptr_t)header - (uintptr_t)scratch->reserve;
        if (header->owns_block) {
            heap_free(scratch->heap, header);
        } else if (offset < scratch->used) {
            POISON(header, scratch->used - offset);
            scratch->used = (uint32_t)offset;
        }
    }
}

void scratch_free(Scratch *scratch, void *allocation) {
    scratch_release(scratch, ((ScratchHeader *)allocation - 1)->previous);
}

#ifdef CHECKED
uint32_t scratch_reserve_count(const Scratch *scratch) {
    uint32_t count = 1;
    for (const ScratchHeader *header = scratch->top; header; header = header->previous) {
        count += header->owns_old_reserve;
    }
    return count;
}
#endif
