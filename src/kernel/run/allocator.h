// For making many allocations in scratch, and then asking once whether they all succeeded.
#pragma once

#include "core/scratch.h"

typedef struct {
    Scratch *scratch;
    bool has_failed;
} Allocator;

// As scratch_alloc. After one failure it tries no more.
void *allocate_bytes(Allocator *allocator, uint64_t bytes);

// An array that is not zeroed. It is NULL if it is empty, or if memory has run out.
static inline void *allocate(Allocator *allocator, uint32_t count, uint32_t item_bytes) {
    return count && item_bytes ? allocate_bytes(allocator, (uint64_t)count * item_bytes) : NULL;
}

static inline void *allocate_zeroed(Allocator *allocator, uint32_t count, uint32_t item_bytes) {
    void *array = allocate(allocator, count, item_bytes);
    return array ? __builtin_memset(array, 0, (size_t)count * item_bytes) : NULL;
}
