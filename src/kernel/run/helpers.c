#include "helpers.h"

enum {
    // A routine that does little but store scattered sums would only pass cache lines from core to core.
    LEAST_SHARED_SUMMED = 96,
};

OUTLINED Helpers helpers_create(Crew crew, Context *own, Backend backend, uint32_t slice_rows) {
    // Emitted code may rewrite, unchanged, any of the rows that it walks together. So shorter slices would overlap.
    if (slice_rows < WALKED_ROWS) return (Helpers){0};
    Job *job = own->job;
    ScratchMark mark = scratch_mark(crew.scratch);
    Allocator allocator = {.scratch = crew.scratch};
    Helpers helpers = {.stacks = crew_alloc_stacks(crew)};
    if (helpers.stacks) helpers.contexts = allocate(&allocator, crew.helper_count, sizeof(Context *));
    while (helpers.contexts && helpers.count < crew.helper_count && crew_has_room(crew)) {
        ScratchMark before = scratch_mark(crew.scratch);
        Context *context = context_create(&allocator, job, backend);
        if (!context || !crew_has_room(crew)) {
            scratch_release(crew.scratch, before);
            break;
        }
        helpers.contexts[helpers.count++] = context;
        context_take_seat(context, helpers.count);
    }
    if (helpers.count) context_take_seat(own, 0);
    else scratch_release(crew.scratch, mark);
    return helpers;
}

bool job_suits_helpers(const Job *job) {
    const Routine *summed = &job->program->routines[ROUTINE_SUMMED];
    if (job->slice_count < 2) return false;
    return job->slices[0].kind != SLICE_SUMMED ||
           summed->instruction_count - summed->body_start >= crew_threshold(LEAST_SHARED_SUMMED);
}
