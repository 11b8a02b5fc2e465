// A member's radius decides its *level*, and larger spheres have larger cells, so a giant does not widen the search
// among the small. A level has a table of buckets, row by row, so a row of cells is one range of members.
//
// A table has at most two buckets for each member. Most are *dense*: each cell within the level's bounds has its own
// bucket. Where crowds are too far apart for that, the table *wraps*, and cells that are a whole side apart share one.
#pragma once

#include "box.h"

enum { LEVELS = 8 };

typedef struct {
    Box bounds;
    // Cells to a unit of length, by axis.
    Floats scale;
    // For a dense table: the bounds' low corner times the scale, and F32_WHOLE, which is quicker to load than to make.
    Floats scaled_low;
    Floats whole;
    // For one that wraps, the cell of that corner.
    Ints origin;
    // The table's length along each axis.
    Ints sides;
    bool wraps;
    // Whether its cells are larger than they were asked to be, to make the table dense.
    bool is_coarse;
    // Its part of the grid's `starts`, and how many members it has.
    uint32_t first_bucket;
    uint32_t count;
} Level;

// The most buckets that the levels of this many members can have.
uint64_t levels_most_buckets(uint32_t count);

// Each of these two gives a table to a level whose bounds and count are set.
void level_shape_dense(Level *level, float cell);
// Each member's position starts `width` numbers after the one before. With a width of 2 it has no z.
void level_shape_wrapped(Level *level, float cell, const float *positions, uint32_t width);

static inline uint32_t level_bucket_count(const Level *level) {
    return (uint32_t)(level->sides[0] * level->sides[1] * level->sides[2]);
}

// In a dense table, the cell of each of four coordinates that are within the bounds.
INLINED static inline Ints dense_cells(Floats coordinates, Floats scale, Floats scaled_low, Floats whole) {
    return (Ints)(coordinates * scale - scaled_low + whole) - (Ints)whole;
}

// The same for a table that wraps, before the origin is taken away. Far from 0, cells grow as an f32's steps do.
INLINED static inline Ints unbounded_cells(Floats coordinates, Floats scale) {
    Floats scaled = coordinates * scale;
    Ints size = (Ints)(floats_abs(scaled) + F32_WHOLE) - (Ints)floats_all(F32_WHOLE);
    Ints sign = (Ints)scaled >> 31;
    return (size ^ sign) - sign;
}

// A position's cell along each axis. In a table that wraps, it may be past the side.
INLINED static inline Ints level_cell(const Level *level, Floats position) {
    if (level->wraps) return unbounded_cells(position, level->scale) - level->origin;
    return dense_cells(position, level->scale, level->scaled_low, level->whole);
}
