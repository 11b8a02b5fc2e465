#include "level.h"

enum {
    // A level may have this many buckets for each member, and these besides.
    BUCKETS_PER_MEMBER = 2,
    SPARE_BUCKETS = 64,
    // Cells are halved while they have more members than this on average, but only so often.
    CROWDED_MEMBERS = 12,
    MOST_HALVINGS = 4,
    // Where there are buckets to spare, cells are cut into this many along x, so that ranges fit a search more closely.
    MOST_CUTS = 4,
    // A survey looks at this many members, and at one in SURVEY_SHARE besides.
    LEAST_SURVEYED = 1024,
    SURVEY_SHARE = 64,
    // It tells cells along an axis apart by a hash of this many bits.
    SURVEY_BITS = 13,
};

// It stands for the buckets of a table with a side that is too long to number.
#define FAR_TOO_MANY 0x1p56

uint64_t levels_most_buckets(uint32_t count) {
    return (uint64_t)count * BUCKETS_PER_MEMBER + (uint64_t)LEVELS * SPARE_BUCKETS;
}

static double level_budget(const Level *level) {
    double budget = (double)level->count * BUCKETS_PER_MEMBER + SPARE_BUCKETS;
    return budget < F32_WHOLE ? budget : F32_WHOLE - 1;
}

static double sides_product(Ints sides) {
    return (double)sides[0] * sides[1] * sides[2];
}

// Gives the level a dense table of this scale, and returns how many buckets that would take.
static double level_scale_to(Level *level, Floats scale) {
    level->scale = scale;
    level->scaled_low = level->bounds.low * scale;
    Floats lengths = level->bounds.high * scale - level->scaled_low;
    if ((ints_bits(lengths < F32_WHOLE) & EVERY_AXIS) != EVERY_AXIS) return FAR_TOO_MANY;
    level->sides = level_cell(level, level->bounds.high) + 1;
    return sides_product(level->sides);
}

// Multiplies the scale, unless the table would be too large.
static bool level_refine(Level *level, Floats factors) {
    Level finer = *level;
    bool fits = level_scale_to(&finer, level->scale * factors) <= level_budget(level);
    if (fits) *level = finer;
    return fits;
}

void level_shape_dense(Level *level, float cell) {
    double budget = level_budget(level);
    level->wraps = false;
    level->whole = floats_all(F32_WHOLE);
    double buckets = level_scale_to(level, floats_all(1 / cell));
    level->is_coarse = buckets > budget;
    while (buckets > budget) {
        // The fourth root is a small enough step however many axes the crowd extends along.
        float factor = float_min((float)__builtin_sqrt(__builtin_sqrt(budget / buckets)), 0.9F);
        buckets = level_scale_to(level, level->scale * factor);
    }
    for (uint32_t i = 0; i < MOST_HALVINGS && level->count / CROWDED_MEMBERS > level_bucket_count(level); i++) {
        level_refine(level, floats_all(2));
    }
    for (uint32_t cuts = 1; cuts < MOST_CUTS && level_refine(level, (Floats){2, 1, 1, 1});) cuts *= 2;
}

// Estimates how many different cells the members take along each axis. Unlike their bounds, that ignores the gaps
// between crowds.
static Ints extents_survey(const Level *level, const float *positions, uint32_t width) {
    uint32_t seen[AXES][(1 << SURVEY_BITS) / 32] = {0};
    uint32_t extents[AXES] = {0};
    for (uint32_t i = u32_min(level->count, LEAST_SURVEYED + level->count / SURVEY_SHARE); i--;) {
        // Steps of the golden ratio fall in with no pattern that the entities may have been spawned in.
        const float *position = positions + ((uint64_t)(i * GOLDEN_RATIO) * level->count >> 32) * width;
        Ints cells = level_cell(level, (Floats){position[0], position[1], width > 2 ? position[2] : 0});
#pragma clang loop unroll(full)
        for (uint32_t axis = 0; axis < AXES; axis++) {
            uint32_t hash = (uint32_t)cells[axis] * GOLDEN_RATIO >> (32 - SURVEY_BITS);
            extents[axis] += ~seen[axis][hash / 32] >> hash % 32 & 1;
            seen[axis][hash / 32] |= 1U << hash % 32;
        }
    }
    return (Ints){(int32_t)extents[0], (int32_t)extents[1], (int32_t)extents[2]};
}

// The greatest odd prime that is at most the number, or 1.
static int32_t prime_up_to(int32_t most) {
    int32_t number = most > 1 ? (most - 1) | 1 : 1;
    for (int32_t factor = 3; factor * factor <= number; factor += 2) {
        if (number % factor) continue;
        number -= 2;
        factor = 1;
    }
    return number;
}

// Gives a table that wraps this scale, and for now the sides that would hold all of its bounds.
static void level_wrap_at(Level *level, Floats scale) {
    level->scale = scale;
    level->origin = unbounded_cells(level->bounds.low, scale);
    level->sides = level_cell(level, level->bounds.high) + 1;
}

void level_shape_wrapped(Level *level, float cell, const float *positions, uint32_t width) {
    double budget = level_budget(level);
    level->wraps = true;
    level->is_coarse = false;
    level_wrap_at(level, floats_all(1 / cell));
    // The survey misses a few cells, and a side loses a few more when it becomes a prime.
    Ints sides = extents_survey(level, positions, width) * 5 / 4;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        sides[axis] = (int32_t)u32_min((uint32_t)level->sides[axis], (uint32_t)sides[axis]);
    }
    while (sides_product(sides) > budget) {
        uint32_t longest = sides[0] > sides[1] && sides[0] > sides[2] ? 0 : sides[1] > sides[2] ? 1 : 2;
        sides[longest] = sides[longest] * 7 / 8;
    }
    for (uint32_t cuts = 1; cuts < MOST_CUTS && 2 * sides_product(sides) <= budget; cuts *= 2) {
        sides[0] *= 2;
        level_wrap_at(level, level->scale * (Floats){2, 1, 1, 1});
    }
    // The sides that wrap are different primes, so that no regular spacing or line keeps meeting the same few buckets.
    for (uint32_t axis = 0; axis < AXES; axis++) {
        if (sides[axis] >= level->sides[axis]) continue;
        int32_t side = prime_up_to(sides[axis]);
        while (side > 1 && ((axis > 0 && side == sides[0]) || (axis > 1 && side == sides[1])))
            side = prime_up_to(side - 1);
        sides[axis] = side;
    }
    level->sides = sides;
}
