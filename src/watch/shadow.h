// A shadow is a copy of some entities' columns, to compare the world with later.
//
// It is made of strips. A strip stands for the 32 rows of one word of a page's masks, and exists only where there is
// a member, so a shadow's size follows its members. The strips ascend. After them come the columns, each with a cell
// for every row of every strip. The first column is the ids.
//
// A shadow holds no address, so JavaScript can move it out of the way of a reset. It serves for as long as the same
// entities are members. Then a new one takes its place, and is given the cells of those who stay.
#pragma once

#include "core/store.h"
#include "strip.h"

typedef enum SHARED {
    // It is not in the other shadow: in the newer it has been added, and in the older it has been removed.
    MARK_ALONE,
    // In the newer shadow, its values have changed. In the older, a reset has moved it to another slot.
    MARK_CHANGED,
    MARK_COUNT,
} Mark;

typedef struct {
    // The slot of its first row.
    Slot first;
    // A bit for each row.
    uint32_t members;
    uint32_t marks[MARK_COUNT];
} Strip;

typedef struct {
    uint32_t count;
    _Alignas(HEAP_ALIGN) Strip strips[];
} Shadow;

// `offset` is the bytes that the columns before it take in one row, the ids included.
static inline uint8_t *shadow_column(const Shadow *shadow, uint32_t offset) {
    return (uint8_t *)(shadow->strips + shadow->count) + (size_t)offset * STRIP_ROWS * shadow->count;
}

static inline EntityId *shadow_ids(const Shadow *shadow) {
    return (EntityId *)shadow_column(shadow, 0);
}

// The size of a shadow of the selection, whose rows take `row_bytes` with their ids.
uint64_t shadow_bytes(const Selection *selection, uint32_t row_bytes);

// Fills in the members of a zeroed shadow, and marks them all as alone.
void shadow_init(Shadow *shadow, const Store *store, const Selection *selection);

// Marks in both shadows who is not in the other. After it, `old` is good only for shadow_carry and shadow_list.
void shadow_match(Shadow *shadow, Shadow *old, const Store *store);

// Gives those who are in both shadows their old cells in one column.
void shadow_carry(Shadow *shadow, const Shadow *old, uint32_t offset, uint32_t cell_bytes);

// Lists the ids that have a mark in storage order, takes it off them, and returns how many they are.
uint32_t shadow_list(Shadow *shadow, Mark mark, EntityId *ids);
