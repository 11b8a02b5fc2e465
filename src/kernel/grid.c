#include "grid.h"

enum {
    // A level may number this many cells for each member, and these besides.
    CELLS_PER_MEMBER = 2,
    SPARE_CELLS = 64,
    // A survey looks at this many balls, and at one in SURVEY_SHARE besides.
    LEAST_SURVEYED = 1024,
    SURVEY_SHARE = 64,
    // It tells cells along an axis apart by a hash of this many bits.
    SURVEY_BITS = 13,
    // A thin crowd with an outlier gets a table this thick, so that a search still fits inside it.
    LEAST_SIDE = 6,
    // Where there are members enough, cells are cut into this many along x, so that ranges fit a search more closely.
    MOST_SLICES = 4,
    // Each level takes radii up to this many times those of the one before.
    LEVEL_RATIO = 4,
    // In the arrays by member, and in the room for a search.
    WORDS_PER_MEMBER = 7 + 6,
};

#define GOLDEN_RATIO 0x9E3779B9U

// No two primes of 32 bits that follow each other are further apart.
enum { MOST_PRIME_GAP = 336 };

static uint64_t bucket_capacity(uint32_t capacity) {
    return (uint64_t)capacity * CELLS_PER_MEMBER + (uint64_t)LEVELS * (SPARE_CELLS + MOST_PRIME_GAP) + 8;
}

// Each array has a whole number of vectors, and one to spare.
static uint32_t array_length(uint32_t capacity) {
    return (capacity + 7) & ~3U;
}

uint64_t grid_bytes(uint32_t capacity) {
    uint64_t words = (uint64_t)array_length(capacity) * WORDS_PER_MEMBER + bucket_capacity(capacity);
    return sizeof(Grid) + words * sizeof(uint32_t);
}

COLD void grid_init(Grid *grid, uint32_t capacity, float cell) {
    size_t length = array_length(capacity);
    grid->cell = cell;
    for (size_t i = 0; i < 4; i++) grid->numbers[i] = (float *)(grid + 1) + i * length;
    grid->placed_x = grid->numbers[RADIUS] + length;
    grid->ids = (EntityId *)grid->placed_x + length;
    grid->slots = grid->ids + length;
    grid->found = grid->slots + length;
    grid->ranges = (Range *)(grid->found + 4 * length);
    grid->starts = (uint32_t *)(grid->ranges + length);
    tables_fill(&grid->tables);
}

// During a build, `found` has the balls that were given, and `ranges` has their slots and then their buckets.
Floats *grid_enrol(Grid *grid, const Selection *selection) {
    Slot *slot = (Slot *)grid->ranges;
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        for (uint32_t word = 0; word < MASK_WORDS; word++) {
            Slot first = item->page << PAGE_SHIFT | word * 32;
            uint32_t bits = item->rows.words[word];
            for (; bits; bits &= bits - 1) *slot++ = first + bit_lowest(bits);
        }
    }
    return (Floats *)grid->found;
}

OUTLINED static uint32_t level_of(float radius, float cell) {
    uint32_t level = 0;
    for (; level < LEVELS - 1 && radius > cell; level++) cell *= LEVEL_RATIO;
    return level;
}

INLINED static void level_take(Level *level, Floats ball) {
    level->low = floats_min(level->low, ball);
    level->high = floats_max(level->high, ball);
    level->count++;
}

// Finds each level's bounds and count.
static void levels_measure(Grid *grid, const Floats *balls, uint32_t count) {
    float cell = grid->cell;
    // The first level is apart from the grid at first, so that the compiler can keep it in registers.
    Level first = {.low = floats_all(F32_INFINITY), .high = floats_all(-F32_INFINITY)};
    for (uint32_t i = 0; i < LEVELS; i++) grid->levels[i] = first;
    for (uint32_t i = 0; i < count; i++) {
        if (__builtin_expect(balls[i][RADIUS] <= cell, 1)) level_take(&first, balls[i]);
        else if (!__builtin_isnan(balls[i][RADIUS]))
            level_take(&grid->levels[level_of(balls[i][RADIUS], cell)], balls[i]);
    }
    grid->levels[0] = first;
}

