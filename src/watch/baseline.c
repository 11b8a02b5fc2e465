#include "baseline.h"

static bool selection_has(const Selection *selection, Slot slot) {
    const PageRows *item = selection_find_page(selection, slot >> PAGE_SHIFT);
    return item && page_rows_has(item, slot);
}

// Adds the selected rows of a page that inherit being disabled from a parent that is not selected.
static void rows_add_disabled_from_outside(Mask *rows, const Store *store, const Selection *selection,
                                           const PageRows *item) {
    const Page *page = store->pages.items[item->page];
    if (!page->links) return;
    for (uint32_t word = 0; word < MASK_WORDS; word++) {
        for (uint32_t bits = item->rows.words[word] & page->disabled.words[word]; bits; bits &= bits - 1) {
            uint32_t row = word * SEGMENT_ROWS + bit_lowest(bits);
            Slot parent = page->links[row].parent;
            if (parent && !selection_has(selection, parent)) mask_set(rows, row);
        }
    }
}

// The rows of one page of a selection that belong in a baseline. False if there can be none.
static bool rows_find(Mask *rows, const Store *store, const Selection *selection, const PageRows *item,
                      uint32_t component) {
    if (!item->count) return false;
    if (component == EVERY_ENTITY) {
        *rows = item->rows;
        return true;
    }
    const Block *block = block_find(&store->components, component, item->page);
    if (!block && component != COMPONENT_DISABLED) return false;
    for (uint32_t word = 0; word < MASK_WORDS; word++)
        rows->words[word] = block ? item->rows.words[word] & block->rows.words[word] : 0;
    if (component == COMPONENT_DISABLED) rows_add_disabled_from_outside(rows, store, selection, item);
    return true;
}

// Returns the header of a baseline of the selection. It also writes the segments, unless `segments` is NULL.
static Baseline segments_lay_out(Segment *segments, const Store *store, const Selection *selection,
                                 const BaselineShape *shape) {
    uint32_t count = 0;
    uint32_t entities = 0;
    uint32_t cells = 0;
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        _Alignas(HEAP_ALIGN) Mask included;
        if (!rows_find(&included, store, selection, item, shape->component)) continue;
        for (uint32_t words = mask_used_words(&included); words; words &= words - 1) {
            uint32_t word = bit_lowest(words);
            uint32_t rows = included.words[word];
            uint32_t stored = (uint32_t)__builtin_popcount(rows) >= shape->dense_from ? UINT32_MAX : rows;
            if (segments) {
                segments[count] = (Segment){.first = item->page << PAGE_SHIFT | word * SEGMENT_ROWS,
                                            .rows = rows,
                                            .marks[MARK_UNMATCHED] = rows,
                                            .stored = stored,
                                            .first_cell = cells};
            }
            count++;
            entities += (uint32_t)__builtin_popcount(rows);
            cells += (uint32_t)__builtin_popcount(stored);
        }
    }
    // With a multiple of four cells, a column of words is aligned even after a column of bytes.
    return (Baseline){.entity_count = entities, .segment_count = count, .cell_count = (cells + 3) & ~3U};
}

static void segment_copy_ids(const Segment *segment, EntityId *ids, const Store *store) {
    const EntityId *live = &slot_page(&store->pages, segment->first)->ids[slot_row(segment->first)];
    EntityId *cell = ids + segment->first_cell;
    if (segment_is_dense(segment)) {
        cells_copy(cell, live, sizeof *ids);
        return;
    }
    for (uint32_t rows = segment->rows; rows; rows &= rows - 1) *cell++ = live[bit_lowest(rows)];
}

Baseline baseline_count(const Store *store, const Selection *selection, const BaselineShape *shape) {
    return segments_lay_out(NULL, store, selection, shape);
}

uint64_t baseline_bytes(const Baseline *header, const BaselineShape *shape) {
    uint64_t row_bytes = sizeof(EntityId);
    for (uint32_t i = 0; i < shape->column_count; i++) row_bytes += shape->cell_bytes[i];
    return sizeof(Baseline) + header->segment_count * sizeof(Segment) + header->cell_count * row_bytes;
}

void baseline_init(Baseline *baseline, const Store *store, const Selection *selection, const BaselineShape *shape) {
    *baseline = segments_lay_out(baseline->segments, store, selection, shape);
    for (const Segment *segment = baseline->segments; segment != baseline_end(baseline); segment++)
        segment_copy_ids(segment, baseline_ids(baseline), store);
}

// The arguments of baseline_take_over, with where each baseline's columns start and how long they are.
typedef struct {
    uint8_t *new_columns;
    const uint8_t *old_columns;
    size_t new_length;
    size_t old_length;
    const BaselineShape *shape;
} Handover;

typedef enum { ONE_CELL, WHOLE_SEGMENT } Extent;

