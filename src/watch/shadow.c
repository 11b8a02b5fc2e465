#include "shadow.h"

uint64_t shadow_lay_out(Shadow *shadow, const Selection *selection, uint32_t least_wide, uint32_t row_bytes) {
    uint32_t count = 0;
    uint32_t cells = 0;
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        for (uint32_t word = 0; item->count && word < MASK_WORDS; word++) {
            uint32_t members = item->rows.words[word];
            if (!members) continue;
            uint32_t stored = (uint32_t)__builtin_popcount(members) < least_wide ? members : UINT32_MAX;
            Slot first = item->page << PAGE_SHIFT | word * STRIP_ROWS;
            if (shadow) shadow->strips[count] = (Strip){first, 0, members, {members, 0}, stored, cells};
            count++;
            cells += (uint32_t)__builtin_popcount(stored);
        }
    }
    // So that every column of words is aligned.
    cells = (cells + 3) & ~3U;
    if (shadow) *shadow = (Shadow){count, cells};
    return sizeof(Shadow) + count * sizeof(Strip) + (uint64_t)cells * row_bytes;
}

void shadow_match(Shadow *shadow, Shadow *old, const Store *store) {
    Strip *end = shadow->strips + shadow->count;
    EntityId *ids = shadow_ids(shadow);
    for (const Strip *strip = shadow->strips; strip < end; strip++) {
        const EntityId *live = &slot_page(&store->pages, strip->first)->ids[slot_row(strip->first)];
        if (strip_is_wide(strip)) strip_copy(ids + strip->first_cell, live, sizeof *ids);
        else
            for (uint32_t rows = strip->stored; rows; rows &= rows - 1)
                ids[strip_cell(strip, bit_lowest(rows))] = live[bit_lowest(rows)];
    }
    Strip *twin = shadow->strips;
    for (uint32_t i = 0; old && i < old->count; i++) {
        Strip *strip = &old->strips[i];
        uint32_t unmatched = strip->members;
        while (twin < end && twin->first < strip->first) twin++;
        if (twin < end && twin->first == strip->first && strip_is_wide(twin) && strip_is_wide(strip)) {
            uint32_t kept = unmatched & twin->members &
                            ~words_differing(shadow_ids(old) + strip->first_cell, ids + twin->first_cell);
            twin->marks[MARK_ALONE] &= ~kept;
            strip->heir = twin->first_cell + 1;
            unmatched &= ~kept;
        }
        // The others are found by id, since a reset may have moved them. An old id then becomes the place of the new
        // cell.
        for (; unmatched; unmatched &= unmatched - 1) {
            uint32_t row = bit_lowest(unmatched);
            EntityId *id = &shadow_ids(old)[strip_cell(strip, row)];
            Slot slot = store_find(store, *id);
            Strip *found = shadow_find(shadow, slot);
            strip->marks[found ? MARK_CHANGED : MARK_ALONE] |= 1U << row;
            if (!found) continue;
            found->marks[MARK_ALONE] &= ~(1U << slot % STRIP_ROWS);
            *id = (EntityId)strip_cell(found, slot % STRIP_ROWS);
        }
    }
}

void shadow_carry(Shadow *shadow, const Shadow *old, uint32_t offset, uint32_t cell_bytes) {
    uint8_t *to = shadow_column(shadow, offset);
    const uint8_t *from = shadow_column(old, offset);
    const Strip *end = old->strips + old->count;
    for (const Strip *strip = old->strips; strip < end; strip++) {
        if (strip->heir)
            strip_copy(to + (size_t)(strip->heir - 1) * cell_bytes, from + (size_t)strip->first_cell * cell_bytes,
                       cell_bytes);
    }
    for (const Strip *strip = old->strips; strip < end; strip++) {
        for (uint32_t rows = strip->marks[MARK_CHANGED]; rows; rows &= rows - 1) {
            size_t cell = strip_cell(strip, bit_lowest(rows));
            cell_copy(to + (size_t)shadow_ids(old)[cell] * cell_bytes, from + cell * cell_bytes, cell_bytes);
        }
    }
}

uint32_t shadow_list(Shadow *shadow, Mark mark, EntityId *ids) {
    uint32_t count = 0;
    const EntityId *members = shadow_ids(shadow);
    for (Strip *strip = shadow->strips; strip < shadow->strips + shadow->count; strip++) {
        for (uint32_t rows = strip->marks[mark]; rows; rows &= rows - 1)
            ids[count++] = members[strip_cell(strip, bit_lowest(rows))];
        strip->marks[mark] = 0;
    }
    return count;
}
