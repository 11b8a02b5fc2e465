// One call of a program. It prepares what the program reads from other entities, deals the entities out as one job
// after another, and puts the jobs' results together.
//
//     Run *run = run_create(...);
//     while (run->job.slice_count) {
//         run the job's slices in a context, or in several if it is shared, by emitted code or the interpreter;
//         run_next_job(run);
//         take the lists or the tuples from the job's output;
//     }
//
// All of it is in scratch, which the caller releases. Once the first slice has run, only records are allocated. If
// there is no memory for one, none is carried out.
#pragma once

#include "helpers.h"
#include "slicer.h"

typedef struct SHARED Run {
    Selection *selection;
    uint32_t entity_count;
    // For the caller's own thread. NULL if no entity runs.
    Context *context;
    Helpers helpers;

    // The totals of the jobs that have finished.
    double *totals;
    // What the last of those has left in the output: the length of each list, or the number of tuples.
    uint32_t *list_lengths;
    uint32_t tuple_count;
    // Whether each job's tuples follow the last job's, and do not overwrite them.
    uint32_t keeps_tuples;

    // What the slices have left so far.
    Records records;
    // Once the last job is over: how many messages there are for the caller, and whether memory ran out for a record.
    uint32_t message_count;
    uint32_t has_lost_records;

    // Set if a parents-first order had to be made, for the caller to keep.
    const KeptOrder *new_order;
    // The end of the only wave of an order that is one list.
    uint32_t list_end;
    Slicer slicer;
    Job job;
} Run;

typedef struct {
    const Program *program;
    Arguments arguments;
    // The query, and a selection from core/subset.h to which it is limited, or NULL. The run uses that up.
    const uint32_t *terms;
    Selection *subset;
    // For a program that puts parents first: an earlier run's `new_order`, or NULL.
    const KeptOrder *kept_order;
    Backend backend;
    // How many other threads there are to run slices.
    uint32_t helper_count;
} RunRequest;

// The run has its first job ready. NULL when memory runs out, and then the world is as it was.
Run *run_create(Store *store, const RunRequest *request);

// For before any slice has run, with a program that writes tuples: they all go here, in storage order.
void run_keep_tuples(Run *run, void *tuples);

// For a program that writes tuples: drops the jobs that have not run, and goes on with those of these ids that are
// selected, in this order and each once in the whole run. It overwrites the ids, and needs them until they have run.
// The run must have been given a subset. Returns whether there is a job.
bool run_follow_ids(Run *run, EntityId *ids, uint32_t count);

// Finishes the job, whose slices must all have run, and makes the next one ready. Returns whether there is one.
// After the last, it carries out the deferred writes.
bool run_next_job(Run *run);