// Copies from an old cell to a new one, in every column but the ids.
INLINED static void handover_copy(const Handover *handover, size_t new_cell, size_t old_cell, Extent extent) {
    size_t offset = sizeof(EntityId);
    for (uint32_t i = 0; i < handover->shape->column_count; i++) {
        uint32_t cell_bytes = handover->shape->cell_bytes[i];
        uint8_t *to = handover->new_columns + offset * handover->new_length + new_cell * cell_bytes;
        const uint8_t *from = handover->old_columns + offset * handover->old_length + old_cell * cell_bytes;
        if (extent == WHOLE_SEGMENT) cells_copy(to, from, cell_bytes);
        else cell_copy(to, from, cell_bytes);
        offset += cell_bytes;
    }
}

// For two segments of the same rows: copies the cells of the entities that are in both, and returns their rows.
static uint32_t segment_take_over(const Segment *segment, const EntityId *ids, const Segment *before,
                                  const EntityId *old_ids, const Handover *handover) {
    uint32_t matched = before->rows & segment->rows;
    if (segment_is_dense(before) && segment_is_dense(segment)) {
        handover_copy(handover, segment->first_cell, before->first_cell, WHOLE_SEGMENT);
        return matched & ~cells_differing_words(old_ids + before->first_cell, ids + segment->first_cell);
    }
    for (uint32_t rows = matched; rows; rows &= rows - 1) {
        uint32_t row = bit_lowest(rows);
        size_t cell = segment_cell(segment, row);
        size_t old_cell = segment_cell(before, row);
        if (ids[cell] == old_ids[old_cell]) handover_copy(handover, cell, old_cell, ONE_CELL);
        else matched &= ~(1U << row);
    }
    return matched;
}

// Matches the entities that are in the same row in both baselines, which is nearly all of them. It marks every other
// old entity as unmatched.
static void match_by_row(Baseline *baseline, Baseline *old, const Handover *handover) {
    Segment *segment = baseline->segments;
    Segment *end = baseline_end(baseline);
    for (Segment *before = old->segments; before != baseline_end(old); before++) {
        before->marks[MARK_UNMATCHED] = before->rows;
        while (segment != end && segment->first < before->first) segment++;
        if (segment == end || segment->first != before->first) continue;
        uint32_t matched = segment_take_over(segment, baseline_ids(baseline), before, baseline_ids(old), handover);
        before->marks[MARK_UNMATCHED] &= ~matched;
        segment->marks[MARK_UNMATCHED] &= ~matched;
    }
}

// Looks up the old entities that are still unmatched. They may have moved to any row.
static void match_by_id(Baseline *baseline, Baseline *old, const Store *store, const Handover *handover) {
    const EntityId *old_ids = baseline_ids(old);
    for (Segment *before = old->segments; before != baseline_end(old); before++) {
        for (uint32_t rows = before->marks[MARK_UNMATCHED]; rows; rows &= rows - 1) {
            size_t old_cell = segment_cell(before, bit_lowest(rows));
            Slot slot = store_find(store, old_ids[old_cell]);
            Segment *segment = baseline_find(baseline, slot);
            if (!segment) continue;
            before->marks[MARK_UNMATCHED] &= ~(1U << bit_lowest(rows));
            segment->marks[MARK_UNMATCHED] &= ~(1U << slot % SEGMENT_ROWS);
            handover_copy(handover, segment_cell(segment, slot % SEGMENT_ROWS), old_cell, ONE_CELL);
        }
    }
}

void baseline_take_over(Baseline *baseline, Baseline *old, const Store *store, const BaselineShape *shape) {
    Handover handover = {.new_columns = baseline_column(baseline, 0),
                         .old_columns = baseline_column(old, 0),
                         .new_length = baseline->cell_count,
                         .old_length = old->cell_count,
                         .shape = shape};
    // Whole segments come first, because they would overwrite a cell that had been copied by itself.
    match_by_row(baseline, old, &handover);
    match_by_id(baseline, old, store, &handover);
}

uint32_t baseline_count_marked(const Baseline *baseline, Mark mark) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < baseline->segment_count; i++)
        count += (uint32_t)__builtin_popcount(baseline->segments[i].marks[mark]);
    return count;
}

uint32_t baseline_take_marked(Baseline *baseline, Mark mark, EntityId *ids, uint32_t most) {
    const EntityId *stored_ids = baseline_ids(baseline);
    const Segment *end = baseline_end(baseline);
    uint32_t count = 0;
    for (Segment *segment = baseline->segments; segment != end && count < most; segment++) {
        uint32_t rows = segment->marks[mark];
        for (; rows && count < most; rows &= rows - 1)
            ids[count++] = stored_ids[segment_cell(segment, bit_lowest(rows))];
        segment->marks[mark] = rows;
    }
    return count;
}
