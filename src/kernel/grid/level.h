// A member's radius decides its *level*, and larger spheres have larger cells, so a giant does not widen the search
// among the small. A level numbers its cells row by row, and wraps those numbers round a table of buckets. So a row of
// cells is one range of members, and no position is out of bounds: a far cell merely shares a bucket with a near one.
// Rows are as long as the crowd is wide, so that within one crowd no two cells share.
#pragma once

#include "vector.h"

// The four numbers of a sphere.
enum { AXES = 3, RADIUS = 3, EVERY_AXIS = (1 << AXES) - 1 };

enum { LEVELS = 8 };

typedef struct {
    // Bounds on its spheres' four numbers.
    Floats low;
    Floats high;
    // Cells to a unit of length, by axis.
    Floats scale;
    // The cell of `low`, whose number is 0.
    Ints origin;
    // How far a step along y and along z moves a cell's number.
    uint32_t row_stride;
    uint32_t layer_stride;
    // Its part of the grid's `starts`. The number of its buckets is a prime, so that no regular spacing of the
    // members keeps meeting the same few.
    uint32_t first_bucket;
    uint32_t bucket_count;
    uint32_t count;
} Level;

// The most buckets that the levels of this many spheres can have.
uint64_t levels_most_buckets(uint32_t count);

// Makes the levels for these spheres, leaving out those whose radius is NaN. Returns how many buckets they have in all.
uint32_t levels_shape(Level levels[LEVELS], const Floats *spheres, uint32_t count, float cell);

// The first level takes the radii up to `cell`.
uint32_t level_of(float radius, float cell);

// A position's cell along each axis, counted from the level's origin. Far from the origin, where an f32 has no
// fraction, cells grow as its steps do.
INLINED static inline Ints level_cell(const Level *level, Floats position) {
    const Floats WHOLE = floats_all(0x1p23F);
    Ints scaled = (Ints)(position * level->scale);
    Ints size = (Ints)((Floats)(scaled & INT32_MAX) + WHOLE) - (Ints)WHOLE;
    Ints sign = scaled >> 31;
    return (size ^ sign) - sign - level->origin;
}

// How much higher a cell's number is than that of the cell so many steps before it.
INLINED static inline uint64_t level_distance(const Level *level, Ints steps) {
    return (uint32_t)steps[0] + (uint64_t)(uint32_t)steps[1] * level->row_stride +
           (uint64_t)(uint32_t)steps[2] * level->layer_stride;
}

// The cell must be within the level's bounds.
INLINED static inline uint32_t level_bucket(const Level *level, Ints cell) {
    uint64_t number = level_distance(level, cell);
    return (uint32_t)(__builtin_expect(number < level->bucket_count, 1) ? number : number % level->bucket_count);
}
