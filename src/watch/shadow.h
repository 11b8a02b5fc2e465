// A shadow is a copy of some entities' columns, to compare the world with later.
//
// It is made of strips. A strip stands for the 32 rows of one word of a page's masks, and exists only where there is a
// member. The strips ascend. After them come the columns, of which the first is the ids. A *wide* strip has a cell in
// each column for every row, so that it can be compared in SIMD. Any other has cells for its members alone.
//
// A shadow holds no address, so JavaScript can move it out of the way of a reset. It serves for as long as the same
// entities are members. Then a new one takes its place, and is given the cells of those who stay.
#pragma once

#include "core/store.h"
#include "strip.h"

typedef enum SHARED {
    // It is not in the other shadow: in the newer it has been added, and in the older it has been removed.
    MARK_ALONE,
    // In the newer shadow, its values have changed. In the older, its cells are carried one by one.
    MARK_CHANGED,
    MARK_COUNT,
} Mark;

typedef struct {
    // The slot of its first row. The alignment is for the columns that follow the strips.
    _Alignas(Cell) Slot first;
    // In an old shadow: one more than the place that its cells are carried to all together, or 0.
    uint32_t heir;
    // A bit for each row.
    uint32_t members;
    uint32_t marks[MARK_COUNT];
    // The rows that have cells, and the place of the first of those in each column.
    uint32_t stored;
    uint32_t first_cell;
} Strip;

typedef struct {
    uint32_t count;
    uint32_t cell_count;
    Strip strips[];
} Shadow;

static inline bool strip_is_wide(const Strip *strip) {
    return strip->stored == UINT32_MAX;
}

// The place of a member's cell in each column.
static inline size_t strip_cell(const Strip *strip, uint32_t row) {
    return strip->first_cell + (uint32_t)__builtin_popcount(strip->stored & ((1U << row) - 1));
}

// `offset` is the bytes that the columns before it take in one row, the ids included.
static inline uint8_t *shadow_column(const Shadow *shadow, uint32_t offset) {
    return (uint8_t *)(shadow->strips + shadow->count) + (size_t)offset * shadow->cell_count;
}

static inline EntityId *shadow_ids(const Shadow *shadow) {
    return (EntityId *)shadow_column(shadow, 0);
}

// The slot's strip, or NULL if it is no member.
OUTLINED static inline Strip *shadow_find(Shadow *shadow, Slot slot) {
    for (uint32_t low = 0, high = shadow->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        Strip *strip = &shadow->strips[middle];
        if (slot < strip->first) high = middle;
        else if (slot >= strip->first + STRIP_ROWS) low = middle + 1;
        else return strip->members >> slot % STRIP_ROWS & 1 ? strip : NULL;
    }
    return NULL;
}

// Makes the strips of a zeroed shadow, with every member marked as alone. Those with at least `least_wide` members are
// wide. Returns its size if a row takes `row_bytes` with its id. With no shadow, it does only that.
uint64_t shadow_lay_out(Shadow *shadow, const Selection *selection, uint32_t least_wide, uint32_t row_bytes);

// Fills in the ids, and marks in both shadows who is not in the other. `old` may be NULL. After this it is good only
// for shadow_carry and shadow_list.
void shadow_match(Shadow *shadow, Shadow *old, const Store *store);

// Gives those who are in both shadows their old cells in one column.
void shadow_carry(Shadow *shadow, const Shadow *old, uint32_t offset, uint32_t cell_bytes);

// Lists the ids that have a mark in storage order, takes it off them, and returns how many they are.
uint32_t shadow_list(Shadow *shadow, Mark mark, EntityId *ids);
