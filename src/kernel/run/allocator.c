#include "allocator.h"

OUTLINED void *allocate_bytes(Allocator *allocator, uint64_t bytes) {
    void *allocation = allocator->has_failed ? NULL : scratch_alloc(allocator->scratch, bytes);
    allocator->has_failed = !allocation;
    return allocation;
}
