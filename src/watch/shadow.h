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

// The place of the strip that starts at a slot, or of the next if there is none. It is not before `from`.
OUTLINED static inline uint32_t strip_seek(const Shadow *shadow, uint32_t from, Slot first) {
    // When two shadows are walked together, it is nearly always the very next.
    for (uint32_t end = shadow->count, probe = from; from < end; probe = (from + end) / 2) {
        if (shadow->strips[probe].first < first) from = probe + 1;
        else end = probe;
    }
    return from;
}

static inline bool strip_is_at(const Shadow *shadow, uint32_t place, Slot first) {
    return place < shadow->count && shadow->strips[place].first == first;
}

enum { NO_CELL = -1 };

// The place of a slot's cell in each column, or NO_CELL if it is no member.
static inline int32_t shadow_cell(const Shadow *shadow, Slot slot) {
    uint32_t row = slot % STRIP_ROWS;
    uint32_t place = strip_seek(shadow, 0, slot - row);
    bool found = strip_is_at(shadow, place, slot - row) && shadow->strips[place].members >> row & 1;
    return found ? (int32_t)(place * STRIP_ROWS + row) : NO_CELL;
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
