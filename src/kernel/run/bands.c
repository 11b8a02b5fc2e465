#include "bands.h"

#include "neighbours.h"

enum {
    // Bands are made short enough to be this many, for threads to share, but within these lengths if they can be.
    WANTED_BANDS = 16,
// Tests lower it, to get several bands from few members.
#ifdef TINY_PAGES
    SHORTEST_BAND = 8,
#else
    SHORTEST_BAND = 256,
#endif
    USUAL_BAND = 1024,
    // With fewer than this, most members are each other's neighbours, and finding them is not what takes the time.
    FEWEST_BANDS = 4,
};

// 0 if the grid does not suit bands.
static uint32_t band_length_for(const Grid *grid) {
    const Level *level = &grid->levels[0];
    // Then a search finds a member exactly if that member's search finds it.
    if (grid->stale_count || grid->bounds.low[RADIUS] != grid->bounds.high[RADIUS]) return 0;
    if (grid->count <= 2 * SHORTEST_BAND) return (grid->count + LANES - 1) & -LANES;
    // Later neighbours are up to about one reach further along the outermost axis. Crowds are uneven, so add a half.
    uint32_t axis = level->sides[2] > 1 ? 2 : level->sides[1] > 1 ? 1 : 0;
    float cells = (grid->cell + level->bounds.high[RADIUS]) * level->scale[axis];
    float share = 1.5F * (cells > 1 ? cells : 1) / (float)level->sides[axis];
    if (!(share * FEWEST_BANDS <= 1)) return 0;
    uint32_t wanted = u32_max(u32_min(grid->count / WANTED_BANDS, USUAL_BAND), SHORTEST_BAND);
    return (u32_max(wanted, (uint32_t)(share * (float)grid->count)) + LANES - 1) & -LANES;
}

INLINED static float field_read(const uint8_t *field, bool is_wide) {
    return is_wide ? (float)*(const double *)field : *(const float *)field;
}

// Whether a field of each member, as an f32, is its coordinate.
INLINED static bool coordinates_equal(const uint8_t *field, size_t stride, bool is_wide, const float *coordinates,
                                      uint32_t count) {
    Ints are_equal = ~(Ints){0};
    uint32_t i = 0;
    for (; i + 4 <= count; i += 4, field += 4 * stride) {
        Floats four = {field_read(field, is_wide), field_read(field + stride, is_wide),
                       field_read(field + 2 * stride, is_wide), field_read(field + 3 * stride, is_wide)};
        are_equal &= four == *(const Floats *)(coordinates + i);
    }
    for (; i < count && field_read(field, is_wide) == coordinates[i]; i++) field += stride;
    return i == count && ints_bits(are_equal) == 0xf;
}

// Whether each member looks from where the grid has it.
static bool members_have_stayed(const Job *job, const Grid *grid) {
    const Program *program = job->program;
    const Pairing *pairing = &program->pairing;
    size_t stride = program_grid_uses(program)[pairing->grid].neighbour_bytes;
    bool have_stayed = pairing->axis_count == AXES || grid_is_flat(grid);
    for (uint32_t axis = 0; have_stayed && axis < pairing->axis_count; axis++) {
        const NeighbourField *field = &program_neighbour_fields(program)[pairing->position_fields[axis]];
        const uint8_t *first = job->neighbours[pairing->grid] + field->offset;
        have_stayed = program_columns(program)[field->column].kind == KIND_F64
                          ? coordinates_equal(first, stride, true, grid->numbers[axis], grid->count)
                          : coordinates_equal(first, stride, false, grid->numbers[axis], grid->count);
    }
    return have_stayed;
}

// What leaves any number of the type as it is when it is added, for 16 bytes of lanes.
INLINED static Floats sum_empty(ValueType type) {
    const uint64_t SIGN = 1ULL << 63;
    uint64_t half = type == VALUE_F64 ? SIGN : type == VALUE_F32 ? SIGN | SIGN >> 32 : 0;
    return (Floats)(TwoHalves){half, half};
}

static void accumulators_empty(const Program *program, uint8_t *accumulators, uint32_t count) {
    const Pairing *pairing = &program->pairing;
    for (const Sum *sum = program_sums(program); sum != program_sums(program) + pairing->sum_count; sum++) {
        Floats empty = sum_empty(sum->type);
        Floats *lanes = (Floats *)(accumulators + sum->offset);
        size_t last = sum->type == VALUE_F64;
        size_t stride = pairing->accumulator_bytes / sizeof(Floats);
        for (uint32_t left = count; left; left--, lanes += stride) lanes[0] = lanes[last] = empty;
    }
}

OUTLINED bool bands_prepare_job(Job *job, Allocator *allocator, const Grid *grid) {
    const Program *program = job->program;
    const Pairing *pairing = &program->pairing;
    if (!pairing->sum_count || grid != job->arguments.grids[pairing->grid] || allocator->has_failed) return false;
    uint32_t length = band_length_for(grid);
    if (!length) return false;
    const GridUse *use = &program_grid_uses(program)[pairing->grid];
    uint32_t first = grid_use_fields(use).end;
    neighbours_gather(job, pairing->grid, (Range){first, first + use->pair_field_count}, (Range){0, grid->count},
                      job->neighbours[pairing->grid]);
    if (!members_have_stayed(job, grid)) return false;

    uint32_t group_count = (grid->count + LANES - 1) / LANES;
    job->own_sums = allocate(allocator, group_count, pairing->accumulator_bytes);
    job->earlier_sums = allocate(allocator, group_count, pairing->accumulator_bytes);
    if (allocator->has_failed) return false;
    accumulators_empty(program, job->earlier_sums, u32_min(length / LANES, group_count));
    job->band_length = length;
    job->window_length = u32_min(2 * length, group_count * LANES);
    return true;
}

