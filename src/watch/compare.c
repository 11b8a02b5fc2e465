#include "compare.h"

// As JavaScript's Object.is.
static bool number_is_same(double a, double b) {
    if (a != b) return __builtin_isnan(a) && __builtin_isnan(b);
    return !__builtin_signbit(a) == !__builtin_signbit(b);
}

// Those of a segment's `rows` whose cells read as different numbers.
OUTLINED static uint32_t rows_differing_as_numbers(uint32_t rows, const void *cells, const void *live, Kind kind) {
    for (uint32_t unread = rows; unread; unread &= unread - 1) {
        uint32_t row = bit_lowest(unread);
        if (number_is_same(column_read(cells, kind, row), column_read(live, kind, row))) rows &= ~(1U << row);
    }
    return rows;
}

// The same for cells of four bytes. Among those, only NaN can be written in more than one way.
static uint32_t rows_differing_as_words(uint32_t rows, const void *cells, const void *live, Kind kind) {
    if (rows) rows &= cells_differing_words(cells, live);
    if (kind != KIND_F32) return rows;
    for (uint32_t unread = rows; unread; unread &= unread - 1) {
        uint32_t row = bit_lowest(unread);
        if (__builtin_isnan(((const float *)live)[row]) && __builtin_isnan(((const float *)cells)[row]))
            rows &= ~(1U << row);
    }
    return rows;
}

// Brings a segment's cells up to date. Returns the rows that it has marked.
static uint32_t segment_update(Segment *segment, void *cells, const void *live, const Store *store, Kind kind,
                               uint32_t cell_bytes) {
    _Alignas(HEAP_ALIGN) EntityId targets[SEGMENT_ROWS];
    if (kind == KIND_REF) {
        for (uint32_t row = 0; row < SEGMENT_ROWS; row++) {
            EntityId target = ((const EntityId *)live)[row];
            targets[row] = target && store_find(store, target) ? target : 0;
        }
        live = targets;
    }
    uint32_t unmarked = segment->rows & ~(segment->marks[MARK_UNMATCHED] | segment->marks[MARK_CHANGED]);
    uint32_t changed = cell_bytes == 4 ? rows_differing_as_words(unmarked, cells, live, kind)
                                       : rows_differing_as_numbers(unmarked, cells, live, kind);
    segment->marks[MARK_CHANGED] |= changed;
    cells_copy(cells, live, cell_bytes);
    return changed;
}

// How many segments from this one on can be compared at one go: a page's worth if they are all there, or else one.
static uint32_t run_length(const Segment *segment, const Segment *end) {
    bool is_whole_page = slot_row(segment->first) == 0 && end - segment >= MASK_WORDS &&
                         segment[MASK_WORDS - 1].first == segment->first + PAGE_ROWS - SEGMENT_ROWS;
    return is_whole_page ? MASK_WORDS : 1;
}

bool compare_column(Baseline *baseline, uint32_t offset, const Store *store, const Field *field,
                    bool targets_may_have_died) {
    Kind kind = field->kind;
    uint32_t cell_bytes = kind_bytes(kind);
    size_t segment_bytes = (size_t)cell_bytes * SEGMENT_ROWS;
    // A ref whose target has died reads as null, though its bits are as they were.
    bool bits_decide = kind != KIND_REF || !targets_may_have_died;
    uint32_t changed = 0;
    bool last_run_differed = false;
    const Segment *end = baseline_end(baseline);
    for (Segment *run = baseline->segments; run != end;) {
        uint32_t length = run_length(run, end);
        Block *block = block_find(&store->components, field->component, run->first >> PAGE_SHIFT);
        ASSERT(block);
        const uint8_t *live = (const uint8_t *)block_column(block, field) + (size_t)slot_row(run->first) * cell_bytes;
        uint8_t *cells = baseline_column(baseline, offset) + (size_t)run->first_cell * cell_bytes;
        // After a run that differed, the next probably does too, so testing it as a whole would be wasted.
        bool is_unchanged = bits_decide && !last_run_differed && cells_are_identical(cells, live, cell_bytes, length);
        last_run_differed = false;
        for (uint32_t i = 0; !is_unchanged && i < length; i++, cells += segment_bytes, live += segment_bytes) {
            if (bits_decide && cells_are_identical(cells, live, cell_bytes, 1)) continue;
            last_run_differed = true;
            changed |= segment_update(&run[i], cells, live, store, kind, cell_bytes);
        }
        run += length;
    }
    return changed != 0;
}
