#include "compare.h"

static uint32_t cells_differing(const void *cells, const void *others, Kind kind, uint32_t rows) {
    if (kind_bytes(kind) == 4) return rows & words_differing(cells, others, kind == KIND_F32);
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
OUTLINED static uint32_t strip_update(Strip *strip, void *cells, const void *live, const Store *store, Kind kind) {
    uint32_t rows = strip->members;
    _Alignas(HEAP_ALIGN) EntityId targets[STRIP_ROWS];
    if (kind == KIND_REF) {
        strip_copy(targets, live, sizeof(EntityId));
        for (uint32_t unread = rows; unread; unread &= unread - 1) {
            if (!store_find(store, targets[bit_lowest(unread)])) targets[bit_lowest(unread)] = 0;
        }
        live = targets;
    }
    uint32_t changed =
        cells_differing(cells, live, kind, rows & ~(strip->marks[MARK_ALONE] | strip->marks[MARK_CHANGED]));
    strip->marks[MARK_CHANGED] |= changed;
    strip_copy(cells, live, kind_bytes(kind));
    return changed;
}

bool compare_column(Shadow *shadow, uint32_t offset, const Store *store, const Field *field, bool deaths) {
    uint32_t cell_bytes = kind_bytes(field->kind);
    bool suspect = deaths && field->kind == KIND_REF;
    uint32_t changed = 0;
    uint8_t *cells = shadow_column(shadow, offset);
    for (Strip *strip = shadow->strips, *end = strip + shadow->count; strip != end;) {
        // A page with all its strips is tried at one go.
        bool whole = end - strip >= MASK_WORDS &&
                     strip[MASK_WORDS - 1].first == (strip->first | (PAGE_ROWS - STRIP_ROWS)) &&
                     !slot_row(strip->first);
        uint32_t count = whole ? MASK_WORDS : 1;
        Block *block = block_find(&store->components, field->component, strip->first >> PAGE_SHIFT);
        uint32_t row = slot_row(strip->first);
        const uint8_t *live = (const uint8_t *)block_column(block, field) + (size_t)row * cell_bytes;
        size_t strip_bytes = (size_t)cell_bytes * STRIP_ROWS;
        if (suspect || !strip_is_identical(cells, live, cell_bytes * count)) {
            for (uint32_t i = 0; i < count; i++) {
                if (!suspect && strip_is_identical(cells + i * strip_bytes, live + i * strip_bytes, cell_bytes))
                    continue;
                changed |= strip_update(strip + i, cells + i * strip_bytes, live + i * strip_bytes, store, field->kind);
            }
        }
        strip += count;
        cells += count * strip_bytes;
    }
    return changed != 0;
}
