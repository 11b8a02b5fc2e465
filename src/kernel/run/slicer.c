#include "slicer.h"

enum {
    // A slice's lists take no more than this, unless there are thousands, so that they fit in the reserve of scratch.
    SLICE_LIST_BYTES = 16 * 1024,
    // A search is slow enough for a small slice to be worth its setup, and its fields then stay in the nearest cache.
    SEARCHING_SLICE_ROWS = 128,
};

void slicer_init(Slicer *slicer, const Program *program, const Selection *selection) {
    uint32_t rows = program->grid_count ? u32_min(PAGE_ROWS, SEARCHING_SLICE_ROWS) : PAGE_ROWS;
    while (rows > LANES && (size_t)rows * program->list_count * sizeof(EntityId) > SLICE_LIST_BYTES) rows /= 2;
    *slicer = (Slicer){.page = selection->items, .pages_end = selection_end(selection), .slice_rows = rows};
}

void slicer_start_with(Slicer *slicer, Order order) {
    slicer->order = order;
    slicer->position = 0;
}

void slicer_replace_with(Slicer *slicer, Order order) {
    slicer_start_with(slicer, order);
    slicer->page = slicer->pages_end;
}

// How many of a slice's entities the job can take. Tuples are cut anywhere, so that they leave in full pieces.
static uint32_t job_admits(const Job *job, uint32_t count) {
    uint32_t room = job->output_capacity - job->entity_count;
    if (count <= room) return count;
    return job->program->tuple_bytes ? room : 0;
}

// The slice that job_add_slice would add, for the caller to fill in.
static Slice *job_new_slice(Job *job) {
    return &job->slices[job->slice_count];
}

static void job_add_slice(Job *job) {
    Slice *slice = &job->slices[job->slice_count++];
    slice->position = job->entity_count;
    job->entity_count += slice->count;
}

OUTLINED static void wave_deal(Slicer *slicer, Job *job) {
    Order *order = &slicer->order;
    uint32_t end = *order->wave_ends;
    while (slicer->position < end && job->slice_count < MOST_SLICES) {
        uint32_t count = job_admits(job, u32_min(end - slicer->position, slicer->slice_rows));
        if (!count) return;
        *job_new_slice(job) = (Slice){.kind = SLICE_LIST, .slots = order->slots + slicer->position, .count = count};
        job_add_slice(job);
        slicer->position += count;
    }
    if (slicer->position < end) return;
    order->wave_ends++;
    order->wave_count--;
}

OUTLINED static uint32_t slice_count_rows(const Slice *slice) {
    uint32_t count = 0;
    for (uint32_t word = slice->start_row / 32; word * 32 < slice->end_row; word++) {
        count += (uint32_t)__builtin_popcount(slice_word(slice, word));
    }
    return count;
}

// Makes a page's slice end before the entity that follows its first `count`. It must have more than that.
OUTLINED static void slice_shorten(Slice *slice, uint32_t count) {
    slice->count = count;
    for (uint32_t word = slice->start_row / 32;; word++) {
        uint32_t bits = slice_word(slice, word);
        uint32_t in_word = (uint32_t)__builtin_popcount(bits);
        if (count < in_word) {
            for (; count; count--) bits &= bits - 1;
            slice->end_row = word * 32 + bit_lowest(bits);
            return;
        }
        count -= in_word;
    }
}

static void pages_deal(Slicer *slicer, Job *job) {
    while (slicer->page != slicer->pages_end && job->slice_count < MOST_SLICES) {
        if (!slicer->page->count || slicer->row == PAGE_ROWS) {
            slicer->page++;
            slicer->row = 0;
            continue;
        }
        Slice *slice = job_new_slice(job);
        *slice = (Slice){.kind = SLICE_PAGE,
                         .page = slicer->page,
                         .start_row = slicer->row,
                         .end_row = u32_min(slicer->row + slicer->slice_rows, PAGE_ROWS)};
        slice->count = slice_is_whole_page(slice) ? slice->page->count : slice_count_rows(slice);
        if (slice->count) {
            uint32_t admitted = job_admits(job, slice->count);
            if (!admitted) return;
            if (admitted < slice->count) slice_shorten(slice, admitted);
            job_add_slice(job);
        }
        slicer->row = slice->end_row;
    }
}

bool slicer_fill_job(Slicer *slicer, Job *job) {
    job->entity_count = job->next_slice = job->slice_count = 0;
    if (slicer->order.wave_count) wave_deal(slicer, job);
    else pages_deal(slicer, job);
    return job->slice_count > 0;
}
