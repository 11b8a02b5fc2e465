#include "neighbours.h"

// The members are taken this many at a time, so that their copies stay in the nearest cache from field to field.
enum { GATHERED_MEMBERS = 256 };

OUTLINED static void field_gather(const Job *job, const Grid *grid, Column column, Range members, uint8_t *to,
                                  size_t stride) {
    const uint8_t *const *bases = job_bases(job, column.component_slot);
    const Slot *slots = grid->slots;
    if (!grid->stale_count && kind_bytes(column.kind) == sizeof(uint32_t)) {
#pragma clang loop unroll_count(4)
        for (uint32_t i = members.start; i < members.end; i++, to += stride) {
            *(uint32_t *)to = ((const uint32_t *)(bases[slots[i] >> PAGE_SHIFT] + column.start))[slot_row(slots[i])];
        }
        return;
    }
    for (uint32_t i = members.start; i < members.end; i++, to += stride) {
        // A stale member may have no such column.
        if (member_is_stale(grid, i)) continue;
        const void *cells = bases[slots[i] >> PAGE_SHIFT] + column.start;
        uint32_t row = slot_row(slots[i]);
        if (kind_bytes(column.kind) == sizeof(uint32_t)) *(uint32_t *)to = ((const uint32_t *)cells)[row];
        else if (column.kind == KIND_F64) *(double *)to = ((const double *)cells)[row];
        else *(int32_t *)to = (int32_t)column_read(cells, column.kind, row);
    }
}

OUTLINED void neighbours_gather(const Job *job, uint32_t grid, Range fields, Range members, uint8_t *neighbours) {
    const Program *program = job->program;
    size_t stride = program_grid_uses(program)[grid].neighbour_bytes;
    for (uint32_t start = members.start; start < members.end; start += GATHERED_MEMBERS) {
        Range some = {start, u32_min(start + GATHERED_MEMBERS, members.end)};
        for (uint32_t number = fields.start; number < fields.end; number++) {
            const NeighbourField *field = &program_neighbour_fields(program)[number];
            uint8_t *to = neighbours + start * stride + field->offset;
            field_gather(job, job->arguments.grids[grid], program_columns(program)[field->column], some, to, stride);
        }
    }
}

typedef struct {
    const Job *job;
    uint32_t grid;
} Gathering;

static void gathering_run_part(void *work, Range members, uint32_t seat) {
    (void)seat;
    const Gathering *gathering = work;
    const Job *job = gathering->job;
    Range fields = grid_use_fields(&program_grid_uses(job->program)[gathering->grid]);
    neighbours_gather(job, gathering->grid, fields, members, job->neighbours[gathering->grid]);
}

void neighbours_gather_all(const Job *job, uint32_t grid, Crew crew) {
    uint32_t count = job->arguments.grids[grid]->count;
    const Task task = {gathering_run_part, &(Gathering){job, grid}, count, .part_items = crew_threshold(PART_MEMBERS)};
    crew_run(crew_for(crew, count, LEAST_SHARED_MEMBERS), task);
}
