// A baseline is a copy of some entities' columns, to compare the world with later.
//
// It is made of segments. A segment stands for the 32 rows of one word of a page's masks, and exists only where there
// is a member. The segments ascend. After them come the columns, of which the first is the ids. A *dense* segment has a
// cell in each column for every row, so that it can be compared in SIMD. Any other has cells for its members alone.
//
// A baseline holds no address, so JavaScript can move it out of the way of a reset. It serves for as long as the same
// entities are members. Then a new one takes its place, and is given the cells of those who stay.
#pragma once

#include "core/store.h"
#include "segment.h"

typedef enum SHARED {
    // It is not in the other baseline: in the newer it has been added, and in the older it has been removed.
    MARK_UNMATCHED,
    // In the newer baseline, its values have changed. In the older, its cells are carried one by one.
    MARK_CHANGED,
    MARK_COUNT,
} Mark;

typedef struct {
    // The slot of its first row. The alignment is for the columns that follow the segments.
    _Alignas(Cell) Slot first;
    // In an old baseline: one more than the place that its cells are carried to all together, or 0.
    uint32_t carried_to;
    // A bit for each row.
    uint32_t rows;
    uint32_t marks[MARK_COUNT];
    // The rows that have cells, and the place of the first of those in each column.
    uint32_t stored;
    uint32_t first_cell;
} Segment;

typedef struct {
    uint32_t count;
    uint32_t cell_count;
    Segment segments[];
} Baseline;

static inline bool segment_is_dense(const Segment *segment) {
    return segment->stored == UINT32_MAX;
}

// The place of a member's cell in each column.
static inline size_t segment_cell(const Segment *segment, uint32_t row) {
    return segment->first_cell + (uint32_t)__builtin_popcount(segment->stored & ((1U << row) - 1));
}

// `offset` is the bytes that the columns before it take in one row, the ids included.
static inline uint8_t *baseline_column(const Baseline *baseline, uint32_t offset) {
    return (uint8_t *)(baseline->segments + baseline->count) + (size_t)offset * baseline->cell_count;
}

static inline EntityId *baseline_ids(const Baseline *baseline) {
    return (EntityId *)baseline_column(baseline, 0);
}

// The slot's segment, or NULL if it is no member.
OUTLINED static inline Segment *baseline_find(Baseline *baseline, Slot slot) {
    for (uint32_t low = 0, high = baseline->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        Segment *segment = &baseline->segments[middle];
        if (slot < segment->first) high = middle;
        else if (slot >= segment->first + SEGMENT_ROWS) low = middle + 1;
        else return segment->rows >> slot % SEGMENT_ROWS & 1 ? segment : NULL;
    }
    return NULL;
}

// Makes the segments of a zeroed baseline, with every member marked as alone. Those with at least `least_dense` members
// are dense. Returns its size if a row takes `row_bytes` with its id. With no baseline, it does only that.
uint64_t baseline_lay_out(Baseline *baseline, const Selection *selection, uint32_t least_dense, uint32_t row_bytes);

// Fills in the ids, and marks in both baselines who is not in the other. `old` may be NULL. After this it is good only
// for baseline_carry and baseline_list.
void baseline_match(Baseline *baseline, Baseline *old, const Store *store);

// Gives those who are in both baselines their old cells in one column.
void baseline_carry(Baseline *baseline, const Baseline *old, uint32_t offset, uint32_t cell_bytes);

// Lists the ids that have a mark in storage order, takes it off them, and returns how many they are.
uint32_t baseline_list(Baseline *baseline, Mark mark, EntityId *ids);
