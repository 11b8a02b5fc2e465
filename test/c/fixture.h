// An empty store in a small arena, for the native tests.
#pragma once

#include "core/signature.h"

// The arena also has room for the reserve of scratch, and for a larger one to replace it.
enum {
    ARENA_BYTES = PAGE_ROWS * 4096 + 65536,
    RESERVE_ROOM = 2 * SCRATCH_RESERVE_BYTES + 64 * sizeof(PageRows),
    MOST_PAGES = (ARENA_BYTES + RESERVE_ROOM) / sizeof(Page),
    // What a limit needs on top of ARENA_BYTES for seven helpers, who are refused unless half of it stays free.
    HELPER_ROOM = 4 << 20,
};

static Arena arena;
static Store store;

static inline void fixture_reset(uint32_t limit) {
    _Alignas(HEAP_ALIGN) static uint8_t memory[ARENA_BYTES + RESERVE_ROOM + HELPER_ROOM];
    arena = (Arena){.base = memory, .capacity = 1024, .limit = limit + RESERVE_ROOM};
    ASSERT(store_init(&store, &arena) == STATUS_OK);
}

// Defines a component whose fields are all of one kind. False when memory runs out.
static inline bool fixture_define(uint32_t component, uint32_t field_count, Kind kind, uint32_t traits) {
    uint32_t key = (component + 1) * GOLDEN_RATIO;
    if (!component_define(&store.components, &store.heap, component, key, field_count, traits)) return false;
    for (uint32_t i = 0; i < field_count; i++) {
        Field field = {.kind = kind, .key = key + i + 1, .component = component};
        // Indexed refs take the three reactions in turn.
        if (traits & TRAIT_INDEXED) field.reaction = REACTION_CLEAR + (component + i) % 3;
        component_define_field(&store.components, i, field, 1);
    }
    component_lay_out(&store.components.items[component]);
    return true;
}

// A signature with no parts yet. There is only one, which each call starts again.
static inline Signature *fixture_signature(uint32_t type) {
    static Signature signature;
    signature.type = type;
    signature.type_key = type * 0x85EBCA6BU;
    signature.part_count = 0;
    return &signature;
}
