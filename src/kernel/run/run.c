#include "run.h"

#include "bands.h"
#include "core/subset.h"
#include "core/validate.h"
#include "near.h"
#include "numbers.h"
#include "position_order.h"
#include "staging.h"
#include "writes.h"

// Small enough to stay in the processor's cache until it is taken.
enum { OUTPUT_BYTES = 32 * 1024 };

// Each copy is indexed by slot.
OUTLINED static void copies_make(Job *job, Allocator *allocator) {
    const Program *program = job->program;
    const Store *store = job->store;
    job->copies = allocate(allocator, program->copy_count, sizeof(void *));
    for (uint32_t i = 0; i < program->copy_count; i++) {
        const Column *column = &program_columns(program)[program_copies(program)[i]];
        uint32_t component = job->arguments.components[column->component_slot];
        uint32_t page_bytes = kind_bytes(column->kind) * PAGE_ROWS;
        uint8_t *copy = allocate(allocator, store->pages.end, page_bytes);
        if (!copy) return;
        job->copies[i] = copy;
        for (uint32_t number = 0; number < store->pages.end; number++, copy += page_bytes) {
            const Block *block = block_find(&store->components, component, number);
            if (block) __builtin_memcpy(copy, block->columns + column->start, page_bytes);
        }
    }
}

static Order run_order_of_list(Run *run, const Slot *slots, uint32_t count) {
    run->list_end = count;
    return (Order){.slots = slots, .wave_ends = &run->list_end, .wave_count = count > 0};
}

OUTLINED static void run_put_parents_first(Run *run, Allocator *allocator, const KeptOrder *kept) {
    const Store *store = run->job.store;
    if (!kept || !kept_order_holds(kept, store, run->selection)) {
        kept = run->new_order = kept_order_make(allocator, store, run->selection);
    }
    if (kept) slicer_replace_with(&run->slicer, kept_order_waves(kept));
}

// Entities that are next to each other in a grid share their searches, so its members run first, in its order. If
// none of them runs, the entities are put in such an order.
OUTLINED static void run_follow_grid(Run *run, Allocator *allocator) {
    uint32_t number = near_leading_grid(&run->job, run->entity_count);
    if (number == NO_GRID) return;
    const Grid *grid = run->job.arguments.grids[number];
    uint32_t count = 0;
    const Slot *slots = order_take_members(allocator, &run->job.store->pages, run->selection, grid, &count);
    if (!slots) return;
    if (!count && position_order_suits(&run->job, number, run->entity_count)) {
        slots = position_order_take(&run->job, number, run->selection, allocator);
        if (slots) slicer_start_with(&run->slicer, run_order_of_list(run, slots, run->entity_count));
        return;
    }
    slicer_start_with(&run->slicer, run_order_of_list(run, slots, count));
    if (count == grid->count && bands_prepare_job(&run->job, allocator, grid)) slicer_add_bands(&run->slicer, count);
}

// The output comes late, so that it can make do with what is left of the reserve.
static void output_allocate(Run *run, Allocator *allocator) {
    Job *job = &run->job;
    const Program *program = job->program;
    uint32_t entity_bytes = program->tuple_bytes + program->list_count * sizeof(EntityId);
    if (!entity_bytes) return;
    // Where the reserve is nearly used up, the heap will have to give the output anyway.
    uint32_t room = scratch_room(allocator->scratch);
    uint32_t bytes = room < OUTPUT_BYTES / 8 ? OUTPUT_BYTES : u32_min(room, OUTPUT_BYTES);
    uint32_t least = program->list_count ? run->slicer.slice_rows : 1;
    // V8 copies out of a shared memory byte by byte, unless each piece starts at a multiple of eight bytes.
    uint32_t even_count = bytes / entity_bytes & ~1U;
    job->output_capacity = u32_min(run->entity_count, u32_max(even_count, least));
    job->output = allocate(allocator, job->output_capacity, entity_bytes);
}

// Makes all that the slices need.
static void run_prepare(Run *run, Allocator *allocator, const RunRequest *request) {
    Job *job = &run->job;
    const Program *program = job->program;
    job->slice_lengths = allocate(allocator, program->list_count, sizeof(uint32_t[MOST_SLICES]));
    job->slice_totals = allocate(allocator, program->total_count, sizeof(double[MOST_SLICES]));
    job->slice_records = allocate(allocator, program->has_records, sizeof(Records[MOST_SLICES]));
    bool follows_grid = program->grid_count && !program->tuple_bytes && !program->parents_first;
    if (program->copy_count) copies_make(job, allocator);
    const Crew crew = {allocator->scratch, request->helper_count};
    if (program->grid_count) near_prepare_job(job, allocator, run->entity_count, crew);
    if (program->parents_first) run_put_parents_first(run, allocator, request->kept_order);
    else if (follows_grid) run_follow_grid(run, allocator);
    run->context = context_create(allocator, job, request->backend);
    output_allocate(run, allocator);
    // The run can do without this, so it must not take memory that the rest needs.
    if (follows_grid && run->slicer.order.wave_count && !allocator->has_failed) {
        job->staging = staging_create(allocator->scratch, job, run->slicer.order.slots, run->list_end);
    }
    if (crew.helper_count && !allocator->has_failed) {
        run->helpers = helpers_create(crew, run->context, request->backend, run->slicer.slice_rows);
    }
}

