// A grid is an index of spheres by position. A circle is a sphere with a z of 0. Its *members* are the entities that
// have them, sorted by bucket and within a bucket in storage order. It is one external buffer, which searches only
// read.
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

    // These arrays are by member, and may be read a few items past the last. The first are its sphere's four numbers.
    // A *stale* member is one that no longer matches. grid_remove_stale gives it an x of NaN, so nothing reaches it.
    float *numbers[4];
    float *original_x;
    EntityId *ids;
    Slot *slots;
    // By bucket, its first member.
    uint32_t *starts;
    VectorTables tables;
} Grid;

// The bytes for a grid of up to `capacity` members.
uint64_t grid_bytes(uint32_t capacity);
void grid_init(Grid *grid, uint32_t capacity, float cell);

// For a grid whose bytes have been copied to a new address: points it at its own arrays.
void grid_relocate(Grid *grid, uint32_t capacity);

// What a build works from, and in.
typedef struct {
    uint32_t count;
    // The caller writes these, in storage order. A radius of NaN leaves an entity out. The others must be at finite
    // positions, and no radius may be negative.
    Floats *spheres;
    Slot *slots;
    uint32_t *buckets;
} GridInput;

// For the selected entities. It is in scratch, which the caller releases. NULL when memory runs out.
GridInput *grid_input_create(Scratch *scratch, const Selection *selection);

// Replaces the members. The grid must have the capacity.
void grid_build(Grid *grid, const Store *store, const GridInput *input);

// Marks the members that do not match now, and finds those that have moved to another slot. It needs the room for one
// selection, and is false without that.
bool grid_remove_stale(Grid *grid, Store *store, const uint32_t *terms);

static inline bool member_is_stale(const Grid *grid, uint32_t member) {
    return __builtin_isnan(grid->numbers[0][member]);
}
