#include "gather.h"

// The slot's id if it is a member, and otherwise 0.
static EntityId id_if_in_view(Baseline *baseline, const Store *store, Slot slot) {
    return slot && baseline_find(baseline, slot) ? store_id(store, slot) : 0;
}

static void section_append(Section *section, EntityId id, const void *value, uint32_t width) {
    cell_copy(section->values + (size_t)section->count * width, value, width);
    section->ids[section->count++] = id;
}

// A child stays if it had this parent before, and stood after the last one that stayed. Every other one is moved.
static void gather_children(Section *section, const Store *store, const Gathering *gathering, Slot parent) {
    uint32_t *positions = (uint32_t *)baseline_column(gathering->baseline, gathering->offset);
    uint32_t count = 0;
    uint32_t last_kept = 0;
    EntityId before = 0;
    for (Slot child = hierarchy_links(store, parent).first_child; child; child = hierarchy_links(store, child).next) {
        const Segment *segment = baseline_find(gathering->baseline, child);
        if (!segment) continue;
        uint32_t *position = &positions[segment_cell(segment, child % SEGMENT_ROWS)];
        bool adopted = segment->marks[MARK_CHANGED] >> child % SEGMENT_ROWS & 1;
        EntityId id = store_id(store, child);
        if (!adopted && *position > last_kept) last_kept = *position;
        else section_append(section, id, &before, sizeof before);
        *position = ++count;
        before = id;
    }
}

static bool cells_differ(const uint8_t *cell, const uint8_t *other, uint32_t width) {
    if (width == 4) return __builtin_memcmp(cell, other, 4) != 0;
    while (width && cell[width - 1] == other[width - 1]) width--;
    return width != 0;
}

// The segment's rows in a block, which may be NULL.
static uint32_t segment_rows_in(const Segment *segment, const Block *block) {
    return block ? block->rows.words[slot_row(segment->first) / SEGMENT_ROWS] : 0;
}

static void gather_field(Section *section, const Store *store, const Gathering *gathering, const Segment *segment,
                         const Field *field) {
    Baseline *baseline = gathering->baseline;
    Block *block = block_find(&store->components, gathering->component, segment->first >> PAGE_SHIFT);
    uint32_t rows = segment->rows & segment_rows_in(segment, block);
    if (!rows) return;
    // Those who have just gained the component, so that their cells in the baseline mean nothing.
    uint32_t fresh = segment->marks[MARK_CHANGED];
    uint32_t width = kind_bytes(field->kind);
    uint8_t *cells = baseline_column(baseline, gathering->offset);
    const uint8_t *live = (const uint8_t *)block_column(block, field) + (size_t)slot_row(segment->first) * width;
    if (segment_is_dense(segment) && field->kind != KIND_REF) {
        uint8_t *kept = cells + (size_t)segment->first_cell * width;
        if (width == 4) rows &= fresh | words_differing(kept, live);
        else if (segment_is_identical(kept, live, width)) rows &= fresh;
        if ((width == 4 ? rows : rows & fresh) == UINT32_MAX) {
            segment_copy(kept, live, width);
            segment_copy(section->values + (size_t)section->count * width, live, width);
            segment_copy(section->ids + section->count, baseline_ids(baseline) + segment->first_cell, sizeof(EntityId));
            section->count += SEGMENT_ROWS;
            return;
        }
    }
    for (; rows; rows &= rows - 1) {
        uint32_t row = bit_lowest(rows);
        size_t at = segment_cell(segment, row);
        const uint8_t *value = live + (size_t)row * width;
        EntityId target = 0;
        if (field->kind == KIND_REF) {
            target = id_if_in_view(baseline, store, store_find(store, *(const EntityId *)value));
            value = (const uint8_t *)&target;
        }
        if (!(fresh >> row & 1) && !cells_differ(cells + at * width, value, width)) continue;
        cell_copy(cells + at * width, value, width);
        section_append(section, baseline_ids(baseline)[at], value, width);
    }
}

// For who has entered, lost or gained a component, or got another parent. It leaves MARK_CHANGED on those that it
// lists.
static void gather_structure(Section *section, const Store *store, const Gathering *gathering, Segment *segment) {
    Baseline *baseline = gathering->baseline;
    Source source = gathering->source;
    uint32_t has =
        segment_rows_in(segment, block_find(&store->components, gathering->component, segment->first >> PAGE_SHIFT));
    // The new members, whose cells in the baseline mean nothing.
    uint32_t fresh = segment->marks[MARK_UNMATCHED];
    uint32_t rows = source == SOURCE_ENTERED ? fresh : segment->rows;
    uint32_t *cells = (uint32_t *)baseline_column(baseline, gathering->offset);
    if (source == SOURCE_LOST) rows &= ~has & (gathering->overwrites ? UINT32_MAX : ~fresh);
    segment->marks[MARK_CHANGED] = 0;
    for (; rows; rows &= rows - 1) {
        uint32_t row = bit_lowest(rows);
        size_t at = segment_cell(segment, row);
        uint32_t value = has >> row & 1;
        if (source == SOURCE_PARENT)
            value = id_if_in_view(baseline, store, hierarchy_links(store, segment->first + row).parent);
        if (source != SOURCE_ENTERED) {
            bool sent = fresh >> row & 1 ? value || gathering->overwrites : cells[at] != value;
            if (source != SOURCE_LOST) cells[at] = value;
            if (!sent || (source == SOURCE_GAINED && !value)) continue;
        }
        segment->marks[MARK_CHANGED] |= 1U << row;
        section_append(section, baseline_ids(baseline)[at], &value, sizeof value);
    }
}

void gather(Section *section, const Store *store, const Gathering *gathering) {
    Segment *segments = gathering->baseline->segments;
    Segment *end = segments + gathering->baseline->count;
    section->count = 0;
    if (gathering->source == SOURCE_FIELD) {
        const Components *components = &store->components;
        if (gathering->component >= components->capacity || !components->items[gathering->component].block_count)
            return;
        const Field *field = &components->items[gathering->component].fields[gathering->field];
        for (Segment *segment = segments; segment < end; segment++)
            gather_field(section, store, gathering, segment, field);
        return;
    }
    if (gathering->source != SOURCE_ORDER) {
        for (Segment *segment = segments; segment < end; segment++)
            gather_structure(section, store, gathering, segment);
        return;
    }
    for (const Segment *segment = segments; segment < end; segment++) {
        uint32_t parents = slot_page(&store->pages, segment->first)->links ? segment->rows : 0;
        for (; parents; parents &= parents - 1)
            gather_children(section, store, gathering, segment->first + bit_lowest(parents));
    }
    for (Segment *segment = segments; segment < end; segment++)
        segment->marks[MARK_UNMATCHED] = segment->marks[MARK_CHANGED] = 0;
}
