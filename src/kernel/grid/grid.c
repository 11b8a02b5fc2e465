#include "grid.h"

enum {
    // In the arrays by member, and in the room for a search.
    WORDS_PER_MEMBER = 7 + 6,
    // The sort counts two places on, has a bucket for those that are left out, and adds up a vector at a time.
    SPARE_STARTS = 6,
};

// Each array has a whole number of vectors, and one to spare.
static uint32_t array_length(uint32_t capacity) {
    return (capacity + 7) & ~3U;
}

uint64_t grid_bytes(uint32_t capacity) {
    uint64_t words = (uint64_t)array_length(capacity) * WORDS_PER_MEMBER + levels_most_buckets(capacity) + SPARE_STARTS;
    return sizeof(Grid) + words * sizeof(uint32_t);
}

COLD void grid_init(Grid *grid, uint32_t capacity, float cell) {
    size_t length = array_length(capacity);
    grid->cell = cell;
    for (size_t i = 0; i < 4; i++) grid->numbers[i] = (float *)(grid + 1) + i * length;
    grid->original_x = grid->numbers[RADIUS] + length;
    grid->ids = (EntityId *)grid->original_x + length;
    grid->slots = grid->ids + length;
    grid->found = grid->slots + length;
    grid->ranges = (Range *)(grid->found + 4 * length);
    grid->starts = (uint32_t *)(grid->ranges + length);
    tables_fill(&grid->tables);
}

// During a build, `found` has the spheres that were given, and `ranges` has their slots and then their buckets.
Floats *grid_insert(Grid *grid, const Selection *selection) {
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

// Finds each sphere's bucket, which is `bucket_count` for one that is left out. Counts each bucket's at two past it.
static void buckets_count(Grid *grid, uint32_t count, uint32_t *buckets, uint32_t bucket_count) {
    const Floats *spheres = (Floats *)grid->found;
    uint32_t *sizes = grid->starts + 2;
    float cell = grid->cell;
    const Level first = grid->levels[0];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bucket = bucket_count;
        if (__builtin_expect(spheres[i][RADIUS] <= cell, 1)) {
            bucket = level_bucket(&first, level_cell(&first, spheres[i]));
        } else if (!__builtin_isnan(spheres[i][RADIUS])) {
            const Level *level = &grid->levels[level_of(spheres[i][RADIUS], cell)];
            bucket = level->first_bucket + level_bucket(level, level_cell(level, spheres[i]));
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

// Fills the arrays by member. `ids` has, for each, its place among the spheres that were given.
static void members_gather(Grid *grid, const Pages pages) {
    const Floats *given = (Floats *)grid->found;
    const Slot *given_slots = (Slot *)grid->ranges;
    EntityId *ids = grid->ids;
    uint32_t count = grid->count;
    // The arrays lie end to end: `original_x` follows the four numbers, and `slots` follows `ids`.
    Floats *xs = (Floats *)grid->numbers[0];
    size_t vectors = (Floats *)grid->numbers[1] - xs;
    // The last vector is filled up with the first member.
    *(LooseInts *)(ids + count) = (Ints){0} + (int32_t)ids[0];
    for (size_t i = 0; 4 * i < count; i++, ids += 4) {
        Floats spheres[4];
        Floats numbers[4];
#pragma clang loop unroll(full)
        for (size_t k = 0; k < 4; k++) {
            Slot slot = given_slots[ids[k]];
            spheres[k] = given[ids[k]];
            ids[k] = slot_page(&pages, slot)->ids[slot_row(slot)];
            ids[4 * vectors + k] = slot;
        }
        floats_transpose(spheres, numbers);
#pragma clang loop unroll(full)
        for (size_t k = 0; k < 5; k++) xs[k * vectors + i] = numbers[k % 4];
    }
}

// A counting sort. Each bucket's start is kept one place further on at first, and is there advanced to its end.
void grid_build(Grid *grid, const Store *store, uint32_t count) {
    const Floats *given = (Floats *)grid->found;
    uint32_t *buckets = (uint32_t *)grid->ranges + count;
    uint32_t *starts = grid->starts;
    uint32_t bucket_count = levels_shape(grid->levels, given, count, grid->cell);
    __builtin_memset(starts, 0, (bucket_count + SPARE_STARTS) * sizeof *starts);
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

void grid_remove_stale(Grid *grid, const Store *store, const uint32_t *terms) {
    Scratch *scratch = (Scratch *)&store->scratch;
    Selection *room = selection_alloc(scratch, &store->pages);
    PageRows *matching = room->items;
    scratch_free(scratch, room);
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
        grid->numbers[0][i] = matches ? grid->original_x[i] : __builtin_nanf("");
    }
}
