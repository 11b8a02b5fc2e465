#include "job.h"

#include "numbers.h"

OUTLINED static uint32_t job_list_close_gaps(const Job *job, uint32_t list) {
    uint32_t length = 0;
    for (uint32_t i = 0; i < job->slice_count; i++) {
        EntityId *ids = job_list(job, list);
        uint32_t added = job->slice_lengths[i * job->program->list_count + list];
        uint32_t position = job->slices[i].position;
        if (added && position != length) __builtin_memmove(ids + length, ids + position, added * sizeof *ids);
        length += added;
    }
    return length;
}

void job_reduce(const Job *job, uint32_t *list_lengths, double *totals) {
    const Program *program = job->program;
    for (uint32_t list = 0; list < program->list_count; list++) list_lengths[list] = job_list_close_gaps(job, list);
    for (uint32_t total = 0; total < program->total_count; total++) {
        Op op = program_totals(program)[total];
        for (uint32_t i = 0; i < job->slice_count; i++) {
            totals[total] = total_combine(op, totals[total], job->slice_totals[i * program->total_count + total]);
        }
    }
}
