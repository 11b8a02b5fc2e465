#include "build.h"

#include "tree.h"

enum {
    // The input's arrays are worked on four items at a time.
    SPARE_ITEMS = 3,
    // Each level takes radii up to this many times those of the one before.
    LEVEL_RATIO = 4,
    // If a member of a coarse table has more than this in its bucket on average, the crowd is uneven and not just thin.
    MOST_COARSE_CROWDING = 3,
};

typedef uint64_t LooseHalf __attribute__((aligned(4), may_alias));

static GridEntity *page_list(const Page *page, const PageRows *selected, GridEntity *entities) {
    for (uint32_t word = 0; word < MASK_WORDS; word++) {
        const EntityId *ids = page->ids + (size_t)word * 32;
        Slot first = selected->page << PAGE_SHIFT | word * 32;
        uint32_t bits = selected->rows.words[word];
        if (bits != UINT32_MAX) {
            for (; bits; bits &= bits - 1) *entities++ = (GridEntity){ids[bit_lowest(bits)], first + bit_lowest(bits)};
            continue;
        }
        FourWords slots = first + (FourWords){0, 1, 2, 3};
#pragma clang loop unroll(full)
        for (uint32_t i = 0; i < 32; i += 4, entities += 4, slots += 4) {
            ints_interleave(*(const LooseInts *)(ids + i), (Ints)slots, (LooseInts *)entities);
        }
    }
    return entities;
}

GridInput *grid_input_create(Store *store, const Selection *selection, SphereWidth width) {
    uint64_t length = (uint64_t)selection->count + SPARE_ITEMS;
    GridInput *input = scratch_alloc(&store->scratch, sizeof(GridInput));
    float *spheres = scratch_alloc(&store->scratch, length * width * sizeof(float));
    GridEntity *entities = scratch_alloc(&store->scratch, length * sizeof(GridEntity));
    uint32_t *buckets = scratch_alloc(&store->scratch, length * sizeof(uint32_t));
    if (!input || !spheres || !entities || !buckets) return NULL;
    *input = (GridInput){selection->count, width, spheres, entities, buckets};
    __builtin_memset(spheres + (size_t)selection->count * width, 0, sizeof(float[SPARE_ITEMS]) * width);
    for (const PageRows *page = selection->items; page != selection_end(selection); page++) {
        if (page->count) entities = page_list(store->pages.items[page->page], page, entities);
    }
    return input;
}

// Takes the first `count` out of the input.
static GridInput input_take(GridInput *input, uint32_t count) {
    GridInput taken = *input;
    taken.count = count;
    input->count -= count;
    input->spheres += (size_t)count * input->width;
    input->entities += count;
    return taken;
}

// Moves the spheres whose last number is at most the limit to the front, and returns how many they are.
static uint32_t input_partition(const GridInput *input, float limit) {
    uint32_t width = input->width;
    uint32_t end = input->count;
    for (uint32_t i = 0; i < end;) {
        float *sphere = input->spheres + (size_t)i * width;
        if (sphere[width - 1] <= limit) {
            i++;
            continue;
        }
        float *last = input->spheres + (size_t)--end * width;
        for (uint32_t k = 0; k < width; k++) {
            float number = sphere[k];
            sphere[k] = last[k];
            last[k] = number;
        }
        GridEntity entity = input->entities[i];
        input->entities[i] = input->entities[end];
        input->entities[end] = entity;
    }
    return end;
}

// Finds the bounds. False, with bounds that mean nothing, if some sphere is to be left out.
OUTLINED static bool input_measure(const GridInput *input, Box *bounds) {
    const LooseFloats *vector = (const LooseFloats *)input->spheres;
    const float *end = input->spheres + (size_t)input->count * input->width;
    Box box = box_empty();
    Ints are_numbers = ~(Ints){0};
    for (; end - (const float *)vector >= 16; vector += 4) {
        Box four = box_around((Floats[]){vector[0], vector[1], vector[2], vector[3]}, 0xf);
        box = box_join(box, four);
        are_numbers &= (floats_are_numbers(vector[0]) & floats_are_numbers(vector[1])) &
                       (floats_are_numbers(vector[2]) & floats_are_numbers(vector[3]));
    }
    for (const float *sphere = (const float *)vector; sphere != end; sphere += input->width) {
        const float *last = sphere + input->width - 2;
        Floats numbers = {sphere[0], sphere[1], last[0], last[1]};
        box = box_join(box, (Box){numbers, numbers});
        are_numbers &= floats_are_numbers(numbers);
    }
    if (input->width == SPHERE_FLAT_POINT) {
        // Each vector has had two points.
        box = box_join(box, (Box){{box.low[2], box.low[3]}, {box.high[2], box.high[3]}});
        box = (Box){{box.low[0], box.low[1]}, {box.high[0], box.high[1]}};
    }
    *bounds = box;
    return ints_bits(are_numbers) == 0xf;
}

