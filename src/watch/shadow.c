#include "shadow.h"

uint64_t shadow_bytes(const Selection *selection, uint32_t row_bytes) {
    uint32_t count = 0;
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (item->count) count += (uint32_t)__builtin_popcount(mask_used_words(&item->rows));
    }
    return sizeof(Shadow) + count * (sizeof(Strip) + (uint64_t)STRIP_ROWS * row_bytes);
}

void shadow_init(Shadow *shadow, const Store *store, const Selection *selection) {
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        for (uint32_t used = item->count ? mask_used_words(&item->rows) : 0; used; used &= used - 1) {
            uint32_t word = bit_lowest(used);
            uint32_t members = item->rows.words[word];
            shadow->strips[shadow->count++] =
                (Strip){item->page << PAGE_SHIFT | word * STRIP_ROWS, members, {members, 0}};
        }
    }
    FourWords *ids = (FourWords *)shadow_ids(shadow);
    for (const Strip *strip = shadow->strips; strip < shadow->strips + shadow->count; strip++) {
        const FourWords *live = (const FourWords *)&slot_page(&store->pages, strip->first)->ids[slot_row(strip->first)];
        for (uint32_t i = 0; i < STRIP_ROWS / 4; i++) *ids++ = live[i];
    }
}

// Follows a member that has lost its slot. If it is a member still, its id in the old shadow becomes its cell in the
// new.
static bool member_follow(Shadow *shadow, const Store *store, EntityId *id) {
    int32_t cell = shadow_cell(shadow, store_find(store, *id));
    if (cell == NO_CELL) return false;
    shadow->strips[cell / STRIP_ROWS].marks[MARK_ALONE] &= ~(1U << cell % STRIP_ROWS);
    *id = (EntityId)cell;
    return true;
}

void shadow_match(Shadow *shadow, Shadow *old, const Store *store) {
    for (uint32_t i = 0, place = 0; i < old->count; i++) {
        Strip *strip = &old->strips[i];
        EntityId *ids = shadow_ids(old) + (size_t)i * STRIP_ROWS;
        uint32_t gone = strip->members;
        place = strip_seek(shadow, place, strip->first);
        if (strip_is_at(shadow, place, strip->first)) {
            uint32_t kept = gone & shadow->strips[place].members &
                            ~words_differing(ids, shadow_ids(shadow) + (size_t)place * STRIP_ROWS);
            shadow->strips[place++].marks[MARK_ALONE] &= ~kept;
            gone &= ~kept;
        }
        for (; gone; gone &= gone - 1) {
            uint32_t row = bit_lowest(gone);
            strip->marks[member_follow(shadow, store, &ids[row]) ? MARK_CHANGED : MARK_ALONE] |= 1U << row;
        }
    }
}

void shadow_carry(Shadow *shadow, const Shadow *old, uint32_t offset, uint32_t cell_bytes) {
    uint8_t *to = shadow_column(shadow, offset);
    const uint8_t *from = shadow_column(old, offset);
    size_t strip_bytes = (size_t)cell_bytes * STRIP_ROWS;
    for (uint32_t i = 0, place = 0; i < old->count; i++) {
        place = strip_seek(shadow, place, old->strips[i].first);
        if (strip_is_at(shadow, place, old->strips[i].first))
            strip_copy(to + place++ * strip_bytes, from + i * strip_bytes, cell_bytes);
    }
    for (uint32_t i = 0; i < old->count; i++) {
        for (uint32_t moved = old->strips[i].marks[MARK_CHANGED]; moved; moved &= moved - 1) {
            size_t cell = i * STRIP_ROWS + bit_lowest(moved);
            __builtin_memcpy(to + (size_t)shadow_ids(old)[cell] * cell_bytes, from + cell * cell_bytes, cell_bytes);
        }
    }
}

uint32_t shadow_list(Shadow *shadow, Mark mark, EntityId *ids) {
    uint32_t count = 0;
    const EntityId *members = shadow_ids(shadow);
    for (Strip *strip = shadow->strips; strip < shadow->strips + shadow->count; strip++, members += STRIP_ROWS) {
        for (uint32_t rows = strip->marks[mark]; rows; rows &= rows - 1) ids[count++] = members[bit_lowest(rows)];
        strip->marks[mark] = 0;
    }
    return count;
}
