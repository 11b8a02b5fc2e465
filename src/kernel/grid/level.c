#include "level.h"

enum {
    // A level may number this many cells for each member, and these besides.
    CELLS_PER_MEMBER = 2,
    SPARE_CELLS = 64,
    // A survey looks at this many spheres, and at one in SURVEY_SHARE besides.
    LEAST_SURVEYED = 1024,
    SURVEY_SHARE = 64,
    // It tells cells along an axis apart by a hash of this many bits.
    SURVEY_BITS = 13,
    // A thin crowd with an outlier gets a table this thick, so that a search still fits inside it.
    LEAST_SIDE = 6,
    // Where there are members enough, cells are cut into this many along x, so that ranges fit a search more closely.
    MOST_CUTS = 4,
    // Each level takes radii up to this many times those of the one before.
    LEVEL_RATIO = 4,
};

#define GOLDEN_RATIO 0x9E3779B9U

// No two primes of 32 bits that follow each other are further apart.
enum { MOST_PRIME_GAP = 336 };

uint64_t levels_most_buckets(uint32_t count) {
    return (uint64_t)count * CELLS_PER_MEMBER + (uint64_t)LEVELS * (SPARE_CELLS + MOST_PRIME_GAP);
}

OUTLINED uint32_t level_of(float radius, float cell) {
    uint32_t level = 0;
    for (; level < LEVELS - 1 && radius > cell; level++) cell *= LEVEL_RATIO;
    return level;
}

INLINED static void level_take(Level *level, Floats sphere) {
    level->low = floats_min(level->low, sphere);
    level->high = floats_max(level->high, sphere);
    level->count++;
}

// Finds each level's bounds and count.
static void levels_measure(Level levels[LEVELS], const Floats *spheres, uint32_t count, float cell) {
    // The first level is apart from the others at first, so that the compiler can keep it in registers.
    Level first = {.low = floats_all(F32_INFINITY), .high = floats_all(-F32_INFINITY)};
    for (uint32_t i = 0; i < LEVELS; i++) levels[i] = first;
    for (uint32_t i = 0; i < count; i++) {
        if (__builtin_expect(spheres[i][RADIUS] <= cell, 1)) level_take(&first, spheres[i]);
        else if (!__builtin_isnan(spheres[i][RADIUS]))
            level_take(&levels[level_of(spheres[i][RADIUS], cell)], spheres[i]);
    }
    levels[0] = first;
}

// Estimates how many different cells the spheres take along each axis. Unlike their bounds, that ignores the gap to an
// outlier.
static void extents_survey(const Floats *spheres, uint32_t count, float cell, uint32_t extents[AXES]) {
    const Level finest = {.scale = floats_all(1 / cell)};
    uint32_t seen[AXES][(1 << SURVEY_BITS) / 32] = {0};
    for (uint32_t i = u32_min(count, LEAST_SURVEYED + count / SURVEY_SHARE); i--;) {
        // Steps of the golden ratio fall in with no pattern that the entities may have been spawned in.
        Floats sphere = spheres[(uint64_t)(i * GOLDEN_RATIO) * count >> 32];
        if (__builtin_isnan(sphere[RADIUS])) continue;
        Ints cells = level_cell(&finest, sphere);
#pragma clang loop unroll(full)
        for (uint32_t axis = 0; axis < AXES; axis++) {
            uint32_t hash = (uint32_t)cells[axis] * GOLDEN_RATIO >> (32 - SURVEY_BITS);
            extents[axis] += ~seen[axis][hash / 32] >> hash % 32 & 1;
            seen[axis][hash / 32] |= 1U << hash % 32;
        }
    }
}

static uint32_t prime_from(uint32_t least) {
    uint32_t number = least | 1;
    for (uint32_t factor = 3; factor * factor <= number; factor += 2) {
        if (number % factor) continue;
        number += 2;
        factor = 1;
    }
    return number;
}

// Shapes the table of a level that has members.
static void level_shape(Level *level, const uint32_t extents[AXES], float cell) {
    level->scale = floats_all(1 / cell);
    Ints spans = level_cell(level, level->high) - level_cell(level, level->low) + 1;
    uint32_t sides[AXES];
    for (uint32_t axis = 0; axis < AXES; axis++) {
        // The survey misses a few cells.
        sides[axis] = u32_min((uint32_t)spans[axis], u32_max(extents[axis] * 9 / 8, LEAST_SIDE));
    }
    // A row has a cell to spare, for when it is cut along x.
    sides[0]++;
    uint64_t cells = 0;
    for (;;) {
        cells = (uint64_t)sides[0] * sides[1] * sides[2];
        if (cells <= (uint64_t)level->count * CELLS_PER_MEMBER + SPARE_CELLS) break;
        uint32_t longest = sides[0] > sides[1] && sides[0] > sides[2] ? 0 : sides[1] > sides[2] ? 1 : 2;
        sides[longest] = sides[longest] * 7 / 8;
    }
    for (uint32_t cuts = 1; cuts < MOST_CUTS && 2 * cells <= (uint64_t)level->count * CELLS_PER_MEMBER; cuts *= 2) {
        cells *= 2;
        sides[0] *= 2;
        level->scale[0] *= 2;
    }
    level->origin = level_cell(level, level->low);
    level->row_stride = sides[0];
    level->layer_stride = sides[0] * sides[1];
    level->bucket_count = prime_from((uint32_t)cells + 1);
}

uint32_t levels_shape(Level levels[LEVELS], const Floats *spheres, uint32_t count, float cell) {
    uint32_t extents[AXES] = {0};
    uint32_t bucket_count = 0;
    levels_measure(levels, spheres, count, cell);
    extents_survey(spheres, count, cell, extents);
    for (uint32_t i = 0; i < LEVELS; i++) {
        Level *level = &levels[i];
        if (level->count) level_shape(level, extents, cell);
        level->first_bucket = bucket_count;
        bucket_count += level->bucket_count;
        // After the first level, a cell is half the largest radius.
        cell *= i ? LEVEL_RATIO : LEVEL_RATIO / 2;
    }
    return bucket_count;
}
