#include "search.h"

INLINED static Floats member_position(const Grid *grid, uint32_t i) {
    return (Floats){grid->original_x[i], grid->numbers[1][i], grid->numbers[2][i]};
}

INLINED static bool member_matches(const Searcher *searcher, uint32_t i) {
    const Grid *grid = searcher->grid;
    if (!searcher->terms) return !member_is_stale(grid, i);
    EntityId id = grid->ids[i];
    if (query_visit(searcher->store, searcher->terms, grid->slots[i], id) == id) return true;
    // It may have moved to another slot.
    Slot slot = store_find(searcher->store, id);
    return slot && query_visit(searcher->store, searcher->terms, slot, id) == id;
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

uint32_t search_within(const Searcher *searcher, Box box, float reach, uint32_t *next, EntityId *ids,
                       uint32_t capacity) {
    const Grid *grid = searcher->grid;
    uint32_t first = *next;
    uint32_t length = 0;
    *next = 0;
    if (!(reach >= 0) || !is_box(box.low, box.high)) return 0;
    const Range *end = grid_cover(grid, box.low, box.high, reach, searcher->ranges);
    for (const Range *range = searcher->ranges; range != end; range++) {
        for (uint32_t i = u32_max(range->start, first); i < range->end; i++) {
            float distance_squared = length_squared(box_gap(box.low, box.high, member_position(grid, i)));
            if (!is_within(distance_squared, reach + grid->numbers[RADIUS][i]) || !member_matches(searcher, i))
                continue;
            if (length == capacity) {
                *next = i;
                return length;
            }
            ids[length++] = grid->ids[i];
        }
    }
    return length;
}

typedef struct {
    EntityId id;
    // Its distance less its radius.
    float gap;
} Nearest;

// Improves on `nearest` from the ranges up to `end`, and returns how many members they have.
static uint32_t ranges_search(const Searcher *searcher, const Range *end, Floats point, float reach, Slot own,
                              Nearest *nearest) {
    const Grid *grid = searcher->grid;
    Nearest best = *nearest;
    uint32_t seen = 0;
    for (const Range *range = searcher->ranges; range != end; range++) {
        seen += range->end - range->start;
        for (uint32_t i = range->start; i < range->end; i++) {
            float distance_squared = length_squared(member_position(grid, i) - point);
            float radius = grid->numbers[RADIUS][i];
            float gap = __builtin_sqrtf(distance_squared) - radius;
            if (gap > best.gap || !is_within(distance_squared, reach + radius)) continue;
            // An infinite sphere is as near as can be, also from infinitely far.
            if (__builtin_isnan(gap)) gap = -F32_INFINITY;
            bool is_better = gap < best.gap || !best.id || grid->ids[i] < best.id;
            if (is_better && grid->slots[i] != own && member_matches(searcher, i)) best = (Nearest){grid->ids[i], gap};
        }
    }
    *nearest = best;
    return seen;
}

// It looks ever further, starting at the edge of the crowd, until all that is not yet seen must be further away.
EntityId search_nearest(const Searcher *searcher, Floats point, float reach, Slot own) {
    const Grid *grid = searcher->grid;
    if (!(reach >= 0) || !is_box(point, point) || !grid->count) return 0;
    float start = __builtin_sqrtf(length_squared(box_gap(grid->levels[0].low, grid->levels[0].high, point)));
    Nearest nearest = {0, F32_INFINITY};
    float step = grid->cell / 2;
    for (;; step *= 2) {
        float radius = start + step < reach ? start + step : reach;
        if (nearest.gap < radius) radius = nearest.gap > 0 ? nearest.gap : 0;
        const Range *end = grid_cover(grid, point, point, radius, searcher->ranges);
        uint32_t seen = ranges_search(searcher, end, point, reach, own, &nearest);
        if (nearest.gap <= radius || radius == reach || seen == grid->count) return nearest.id;
    }
}
