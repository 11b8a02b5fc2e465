// A job is a list of slices, with all that they need to run. A slice is some rows of one page, a list of slots, or a
// band of a grid.
//
// The slices of one job do not depend on each other. Each writes only its own entities' fields and its own part of the
// results, so they may run in any order and in any context. The results are then put together in the order of the list.
#pragma once

#include "core/store.h"
#include "kernel/compiler/program.h"
#include "kernel/grid/grid.h"
#include "outbox.h"

// The cells are aligned, and there is room to read one even if the length is 0.
typedef struct SHARED ArrayArgument {
    void *cells;
    uint32_t length;
} ArrayArgument;

// What one call of a program passes to it.
typedef struct {
    const double *inputs;
    // By component slot, the world's number for the component.
    const uint32_t *components;
    // None may have stale members.
    const Grid *const *grids;
    const ArrayArgument *arrays;
} Arguments;

typedef enum {
    SLICE_NONE,
    // These two run the whole routine.
    SLICE_PAGE,
    SLICE_LIST,
    // This runs the pairs routine, and counts as having no entities.
    SLICE_BAND,
    // A list that runs the summed routine.
    SLICE_SUMMED,
} SliceKind;

static inline RoutineKind slice_routine(SliceKind kind) {
    return kind == SLICE_BAND ? ROUTINE_PAIRS : kind == SLICE_SUMMED ? ROUTINE_SUMMED : ROUTINE_WHOLE;
}

typedef struct {
    SliceKind kind;
    // For a page: those of its selected rows from `start_row` up to `end_row`.
    const PageRows *page;
    uint32_t start_row;
    uint32_t end_row;
    // For a list: the slots, from any pages.
    const Slot *slots;
    // For a list, where it is in its order. For a band, and so for a summed list too, those are members of the grid.
    Range members;
    // How many entities it has, and how many the job's earlier slices have.
    uint32_t count;
    uint32_t position;
} Slice;

enum {
    MOST_SLICES = 32,
    // A search is slow enough for a small slice to be worth its setup, and its fields then stay in the nearest cache.
    SEARCHING_SLICE_ROWS = 128,
    // Emitted code takes a page's rows this many at a time: the bits of an i64, or all of a test's tiny page.
    WALKED_ROWS = PAGE_ROWS < 64 ? PAGE_ROWS : 64,
};

typedef struct SHARED Job {
    // These are the same for every job of a run, and running a slice only reads them.
    const Program *program;
    const Store *store;
    Arguments arguments;
    // By the program's copies: the column as it was before the run, indexed by slot.
    const void **copies;
    // By grid: the NeighbourFields of every member, or NULL if a context is to gather them as it finds each member.
    uint8_t **neighbours;
    // Where its lists' own fields are, or NULL if they are in storage.
    const struct Staging *staging;
    // For working out each pair once (bands.h): how many members a band has, or 0 if the run does not do that.
    uint32_t band_length;
    // How many members a band adds to: its own and the next band's.
    uint32_t window_length;
    // An accumulator for each four members, from their own band and from the one before. Bands write these.
    uint8_t *own_sums;
    uint8_t *earlier_sums;

    // Room for the tuples of `output_capacity` entities, or for that many ids in each list in turn. A slice writes from
    // its `position` on.
    uint8_t *output;
    uint32_t output_capacity;
    // For each slice in turn: how many ids it has added to each list, and what it has made of each total.
    uint32_t *slice_lengths;
    double *slice_totals;
    // And the records that it has left. NULL if the program leaves none.
    Records *slice_records;

    // Whether helpers may take slices too, and what they then hold while they take memory for records.
    uint32_t is_shared;
    HeapLock heap_lock;

    // How many entities the slices have, and the first slice that no context has taken.
    uint32_t entity_count;
    uint32_t next_slice;
    uint32_t slice_count;
    Slice slices[MOST_SLICES];
} Job;

// By page number, the columns or the pages that have a component slot. Some entity must have had the component.
static inline const uint8_t *const *job_bases(const Job *job, uint32_t component_slot) {
    const Store *store = job->store;
    if (component_slot == ENTITY_COMPONENT_SLOT) return (const uint8_t *const *)store->pages.items;
    return (const uint8_t *const *)store->components.items[job->arguments.components[component_slot]].columns;
}

static inline EntityId *job_list(const Job *job, uint32_t list) {
    return (EntityId *)job->output + (size_t)list * job->output_capacity;
}

static inline bool slice_is_whole_page(const Slice *slice) {
    return slice->start_row == 0 && slice->end_row == PAGE_ROWS;
}

// For when every slice has run. Closes the gaps in each list and sets its length, and takes the slices' totals into
// the running ones.
void job_reduce(const Job *job, uint32_t *list_lengths, double *totals);
