#include "near.h"

#include "kernel/grid/search.h"

// A run does work for every member of a grid only if the grid has at most this many for each entity that runs.
enum { MEMBERS_PER_ENTITY = 4 };

uint64_t near_room_bytes(const Store *store, uint32_t count) {
    return (uint64_t)store->pages.end * sizeof(PageRows *) + (uint64_t)count * sizeof(Slot);
}

// Copies the fields of the members from `start` up to `end` to their records.
OUTLINED static void records_fill(const Run *run, const Search *search, uint32_t start, uint32_t end) {
    const RecordCell *cell = (RecordCell *)run_area(run, run->program.cells_at) + search->first_cell;
    const Grid *grid = search->grid;
    const Slot *slots = grid->slots;
    const float *xs = grid->numbers[0];
    uint32_t record_bytes = search->record_bytes;
    for (const RecordCell *cells_end = cell + search->cell_count; cell != cells_end; cell++) {
        const uint8_t *const *bases = place_bases(run, cell->place);
        uint32_t column_at = column_start(cell->place, cell->offset);
        Kind kind = cell->kind;
        bool is_word = kind_bytes(kind) == sizeof(uint32_t);
        uint8_t *to = search->records + (size_t)start * record_bytes + cell->at;
        for (uint32_t i = start; i < end; i++, to += record_bytes) {
            // A member that no longer matches may have no such column.
            if (__builtin_isnan(xs[i])) continue;
            const void *column = bases[slots[i] >> PAGE_SHIFT] + column_at;
            uint32_t row = slot_row(slots[i]);
            if (is_word) *(uint32_t *)to = ((const uint32_t *)column)[row];
            else if (kind == KIND_F64) *(double *)to = ((const double *)column)[row];
            else *(int32_t *)to = (int32_t)column_read(column, kind, row);
        }
    }
}

// Takes the grid's members out of the selection, and has them run first, in the grid's order.
static void order_by_grid(Run *run, Selection *selection, const Grid *grid, uint8_t *room) {
    uint32_t page_end = run->store->pages.end;
    PageRows **by_number = __builtin_memset(room, 0, page_end * sizeof(PageRows *));
    Slot *slots = (Slot *)(by_number + page_end);
    for (PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (item->count) by_number[item->page] = item;
    }
    uint32_t count = 0;
    for (const Slot *member = grid->slots, *end = member + grid->count; member != end; member++) {
        Slot slot = *member;
        PageRows *item = slot >> PAGE_SHIFT < page_end ? by_number[slot >> PAGE_SHIFT] : NULL;
        if (!item || !mask_has(&item->rows, slot_row(slot))) continue;
        mask_unset(&item->rows, slot_row(slot));
        item->count--;
        slots[count++] = slot;
    }
    run_follow(run, slots, count);
}

void near_begin(Run *run, Selection *selection, uint32_t count, uint8_t *room) {
    const Program *program = &run->program;
    const Grid *largest = NULL;
    run->sweep = NULL;
    for (uint32_t i = 0; i < program->search_count; i++) {
        Search *search = run_search(run, i);
        const Grid *grid = search->grid;
        bool is_small = grid->count / MEMBERS_PER_ENTITY <= count;
        if (is_small && (!largest || grid->count > largest->count)) largest = grid;
        search->hits = grid->found;
        search->slots = grid->slots;
        search->conditions = grid->tables.conditions;
        search->records = room;
        room += (size_t)grid->count * search->record_bytes;
        search->filled |= is_small || !search->cell_count;
        if (search->filled && grid->count) records_fill(run, search, 0, grid->count);
    }
    if (largest && !program->parents_first && !program->tuple_bytes) order_by_grid(run, selection, largest, room);
}

INLINED static void lanes_name(Run *run, uint32_t row) {
    if (run->slice == SLICE_PAGE) run->own_slots = (int32_t)(run->first_slot + row) + (Ints){0, 1, 2, 3};
    else run->own_slots = *(LooseInts *)(run->slots + row);
}

const uint32_t *near_find(Run *run, uint32_t search_index, uint32_t row, uint32_t lanes) {
    const Search *search = run_search(run, search_index);
    lanes_name(run, row);
    const Floats *spheres = run->probes.spheres;
    // Adding a position that is not finite, times 0, gives NaN.
    bool sweeps = !(lanes & ints_bits((spheres[0] + spheres[1] + spheres[2]) * 0 + run->probes.reach != F32_INFINITY));
    if (sweeps && run->sweep == search && run->sweep_lanes == lanes) return run->sweep_end;
    const uint32_t *end = grid_probe(search->grid, &run->probes, lanes, 0);
    run->sweep = sweeps ? search : NULL;
    run->sweep_lanes = lanes;
    run->sweep_end = end;
    for (const uint32_t *hit = search->hits; !search->filled && hit != end; hit++) {
        records_fill(run, search, *hit >> PROBES, (*hit >> PROBES) + 1);
    }
    return end;
}

const EntityId *near_find_nearest(Run *run, uint32_t search, uint32_t row, uint32_t lanes) {
    const Members members = {run_search(run, search)->grid, run->store, NULL};
    const Probes *probes = &run->probes;
    Floats points[LANES];
    lanes_name(run, row);
    floats_transpose(probes->spheres, points);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        float reach = lanes >> lane & 1 ? probes->reach[lane] : -1;
        run->operands[lane] = members_nearest(members, points[lane], reach, (Slot)run->own_slots[lane]);
    }
    return run->operands;
}
