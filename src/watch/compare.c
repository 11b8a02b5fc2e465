#include "compare.h"

// Those of the rows whose numbers differ.
OUTLINED static uint32_t numbers_differing(const void *cells, const void *others, Kind kind, uint32_t rows) {
    for (uint32_t unread = rows; unread; unread &= unread - 1) {
        uint32_t row = bit_lowest(unread);
        double a = column_read(cells, kind, row);
        double b = column_read(others, kind, row);
        // Dividing tells the two zeros apart.
        if (a == b ? a != 0 || 1 / a == 1 / b : a != a && b != b) rows &= ~(1U << row);
    }
    return rows;
}

// Returns the rows that it has marked.
static uint32_t segment_update(Segment *segment, void *cells, const void *live, Kind kind, uint32_t cell_bytes) {
    uint32_t rows = segment->rows & ~(segment->marks[MARK_UNMATCHED] | segment->marks[MARK_CHANGED]);
    if (cell_bytes != 4) rows = numbers_differing(cells, live, kind, rows);
    else if (rows) rows &= words_differing(cells, live);
    for (uint32_t unread = kind == KIND_F32 ? rows : 0; unread; unread &= unread - 1) {
        uint32_t row = bit_lowest(unread);
        if (__builtin_isnan(((const float *)live)[row]) && __builtin_isnan(((float *)cells)[row])) rows &= ~(1U << row);
    }
    segment->marks[MARK_CHANGED] |= rows;
    segment_copy(cells, live, cell_bytes);
    return rows;
}

bool compare_column(Baseline *baseline, uint32_t offset, const Store *store, const Field *field, bool deaths) {
    Kind kind = field->kind;
    uint32_t cell_bytes = kind_bytes(kind);
    size_t segment_bytes = (size_t)cell_bytes * SEGMENT_ROWS;
    bool suspect = deaths && kind == KIND_REF;
    uint32_t changed = 0;
    bool differed = false;
    uint8_t *cells = baseline_column(baseline, offset);
    _Alignas(HEAP_ALIGN) EntityId targets[SEGMENT_ROWS] = {0};
    for (Segment *segment = baseline->segments, *end = segment + baseline->count; segment != end;) {
        // A page that has all its segments is tried at one go, unless the last one differed.
        uint32_t row = slot_row(segment->first);
        bool whole = !row && end - segment >= MASK_WORDS &&
                     segment[MASK_WORDS - 1].first == segment->first + PAGE_ROWS - SEGMENT_ROWS;
        uint32_t count = whole ? MASK_WORDS : 1;
        Block *block = block_find(&store->components, field->component, segment->first >> PAGE_SHIFT);
        const uint8_t *column = (const uint8_t *)block_column(block, field) + (size_t)row * cell_bytes;
        bool skip = !suspect && !differed && segment_is_identical(cells, column, cell_bytes * count);
        differed = false;
        for (uint32_t i = skip ? count : 0; i < count; i++) {
            const void *live = column + i * segment_bytes;
            if (!suspect && segment_is_identical(cells + i * segment_bytes, live, cell_bytes)) continue;
            differed = true;
            for (uint32_t k = 0; kind == KIND_REF && k < SEGMENT_ROWS; k++) {
                EntityId target = ((const EntityId *)live)[k];
                targets[k] = target && store_find(store, target) ? target : 0;
            }
            changed |= segment_update(segment + i, cells + i * segment_bytes, kind == KIND_REF ? targets : live, kind,
                                      cell_bytes);
        }
        segment += count;
        cells += count * segment_bytes;
    }
    return changed != 0;
}
