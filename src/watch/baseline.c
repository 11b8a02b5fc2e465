#include "baseline.h"

// Fills in the counts of `header` for a selection. It also writes the segments, unless `segments` is NULL.
static void segments_lay_out(Baseline *header, Segment *segments, const Selection *selection, uint32_t dense_from) {
    uint32_t count = 0;
    uint32_t cells = 0;
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (!item->count) continue;
        for (uint32_t words = mask_used_words(&item->rows); words; words &= words - 1) {
            uint32_t word = bit_lowest(words);
            uint32_t rows = item->rows.words[word];
            uint32_t stored = (uint32_t)__builtin_popcount(rows) >= dense_from ? UINT32_MAX : rows;
            if (segments) {
                segments[count] = (Segment){.first = item->page << PAGE_SHIFT | word * SEGMENT_ROWS,
                                            .rows = rows,
                                            .marks[MARK_UNMATCHED] = rows,
                                            .stored = stored,
                                            .first_cell = cells};
            }
            count++;
            cells += (uint32_t)__builtin_popcount(stored);
        }
    }
    header->entity_count = selection->count;
    header->segment_count = count;
    // With a multiple of four, a column of words is aligned even after a column of bytes.
    header->cell_count = (cells + 3) & ~3U;
}

static void segment_copy_ids(const Segment *segment, EntityId *ids, const Store *store) {
    const EntityId *live = &slot_page(&store->pages, segment->first)->ids[slot_row(segment->first)];
    EntityId *cell = ids + segment->first_cell;
    if (segment_is_dense(segment)) {
        cells_copy(cell, live, sizeof *ids);
        return;
    }
    for (uint32_t rows = segment->rows; rows; rows &= rows - 1) *cell++ = live[bit_lowest(rows)];
}

uint64_t baseline_bytes(const Selection *selection, const BaselineShape *shape) {
    uint64_t row_bytes = sizeof(EntityId);
    for (uint32_t i = 0; i < shape->column_count; i++) row_bytes += shape->cell_bytes[i];
    Baseline counts;
    segments_lay_out(&counts, NULL, selection, shape->dense_from);
    return sizeof(Baseline) + counts.segment_count * sizeof(Segment) + counts.cell_count * row_bytes;
}

void baseline_init(Baseline *baseline, const Store *store, const Selection *selection, const BaselineShape *shape) {
    segments_lay_out(baseline, baseline->segments, selection, shape->dense_from);
    for (const Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++)
        segment_copy_ids(segment, baseline_ids(baseline), store);
}

// The arguments of baseline_take_over, with where each baseline's columns start and how long they are.
typedef struct {
    uint8_t *new_columns;
    const uint8_t *old_columns;
    size_t new_length;
    size_t old_length;
    const BaselineShape *shape;
} Handover;

typedef enum { ONE_CELL, WHOLE_SEGMENT } Extent;

// Copies from an old cell to a new one, in every column but the ids.
INLINED static void handover_copy(const Handover *handover, size_t new_cell, size_t old_cell, Extent extent) {
    size_t offset = sizeof(EntityId);
    for (uint32_t i = 0; i < handover->shape->column_count; i++) {
        uint32_t cell_bytes = handover->shape->cell_bytes[i];
        uint8_t *to = handover->new_columns + offset * handover->new_length + new_cell * cell_bytes;
        const uint8_t *from = handover->old_columns + offset * handover->old_length + old_cell * cell_bytes;
        if (extent == WHOLE_SEGMENT) cells_copy(to, from, cell_bytes);
        else cell_copy(to, from, cell_bytes);
        offset += cell_bytes;
    }
}

// Matches the entities that are in the same row of a dense segment in both baselines, which is nearly all of them.
// It marks every other old entity as unmatched.
static void match_by_row(Baseline *baseline, Baseline *old, const Handover *handover) {
    Segment *segment = baseline->segments;
    Segment *end = baseline_end(baseline);
    for (Segment *before = old->segments; before != baseline_end(old); before++) {
        before->marks[MARK_UNMATCHED] = before->rows;
        if (!segment_is_dense(before)) continue;
        while (segment != end && segment->first < before->first) segment++;
        if (segment == end || segment->first != before->first || !segment_is_dense(segment)) continue;
        uint32_t other_ids =
            cells_differing_words(baseline_ids(old) + before->first_cell, baseline_ids(baseline) + segment->first_cell);
        uint32_t matched = before->rows & segment->rows & ~other_ids;
        before->marks[MARK_UNMATCHED] &= ~matched;
        segment->marks[MARK_UNMATCHED] &= ~matched;
        handover_copy(handover, segment->first_cell, before->first_cell, WHOLE_SEGMENT);
    }
}

// Looks up the old entities that are still unmatched. A reset may have moved them to any row.
static void match_by_id(Baseline *baseline, Baseline *old, const Store *store, const Handover *handover) {
    const EntityId *old_ids = baseline_ids(old);
    for (Segment *before = old->segments; before != baseline_end(old); before++) {
        for (uint32_t rows = before->marks[MARK_UNMATCHED]; rows; rows &= rows - 1) {
            size_t old_cell = segment_cell(before, bit_lowest(rows));
            Slot slot = store_find(store, old_ids[old_cell]);
            Segment *segment = baseline_find(baseline, slot);
            if (!segment) continue;
            before->marks[MARK_UNMATCHED] &= ~(1U << bit_lowest(rows));
            segment->marks[MARK_UNMATCHED] &= ~(1U << slot % SEGMENT_ROWS);
            handover_copy(handover, segment_cell(segment, slot % SEGMENT_ROWS), old_cell, ONE_CELL);
        }
    }
}

void baseline_take_over(Baseline *baseline, Baseline *old, const Store *store, const BaselineShape *shape) {
    Handover handover = {.new_columns = baseline_column(baseline, 0),
                         .old_columns = baseline_column(old, 0),
                         .new_length = baseline->cell_count,
                         .old_length = old->cell_count,
                         .shape = shape};
    // Whole segments come first, because they would overwrite a cell that had been copied by itself.
    match_by_row(baseline, old, &handover);
    match_by_id(baseline, old, store, &handover);
}

uint32_t baseline_count_marked(const Baseline *baseline, Mark mark) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < baseline->segment_count; i++)
        count += (uint32_t)__builtin_popcount(baseline->segments[i].marks[mark]);
    return count;
}

uint32_t baseline_take_marked(Baseline *baseline, Mark mark, EntityId *ids, uint32_t most) {
    const EntityId *stored_ids = baseline_ids(baseline);
    const Segment *end = baseline_end(baseline);
    uint32_t count = 0;
    for (Segment *segment = baseline->segments; segment != end && count < most; segment++) {
        uint32_t rows = segment->marks[mark];
        for (; rows && count < most; rows &= rows - 1)
            ids[count++] = stored_ids[segment_cell(segment, bit_lowest(rows))];
        segment->marks[mark] = rows;
    }
    return count;
}