// Makes four pairs of words a vector of the first of each, and a vector of the second.
INLINED static void pairs_split(Floats low, Floats high, Floats split[2]) {
    split[0] = __builtin_shufflevector(low, high, 0, 2, 4, 6);
    split[1] = __builtin_shufflevector(low, high, 1, 3, 5, 7);
}

INLINED static FourWords axis_cells(const Level *level, uint32_t axis, Floats coordinates, bool wraps) {
    Floats scale = floats_all(level->scale[axis]);
    if (!wraps) return (FourWords)dense_cells(coordinates, scale, floats_all(level->scaled_low[axis]), level->whole);
    uint32_t side = (uint32_t)level->sides[axis];
    return side > 1 ? (FourWords)(unbounded_cells(coordinates, scale) - level->origin[axis]) % side : (FourWords){0};
}

// The spare items get buckets too, which may be anything.
INLINED static void buckets_find(const Level *given, const GridInput *input, Range items, SphereWidth width,
                                 bool wraps) {
    const Level level = *given;
    const LooseFloats *spheres = (const LooseFloats *)(input->spheres + (size_t)items.start * width);
    LooseWords *buckets = (LooseWords *)(input->buckets + items.start);
    for (uint32_t left = (items.end - items.start + 3) / 4; left; left--, spheres += width) {
        Floats numbers[4] = {{0}};
        if (width == SPHERE_FLAT_POINT) pairs_split(spheres[0], spheres[1], numbers);
        else floats_transpose((Floats[]){spheres[0], spheres[1], spheres[2], spheres[3]}, numbers);
        FourWords layer = width == SPHERE_FLAT_POINT ? (FourWords){0} : axis_cells(&level, 2, numbers[2], wraps);
        FourWords row = layer * (uint32_t)level.sides[1] + axis_cells(&level, 1, numbers[1], wraps);
        *buckets++ = row * (uint32_t)level.sides[0] + axis_cells(&level, 0, numbers[0], wraps);
    }
}

typedef struct {
    Grid *grid;
    const Level *level;
    const GridInput *input;
    Crew crew;
} LevelBuild;

// For a step that works on each item of the input by itself.
static void level_build_run(LevelBuild *build, void (*run_part)(void *, Range, uint32_t)) {
    crew_run(build->crew, (Task){run_part, build, build->input->count, .part_items = crew_threshold(PART_MEMBERS)});
}

static void buckets_find_part(void *work, Range items, uint32_t seat) {
    (void)seat;
    const Level *level = ((const LevelBuild *)work)->level;
    const GridInput *input = ((const LevelBuild *)work)->input;
    if (level->wraps) buckets_find(level, input, items, input->width, true);
    else if (input->width == SPHERE_FLAT_POINT) buckets_find(level, input, items, SPHERE_FLAT_POINT, false);
    else buckets_find(level, input, items, SPHERE_WHOLE, false);
}

// Finds each sphere's bucket, and each bucket's size.
OUTLINED static void buckets_count(LevelBuild *build, uint32_t *sizes) {
    const Level *level = build->level;
    const GridInput *input = build->input;
    level_build_run(build, buckets_find_part);
    __builtin_memset(sizes, 0, (level_bucket_count(level) + 4) * sizeof *sizes);
    const uint32_t *end = input->buckets + input->count;
#pragma clang loop unroll_count(4)
    for (const uint32_t *bucket = input->buckets; bucket != end; bucket++) sizes[*bucket]++;
}

static bool level_is_crowded(const Level *level, const uint32_t *sizes) {
    uint64_t crowding = 0;
    for (uint32_t i = level_bucket_count(level); i--;) crowding += (uint64_t)sizes[i] * sizes[i];
    return crowding > (uint64_t)level->count * MOST_COARSE_CROWDING;
}

// Turns each bucket's size into its end, and also sets the item after the last.
static void sizes_accumulate(uint32_t *sizes, uint32_t bucket_count, uint32_t first_member) {
    FourWords total = first_member + (FourWords){0};
#pragma clang loop unroll_count(2)
    for (uint32_t i = 0; i <= bucket_count; i += 4) {
        FourWords sums = *(LooseWords *)(sizes + i);
        sums += __builtin_shufflevector((FourWords){0}, sums, 3, 4, 5, 6);
        sums += __builtin_shufflevector((FourWords){0}, sums, 2, 3, 4, 5);
        *(LooseWords *)(sizes + i) = sums + total;
        total += __builtin_shufflevector(sums, sums, 3, 3, 3, 3);
    }
}

