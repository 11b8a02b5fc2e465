#include "baseline_set.h"

static uint64_t aligned_size(uint64_t bytes) {
    return (bytes + HEAP_ALIGN - 1) & ~(uint64_t)(HEAP_ALIGN - 1);
}

static uint64_t set_header_bytes(uint32_t count) {
    return aligned_size(sizeof(BaselineSet) + count * sizeof(uint32_t));
}

static const BaselineShape *shape_next(const BaselineShape *shape) {
    return (const BaselineShape *)(shape->cell_bytes + shape->column_count);
}

uint64_t baseline_set_bytes(const Store *store, const Selection *selection, const BaselineSetShape *shape) {
    uint64_t bytes = set_header_bytes(shape->count);
    const BaselineShape *each = (const BaselineShape *)shape->shapes;
    for (uint32_t i = 0; i < shape->count; i++, each = shape_next(each)) {
        Baseline counts = baseline_count(store, selection, each);
        bytes += aligned_size(baseline_bytes(&counts, each));
    }
    return bytes;
}

// Takes the mark off the unmatched entities that are not in `selected`.
static void unmark_unselected(Baseline *old, Baseline *selected, const Store *store) {
    for (Segment *segment = old->segments; segment != baseline_end(old); segment++) {
        for (uint32_t rows = segment->marks[MARK_UNMATCHED]; rows; rows &= rows - 1) {
            uint32_t row = bit_lowest(rows);
            Slot slot = store_find(store, baseline_ids(old)[segment_cell(segment, row)]);
            if (!baseline_find(selected, slot)) segment->marks[MARK_UNMATCHED] &= ~(1U << row);
        }
    }
}

void baseline_set_init(BaselineSet *set, BaselineSet *old, const Store *store, const Selection *selection,
                       const BaselineSetShape *shape) {
    set->count = shape->count;
    uint64_t offset = set_header_bytes(shape->count);
    const BaselineShape *each = (const BaselineShape *)shape->shapes;
    for (uint32_t i = 0; i < shape->count; i++, each = shape_next(each)) {
        set->offsets[i] = (uint32_t)offset;
        Baseline *baseline = baseline_set_at(set, i);
        baseline_init(baseline, store, selection, each);
        offset += aligned_size(baseline_bytes(baseline, each));
        if (!old) continue;
        baseline_take_over(baseline, baseline_set_at(old, i), store, each);
        if (i > 0) unmark_unselected(baseline_set_at(old, i), baseline_set_at(set, 0), store);
    }
}

void baseline_set_clear_marks(BaselineSet *set) {
    for (uint32_t i = 0; i < set->count; i++) {
        Baseline *baseline = baseline_set_at(set, i);
        for (Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++)
            segment->marks[MARK_UNMATCHED] = segment->marks[MARK_CHANGED] = 0;
    }
}
