#include "gather.h"

static void section_append_id(Section *section, EntityId id) {
    section->ids[section->count++] = id;
}

static void section_append(Section *section, EntityId id, const void *value, uint32_t value_bytes) {
    cell_copy(section->values + (size_t)section->count * value_bytes, value, value_bytes);
    section_append_id(section, id);
}

static void section_append_rows(Section *section, Baseline *baseline, const Segment *segment, uint32_t rows) {
    for (; rows; rows &= rows - 1)
        section_append_id(section, baseline_ids(baseline)[segment_cell(segment, bit_lowest(rows))]);
}

// 0 for slot 0, and for an entity that is not in the baseline.
static EntityId id_if_in_view(Baseline *baseline, const Store *store, Slot slot) {
    return slot && baseline_find(baseline, slot) ? store_id(store, slot) : 0;
}

// NULL if no row of the segment's page has the component.
static Block *segment_block(const Segment *segment, const Store *store, uint32_t component) {
    return block_find(&store->components, component, segment->first >> PAGE_SHIFT);
}

// The segment's entities that are in a block, which may be NULL.
static uint32_t segment_rows_in(const Segment *segment, const Block *block) {
    return block ? segment->rows & block->rows.words[slot_row(segment->first) / SEGMENT_ROWS] : 0;
}

void gather_entered(Section *section, Baseline *baseline) {
    section->count = 0;
    for (const Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++)
        section_append_rows(section, baseline, segment, segment->marks[MARK_UNMATCHED]);
}

// The column of a component says whether each entity had it. Here and below, the cells of an entity that is new in the
// baseline mean nothing.
void gather_lost(Section *section, const Store *store, Baseline *baseline, uint32_t offset, uint32_t component,
                 bool is_full) {
    const uint32_t *had = (const uint32_t *)baseline_column(baseline, offset);
    section->count = 0;
    for (const Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++) {
        uint32_t entered = segment->marks[MARK_UNMATCHED];
        uint32_t lacking = segment->rows & ~segment_rows_in(segment, segment_block(segment, store, component));
        uint32_t lost = is_full ? lacking & entered : 0;
        for (uint32_t rows = lacking & ~entered; rows; rows &= rows - 1) {
            uint32_t row = bit_lowest(rows);
            if (had[segment_cell(segment, row)]) lost |= 1U << row;
        }
        section_append_rows(section, baseline, segment, lost);
    }
}

void gather_gained(Section *section, const Store *store, Baseline *baseline, uint32_t offset, uint32_t component) {
    uint32_t *had = (uint32_t *)baseline_column(baseline, offset);
    section->count = 0;
    for (Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++) {
        uint32_t having = segment_rows_in(segment, segment_block(segment, store, component));
        uint32_t gained = having & segment->marks[MARK_UNMATCHED];
        for (uint32_t rows = segment->rows; rows; rows &= rows - 1) {
            uint32_t row = bit_lowest(rows);
            size_t cell = segment_cell(segment, row);
            uint32_t has = having >> row & 1;
            if (has && !had[cell]) gained |= 1U << row;
            had[cell] = has;
        }
        segment->marks[MARK_CHANGED] = gained;
        section_append_rows(section, baseline, segment, gained);
    }
}

// One field in one segment.
typedef struct {
    const Segment *segment;
    // The rows that have the component.
    uint32_t rows;
    // The segment's 32 cells in the world, and the whole column in the baseline.
    const uint8_t *live;
    uint8_t *column;
    uint32_t cell_bytes;
} FieldCells;

// Sends a row's value, unless the baseline has it already.
INLINED static void gather_cell(Section *section, Baseline *baseline, const FieldCells *cells, uint32_t row,
                                const void *value) {
    size_t cell = segment_cell(cells->segment, row);
    uint8_t *sent = cells->column + cell * cells->cell_bytes;
    bool has_gained = cells->segment->marks[MARK_CHANGED] >> row & 1;
    if (!has_gained && cell_is_identical(sent, value, cells->cell_bytes)) return;
    cell_copy(sent, value, cells->cell_bytes);
    section_append(section, baseline_ids(baseline)[cell], value, cells->cell_bytes);
}

static void gather_refs(Section *section, const Store *store, Baseline *baseline, const FieldCells *cells) {
    for (uint32_t rows = cells->rows; rows; rows &= rows - 1) {
        uint32_t row = bit_lowest(rows);
        EntityId target = id_if_in_view(baseline, store, store_find(store, ((const EntityId *)cells->live)[row]));
        gather_cell(section, baseline, cells, row, &target);
    }
}