// Returns whether there is one.
static bool run_fill_job(Run *run) {
    bool has_job = slicer_fill_job(&run->slicer, &run->job);
    run->job.is_shared = run->helpers.count && job_suits_helpers(&run->job);
    return has_job;
}

static Selection *entities_select(Store *store, const RunRequest *request) {
    if (request->subset) {
        query_keep_matching(store, request->terms, request->subset);
        return request->subset;
    }
    Selection *selection = selection_alloc(&store->scratch, &store->pages);
    if (selection) query_select(store, request->terms, selection);
    return selection;
}

Run *run_create(Store *store, const RunRequest *request) {
    const Program *program = request->program;
    Allocator allocator = {.scratch = &store->scratch};
    Selection *selection = entities_select(store, request);
    Run *run = allocate(&allocator, 1, sizeof(Run));
    if (!selection || !run) return NULL;
    run->selection = selection;
    run->entity_count = selection->count;
    run->context = NULL;
    run->helpers.count = 0;
    run->job.heap_lock = 0;
    run->totals = allocate(&allocator, program->total_count, sizeof(double));
    run->list_lengths = allocate(&allocator, program->list_count, sizeof(uint32_t));
    run->keeps_tuples = false;
    run->records = (Records){0};
    run->message_count = run->has_lost_records = 0;
    run->new_order = NULL;
    run->job.staging = NULL;
    run->job.band_length = 0;
    run->job.output = NULL;
    run->job.output_capacity = run->entity_count;
    run->job.program = program;
    run->job.store = store;
    run->job.arguments = request->arguments;
    slicer_init(&run->slicer, program, selection);
    if (run->entity_count) run_prepare(run, &allocator, request);
    if (allocator.has_failed) return NULL;

    // Nothing else runs until the run has ended, so this may come before the writes.
    if (program->writes_refs && run->entity_count) counters_note_ref(&store->counters);
    for (uint32_t i = 0; i < program->total_count; i++) run->totals[i] = total_empty(program_totals(program)[i]);
    // With no entity to run, the empty job gives the results.
    if (!run_fill_job(run)) run_next_job(run);
    return run;
}

void run_keep_tuples(Run *run, void *tuples) {
    run->keeps_tuples = true;
    run->job.output = tuples;
    run->job.output_capacity = run->entity_count;
}

bool run_follow_ids(Run *run, EntityId *ids, uint32_t count) {
    Slot *slots = ids;
    uint32_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        Slot slot = store_entry(run->job.store, ids[i]).slot;
        if (!slot || !subset_has(run->selection, slot)) continue;
        PageRows *page = &run->selection->items[slot >> PAGE_SHIFT];
        mask_unset(&page->rows, slot_row(slot));
        page->count--;
        slots[length++] = slot;
    }
    slicer_replace_with(&run->slicer, run_order_of_list(run, slots, length));
    return run_fill_job(run);
}

// A run that follows ids finishes several times, but has no writes.
OUTLINED static void run_finish_records(Run *run) {
    run->has_lost_records = run->records.has_lost;
    run->message_count = run->has_lost_records ? 0 : run->records.message_count;
    if (!run->has_lost_records) writes_apply(&run->job, run->records.writes);
}

bool run_next_job(Run *run) {
    Job *job = &run->job;
    ASSERT(job->next_slice >= job->slice_count);
    if (job->is_shared) heap_catch_up(job->store->scratch.heap);
    job_reduce(job, run->list_lengths, run->totals);
    for (uint32_t i = 0; job->program->has_records && i < job->slice_count; i++)
        records_append(&run->records, &job->slice_records[i]);
    run->tuple_count = job->entity_count;
    if (run->keeps_tuples) job->output += (size_t)job->entity_count * job->program->tuple_bytes;
    if (run_fill_job(run)) return true;
    if (job->staging) staging_write_back(job->staging, job);
    if (job->program->has_records) run_finish_records(run);
    store_validate(job->store);
    return false;
}
