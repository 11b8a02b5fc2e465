#include "cover.h"

// How far along an axis a sphere's centre can be, when the test of distance lets it be this far away.
INLINED static float distance_bound(float distance) {
    // A square that overflows is no less than any other, and one that underflows is no more.
    return distance >= 0x1p63F ? F32_INFINITY : distance * (1 + 0x1p-20F) + 0x1p-62F;
}

// The buckets of a box of cells: `layers` times `rows` runs of `length`, from `first` on. They may wrap round the
// table.
typedef struct {
    int32_t first;
    uint32_t length;
    uint32_t rows;
    uint32_t layers;
    bool wraps;
} Runs;

INLINED static Runs level_runs(const Level *level, Ints low, Ints high) {
    Ints more = high - low;
    uint64_t in_layer = level_distance(level, (Ints){more[0], more[1]});
    uint64_t in_all = level_distance(level, more);
    if (in_all >= level->bucket_count) return (Runs){0, level->bucket_count, 1, 1, false};
    uint32_t first = level_bucket(level, low);
    Runs runs = {(int32_t)first, more[0] + 1, more[1] + 1, more[2] + 1, first + in_all >= level->bucket_count};
    // Runs that would overlap become one.
    if (runs.length > level->row_stride || in_layer >= level->layer_stride) {
        runs.length = (uint32_t)in_layer + 1;
        runs.rows = 1;
    }
    if (in_layer >= level->layer_stride) {
        runs.length = (uint32_t)in_all + 1;
        runs.layers = 1;
    }
    return runs;
}

INLINED static int32_t bucket_clamp(int32_t bucket, int32_t count) {
    return bucket < 0 ? 0 : bucket > count ? count : bucket;
}

// Adds the members of the runs. If `cut`, the runs may reach outside the table, and those parts are left out.
INLINED static Range *runs_list(const uint32_t *starts, const Level *level, Runs runs, bool cut, Range *end) {
    int32_t count = (int32_t)level->bucket_count;
    int32_t row_stride = (int32_t)level->row_stride;
    for (int32_t first = runs.first; runs.layers--; first += (int32_t)level->layer_stride) {
        int32_t from = first;
        for (uint32_t rows = runs.rows; rows--; from += row_stride) {
            int32_t to = from + (int32_t)runs.length;
            Range range = {starts[cut ? bucket_clamp(from, count) : from], starts[cut ? bucket_clamp(to, count) : to]};
            *end = range;
            end += range.start != range.end;
        }
    }
    return end;
}

OUTLINED const Range *grid_cover(const Grid *grid, Floats low, Floats high, float reach) {
    Range *end = grid->ranges;
    for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        Floats bound = floats_all(distance_bound(reach + level->high[RADIUS]));
        Floats from = floats_max(level->low, low - bound);
        Floats to = floats_min(level->high, high + bound);
        if (ints_bits(from > to) & EVERY_AXIS) continue;
        Runs runs = level_runs(level, level_cell(level, from), level_cell(level, to));
        const uint32_t *starts = grid->starts + level->first_bucket;
        if (!runs.wraps) {
            end = runs_list(starts, level, runs, false, end);
            continue;
        }
        // The part that wraps has the lower buckets, so it goes first.
        for (runs.first -= (int32_t)level->bucket_count; runs.first < (int32_t)level->bucket_count;
             runs.first += (int32_t)level->bucket_count) {
            end = runs_list(starts, level, runs, true, end);
        }
    }
    return end;
}
