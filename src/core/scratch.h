// Scratch is the one source of working memory: whatever a call needs only until it returns. It is a stack. Take a mark,
// allocate, and release everything back to the mark.
//
// Allocations come from a reserve that the world always has, so ordinary calls work when memory is full. What does not
// fit there comes from the heap. Either way it stays where it is until it is released, whatever else is allocated.
//
// Nobody holds scratch while the user's code runs, or over a reset. So it is no part of a snapshot.
#pragma once

#include "memory.h"

typedef enum SHARED {
    // A world's reserve has this much besides the room for one selection.
    SCRATCH_RESERVE_BYTES = 64 * 1024,
    // The most that an allocation takes beyond the bytes that were asked for.
    SCRATCH_OVERHEAD_BYTES = 3 * HEAP_ALIGN,
} ScratchLimit;

// Stands for the newest allocation at some moment.
typedef struct ScratchHeader *ScratchMark;

typedef struct {
    // Where the reserve comes from, and whatever does not fit in it.
    Heap *heap;
    uint8_t *reserve;
    uint32_t capacity;
    uint32_t used;
    // NULL when nothing is allocated.
    ScratchMark top;
} Scratch;

// Makes the reserve at least this large, taking it from the heap. Allocations stay valid. False when memory runs out.
bool scratch_reserve(Scratch *scratch, uint32_t bytes);

static inline ScratchMark scratch_mark(const Scratch *scratch) {
    return scratch->top;
}

// 16-byte aligned and not zeroed, or NULL when memory runs out. It may grow the memory.
void *scratch_alloc(Scratch *scratch, uint64_t bytes);

// The same, but NULL where the memory would have to grow. For a caller that has a slower way to do without.
void *scratch_alloc_if_room(Scratch *scratch, uint64_t bytes);

// The largest allocation that still fits in the reserve.
static inline uint32_t scratch_room(const Scratch *scratch) {
    return u32_max(scratch->capacity - scratch->used, SCRATCH_OVERHEAD_BYTES) - SCRATCH_OVERHEAD_BYTES;
}

// Releases everything that was allocated after the mark. A checked build traps here if one of those was overrun.
void scratch_release(Scratch *scratch, ScratchMark mark);

// Releases an allocation and every later one.
void scratch_free(Scratch *scratch, void *allocation);

// For after a restore, which brings back the reserve but not what was in it.
static inline void scratch_forget(Scratch *scratch) {
    scratch->used = 0;
    scratch->top = NULL;
}

#ifdef CHECKED
// The reserve, and those that it has replaced but that are still in use.
uint32_t scratch_reserve_count(const Scratch *scratch);
#endif
