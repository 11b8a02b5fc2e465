// A grid is an index of spheres by position: spheres, or circles with a z of 0. Its *members* are the entities that
// have them, sorted by bucket and within a bucket in storage order. It is a tool, in one allocation.
//
// The order follows from the spheres and the cell size alone. A replay therefore meets neighbours in the same order.
#pragma once

#include "core/query.h"
#include "level.h"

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

    // These arrays are by member, and may be read a few places past the last. The first are its sphere's four numbers.
    // After grid_remove_stale, a member that no longer matches has an x of NaN there, so that nothing reaches it.
    float *numbers[4];
    float *original_x;
    EntityId *ids;
    Slot *slots;
    // By bucket, its first member.
    uint32_t *starts;
    // Room for a search: four words and one Range for each member, and a few more. A build works there too.
    uint32_t *found;
    Range *ranges;
    VectorTables tables;
} Grid;

// The bytes for a grid of up to `capacity` members.
uint64_t grid_bytes(uint32_t capacity);
void grid_init(Grid *grid, uint32_t capacity, float cell);

// Starts a build. The caller then writes the selected entities' spheres to the result, in storage order. A radius of
// NaN leaves one out; the others must be at finite positions, and no radius may be negative. There is room for one
// more. Until grid_build, the grid answers as before.
Floats *grid_insert(Grid *grid, const Selection *selection);
void grid_build(Grid *grid, const Store *store, uint32_t count);

// Marks the members that do not match now. It overwrites the store's spare selection.
void grid_remove_stale(Grid *grid, const Store *store, const uint32_t *terms);

static inline bool member_is_stale(const Grid *grid, uint32_t member) {
    return __builtin_isnan(grid->numbers[0][member]);
}
