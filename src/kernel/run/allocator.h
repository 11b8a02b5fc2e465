// For making many allocations in scratch, and then asking once whether they all succeeded.
#pragma once

#include "core/scratch.h"

typedef struct {
    Scratch *scratch;
    bool has_failed;
} Allocator;

// An array that is not zeroed. It is NULL if it is empty, or if memory has run out.
static inline void *allocate(Allocator *allocator, uint32_t count, uint32_t item_bytes) {
    if (!count || !item_bytes || allocator->has_failed) return NULL;
    void *array = scratch_alloc(allocator->scratch, (uint64_t)count * item_bytes);
    allocator->has_failed = !array;
    return array;
}

static inline void *allocate_zeroed(Allocator *allocator, uint32_t count, uint32_t item_bytes) {
    void *array = allocate(allocator, count, item_bytes);
    return array ? __builtin_memset(array, 0, (size_t)count * item_bytes) : NULL;
}
