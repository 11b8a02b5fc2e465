#include "search.h"

#include "core/sort.h"
#include "cover.h"

INLINED static Floats member_position(Members members, uint32_t i) {
    const Grid *grid = members.grid;
    return (Floats){grid->original_x[i], grid->numbers[1][i], grid->numbers[2][i]};
}

INLINED static bool member_matches(Members members, uint32_t i) {
    const Grid *grid = members.grid;
    if (!members.terms) return !member_is_stale(grid, i);
    return query_visit(members.store, members.terms, grid->slots[i], grid->ids[i]) == grid->ids[i];
}

INLINED static float length_squared(Floats vector) {
    Floats squares = vector * vector;
    return squares[0] + squares[1] + squares[2];
}

INLINED static bool is_within(float distance_squared, float reach) {
    return distance_squared <= reach * reach;
}

// From a point to the nearest point of a box.
INLINED static Floats box_gap(Floats low, Floats high, Floats point) {
    return floats_max(floats_max(floats_all(0), low - point), point - high);
}

// Whether it has any points. NaN gives false.
static bool is_box(Floats low, Floats high) {
    return (ints_bits(low <= high) & EVERY_AXIS) == EVERY_AXIS;
}

const EntityId *members_within(Members members, Floats low, Floats high, float reach, uint32_t *count) {
    const Grid *grid = members.grid;
    const Range *end = reach >= 0 && is_box(low, high) ? grid_cover(grid, low, high, reach) : grid->ranges;
    EntityId *ids = grid->found;
    uint32_t length = 0;
    for (const Range *range = grid->ranges; range != end; range++) {
        for (uint32_t i = range->start; i < range->end; i++) {
            float distance_squared = length_squared(box_gap(low, high, member_position(members, i)));
            if (is_within(distance_squared, reach + grid->numbers[RADIUS][i]) && member_matches(members, i))
                ids[length++] = grid->ids[i];
        }
    }
    *count = length;
    return ids_sort(ids, ids + length, length);
}

typedef struct {
    EntityId id;
    // Its distance less its radius.
    float gap;
} Nearest;

// Improves on `nearest` from the ranges up to `end`, and returns how many members they have.
static uint32_t ranges_search(Members members, const Range *end, Floats point, float reach, Slot own,
                              Nearest *nearest) {
    const Grid *grid = members.grid;
    Nearest best = *nearest;
    uint32_t seen = 0;
    for (const Range *range = grid->ranges; range != end; range++) {
        seen += range->end - range->start;
        for (uint32_t i = range->start; i < range->end; i++) {
            float distance_squared = length_squared(member_position(members, i) - point);
            float radius = grid->numbers[RADIUS][i];
            float gap = __builtin_sqrtf(distance_squared) - radius;
            if (gap > best.gap || !is_within(distance_squared, reach + radius)) continue;
            // An infinite sphere is as near as can be, also from infinitely far.
            if (__builtin_isnan(gap)) gap = -F32_INFINITY;
            bool is_better = gap < best.gap || !best.id || grid->ids[i] < best.id;
            if (is_better && grid->slots[i] != own && member_matches(members, i)) best = (Nearest){grid->ids[i], gap};
        }
    }
    *nearest = best;
    return seen;
}

// It looks ever further, starting at the edge of the crowd, until all that is not yet seen must be further away.
EntityId members_nearest(Members members, Floats point, float reach, Slot own) {
    const Grid *grid = members.grid;
    if (!(reach >= 0) || !is_box(point, point) || !grid->count) return 0;
    float start = __builtin_sqrtf(length_squared(box_gap(grid->levels[0].low, grid->levels[0].high, point)));
    Nearest nearest = {0, F32_INFINITY};
    float step = grid->cell / 2;
    for (;; step *= 2) {
        float radius = start + step < reach ? start + step : reach;
        if (nearest.gap < radius) radius = nearest.gap > 0 ? nearest.gap : 0;
        uint32_t seen = ranges_search(members, grid_cover(grid, point, point, radius), point, reach, own, &nearest);
        if (nearest.gap <= radius || radius == reach || seen == grid->count) return nearest.id;
    }
}
