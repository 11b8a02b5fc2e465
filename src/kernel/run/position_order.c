#include "position_order.h"

// Tests lower it, to sort small worlds.
#ifdef TINY_PAGES
enum { LEAST_SORTED = 4 };
#else
enum { LEAST_SORTED = 256 };
#endif

// An entity, and the bucket of its position.
typedef struct {
    Slot slot;
    uint32_t bucket;
} Bucketed;

bool position_order_suits(const Job *job, uint32_t grid, uint32_t entity_count) {
    bool has_point = program_grid_uses(job->program)[grid].point_columns[0] != ID_COLUMN;
    return has_point && entity_count >= LEAST_SORTED && job->arguments.grids[grid]->count >= LEAST_SORTED;
}

// One coordinate of four rows of a page, from `row` on.
INLINED static Floats coordinates_load(const Job *job, uint32_t column_number, uint32_t page, uint32_t row) {
    if (column_number == ID_COLUMN) return (Floats){0};
    const Column *column = &program_columns(job->program)[column_number];
    const void *cells = job_bases(job, column->component_slot)[page] + column->start;
    if (column->kind == KIND_F32) return *(const LooseFloats *)((const float *)cells + row);
    const double *wide = (const double *)cells + row;
    return (Floats){(float)wide[0], (float)wide[1], (float)wide[2], (float)wide[3]};
}

// A coordinate that is out of the table's bounds, or is NaN, gets a cell at the edge.
INLINED static Ints cells_along(const Level *table, uint32_t axis, Floats coordinates) {
    Floats low = floats_all(table->bounds.low[axis]);
    Floats within = floats_min(floats_all(table->bounds.high[axis]), floats_max(low, coordinates));
    return dense_cells(within, floats_all(table->scale[axis]), floats_all(table->scaled_low[axis]), table->whole);
}

// Lists a page's selected entities, and returns their end. It writes one item more.
static Bucketed *page_list_buckets(const Job *job, const GridUse *use, const Level *table, const PageRows *page,
                                   Bucketed *listed) {
    for (uint32_t row = 0; row < PAGE_ROWS; row += LANES) {
        uint32_t selected = page->rows.words[row / 32] >> row % 32 & ((1 << LANES) - 1);
        if (!selected) continue;
        Ints buckets = {0};
        for (uint32_t axis = AXES; axis--;) {
            Floats coordinates = coordinates_load(job, use->point_columns[axis], page->page, row);
            buckets = buckets * table->sides[axis] + cells_along(table, axis, coordinates);
        }
#pragma clang loop unroll(full)
        for (uint32_t lane = 0; lane < LANES; lane++) {
            *listed = (Bucketed){page->page << PAGE_SHIFT | (row + lane), (uint32_t)buckets[lane]};
            listed += selected >> lane & 1;
        }
    }
    return listed;
}

// Entities that are just outside a grid still find its members, so they must not be lumped in with those far away.
static Box bounds_with_margin(Box bounds) {
    const Floats LARGEST = floats_all(__FLT_MAX__);
    Floats margin = bounds.high / 4 - bounds.low / 4;
    return (Box){floats_max(bounds.low - margin, -LARGEST), floats_min(bounds.high + margin, LARGEST)};
}

OUTLINED const Slot *position_order_take(const Job *job, uint32_t grid, Selection *selection, Allocator *allocator) {
    const Grid *searched = job->arguments.grids[grid];
    uint32_t count = selection->count;
    Level table = {.bounds = bounds_with_margin(searched->levels[0].bounds), .count = count};
    level_shape_dense(&table, searched->cell);
    Slot *sorted = allocate(allocator, count, sizeof(Slot));
    ScratchMark mark = scratch_mark(allocator->scratch);
    Bucketed *listed = allocate(allocator, count + 1, sizeof(Bucketed));
    uint32_t *ends = allocate_zeroed(allocator, level_bucket_count(&table), sizeof(uint32_t));
    if (!sorted || !listed || !ends) return NULL;

    Bucketed *end = listed;
    for (PageRows *page = selection->items; page != selection_end(selection); page++) {
        if (page->count) end = page_list_buckets(job, &program_grid_uses(job->program)[grid], &table, page, end);
        page->count = 0;
    }
    for (uint32_t i = 0; i < count; i++) ends[listed[i].bucket]++;
    for (uint32_t i = 0, total = 0; i < level_bucket_count(&table); i++) total = ends[i] += total;
    for (uint32_t i = count; i--;) sorted[--ends[listed[i].bucket]] = listed[i].slot;
    scratch_release(allocator->scratch, mark);
    return sorted;
}