static void gather_numbers(Section *section, Baseline *baseline, const FieldCells *cells) {
    const Segment *segment = cells->segment;
    uint32_t cell_bytes = cells->cell_bytes;
    uint32_t rows = cells->rows;
    if (segment_is_dense(segment)) {
        uint8_t *sent = cells->column + (size_t)segment->first_cell * cell_bytes;
        // The rows that are known to need sending. For cells of four bytes, those are all that do.
        uint32_t known = segment->marks[MARK_CHANGED];
        if (cell_bytes == 4) known |= cells_differing_words(sent, cells->live);
        if (cell_bytes == 4 || cells_are_identical(sent, cells->live, cell_bytes, 1)) rows &= known;
        if ((rows & known) == UINT32_MAX) {
            cells_copy(sent, cells->live, cell_bytes);
            cells_copy(section->values + (size_t)section->count * cell_bytes, cells->live, cell_bytes);
            cells_copy(section->ids + section->count, baseline_ids(baseline) + segment->first_cell, sizeof(EntityId));
            section->count += SEGMENT_ROWS;
            return;
        }
    }
    for (; rows; rows &= rows - 1) {
        uint32_t row = bit_lowest(rows);
        gather_cell(section, baseline, cells, row, cells->live + (size_t)row * cell_bytes);
    }
}

void gather_field(Section *section, const Store *store, Baseline *baseline, uint32_t offset, const Field *field) {
    FieldCells cells = {.column = baseline_column(baseline, offset), .cell_bytes = kind_bytes(field->kind)};
    section->count = 0;
    for (const Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++) {
        Block *block = segment_block(segment, store, field->component);
        cells.segment = segment;
        cells.rows = segment_rows_in(segment, block);
        if (!cells.rows) continue;
        cells.live = (const uint8_t *)block_column(block, field) + (size_t)slot_row(segment->first) * cells.cell_bytes;
        if (field->kind == KIND_REF) gather_refs(section, store, baseline, &cells);
        else gather_numbers(section, baseline, &cells);
    }
}

void gather_parents(Section *section, const Store *store, Baseline *baseline, uint32_t offset, bool is_full) {
    EntityId *sent = (EntityId *)baseline_column(baseline, offset);
    section->count = 0;
    for (Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++) {
        segment->marks[MARK_CHANGED] = 0;
        for (uint32_t rows = segment->rows; rows; rows &= rows - 1) {
            uint32_t row = bit_lowest(rows);
            size_t cell = segment_cell(segment, row);
            EntityId parent = id_if_in_view(baseline, store, hierarchy_links(store, segment->first + row).parent);
            bool has_entered = segment->marks[MARK_UNMATCHED] >> row & 1;
            bool is_news = has_entered ? parent || is_full : parent != sent[cell];
            sent[cell] = parent;
            if (!is_news) continue;
            segment->marks[MARK_CHANGED] |= 1U << row;
            section_append(section, baseline_ids(baseline)[cell], &parent, sizeof parent);
        }
    }
}

// `positions` has each child's position among its siblings in the baseline, from 1. A child stays where it is if it had
// this parent before, and stood after the last one that stayed. Every other one is moved.
static void gather_children(Section *section, const Store *store, Baseline *baseline, uint32_t *positions,
                            Slot parent) {
    uint32_t count = 0;
    uint32_t last_staying = 0;
    EntityId previous = 0;
    for (Slot child = hierarchy_links(store, parent).first_child; child; child = hierarchy_links(store, child).next) {
        const Segment *segment = baseline_find(baseline, child);
        if (!segment) continue;
        uint32_t *position = &positions[segment_cell(segment, child % SEGMENT_ROWS)];
        bool has_new_parent = segment->marks[MARK_CHANGED] >> child % SEGMENT_ROWS & 1;
        EntityId id = store_id(store, child);
        if (!has_new_parent && *position > last_staying) last_staying = *position;
        else section_append(section, id, &previous, sizeof previous);
        *position = ++count;
        previous = id;
    }
}

void gather_order(Section *section, const Store *store, Baseline *baseline, uint32_t offset) {
    uint32_t *positions = (uint32_t *)baseline_column(baseline, offset);
    section->count = 0;
    for (const Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++) {
        if (!slot_page(&store->pages, segment->first)->links) continue;
        for (uint32_t rows = segment->rows; rows; rows &= rows - 1)
            gather_children(section, store, baseline, positions, segment->first + bit_lowest(rows));
    }
    for (Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++)
        segment->marks[MARK_UNMATCHED] = segment->marks[MARK_CHANGED] = 0;
}