// Estimates how many different cells the balls take along each axis. Unlike their bounds, that ignores the gap to an
// outlier.
static void extents_survey(const Floats *balls, uint32_t count, float cell, uint32_t extents[AXES]) {
    const Level finest = {.scale = floats_all(1 / cell)};
    uint32_t seen[AXES][(1 << SURVEY_BITS) / 32] = {0};
    for (uint32_t i = u32_min(count, LEAST_SURVEYED + count / SURVEY_SHARE); i--;) {
        // Steps of the golden ratio fall in with no pattern that the entities may have been spawned in.
        Floats ball = balls[(uint64_t)(i * GOLDEN_RATIO) * count >> 32];
        if (__builtin_isnan(ball[RADIUS])) continue;
        Ints cells = level_cell(&finest, ball);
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
static void level_plan(Level *level, const uint32_t extents[AXES], float cell) {
    level->scale = floats_all(1 / cell);
    Ints spans = level_cell(level, level->high) - level_cell(level, level->low) + 1;
    uint32_t sides[AXES];
    for (uint32_t axis = 0; axis < AXES; axis++) {
        // The survey misses a few cells.
        sides[axis] = u32_min((uint32_t)spans[axis], u32_max(extents[axis] * 9 / 8, LEAST_SIDE));
    }
    // A row has a cell to spare, for when it is cut into slices.
    sides[0]++;
    uint64_t cells = 0;
    for (;;) {
        cells = (uint64_t)sides[0] * sides[1] * sides[2];
        if (cells <= (uint64_t)level->count * CELLS_PER_MEMBER + SPARE_CELLS) break;
        uint32_t longest = sides[0] > sides[1] && sides[0] > sides[2] ? 0 : sides[1] > sides[2] ? 1 : 2;
        sides[longest] = sides[longest] * 7 / 8;
    }
    for (uint32_t slices = 1; slices < MOST_SLICES && 2 * cells <= (uint64_t)level->count * CELLS_PER_MEMBER;
         slices *= 2) {
        cells *= 2;
        sides[0] *= 2;
        level->scale[0] *= 2;
    }
    level->origin = level_cell(level, level->low);
    level->row_stride = sides[0];
    level->layer_stride = sides[0] * sides[1];
    level->bucket_count = prime_from((uint32_t)cells + 1);
}

// Returns how many buckets they have in all.
static uint32_t levels_plan(Grid *grid, const Floats *balls, uint32_t count) {
    uint32_t extents[AXES] = {0};
    uint32_t bucket_count = 0;
    float cell = grid->cell;
    levels_measure(grid, balls, count);
    extents_survey(balls, count, cell, extents);
    for (uint32_t i = 0; i < LEVELS; i++) {
        Level *level = &grid->levels[i];
        if (level->count) level_plan(level, extents, cell);
        level->first_bucket = bucket_count;
        bucket_count += level->bucket_count;
        // After the first level, a cell is half the largest radius.
        cell *= i ? LEVEL_RATIO : LEVEL_RATIO / 2;
    }
    return bucket_count;
}

// Finds each ball's bucket, which is `bucket_count` for one that is left out. Counts each bucket's at two past it.
static void buckets_count(Grid *grid, uint32_t count, uint32_t *buckets, uint32_t bucket_count) {
    const Floats *balls = (Floats *)grid->found;
    uint32_t *sizes = grid->starts + 2;
    float cell = grid->cell;
    const Level first = grid->levels[0];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bucket = bucket_count;
        if (__builtin_expect(balls[i][RADIUS] <= cell, 1)) {
            bucket = level_bucket(&first, level_cell(&first, balls[i]));
        } else if (!__builtin_isnan(balls[i][RADIUS])) {
            const Level *level = &grid->levels[level_of(balls[i][RADIUS], cell)];
            bucket = level->first_bucket + level_bucket(level, level_cell(level, balls[i]));
        }
        buckets[i] = bucket;
        sizes[bucket]++;
    }
}

static void levels_close(Grid *grid) {
    grid->level_count = 0;
    grid->flat = grid->pointlike = true;
    for (const Level *level = grid->levels; level < grid->levels + LEVELS; level++) {
        if (!level->count) continue;
        grid->levels[grid->level_count++] = *level;
        grid->flat &= level->low[2] == 0 && level->high[2] == 0;
        grid->pointlike &= level->high[RADIUS] == 0;
    }
}

// Fills the arrays by member. `ids` has, for each, its place among the balls that were given.
static void members_gather(Grid *grid, const Pages pages) {
    const Floats *given = (Floats *)grid->found;
    const Slot *given_slots = (Slot *)grid->ranges;
    EntityId *ids = grid->ids;
    uint32_t count = grid->count;
    Floats *xs = (Floats *)grid->numbers[0];
    size_t vectors = (Floats *)grid->numbers[1] - xs;
    // The last vector is filled up with the first member.
    *(LooseInts *)(ids + count) = (Ints){0} + (int32_t)ids[0];
    for (size_t i = 0; 4 * i < count; i++, ids += 4) {
        Floats balls[4];
        Floats numbers[4];
#pragma clang loop unroll(full)
        for (size_t k = 0; k < 4; k++) {
            Slot slot = given_slots[ids[k]];
            balls[k] = given[ids[k]];
            ids[k] = slot_page(&pages, slot)->ids[slot_row(slot)];
            ids[4 * vectors + k] = slot;
        }
        floats_transpose(balls, numbers);
#pragma clang loop unroll(full)
        for (size_t k = 0; k < 5; k++) xs[k * vectors + i] = numbers[k % 4];
    }
}

// A counting sort. Each bucket's start is kept one place further on at first, and is there advanced to its end.
void grid_build(Grid *grid, const Store *store, uint32_t count) {
    const Floats *given = (Floats *)grid->found;
    uint32_t *buckets = (uint32_t *)grid->ranges + count;
    uint32_t *starts = grid->starts;
    uint32_t bucket_count = levels_plan(grid, given, count);
    __builtin_memset(starts, 0, (bucket_count + 6) * sizeof *starts);
    buckets_count(grid, count, buckets, bucket_count);

    Ints total = {0};
    for (uint32_t i = 0; i < bucket_count; i += 4) {
        Ints sums = *(LooseInts *)(starts + 2 + i);
        sums += __builtin_shufflevector((Ints){0}, sums, 3, 4, 5, 6);
        sums += __builtin_shufflevector((Ints){0}, sums, 2, 3, 4, 5) + total;
        *(LooseInts *)(starts + 2 + i) = sums;
        total = __builtin_shufflevector(sums, sums, 3, 3, 3, 3);
    }

    uint32_t *order = grid->ids;
    for (uint32_t i = 0; i < count; i++) order[starts[buckets[i] + 1]++] = i;
    grid->count = starts[bucket_count];
    members_gather(grid, store->pages);
    grid->last_id = store->last_id;
    levels_close(grid);
}

void grid_sift(Grid *grid, const Store *store, const uint32_t *terms) {
    PageRows *matching = store->spare_rows;
    uint32_t page_end = store->pages.end;
    for (uint32_t number = 0; number < page_end; number++) {
        __builtin_memset(&matching[number].rows, UINT8_MAX, sizeof(Mask));
        matching[number].page = number;
        // An entity that has taken a member's row since has a later id.
        query_narrow(store, terms, &matching[number], grid->last_id);
    }
    for (uint32_t i = 0; i < grid->count; i++) {
        Slot slot = grid->slots[i];
        bool matches = slot >> PAGE_SHIFT < page_end && mask_has(&matching[slot >> PAGE_SHIFT].rows, slot_row(slot));
        grid->numbers[0][i] = matches ? grid->placed_x[i] : __builtin_nanf("");
    }
}