OUTLINED void bands_prepare_context(Context *context, Allocator *allocator) {
    const Job *job = context->job;
    const Pairing *pairing = &job->program->pairing;
    uint32_t count = job->window_length + 1;
    context->band.their_sums = allocate(allocator, count, pairing->accumulator_bytes);
    if (context->band.their_sums) accumulators_empty(job->program, context->band.their_sums, count);
}

OUTLINED void band_begin(Context *context) {
    const Job *job = context->job;
    const Grid *grid = job->arguments.grids[job->program->pairing.grid];
    Range members = context->slice->members;
    context->band.probes = (MemberProbes){.from = grid,
                                          .members = members,
                                          .to = grid,
                                          .skips_earlier = true,
                                          .skips_test = pairing_tests_reach(&job->program->pairing),
                                          .first_skipped = members.start - u32_min(members.start, job->band_length)};
    LoopState *loop = context->loops;
    loop->neighbours = job->neighbours[job->program->pairing.grid];
    loop->conditions = grid->tables.conditions;
    loop->sweep_end = NULL;
}

const uint32_t *const *band_find_later(Context *context) {
    BandState *band = &context->band;
    band->probes.reach = context->searches.probes.reach[0];
    float limit = band->probes.reach + band->probes.to->bounds.high[RADIUS];
    band->reach_squared = limit * limit;
    return band->hit_ends + grid_probe_members(&band->probes, &context->loops->buffers, band->hit_ends);
}

INLINED static Floats words_add(ValueType type, Floats a, Floats b) {
    return type == VALUE_F32 ? a + b : (Floats)((FourWords)a + (FourWords)b);
}

// Adds up the lanes of one sum for each of four members, into a lane of `to` each, and empties them.
INLINED static void sum_fold(ValueType type, uint8_t *theirs, size_t stride, void *to, bool adds) {
    Floats empty = sum_empty(type);
    if (type == VALUE_F64) {
        for (uint32_t member = 0; member < LANES; member++, theirs += stride) {
            const double *lanes = (const double *)theirs;
            double total = (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
            ((double *)to)[member] = adds ? ((double *)to)[member] + total : total;
            ((Floats *)theirs)[0] = ((Floats *)theirs)[1] = empty;
        }
        return;
    }
    Floats halves[2];
#pragma clang loop unroll(full)
    for (uint32_t i = 0; i < 2; i++, theirs += 2 * stride) {
        Floats *a = (Floats *)theirs;
        Floats *b = (Floats *)(theirs + stride);
        halves[i] =
            words_add(type, __builtin_shufflevector(*a, *b, 0, 4, 1, 5), __builtin_shufflevector(*a, *b, 2, 6, 3, 7));
        *a = *b = empty;
    }
    Floats totals = words_add(type, __builtin_shufflevector(halves[0], halves[1], 0, 1, 4, 5),
                              __builtin_shufflevector(halves[0], halves[1], 2, 3, 6, 7));
    *(Floats *)to = adds ? words_add(type, *(Floats *)to, totals) : totals;
}

// Folds the accumulators of some members, from `theirs` on, into the job's sums.
INLINED static void accumulators_fold(const Program *program, uint8_t *theirs, Range members, uint8_t *sums,
                                      bool adds) {
    size_t stride = program->pairing.accumulator_bytes;
    const Sum *first = program_sums(program);
    const Sum *end = first + program->pairing.sum_count;
    uint8_t *to = sums + members.start / LANES * stride;
    for (uint32_t member = members.start; member < members.end;
         member += LANES, theirs += LANES * stride, to += stride) {
        for (const Sum *sum = first; sum != end; sum++) {
            if (sum->type == VALUE_F32) sum_fold(VALUE_F32, theirs + sum->offset, stride, to + sum->offset, adds);
            else sum_fold(sum->type, theirs + sum->offset, stride, to + sum->offset, adds);
        }
    }
}

OUTLINED void band_end(Context *context) {
    const Job *job = context->job;
    const Program *program = job->program;
    Range own = context->slice->members;
    // Of the next band, most groups have usually not been hit.
    uint32_t next_end = u32_min(own.end + job->band_length, context->band.probes.from->count);
    uint32_t hit_end = u32_min(u32_max(context->band.probes.hits_below, own.end), next_end);
    uint32_t first_unhit = (hit_end + LANES - 1) / LANES;
    size_t stride = program->pairing.accumulator_bytes;
    uint8_t *theirs = context->band.their_sums;
    accumulators_fold(program, theirs, own, job->own_sums, true);
    accumulators_fold(program, theirs + job->band_length * stride, (Range){own.end, hit_end}, job->earlier_sums, false);
    accumulators_empty(program, job->earlier_sums + first_unhit * stride, (next_end + LANES - 1) / LANES - first_unhit);
}