// Takes the four pairs of words that have these indices.
INLINED static void pairs_gather(const void *array, const uint32_t indices[4], Floats split[2]) {
    const LooseHalf *pairs = array;
    pairs_split((Floats)(TwoHalves){pairs[indices[0]], pairs[indices[1]]},
                (Floats)(TwoHalves){pairs[indices[2]], pairs[indices[3]]}, split);
}

// Fills the arrays by member. Until then, `ids` has each member's index in the input.
INLINED static void members_gather(Grid *grid, const GridInput *input, Range items, SphereWidth width) {
    const void *spheres = input->spheres;
    const GridEntity *entities = input->entities;
    float *const arrays[4] = {grid->numbers[0], grid->numbers[1], grid->numbers[2], grid->numbers[RADIUS]};
    EntityId *ids = grid->ids;
    Slot *slots = grid->slots;
    uint32_t end = grid->count + items.end;
    for (uint32_t i = grid->count + items.start; i < end; i += 4) {
        const uint32_t indices[4] = {ids[i], ids[i + 1], ids[i + 2], ids[i + 3]};
        const Floats *whole = spheres;
        Floats numbers[4];
        Floats names[2];
        if (width == SPHERE_FLAT_POINT) pairs_gather(spheres, indices, numbers);
        else
            floats_transpose((Floats[]){whole[indices[0]], whole[indices[1]], whole[indices[2]], whole[indices[3]]},
                             numbers);
        pairs_gather(entities, indices, names);
#pragma clang loop unroll(full)
        for (uint32_t k = 0; k < width; k++) *(LooseFloats *)(arrays[k] + i) = numbers[k];
        *(LooseWords *)(ids + i) = (FourWords)names[0];
        *(LooseWords *)(slots + i) = (FourWords)names[1];
    }
}

static void members_gather_part(void *work, Range items, uint32_t seat) {
    (void)seat;
    const LevelBuild *build = work;
    if (build->input->width == SPHERE_FLAT_POINT) members_gather(build->grid, build->input, items, SPHERE_FLAT_POINT);
    else members_gather(build->grid, build->input, items, SPHERE_WHOLE);
}

// Adds a level with all of the input, which is not empty.
static void level_add(Grid *grid, const GridInput *input, Box bounds, float cell, Crew crew) {
    Level *level = &grid->levels[grid->level_count++];
    LevelBuild build = {grid, level, input, crew_for(crew, input->count, LEAST_SHARED_MEMBERS)};
    uint32_t first_bucket = level == grid->levels ? 0 : level[-1].first_bucket + level_bucket_count(level - 1) + 1;
    *level = (Level){.bounds = bounds, .first_bucket = first_bucket, .count = input->count};
    uint32_t *starts = grid->starts + first_bucket;
    level_shape_dense(level, cell);
    buckets_count(&build, starts);
    if (level->is_coarse && level_is_crowded(level, starts)) {
        level_shape_wrapped(level, cell, input->spheres, input->width);
        buckets_count(&build, starts);
    }

    // Filling each bucket from its end leaves its start.
    sizes_accumulate(starts, level_bucket_count(level), grid->count);
    const uint32_t *buckets = input->buckets;
    uint32_t *order = grid->ids;
#pragma clang loop unroll_count(4)
    for (uint32_t i = input->count; i--;) order[--starts[buckets[i]]] = i;
    *(LooseWords *)(order + grid->count + input->count) = (FourWords){0};
    level_build_run(&build, members_gather_part);
    grid->count += input->count;
}

static void grid_summarise(Grid *grid) {
    uint32_t most = 0;
    grid->bounds = box_empty();
    grid->row_height = grid->cell;
    for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        grid->bounds = box_join(grid->bounds, level->bounds);
        if (level->count > most) grid->row_height = 1 / level->scale[1];
        most = u32_max(most, level->count);
    }
}

void grid_build(Grid *grid, const Store *store, const GridInput *input, Crew crew) {
    GridInput rest = *input;
    Box bounds;
    if (!input_measure(&rest, &bounds)) {
        rest.count = input_partition(&rest, F32_INFINITY);
        input_measure(&rest, &bounds);
    }
    float largest_radius = bounds.high[RADIUS];
    grid->count = grid->level_count = 0;
    // The first level takes the radii up to a cell. In the others, a cell is half the largest radius.
    float limit = grid->cell;
    for (uint32_t number = 0; rest.count; number++, limit *= LEVEL_RATIO) {
        bool takes_all = largest_radius <= limit || number == LEVELS - 1;
        GridInput part = input_take(&rest, takes_all ? rest.count : input_partition(&rest, limit));
        if (!part.count) continue;
        if (rest.count || grid->count) input_measure(&part, &bounds);
        level_add(grid, &part, bounds, number ? limit / 2 : limit, crew);
    }
    grid_summarise(grid);
    tree_forget(grid->tree);
    grid->last_id = store->last_id;
    grid->has_marks = false;
    grid->stale_count = 0;
}
