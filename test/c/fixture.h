// An empty store in a small arena, for the native tests.
#pragma once

#include "store.h"

enum { ARENA_BYTES = PAGE_ROWS * 4096 };

static Arena arena;
static Store store;
static Recipe recipe;

static inline void fixture_reset(uint32_t limit) {
    _Alignas(HEAP_ALIGN) static uint8_t memory[ARENA_BYTES];
    static uint32_t grown;
    arena = (Arena){.base = memory, .capacity = 1024, .limit = limit, .grown = &grown};
    ASSERT(store_init(&store, &arena) == STATUS_OK);
    recipe.count = 0;
    recipe.type = TYPE_NONE;
}
