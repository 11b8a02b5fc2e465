#include "grid.h"

enum {
    // A sphere, its original x, an id and a slot.
    WORDS_PER_MEMBER = 7,
    // The sort counts two items on, has a bucket for those that are left out, and adds up a vector at a time.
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

COLD void grid_relocate(Grid *grid, uint32_t capacity) {
    size_t length = array_length(capacity);
    for (size_t i = 0; i < 4; i++) grid->numbers[i] = (float *)(grid + 1) + i * length;
    grid->original_x = grid->numbers[RADIUS] + length;
    grid->ids = (EntityId *)grid->original_x + length;
    grid->slots = grid->ids + length;
    grid->starts = grid->slots + length;
}

COLD void grid_init(Grid *grid, uint32_t capacity, float cell) {
    grid->cell = cell;
    grid_relocate(grid, capacity);
    tables_fill(&grid->tables);
}

GridInput *grid_input_create(Scratch *scratch, const Selection *selection) {
    uint32_t count = selection->count;
    GridInput *input = scratch_alloc(scratch, sizeof(GridInput));
    Floats *spheres = scratch_alloc(scratch, (uint64_t)count * sizeof(Floats));
    Slot *slots = scratch_alloc(scratch, (uint64_t)count * sizeof(Slot));
    uint32_t *buckets = scratch_alloc(scratch, (uint64_t)count * sizeof(uint32_t));
    if (!input || !spheres || !slots || !buckets) return NULL;
    *input = (GridInput){.count = count, .spheres = spheres, .slots = slots, .buckets = buckets};
    for (const PageRows *page = selection->items; page != selection_end(selection); page++) {
        for (uint32_t word = 0; page->count && word < MASK_WORDS; word++) {
            Slot first = page->page << PAGE_SHIFT | word * 32;
            for (uint32_t bits = page->rows.words[word]; bits; bits &= bits - 1) *slots++ = first + bit_lowest(bits);
        }
    }
    return input;
}

// Finds each sphere's bucket, which is `bucket_count` for one that is left out. Counts each bucket's at two past it.
static void buckets_count(Grid *grid, const GridInput *input, uint32_t bucket_count) {
    const Floats *spheres = input->spheres;
    uint32_t count = input->count;
    uint32_t *buckets = input->buckets;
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

// Fills the arrays by member. Until then, `ids` has each member's index in the input.
static void members_gather(Grid *grid, const GridInput *input, const Pages pages) {
    const Floats *given = input->spheres;
    const Slot *given_slots = input->slots;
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

// A counting sort. Each bucket's start is kept one item further on at first, and is there advanced to its end.
void grid_build(Grid *grid, const Store *store, const GridInput *input) {
    uint32_t count = input->count;
    const uint32_t *buckets = input->buckets;
    uint32_t *starts = grid->starts;
    uint32_t bucket_count = levels_shape(grid->levels, input->spheres, count, grid->cell);
    __builtin_memset(starts, 0, (bucket_count + SPARE_STARTS) * sizeof *starts);
    buckets_count(grid, input, bucket_count);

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
    members_gather(grid, input, store->pages);
    grid->last_id = store->last_id;
    levels_close(grid);
}

// `matching` has an item for each of the store's pages.
INLINED static bool slot_matches(const Store *store, const PageRows *matching, Slot slot) {
    return slot >> PAGE_SHIFT < store->pages.end && mask_has(&matching[slot >> PAGE_SHIFT].rows, slot_row(slot));
}

bool grid_remove_stale(Grid *grid, Store *store, const uint32_t *terms) {
    Selection *selection = selection_alloc(&store->scratch, &store->pages);
    if (!selection) return false;
    PageRows *matching = selection->items;
    uint32_t page_end = store->pages.end;
    for (uint32_t number = 0; number < page_end; number++) {
        __builtin_memset(&matching[number].rows, UINT8_MAX, sizeof(Mask));
        matching[number].page = number;
        query_narrow(store, terms, &matching[number], grid->last_id);
    }
    for (uint32_t i = 0; i < grid->count; i++) {
        Slot slot = grid->slots[i];
        bool matches = slot_matches(store, matching, slot) && store_id(store, slot) == grid->ids[i];
        if (!matches) {
            slot = store_find(store, grid->ids[i]);
            matches = slot && slot_matches(store, matching, slot);
            if (matches) grid->slots[i] = slot;
        }
        grid->numbers[0][i] = matches ? grid->original_x[i] : __builtin_nanf("");
    }
    scratch_free(&store->scratch, selection);
    return true;
}
