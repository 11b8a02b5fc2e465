// A context is what one runner of slices has to itself: the slice in hand, its buffers, and its partial results. Both
// back ends work on one. All its memory is allocated when it is made, but for the records in its outbox.
#pragma once

#include "job.h"
#include "kernel/grid/tested.h"

// A list's picks have a byte for each LANES rows.
enum { PICK_BYTES = PAGE_ROWS / LANES };

// How much emitted code may read at `readable_bytes`, which is the reserve of scratch.
enum { READABLE_BYTES = SCRATCH_RESERVE_BYTES };

// What a Lookup found, by row of the slice. For a row that does not run, it is some earlier result or none.
typedef struct {
    // The columns or the page, or NULL. The slot is then 0.
    const void *bases[PAGE_ROWS];
    Slot slots[PAGE_ROWS];
} Locations;

// What the loops at one depth work with.
typedef struct {
    // The hits are the last search's, as probe.h describes them. All depths share the spans.
    ProbeBuffers buffers;
    // By member of its grid: the slot, and the NeighbourFields.
    const Slot *slots;
    const uint8_t *neighbours;
    // By a hit's bits, the condition for its lanes.
    const Ints *conditions;
    uint32_t grid;
    // If that search found every member, the lanes that it was for and the end of its hits. Otherwise NULL.
    uint32_t sweep_lanes;
    const uint32_t *sweep_end;
    TestedSearches tested;
    // Only the interpreter has these: the hit in hand, the end of the hits, and the end of those that have passed a
    // test.
    const uint32_t *hit;
    const uint32_t *hits_end;
    uint32_t *passed_end;
} LoopState;

// What the pairs routine works with.
typedef struct {
    MemberProbes probes;
    const uint32_t *hit_ends[BATCH_GROUPS];
    // An accumulator for each member of the band and of the next, and then one for all other members. A lane adds
    // only to its own value of each sum.
    uint8_t *their_sums;
    // The most that a squared distance may be.
    float reach_squared;
} BandState;

// One value in the interpreter. An f32 is held as the f64 that equals it.
typedef union {
    double number;
    uint32_t bits;
    struct {
        const void *base;
        Slot slot;
    } location;
    const ArrayArgument *array;
    struct {
        float start;
        float end;
    } segment;
    struct {
        EntityId id;
        float distance;
    } first;
} Register;

typedef struct {
    Job *job;
    const Slice *slice;
    SliceKind kind;
    // How many it has run, in all of the run's jobs.
    uint32_t slices_run;
    // For a page: its first slot, and the rows to run. Those are the selection's own, or `part_rows`.
    Slot first_slot;
    const Mask *rows;
    Mask part_rows;
    // For a list: the slots, with the last repeated up to a multiple of LANES.
    Slot slots[PAGE_ROWS];
    uint32_t slot_count;
    // The slots that have their own cells. Those are the same, or with staging `staged_slots`.
    const Slot *cell_slots;
    Slot *staged_slots;
    // By lookup.
    Locations *locations;

    // For each total, an f64 for each lane.
    double *totals;
    // For each list, PICK_BYTES with a bit for each row of the slice that was picked.
    uint8_t *picks;
    // Where the slice's tuples start and end, and where emitted code sends one that would go past that end.
    uint8_t *tuples;
    const uint8_t *tuples_end;
    uint8_t *unused_tuple;

    // An id for each lane, which locate_lanes is given. Then what that finds.
    _Alignas(HEAP_ALIGN) EntityId lane_ids[LANES];
    const void *lane_bases[LANES];
    Slot lane_slots[LANES];
    // For OP_REMAINDER. The remainders replace the dividends.
    double lane_dividends[LANES];
    double lane_divisors[LANES];
    // READABLE_BYTES of anything. Where there is no location, emitted code fetches from these, and drops what it gets.
    const uint8_t *readable_bytes;

    // By grid: the job's neighbours, or else this context's own.
    uint8_t **neighbours;
    // By depth.
    LoopState *loops;
    BandState band;
    MemberSpan *spans;
    // What a search is asked, and where its rays end. Then the slots of the entities that are searching, and what a
    // search with no loop has found.
    Searches searches;
    Floats ray_ends[AXES];
    Ints probe_slots;
    Firsts firsts;

    // Only for a program that leaves records. The next message's values have an f64 for each lane.
    Outbox *outbox;
    double *message_values;

    // Only the interpreter has these.
    Register *registers;

    // By own component slot. For a page it is the columns, or the page. For a list it is a table by page.
    const void *bases[];
} Context;

// One of its own cells, for the entity at a row of the page or at a position in the list.
static inline void *context_own_cell(const Context *context, const Column *column, uint32_t row) {
    const uint8_t *base = context->bases[column->component_slot];
    if (context->kind != SLICE_PAGE) {
        Slot slot = context->cell_slots[row];
        base = ((const uint8_t *const *)base)[slot >> PAGE_SHIFT];
        row = slot_row(slot);
    }
    return (uint8_t *)base + column->start + (size_t)row * kind_bytes(column->kind);
}

// The slot at a row of the page, or at a position in the list.
static inline Slot context_slot(const Context *context, uint32_t row) {
    return context->kind == SLICE_PAGE ? context->first_slot + row : context->slots[row];
}
