#include "gather.h"

static void section_append_id(Section *section, EntityId id) {
    section->ids[section->count++] = id;
}

static void section_append(Section *section, EntityId id, const void *value, uint32_t value_bytes) {
    cell_copy(section->values + (size_t)section->count * value_bytes, value, value_bytes);
    section_append_id(section, id);
}

// 0 for slot 0, and for an entity that is not in the baseline.
static EntityId id_if_in_view(Baseline *baseline, const Store *store, Slot slot) {
    return slot && baseline_find(baseline, slot) ? store_id(store, slot) : 0;
}

void gather_new(Section *section, Baseline *baseline) {
    section->count = 0;
    for (const Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++) {
        for (uint32_t rows = segment->marks[MARK_UNMATCHED]; rows; rows &= rows - 1)
            section_append_id(section, baseline_ids(baseline)[segment_cell(segment, bit_lowest(rows))]);
    }
}

// One field in one segment.
typedef struct {
    const Segment *segment;
    // The segment's 32 cells in the world, and the whole column in the baseline.
    const uint8_t *live;
    uint8_t *column;
    uint32_t cell_bytes;
} FieldCells;

// Sends a row's value, unless the baseline has it already. The cells of an entity that is new in it mean nothing.
INLINED static void gather_cell(Section *section, Baseline *baseline, const FieldCells *cells, uint32_t row,
                                const void *value) {
    size_t cell = segment_cell(cells->segment, row);
    uint8_t *sent = cells->column + cell * cells->cell_bytes;
    bool has_gained = cells->segment->marks[MARK_UNMATCHED] >> row & 1;
    if (!has_gained && cell_is_identical(sent, value, cells->cell_bytes)) return;
    cell_copy(sent, value, cells->cell_bytes);
    section_append(section, baseline_ids(baseline)[cell], value, cells->cell_bytes);
}

static void gather_refs(Section *section, const Store *store, Baseline *view, Baseline *baseline,
                        const FieldCells *cells) {
    for (uint32_t rows = cells->segment->rows; rows; rows &= rows - 1) {
        uint32_t row = bit_lowest(rows);
        EntityId target = id_if_in_view(view, store, store_find(store, ((const EntityId *)cells->live)[row]));
        gather_cell(section, baseline, cells, row, &target);
    }
}

