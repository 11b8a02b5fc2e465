// A grid is an index of balls by position: spheres, or circles with a z of 0. Its *members* are the entities that have
// them, sorted by bucket and within a bucket in storage order. It is a tool, in one allocation.
//
// A member's radius decides its *level*, and larger balls have larger cells, so a giant does not widen the search
// among the small. A level numbers its cells row by row, and wraps those numbers round a table of buckets. So a row of
// cells is one range of members, and no position is out of bounds: a far cell merely shares a bucket with a near one.
// Rows are as long as the crowd is wide, so that within one crowd no two cells share.
//
// All of this follows from the balls and the cell size alone. A replay therefore meets neighbours in the same order.
#pragma once

#include "core/query.h"
#include "vector.h"

// The four numbers of a ball.
enum { AXES = 3, RADIUS = 3, EVERY_AXIS = (1 << AXES) - 1 };

enum { LEVELS = 8 };

typedef struct {
    // Bounds on its balls' four numbers.
    Floats low;
    Floats high;
    // Cells to a unit of length, by axis.
    Floats scale;
    // How far a step along y and along z moves a cell's number.
    uint32_t row_stride;
    uint32_t layer_stride;
    // Its part of the grid's `starts`. The number of its buckets is a power of two.
    uint32_t first_bucket;
    uint32_t bucket_count;
    uint32_t count;
} Level;

// The members from `start` up to `end`.
typedef struct {
    uint32_t start;
    uint32_t end;
} Range;

typedef struct Grid {
    uint32_t count;
    float cell;
    // Whether every z is 0, and whether every radius is.
    bool flat;
    bool pointlike;
    // The world's at the last build.
    EntityId last_id;
    // Those that have members.
    uint32_t level_count;
    Level levels[LEVELS];

    // These arrays are by member, and may be read a few places past the last. The first are its ball's four numbers.
    // After grid_sift, a member that no longer matches has an x of NaN there, so that nothing reaches it.
    float *numbers[4];
    float *placed_x;
    EntityId *ids;
    Slot *slots;
    // By bucket, its first member.
    uint32_t *starts;
    // Room for a search: four words and one Range for each member, and a few more. A build works there too.
    uint32_t *found;
    Range *ranges;
    Packings packings;
} Grid;

// The bytes for a grid of up to `capacity` members.
uint64_t grid_bytes(uint32_t capacity);
void grid_init(Grid *grid, uint32_t capacity, float cell);

// Starts a build. The caller then writes the selected entities' balls to the result, in storage order. A radius of NaN
// leaves one out; the others must be at finite positions, and no radius may be negative. There is room for one more.
// Until grid_build, the grid answers as before.
Floats *grid_enrol(Grid *grid, const Selection *selection);
void grid_build(Grid *grid, const Store *store, uint32_t count);

// Marks the members that do not match now. It overwrites the store's spare selection.
void grid_sift(Grid *grid, const Store *store, const uint32_t *terms);

static inline bool member_is_sifted_out(const Grid *grid, uint32_t member) {
    return __builtin_isnan(grid->numbers[0][member]);
}

// A position's cell along each axis. Far from the origin, where an f32 has no fraction, cells grow as its steps do.
INLINED static inline Ints level_cell(const Level *level, Floats position) {
    const Floats WHOLE = floats_all(0x1p23F);
    Ints scaled = (Ints)(position * level->scale);
    Ints size = (Ints)((Floats)(scaled & INT32_MAX) + WHOLE) - (Ints)WHOLE;
    Ints sign = scaled >> 31;
    return (size ^ sign) - sign;
}

INLINED static inline uint32_t level_bucket(const Level *level, Ints cell) {
    uint32_t number =
        (uint32_t)cell[0] + (uint32_t)cell[1] * level->row_stride + (uint32_t)cell[2] * level->layer_stride;
    return number & (level->bucket_count - 1);
}
