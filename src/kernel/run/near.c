#include "near.h"

#include "kernel/grid/search.h"

// Whether a run of this many entities can afford some work for every member of the grid.
static bool grid_is_small(const Grid *grid, uint32_t entity_count) {
    enum { MEMBERS_PER_ENTITY = 4 };
    return grid->count / MEMBERS_PER_ENTITY <= entity_count;
}

// Copies the NeighbourFields of some of a grid's members from their columns.
OUTLINED static void neighbours_gather(const Job *job, uint32_t grid_number, Range members, uint8_t *neighbours) {
    const Program *program = job->program;
    const Search search = program_searches(program)[grid_number];
    const Grid *grid = job->arguments.grids[grid_number];
    const Slot *slots = grid->slots;
    const float *xs = grid->numbers[0];
    for (uint32_t number = search.first_field; number < search.first_field + search.field_count; number++) {
        const NeighbourField *field = &program_neighbour_fields(program)[number];
        const Column column = program_columns(program)[field->column];
        const uint8_t *const *bases = job_bases(job, column.component_slot);
        bool is_word = kind_bytes(column.kind) == sizeof(uint32_t);
        uint8_t *to = neighbours + (size_t)members.start * search.neighbour_bytes + field->offset;
        for (uint32_t i = members.start; i < members.end; i++, to += search.neighbour_bytes) {
            // A stale member may have no such column.
            if (__builtin_isnan(xs[i])) continue;
            const void *cells = bases[slots[i] >> PAGE_SHIFT] + column.start;
            uint32_t row = slot_row(slots[i]);
            if (is_word) *(uint32_t *)to = ((const uint32_t *)cells)[row];
            else if (column.kind == KIND_F64) *(double *)to = ((const double *)cells)[row];
            else *(int32_t *)to = (int32_t)column_read(cells, column.kind, row);
        }
    }
}

OUTLINED void near_prepare_job(Job *job, Allocator *allocator, uint32_t entity_count) {
    const Program *program = job->program;
    job->neighbours = allocate_zeroed(allocator, program->grid_count, sizeof(uint8_t *));
    for (uint32_t i = 0; job->neighbours && i < program->grid_count; i++) {
        const Search *search = &program_searches(program)[i];
        const Grid *grid = job->arguments.grids[i];
        // A field that the run writes has to be gathered before it does.
        if (!search->reads_written && !grid_is_small(grid, entity_count)) continue;
        job->neighbours[i] = allocate(allocator, grid->count, search->neighbour_bytes);
        if (job->neighbours[i]) neighbours_gather(job, i, (Range){0, grid->count}, job->neighbours[i]);
    }
}

OUTLINED void near_prepare_context(Context *context, Allocator *allocator) {
    const Job *job = context->job;
    context->probes.spheres[RADIUS] = floats_all(0);
    context->ranges = allocate(allocator, RANGES_CAPACITY, sizeof(Range));
    context->searches = allocate_zeroed(allocator, job->program->grid_count, sizeof(SearchState));
    for (uint32_t i = 0; context->searches && i < job->program->grid_count; i++) {
        const Search *search = &program_searches(job->program)[i];
        const Grid *grid = job->arguments.grids[i];
        SearchState *state = &context->searches[i];
        if (!search->has_loop) continue;
        state->hits = allocate(allocator, grid_most_hits(grid), sizeof(uint32_t));
        state->slots = grid->slots;
        state->conditions = grid->tables.conditions;
        state->neighbours = job->neighbours[i];
        if (!state->neighbours) state->neighbours = allocate(allocator, grid->count, search->neighbour_bytes);
    }
}

const Grid *near_leading_grid(const Job *job, uint32_t entity_count) {
    const Grid *largest = NULL;
    for (uint32_t i = 0; i < job->program->grid_count; i++) {
        const Grid *grid = job->arguments.grids[i];
        if (grid_is_small(grid, entity_count) && (!largest || grid->count > largest->count)) largest = grid;
    }
    return largest;
}

INLINED static void probe_slots_set(Context *context, uint32_t row) {
    if (context->kind == SLICE_PAGE) context->probe_slots = (int32_t)(context->first_slot + row) + (Ints){0, 1, 2, 3};
    else context->probe_slots = *(LooseInts *)(context->slots + row);
}

// Whether each of these lanes looks infinitely far from a finite position, and so finds every member.
INLINED static bool probes_sweep(const Probes *probes, uint32_t lanes) {
    // A position that is not finite, times 0, gives NaN.
    Floats zero = (probes->spheres[0] + probes->spheres[1] + probes->spheres[2]) * 0;
    return !(lanes & ints_bits(zero + probes->reach != F32_INFINITY));
}

const uint32_t *near_find(Context *context, uint32_t grid, uint32_t row, uint32_t lanes) {
    const Job *job = context->job;
    SearchState *state = &context->searches[grid];
    probe_slots_set(context, row);
    bool sweeps = probes_sweep(&context->probes, lanes);
    if (sweeps && state->sweep_end && state->sweep_lanes == lanes) return state->sweep_end;

    const ProbeBuffers buffers = {.ranges = context->ranges, .hits = state->hits};
    const uint32_t *end = grid_probe(job->arguments.grids[grid], &context->probes, lanes, 0, buffers);
    state->sweep_end = sweeps ? end : NULL;
    state->sweep_lanes = lanes;
    if (state->neighbours == job->neighbours[grid]) return end;
    for (const uint32_t *hit = state->hits; hit != end; hit++) {
        neighbours_gather(job, grid, (Range){hit_member(*hit), hit_member(*hit) + 1}, state->neighbours);
    }
    return end;
}

const EntityId *near_find_nearest(Context *context, uint32_t grid, uint32_t row, uint32_t lanes) {
    const Job *job = context->job;
    const Searcher searcher = {.grid = job->arguments.grids[grid], .store = job->store, .ranges = context->ranges};
    Floats points[LANES];
    probe_slots_set(context, row);
    floats_transpose(context->probes.spheres, points);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        float reach = lanes >> lane & 1 ? context->probes.reach[lane] : -1;
        context->lane_ids[lane] = search_nearest(&searcher, points[lane], reach, (Slot)context->probe_slots[lane]);
    }
    return context->lane_ids;
}
