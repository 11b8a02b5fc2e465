// A baseline is a copy of some entities' columns, to compare the world with later.
//
// It is made of segments. A segment stands for 32 neighbouring rows of a page, and exists only where the baseline has
// an entity. The segments are in storage order. After them come the columns, of which the first is the ids. A dense
// segment has a cell in each column for every row, so that it can be compared in SIMD. A sparse one has cells for its
// entities alone.
//
// A baseline is in an external buffer. It contains no address, so it can be moved, and kept over a reset. It
// serves while its set of entities stays the same. Then a new one takes over the cells of those that remain.
#pragma once

#include "cells.h"
#include "core/store.h"

typedef enum SHARED {
    // The entity is not in the other baseline. In the newer one it has been added, and in the older one removed.
    MARK_UNMATCHED,
    // The entity is not as the baseline had it.
    MARK_CHANGED,
    MARK_COUNT,
} Mark;

typedef struct {
    // The slot of its first row. The alignment is for the columns that follow the segments.
    _Alignas(Cell) Slot first;
    // These have a bit for each row. First, the rows whose entities are in the baseline.
    uint32_t rows;
    uint32_t marks[MARK_COUNT];
    // The rows that have cells: all of them in a dense segment, and otherwise `rows`.
    uint32_t stored;
    // The index of its first cell in each column.
    uint32_t first_cell;
} Segment;

typedef struct {
    uint32_t entity_count;
    uint32_t segment_count;
    // The length of each column.
    uint32_t cell_count;
    Segment segments[];
} Baseline;

typedef enum SHARED {
    // In place of a component's number.
    EVERY_ENTITY = 0x7FFFFFFF,
} ShapeComponent;

// What a baseline stores. It is the same for a baseline and for the one that replaces it.
typedef struct {
    // It has the selected entities that have this component. One whose parent is disabled and not selected counts as
    // having the Disabled tag, since nothing else in the selection says that it is disabled.
    uint32_t component;
    // A segment with at least this many entities is dense.
    uint32_t dense_from;
    // The bytes of a cell, for each column after the ids.
    uint32_t column_count;
    uint32_t cell_bytes[];
} BaselineShape;

static inline bool segment_is_dense(const Segment *segment) {
    return segment->stored == UINT32_MAX;
}

// The index of a row's cell in each column. The row must have one.
static inline size_t segment_cell(const Segment *segment, uint32_t row) {
    return segment->first_cell + (uint32_t)__builtin_popcount(segment->stored & ((1U << row) - 1));
}

static inline Segment *baseline_end(Baseline *baseline) {
    return baseline->segments + baseline->segment_count;
}

// A column is named by its offset: the bytes that the columns before it take in one row, the ids included.
static inline uint8_t *baseline_column(Baseline *baseline, uint32_t offset) {
    return (uint8_t *)baseline_end(baseline) + (size_t)offset * baseline->cell_count;
}

static inline EntityId *baseline_ids(Baseline *baseline) {
    return (EntityId *)baseline_column(baseline, 0);
}

// The slot's segment, or NULL if the baseline does not have the slot. Accepts slot 0. It is a binary search.
OUTLINED static inline Segment *baseline_find(Baseline *baseline, Slot slot) {
    uint32_t low = 0;
    uint32_t high = baseline->segment_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        Segment *segment = &baseline->segments[middle];
        if (slot < segment->first) high = middle;
        else if (slot >= segment->first + SEGMENT_ROWS) low = middle + 1;
        else return segment->rows >> slot % SEGMENT_ROWS & 1 ? segment : NULL;
    }
    return NULL;
}

// The header that a baseline of the selected entities would have.
Baseline baseline_count(const Store *store, const Selection *selection, const BaselineShape *shape);

// The whole size of a baseline with this header.
uint64_t baseline_bytes(const Baseline *header, const BaselineShape *shape);

// Makes that many zeroed bytes into a baseline of the selected entities, with each marked as unmatched.
void baseline_init(Baseline *baseline, const Store *store, const Selection *selection, const BaselineShape *shape);

// Gives a new baseline the old one's cells for the entities that are in both. Afterwards each of the two has
// MARK_UNMATCHED on the entities that the other lacks. It needs no memory.
void baseline_take_over(Baseline *baseline, Baseline *old, const Store *store, const BaselineShape *shape);

uint32_t baseline_count_marked(const Baseline *baseline, Mark mark);

// Takes the mark off up to `most` entities, and lists their ids in storage order. Returns how many.
uint32_t baseline_take_marked(Baseline *baseline, Mark mark, EntityId *ids, uint32_t most);
