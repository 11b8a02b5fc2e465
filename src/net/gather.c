#include "gather.h"

// The slot's id if it is a member, and otherwise 0.
static EntityId member_id(Shadow *shadow, const Store *store, Slot slot) {
    return slot && shadow_find(shadow, slot) ? store_id(store, slot) : 0;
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
        if (!adopted && *place > last_kept) {
            last_kept = *place;
        } else {
            section->ids[section->count] = id;
            ((EntityId *)section->values)[section->count++] = before;
        }
        *place = ++count;
        before = id;
    }
}

static bool cells_differ(const uint8_t *cell, const uint8_t *other, uint32_t width) {
    if (width == 4) return __builtin_memcmp(cell, other, 4) != 0;
    while (width && cell[width - 1] == other[width - 1]) width--;
    return width != 0;
}

// For every source but the order. `field` is NULL unless it is SOURCE_FIELD, and `width` is that of a cell.
static void gather_strip(Section *section, const Store *store, const Gathering *gathering, Strip *strip,
                         const Field *field, uint32_t width) {
    Shadow *shadow = gathering->shadow;
    Source source = gathering->source;
    Block *block = block_find(&store->components, gathering->component, strip->first >> PAGE_SHIFT);
    uint32_t has = block ? block->rows.words[slot_row(strip->first) / STRIP_ROWS] : 0;
    uint32_t rows = source == SOURCE_ENTERED ? strip->marks[MARK_ALONE] : strip->members;
    // Those whose cells in the shadow mean nothing.
    uint32_t fresh = strip->marks[field ? MARK_CHANGED : MARK_ALONE];
    uint8_t *cells = shadow_column(shadow, gathering->offset);
    const uint8_t *live = NULL;
    if (field) {
        if (!(rows &= has)) return;
        live = (const uint8_t *)block_column(block, field) + (size_t)slot_row(strip->first) * width;
        uint8_t *kept = cells + (size_t)strip->first_cell * width;
        if (strip_is_wide(strip) && field->kind != KIND_REF) {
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
    } else {
        strip->marks[MARK_CHANGED] = 0;
        if (source == SOURCE_LOST) rows &= ~has & (gathering->overwrites ? UINT32_MAX : ~fresh);
    }

    for (; rows; rows &= rows - 1) {
        uint32_t row = bit_lowest(rows);
        size_t at = strip_cell(strip, row);
        // What the world does not store as it is sent is worked out here.
        uint32_t word = has >> row & 1;
        const uint8_t *value = (const uint8_t *)&word;
        if (source == SOURCE_PARENT) word = member_id(shadow, store, hierarchy_links(store, strip->first + row).parent);
        else if (field && field->kind == KIND_REF)
            word = member_id(shadow, store, store_find(store, ((const EntityId *)live)[row]));
        else if (field) value = live + (size_t)row * width;

        if (source != SOURCE_ENTERED) {
            bool sent = fresh >> row & 1 ? word || field || gathering->overwrites
                                         : cells_differ(cells + at * width, value, width);
            if (source != SOURCE_LOST) cell_copy(cells + at * width, value, width);
            if (!sent || (source == SOURCE_GAINED && !word)) continue;
        }
        if (!field) strip->marks[MARK_CHANGED] |= 1U << row;
        cell_copy(section->values + (size_t)section->count * width, value, width);
        section->ids[section->count++] = shadow_ids(shadow)[at];
    }
}

void gather(Section *section, const Store *store, const Gathering *gathering) {
    Strip *strips = gathering->shadow->strips;
    Strip *end = strips + gathering->shadow->count;
    const Field *field = NULL;
    section->count = 0;
    if (gathering->source == SOURCE_FIELD) {
        const Components *components = &store->components;
        if (gathering->component >= components->capacity || !components->items[gathering->component].block_count)
            return;
        field = &components->items[gathering->component].fields[gathering->field];
    }
    if (gathering->source != SOURCE_ORDER) {
        uint32_t width = field ? kind_bytes(field->kind) : 4;
        for (Strip *strip = strips; strip < end; strip++) gather_strip(section, store, gathering, strip, field, width);
        return;
    }
    for (const Strip *strip = strips; strip < end; strip++) {
        uint32_t parents = slot_page(&store->pages, strip->first)->links ? strip->members : 0;
        for (; parents; parents &= parents - 1)
            gather_children(section, store, gathering, strip->first + bit_lowest(parents));
    }
    for (Strip *strip = strips; strip < end; strip++) strip->marks[MARK_ALONE] = strip->marks[MARK_CHANGED] = 0;
}
