#include "baseline.h"

uint64_t baseline_lay_out(Baseline *baseline, const Selection *selection, uint32_t least_dense, uint32_t row_bytes) {
    uint32_t count = 0;
    uint32_t cells = 0;
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        for (uint32_t word = 0; item->count && word < MASK_WORDS; word++) {
            uint32_t members = item->rows.words[word];
            if (!members) continue;
            uint32_t stored = (uint32_t)__builtin_popcount(members) < least_dense ? members : UINT32_MAX;
            Slot first = item->page << PAGE_SHIFT | word * SEGMENT_ROWS;
            if (baseline) baseline->segments[count] = (Segment){first, 0, members, {members, 0}, stored, cells};
            count++;
            cells += (uint32_t)__builtin_popcount(stored);
        }
    }
    // So that every column of words is aligned.
    cells = (cells + 3) & ~3U;
    if (baseline) *baseline = (Baseline){count, cells};
    return sizeof(Baseline) + count * sizeof(Segment) + (uint64_t)cells * row_bytes;
}

void baseline_match(Baseline *baseline, Baseline *old, const Store *store) {
    Segment *end = baseline->segments + baseline->count;
    EntityId *ids = baseline_ids(baseline);
    for (const Segment *segment = baseline->segments; segment < end; segment++) {
        const EntityId *live = &slot_page(&store->pages, segment->first)->ids[slot_row(segment->first)];
        if (segment_is_dense(segment)) segment_copy(ids + segment->first_cell, live, sizeof *ids);
        else
            for (uint32_t rows = segment->stored; rows; rows &= rows - 1)
                ids[segment_cell(segment, bit_lowest(rows))] = live[bit_lowest(rows)];
    }
    Segment *twin = baseline->segments;
    for (uint32_t i = 0; old && i < old->count; i++) {
        Segment *segment = &old->segments[i];
        uint32_t unmatched = segment->rows;
        while (twin < end && twin->first < segment->first) twin++;
        if (twin < end && twin->first == segment->first && segment_is_dense(twin) && segment_is_dense(segment)) {
            uint32_t kept = unmatched & twin->rows &
                            ~words_differing(baseline_ids(old) + segment->first_cell, ids + twin->first_cell);
            twin->marks[MARK_UNMATCHED] &= ~kept;
            segment->carried_to = twin->first_cell + 1;
            unmatched &= ~kept;
        }
        // The others are found by id, since a reset may have moved them. An old id then becomes the place of the new
        // cell.
        for (; unmatched; unmatched &= unmatched - 1) {
            uint32_t row = bit_lowest(unmatched);
            EntityId *id = &baseline_ids(old)[segment_cell(segment, row)];
            Slot slot = store_find(store, *id);
            Segment *found = baseline_find(baseline, slot);
            segment->marks[found ? MARK_CHANGED : MARK_UNMATCHED] |= 1U << row;
            if (!found) continue;
            found->marks[MARK_UNMATCHED] &= ~(1U << slot % SEGMENT_ROWS);
            *id = (EntityId)segment_cell(found, slot % SEGMENT_ROWS);
        }
    }
}

void baseline_carry(Baseline *baseline, const Baseline *old, uint32_t offset, uint32_t cell_bytes) {
    uint8_t *to = baseline_column(baseline, offset);
    const uint8_t *from = baseline_column(old, offset);
    const Segment *end = old->segments + old->count;
    for (const Segment *segment = old->segments; segment < end; segment++) {
        if (segment->carried_to)
            segment_copy(to + (size_t)(segment->carried_to - 1) * cell_bytes,
                         from + (size_t)segment->first_cell * cell_bytes, cell_bytes);
    }
    for (const Segment *segment = old->segments; segment < end; segment++) {
        for (uint32_t rows = segment->marks[MARK_CHANGED]; rows; rows &= rows - 1) {
            size_t cell = segment_cell(segment, bit_lowest(rows));
            cell_copy(to + (size_t)baseline_ids(old)[cell] * cell_bytes, from + cell * cell_bytes, cell_bytes);
        }
    }
}

uint32_t baseline_list(Baseline *baseline, Mark mark, EntityId *ids) {
    uint32_t count = 0;
    const EntityId *members = baseline_ids(baseline);
    for (Segment *segment = baseline->segments; segment < baseline->segments + baseline->count; segment++) {
        for (uint32_t rows = segment->marks[mark]; rows; rows &= rows - 1)
            ids[count++] = members[segment_cell(segment, bit_lowest(rows))];
        segment->marks[mark] = 0;
    }
    return count;
}
