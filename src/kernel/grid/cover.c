#include "cover.h"

// How far along an axis a sphere's centre can be, when the test of distance lets it be this far away.
INLINED static float distance_bound(float distance) {
    // A square that overflows is no less than any other, and one that underflows is no more.
    return distance >= 0x1p63F ? F32_INFINITY : distance * (1 + 0x1p-20F) + 0x1p-62F;
}

// The buckets of a box of cells: `layers` times `rows` stretches of `length`, from `first` on. They may wrap round the
// table.
typedef struct {
    int32_t first;
    uint32_t length;
    uint32_t rows;
    uint32_t layers;
    bool wraps;
} Stretches;

// There are at most `most` of them, which is at least 1.
INLINED static Stretches level_stretches(const Level *level, Ints low, Ints high, uint32_t most) {
    Ints more = high - low;
    uint64_t in_layer = level_distance(level, (Ints){more[0], more[1]});
    uint64_t in_all = level_distance(level, more);
    if (in_all >= level->bucket_count) return (Stretches){0, level->bucket_count, 1, 1, false};
    uint32_t first = level_bucket(level, low);
    Stretches stretches = {(int32_t)first, more[0] + 1, more[1] + 1, more[2] + 1,
                           first + in_all >= level->bucket_count};
    // Stretches that would overlap, or be too many, become one.
    bool joins_layers = in_layer >= level->layer_stride || stretches.layers > most;
    if (joins_layers || stretches.length > level->row_stride || (uint64_t)stretches.rows * stretches.layers > most) {
        stretches.length = (uint32_t)in_layer + 1;
        stretches.rows = 1;
    }
    if (joins_layers) {
        stretches.length = (uint32_t)in_all + 1;
        stretches.layers = 1;
    }
    return stretches;
}

INLINED static int32_t bucket_clamp(int32_t bucket, int32_t count) {
    return bucket < 0 ? 0 : bucket > count ? count : bucket;
}

// Adds the members of the stretches. If `cut`, the stretches may reach outside the table, and those parts are left out.
INLINED static Range *stretches_list(const uint32_t *starts, const Level *level, Stretches stretches, bool cut,
                                     Range *end) {
    int32_t count = (int32_t)level->bucket_count;
    int32_t row_stride = (int32_t)level->row_stride;
    for (int32_t first = stretches.first; stretches.layers--; first += (int32_t)level->layer_stride) {
        int32_t from = first;
        for (uint32_t rows = stretches.rows; rows--; from += row_stride) {
            int32_t to = from + (int32_t)stretches.length;
            Range range = {starts[cut ? bucket_clamp(from, count) : from], starts[cut ? bucket_clamp(to, count) : to]};
            *end = range;
            end += range.start != range.end;
        }
    }
    return end;
}

OUTLINED const Range *grid_cover(const Grid *grid, Floats low, Floats high, float reach, Range *ranges) {
    Range *end = ranges;
    for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        Floats bound = floats_all(distance_bound(reach + level->high[RADIUS]));
        Floats from = floats_max(level->low, low - bound);
        Floats to = floats_min(level->high, high + bound);
        if (ints_bits(from > to) & EVERY_AXIS) continue;
        // One stretch may wrap and become two ranges, and each level that is to come needs room for such a stretch.
        uint32_t later_levels = (uint32_t)(grid->levels + grid->level_count - level) - 1;
        uint32_t most_stretches = MOST_RANGES - (uint32_t)(end - ranges) - 2 * later_levels - 1;
        Stretches stretches = level_stretches(level, level_cell(level, from), level_cell(level, to), most_stretches);
        const uint32_t *starts = grid->starts + level->first_bucket;
        if (!stretches.wraps) {
            end = stretches_list(starts, level, stretches, false, end);
            continue;
        }
        // The part that wraps has the lower buckets, so it goes first.
        for (stretches.first -= (int32_t)level->bucket_count; stretches.first < (int32_t)level->bucket_count;
             stretches.first += (int32_t)level->bucket_count) {
            end = stretches_list(starts, level, stretches, true, end);
        }
    }
    return end;
}
