// A grid is an index of spheres by position. Its *members* are the entities that have them, sorted by level and then by
// bucket. It is one external buffer. Searches only read it, but for the tree that far searches share (tree.h).
//
// The order follows from the spheres and the cell size alone. A replay therefore meets neighbours in the same order.
#pragma once

#include "core/query.h"
#include "kernel/crew.h"
#include "level.h"

typedef struct Grid {
    uint32_t count;
    float cell;
    // The world's last id at the last build.
    EntityId last_id;
    // Whether grid_remove_stale has run since then, and how many members it has marked.
    bool has_marks;
    uint32_t stale_count;
    // The height of a row of cells, in the level that has most members.
    float row_height;
    // Only the levels that have members are listed.
    uint32_t level_count;
    Level levels[LEVELS];
    // Around all the members.
    Box bounds;

    // These arrays are by member, and may be read a few items past the last. The first are its sphere's four numbers.
    // A *stale* member is one that no longer matches. grid_remove_stale gives it an x of NaN, so nothing reaches it.
    float *numbers[4];
    EntityId *ids;
    Slot *slots;
    // Where grid_remove_stale keeps the true x.
    float *unmarked_xs;
    // By bucket, its first member. Each level's buckets are followed by the end of its members.
    uint32_t *starts;
    struct Tree *tree;
    VectorTables tables;
} Grid;

// For sharing a pass over the members among threads. With fewer, all of it is in one core's caches, and helpers would
// only move it about.
enum { LEAST_SHARED_MEMBERS = 65536, PART_MEMBERS = 4096 };

// Marks the members that do not match now, and finds those that have moved to another slot. It needs the room for one
// selection, and is false without that.
bool grid_remove_stale(Grid *grid, Store *store, const uint32_t *terms);

// Whether a member matches the grid's query now, for a search that has not had stale members removed.
bool member_matches(const Grid *grid, uint32_t member, const Store *store, const uint32_t *terms);

static inline bool member_is_stale(const Grid *grid, uint32_t member) {
    return __builtin_isnan(grid->numbers[0][member]);
}

// By member, the x that it had at the build, whether or not it has been marked.
static inline const float *grid_original_xs(const Grid *grid) {
    return grid->has_marks ? grid->unmarked_xs : grid->numbers[0];
}

static inline bool grid_is_flat(const Grid *grid) {
    return grid->bounds.low[2] == 0 && grid->bounds.high[2] == 0;
}

// The spheres of four members from `first` on, number by number. `xs` are the grid's marked or original ones.
INLINED static inline void members_load(const Grid *grid, const float *xs, uint32_t first, Floats spheres[4]) {
    spheres[0] = *(const LooseFloats *)(xs + first);
#pragma clang loop unroll(full)
    for (uint32_t i = 1; i < 4; i++) spheres[i] = *(const LooseFloats *)(grid->numbers[i] + first);
}

// A grid to search from outside a kernel, where a pass over all its members would cost too much.
typedef struct {
    const Grid *grid;
    const Store *store;
    // The grid's query, against which each member that is found is checked. NULL if stale members have been removed.
    const uint32_t *terms;
} LiveGrid;

static inline const float *live_grid_xs(const LiveGrid *live) {
    return live->terms ? grid_original_xs(live->grid) : live->grid->numbers[0];
}

// For a member that has been found by those.
static inline bool live_grid_has(const LiveGrid *live, uint32_t member) {
    return !live->terms || member_matches(live->grid, member, live->store, live->terms);
}
