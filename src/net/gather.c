#include "gather.h"

// The slot's id if it is a member, and otherwise 0.
static EntityId member_id(Shadow *shadow, const Store *store, Slot slot) {
    return slot && shadow_find(shadow, slot) ? store_id(store, slot) : 0;
}

static void section_append(Section *section, EntityId id, const void *value, uint32_t width) {
    cell_copy(section->values + (size_t)section->count * width, value, width);
    section->ids[section->count++] = id;
}

// A child stays if it had this parent before, and stood after the last one that stayed. Every other one is moved.
static void gather_children(Section *section, const Store *store, const Gathering *gathering, Slot parent) {
    uint32_t *places = (uint32_t *)shadow_column(gathering->shadow, gathering->offset);
    uint32_t count = 0;
    uint32_t last_kept = 0;
    EntityId before = 0;
    for (Slot child = hierarchy_links(store, parent).first_child; child; child = hierarchy_links(store, child).next) {
        const Strip *strip = shadow_find(gathering->shadow, child);
        if (!strip) continue;
        uint32_t *place = &places[strip_cell(strip, child % STRIP_ROWS)];
        bool adopted = strip->marks[MARK_CHANGED] >> child % STRIP_ROWS & 1;
        EntityId id = store_id(store, child);
        if (!adopted && *place > last_kept) last_kept = *place;
        else section_append(section, id, &before, sizeof before);
        *place = ++count;
        before = id;
    }
}

static bool cells_differ(const uint8_t *cell, const uint8_t *other, uint32_t width) {
    if (width == 4) return __builtin_memcmp(cell, other, 4) != 0;
    while (width && cell[width - 1] == other[width - 1]) width--;
    return width != 0;
}

// The strip's rows in a block, which may be NULL.
static uint32_t strip_rows_in(const Strip *strip, const Block *block) {
    return block ? block->rows.words[slot_row(strip->first) / STRIP_ROWS] : 0;
}

static void gather_field(Section *section, const Store *store, const Gathering *gathering, const Strip *strip,
                         const Field *field) {
    Shadow *shadow = gathering->shadow;
    Block *block = block_find(&store->components, gathering->component, strip->first >> PAGE_SHIFT);
    uint32_t rows = strip->members & strip_rows_in(strip, block);
    if (!rows) return;
    // Those who have just gained the component, so that their cells in the shadow mean nothing.
    uint32_t fresh = strip->marks[MARK_CHANGED];
    uint32_t width = kind_bytes(field->kind);
    uint8_t *cells = shadow_column(shadow, gathering->offset);
    const uint8_t *live = (const uint8_t *)block_column(block, field) + (size_t)slot_row(strip->first) * width;
    if (strip_is_wide(strip) && field->kind != KIND_REF) {
        uint8_t *kept = cells + (size_t)strip->first_cell * width;
        if (width == 4) rows &= fresh | words_differing(kept, live);
        else if (strip_is_identical(kept, live, width)) rows &= fresh;
        if ((width == 4 ? rows : rows & fresh) == UINT32_MAX) {
            strip_copy(kept, live, width);
            strip_copy(section->values + (size_t)section->count * width, live, width);
            strip_copy(section->ids + section->count, shadow_ids(shadow) + strip->first_cell, sizeof(EntityId));
            section->count += STRIP_ROWS;
            return;
        }
    }
    for (; rows; rows &= rows - 1) {
        uint32_t row = bit_lowest(rows);
        size_t at = strip_cell(strip, row);
        const uint8_t *value = live + (size_t)row * width;
        EntityId target = 0;
        if (field->kind == KIND_REF) {
            target = member_id(shadow, store, store_find(store, *(const EntityId *)value));
            value = (const uint8_t *)&target;
        }
        if (!(fresh >> row & 1) && !cells_differ(cells + at * width, value, width)) continue;
        cell_copy(cells + at * width, value, width);
        section_append(section, shadow_ids(shadow)[at], value, width);
    }
}

// For who has entered, lost or gained a component, or got another parent. It leaves MARK_CHANGED on those that it
// lists.
static void gather_structure(Section *section, const Store *store, const Gathering *gathering, Strip *strip) {
    Shadow *shadow = gathering->shadow;
    Source source = gathering->source;
    uint32_t has =
        strip_rows_in(strip, block_find(&store->components, gathering->component, strip->first >> PAGE_SHIFT));
    // The new members, whose cells in the shadow mean nothing.
    uint32_t fresh = strip->marks[MARK_ALONE];
    uint32_t rows = source == SOURCE_ENTERED ? fresh : strip->members;
    uint32_t *cells = (uint32_t *)shadow_column(shadow, gathering->offset);
    if (source == SOURCE_LOST) rows &= ~has & (gathering->overwrites ? UINT32_MAX : ~fresh);
    strip->marks[MARK_CHANGED] = 0;
    for (; rows; rows &= rows - 1) {
        uint32_t row = bit_lowest(rows);
        size_t at = strip_cell(strip, row);
        uint32_t value = has >> row & 1;
        if (source == SOURCE_PARENT)
            value = member_id(shadow, store, hierarchy_links(store, strip->first + row).parent);
        if (source != SOURCE_ENTERED) {
            bool sent = fresh >> row & 1 ? value || gathering->overwrites : cells[at] != value;
            if (source != SOURCE_LOST) cells[at] = value;
            if (!sent || (source == SOURCE_GAINED && !value)) continue;
        }
        strip->marks[MARK_CHANGED] |= 1U << row;
        section_append(section, shadow_ids(shadow)[at], &value, sizeof value);
    }
}

void gather(Section *section, const Store *store, const Gathering *gathering) {
    Strip *strips = gathering->shadow->strips;
    Strip *end = strips + gathering->shadow->count;
    section->count = 0;
    if (gathering->source == SOURCE_FIELD) {
        const Components *components = &store->components;
        if (gathering->component >= components->capacity || !components->items[gathering->component].block_count)
            return;
        const Field *field = &components->items[gathering->component].fields[gathering->field];
        for (Strip *strip = strips; strip < end; strip++) gather_field(section, store, gathering, strip, field);
        return;
    }
    if (gathering->source != SOURCE_ORDER) {
        for (Strip *strip = strips; strip < end; strip++) gather_structure(section, store, gathering, strip);
        return;
    }
    for (const Strip *strip = strips; strip < end; strip++) {
        uint32_t parents = slot_page(&store->pages, strip->first)->links ? strip->members : 0;
        for (; parents; parents &= parents - 1)
            gather_children(section, store, gathering, strip->first + bit_lowest(parents));
    }
    for (Strip *strip = strips; strip < end; strip++) strip->marks[MARK_ALONE] = strip->marks[MARK_CHANGED] = 0;
}
