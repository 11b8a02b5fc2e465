#include "gather.h"

// The slot's id if it is a member, and otherwise 0.
OUTLINED static EntityId member_id(const Shadow *shadow, Slot slot) {
    int32_t cell = slot ? shadow_cell(shadow, slot) : NO_CELL;
    return cell == NO_CELL ? 0 : shadow_ids(shadow)[cell];
}

static uint32_t rows_differing(const uint8_t *cells, const uint8_t *others, uint32_t width) {
    if (strip_is_identical(cells, others, width)) return 0;
    if (width == 4) return words_differing(cells, others);
    uint32_t rows = 0;
    for (uint32_t i = 0; i < width * STRIP_ROWS; i++)
        rows |= (uint32_t)(cells[i] != others[i]) << (i >> bit_lowest(width));
    return rows;
}

// A child stays if it had this parent before, and stood after the last one that stayed. Every other one is moved.
static void gather_children(Section *section, const Store *store, const Gathering *gathering, Slot parent) {
    const Shadow *shadow = gathering->shadow;
    uint32_t *places = (uint32_t *)shadow_column(shadow, gathering->offset);
    uint32_t place = 0;
    uint32_t last_kept = 0;
    EntityId before = 0;
    for (Slot child = hierarchy_links(store, parent).first_child; child; child = hierarchy_links(store, child).next) {
        int32_t cell = shadow_cell(shadow, child);
        if (cell == NO_CELL) continue;
        bool adopted = shadow->strips[cell / STRIP_ROWS].marks[MARK_CHANGED] >> cell % STRIP_ROWS & 1;
        EntityId id = shadow_ids(shadow)[cell];
        if (!adopted && places[cell] > last_kept) {
            last_kept = places[cell];
        } else {
            section->ids[section->count] = id;
            ((EntityId *)section->values)[section->count++] = before;
        }
        places[cell] = ++place;
        before = id;
    }
}

// For the sources that have a column to compare.
static void gather_strip(Section *section, const Store *store, const Gathering *gathering, uint32_t place) {
    Shadow *shadow = gathering->shadow;
    Strip *strip = &shadow->strips[place];
    Source source = gathering->source;
    Block *block = block_find(&store->components, gathering->component, strip->first >> PAGE_SHIFT);
    uint32_t has = block ? block->rows.words[slot_row(strip->first) / STRIP_ROWS] & strip->members : 0;
    uint32_t alone = strip->marks[MARK_ALONE];
    uint32_t rows = strip->members;
    uint32_t width = 4;
    const uint8_t *live = NULL;
    bool is_plain = false;
    if (source == SOURCE_FIELD) {
        if (!has) return;
        const Field *field = &store->components.items[gathering->component].fields[gathering->field];
        rows = has;
        width = kind_bytes(field->kind);
        live = (const uint8_t *)block_column(block, field) + (size_t)slot_row(strip->first) * width;
        is_plain = field->kind != KIND_REF;
    }

    // What the world does not store as it is sent is worked out here.
    _Alignas(HEAP_ALIGN) uint32_t words[STRIP_ROWS];
    uint32_t nonzero = 0;
    if (!is_plain) __builtin_memset(words, 0, sizeof words);
    for (uint32_t unread = is_plain ? 0 : rows; unread; unread &= unread - 1) {
        uint32_t row = bit_lowest(unread);
        if (source == SOURCE_FIELD) words[row] = member_id(shadow, store_find(store, ((const EntityId *)live)[row]));
        else if (source == SOURCE_PARENT)
            words[row] = member_id(shadow, hierarchy_links(store, strip->first + row).parent);
        else words[row] = has >> row & 1;
        nonzero |= (uint32_t)(words[row] != 0) << row;
    }
    if (!is_plain) live = (const uint8_t *)words;

    uint8_t *cells = shadow_column(shadow, gathering->offset) + (size_t)place * STRIP_ROWS * width;
    uint32_t differing = source == SOURCE_ENTERED ? 0 : rows_differing(cells, live, width);
    if (source == SOURCE_ENTERED) rows = alone;
    else if (source == SOURCE_FIELD) rows &= differing | strip->marks[MARK_CHANGED];
    else rows &= (differing & ~alone) | (alone & (gathering->overwrites ? UINT32_MAX : nonzero));
    if (source == SOURCE_LOST) rows &= ~nonzero;
    else if (differing) strip_copy(cells, live, width);
    if (source == SOURCE_GAINED) rows &= nonzero;
    if (source != SOURCE_FIELD) strip->marks[MARK_CHANGED] = rows;

    for (; rows; rows &= rows - 1) {
        size_t row = bit_lowest(rows);
        cell_copy(section->values + (size_t)section->count * width, live + row * width, width);
        section->ids[section->count++] = shadow_ids(shadow)[(size_t)place * STRIP_ROWS + row];
    }
}

void gather(Section *section, const Store *store, const Gathering *gathering) {
    Shadow *shadow = gathering->shadow;
    bool orders = gathering->source == SOURCE_ORDER;
    section->count = 0;
    for (uint32_t place = 0; place < shadow->count; place++) {
        const Strip *strip = &shadow->strips[place];
        if (!orders) gather_strip(section, store, gathering, place);
        uint32_t parents = orders && slot_page(&store->pages, strip->first)->links ? strip->members : 0;
        for (; parents; parents &= parents - 1)
            gather_children(section, store, gathering, strip->first + bit_lowest(parents));
    }
    for (Strip *strip = shadow->strips; orders && strip < shadow->strips + shadow->count; strip++) {
        strip->marks[MARK_ALONE] = strip->marks[MARK_CHANGED] = 0;
    }
}