static void gather_numbers(Section *section, Baseline *baseline, const FieldCells *cells) {
    const Segment *segment = cells->segment;
    uint32_t cell_bytes = cells->cell_bytes;
    uint32_t rows = segment->rows;
    if (segment_is_dense(segment)) {
        uint8_t *sent = cells->column + (size_t)segment->first_cell * cell_bytes;
        // The rows that are known to need sending. For cells of four bytes, those are all that do.
        uint32_t known = segment->marks[MARK_UNMATCHED];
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

void gather_field(Section *section, const Store *store, Baseline *view, Baseline *baseline, uint32_t offset,
                  const Field *field) {
    FieldCells cells = {.column = baseline_column(baseline, offset), .cell_bytes = kind_bytes(field->kind)};
    section->count = 0;
    for (const Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++) {
        Block *block = block_find(&store->components, field->component, segment->first >> PAGE_SHIFT);
        ASSERT(block);
        cells.segment = segment;
        cells.live = (const uint8_t *)block_column(block, field) + (size_t)slot_row(segment->first) * cells.cell_bytes;
        if (field->kind == KIND_REF) gather_refs(section, store, view, baseline, &cells);
        else gather_numbers(section, baseline, &cells);
    }
}

void gather_parents(Section *section, const Store *store, Baseline *view, uint32_t offset, bool is_full) {
    EntityId *sent = (EntityId *)baseline_column(view, offset);
    section->count = 0;
    for (Segment *segment = view->segments; segment != baseline_end(view); segment++) {
        segment->marks[MARK_CHANGED] = 0;
        for (uint32_t rows = segment->rows; rows; rows &= rows - 1) {
            uint32_t row = bit_lowest(rows);
            size_t cell = segment_cell(segment, row);
            EntityId parent = id_if_in_view(view, store, hierarchy_links(store, segment->first + row).parent);
            bool has_entered = segment->marks[MARK_UNMATCHED] >> row & 1;
            bool must_send = has_entered ? parent || is_full : parent != sent[cell];
            sent[cell] = parent;
            if (!must_send) continue;
            segment->marks[MARK_CHANGED] |= 1U << row;
            section_append(section, baseline_ids(view)[cell], &parent, sizeof parent);
        }
    }
}

// The children of one parent that are in view, in their present order. Each array has room for the whole view.
typedef struct {
    uint32_t count;
    uint32_t *cells;
    // The length of the longest run of children that ends with this one and is in the order that was sent. It is 0 for
    // a child that has a new parent.
    uint32_t *lengths;
    // By length less one: the lowest sent position at which such a run ends.
    uint32_t *run_ends;
    uint32_t longest;
} Siblings;

// One step of patience sorting. Returns the length of the longest run that ends at the position.
static uint32_t siblings_extend_run(Siblings *siblings, uint32_t position) {
    uint32_t high = siblings->longest;
    // Most children are still in order.
    uint32_t low = high && siblings->run_ends[high - 1] < position ? high : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (siblings->run_ends[middle] < position) low = middle + 1;
        else high = middle;
    }
    siblings->run_ends[low] = position;
    siblings->longest = u32_max(siblings->longest, low + 1);
    return low + 1;
}

// `positions` has each child's position among its siblings as they were sent, and is brought up to date.
static void siblings_list(Siblings *siblings, const Store *store, Baseline *view, uint32_t *positions, Slot parent) {
    siblings->count = siblings->longest = 0;
    for (Slot child = hierarchy_links(store, parent).first_child; child; child = hierarchy_links(store, child).next) {
        const Segment *segment = baseline_find(view, child);
        if (!segment) continue;
        uint32_t cell = (uint32_t)segment_cell(segment, child % SEGMENT_ROWS);
        bool has_new_parent = segment->marks[MARK_CHANGED] >> child % SEGMENT_ROWS & 1;
        siblings->cells[siblings->count] = cell;
        siblings->lengths[siblings->count] = has_new_parent ? 0 : siblings_extend_run(siblings, positions[cell]);
        positions[cell] = siblings->count++;
    }
}

// The children of one longest run stay where they are, and every other one is moved.
static void gather_moves(Section *section, const Siblings *siblings, const EntityId *ids) {
    uint32_t wanted = siblings->longest;
    for (uint32_t i = siblings->count; i-- > 0;) {
        if (wanted && siblings->lengths[i] == wanted) wanted--;
        else siblings->lengths[i] = 0;
    }
    EntityId previous = 0;
    for (uint32_t i = 0; i < siblings->count; i++) {
        EntityId id = ids[siblings->cells[i]];
        if (!siblings->lengths[i]) section_append(section, id, &previous, sizeof previous);
        previous = id;
    }
}

// False when memory runs out.
static bool siblings_reserve(Siblings *siblings, Scratch *scratch, uint32_t capacity) {
    if (siblings->cells) return true;
    siblings->cells = scratch_alloc(scratch, 3ULL * capacity * sizeof(uint32_t));
    if (!siblings->cells) return false;
    siblings->lengths = siblings->cells + capacity;
    siblings->run_ends = siblings->lengths + capacity;
    return true;
}

bool gather_order(Section *section, Store *store, Baseline *view, uint32_t offset) {
    uint32_t *positions = (uint32_t *)baseline_column(view, offset);
    ScratchMark mark = scratch_mark(&store->scratch);
    Siblings siblings = {0};
    section->count = 0;
    for (const Segment *segment = view->segments; segment != baseline_end(view); segment++) {
        if (!slot_page(&store->pages, segment->first)->links) continue;
        if (!siblings_reserve(&siblings, &store->scratch, view->entity_count)) return false;
        for (uint32_t rows = segment->rows; rows; rows &= rows - 1) {
            siblings_list(&siblings, store, view, positions, segment->first + bit_lowest(rows));
            gather_moves(section, &siblings, baseline_ids(view));
        }
    }
    scratch_release(&store->scratch, mark);
    return true;
}
