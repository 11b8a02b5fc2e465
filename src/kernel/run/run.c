#include "run.h"

#include "locate.h"

// Small enough to stay in the processor's cache until it is taken.
enum { OUTPUT_BYTES = 32768 };

static uint32_t area_take(uint32_t *end, uint32_t bytes) {
    uint32_t at = *end;
    *end = (at + bytes + HEAP_ALIGN - 1) & ~(uint32_t)(HEAP_ALIGN - 1);
    return at;
}

COLD void run_lay_out(Program *program) {
    uint32_t row_bytes = program->tuple_bytes + program->list_count * sizeof(EntityId);
    uint32_t end = sizeof(Run);
    program->inputs_at = area_take(&end, program->input_count * sizeof(double));
    program->totals_at = area_take(&end, program->total_count * sizeof(double[LANES]));
    program->components_at = area_take(&end, program->place_count * sizeof(uint32_t));
    program->lookups_at = area_take(&end, program->lookup_count * sizeof(Lookup));
    program->copies_at = area_take(&end, program->copy_count * sizeof(Copy));
    program->searches_at = area_take(&end, program->search_count * sizeof(Search));
    program->cells_at = area_take(&end, program->cell_count * sizeof(RecordCell));
    program->tables_end = end;
    program->bases_at = area_take(&end, program->own_count * sizeof(void *));
    program->copied_at = area_take(&end, program->copy_count * sizeof(void *));
    program->found_at = area_take(&end, program->lookup_count * sizeof(Found));
    program->picked_at = area_take(&end, program->list_count * PAGE_QUADS);
    program->lengths_at = area_take(&end, (program->list_count + 1) * sizeof(uint32_t));
    // The output gives way to large tables, so that a run that may not need memory still fits in the workspace.
    uint32_t spare = WORKSPACE_BYTES - u32_min(WORKSPACE_BYTES, end + row_bytes + HEAP_ALIGN);
    program->output_rows =
        row_bytes ? u32_max(2, (program->lookup_count ? OUTPUT_BYTES : u32_min(spare, OUTPUT_BYTES)) / row_bytes)
                  : PAGE_ROWS;
    program->output_at = area_take(&end, (program->output_rows + 1) * row_bytes);
    program->instructions_at = area_take(&end, program->instruction_count * sizeof(Instruction));
    program->registers_at = area_take(&end, program->register_count * sizeof(Register));
    program->end = end;
}

uint64_t run_scratch_bytes(const Store *store, uint32_t count, uint32_t copy_bytes, bool parents_first) {
    return (uint64_t)copy_bytes * store->pages.end * PAGE_ROWS + (parents_first ? order_bytes(store, count) : 0);
}

// Each copy is indexed by slot.
static void copies_make(const Run *run, uint8_t *scratch) {
    const Copy *copies = run_area(run, run->program.copies_at);
    void **copied = run_area(run, run->program.copied_at);
    for (uint32_t i = 0; i < run->program.copy_count; i++) {
        uint32_t bytes = kind_bytes(copies[i].kind) * PAGE_ROWS;
        uint32_t component = place_component(run, copies[i].place);
        copied[i] = scratch;
        for (uint32_t number = 0; number < run->store->pages.end; number++, scratch += bytes) {
            const uint8_t *block = (const uint8_t *)block_find(&run->store->components, component, number);
            if (block) __builtin_memcpy(scratch, block + column_start(copies[i].place, copies[i].offset), bytes);
        }
    }
}

void run_begin(Run *run, const Store *store, Selection *selection, uint32_t count, uint8_t *scratch) {
    const Program *program = &run->program;
    run->store = store;
    run->order.wave_count = 0;
    run->position = 0;
    run->item = selection->items;
    run->items_end = selection_end(selection);
    run->slice = SLICE_DONE;
    run->tuples = run_area(run, program->output_at);
    run->probes.spheres[RADIUS] = floats_all(0);
    run->rows[RUN_MASK_WORDS - 1] = 0;
    __builtin_memset(run_area(run, program->found_at), 0, program->output_at - program->found_at);
    if (!count) return;
    if (program->parents_first) {
        run->order = order_make(store, selection, count, (KeptOrder *)scratch);
        run->items_end = run->item;
    }
    if (program->copy_count) copies_make(run, scratch + run_scratch_bytes(store, count, 0, program->parents_first));
}

void run_divert(Run *run, void *tuples, uint32_t count) {
    run->tuples = tuples;
    run->program.output_rows = count + 1;
}

void run_list(Run *run, Selection *selection, uint32_t *ids, uint32_t count) {
    uint32_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        Slot slot = store_entry(run->store, ids[i]).slot;
        PageRows *item = slot ? &selection->items[slot >> PAGE_SHIFT] : NULL;
        if (!item || !item->count || !mask_has(&item->rows, slot_row(slot))) continue;
        mask_unset(&item->rows, slot_row(slot));
        ids[length++] = slot;
    }
    run_follow(run, ids, length);
    run->items_end = run->item;
}

// Moves the slice's picks to their lists, as ids.
static void picks_collect(const Run *run) {
    const Program *program = &run->program;
    uint64_t *picked = run_area(run, program->picked_at);
    uint32_t *lengths = run_area(run, program->lengths_at);
    for (uint32_t list = 0; list < program->list_count; list++) {
        EntityId *ids = (EntityId *)run_area(run, program->output_at) + (size_t)list * program->output_rows;
        uint32_t length = lengths[list];
        for (uint32_t first = 0; first < PAGE_ROWS; first += sizeof *picked * LANES, *picked++ = 0) {
            for (uint64_t bits = *picked; bits; bits &= bits - 1) {
                uint32_t bit = (uint32_t)__builtin_ctzll(bits);
                uint32_t row = first + bit / 8 * LANES + bit % 8;
                Slot slot = run->slice == SLICE_PAGE ? run->first_slot + row : run->slots[row];
                ids[length++] = slot_page(&run->store->pages, slot)->ids[slot_row(slot)];
            }
        }
        lengths[list] = length;
    }
}

// Moves the lowest `count` rows of the next page to the slice.
static void rows_split(Run *run, uint32_t count) {
    for (uint32_t word = 0; word < MASK_WORDS; word++) {
        uint32_t bits = run->item->rows.words[word];
        uint32_t left = bits;
        if ((uint32_t)__builtin_popcount(bits) <= count) left = 0;
        else
            for (uint32_t i = 0; i < count; i++) left &= left - 1;
        count -= (uint32_t)__builtin_popcount(bits ^ left);
        run->rows[word] = bits ^ left;
        run->item->rows.words[word] = left;
    }
}

// Each of these two sets up a slice of at most `room` entities, and returns how many it has.
static uint32_t page_take(Run *run, uint32_t room) {
    while (run->item != run->items_end && !run->item->count) run->item++;
    if (run->item == run->items_end) return 0;
    uint32_t number = run->item->page;
    uint32_t count = u32_min(run->item->count, room);
    if (count == run->item->count) mask_copy((Mask *)run->rows, &run->item->rows);
    else rows_split(run, count);
    run->item->count -= count;
    run->first_slot = number << PAGE_SHIFT;
    const void **bases = run_area(run, run->program.bases_at);
    bases[0] = run->store->pages.items[number];
    for (uint32_t place = 1; place < run->program.own_count; place++) {
        bases[place] = run->store->components.items[place_component(run, place)].blocks[number];
    }
    return count;
}

static uint32_t list_take(Run *run, uint32_t room) {
    Order *order = &run->order;
    uint32_t count = u32_min(u32_min(room, PAGE_ROWS), *order->ends - run->position);
    __builtin_memcpy(run->slots, order->slots + run->position, count * sizeof(Slot));
    for (run->slot_count = count; run->slot_count % LANES;) run->slots[run->slot_count++] = run->slots[count - 1];
    run->position += count;
    if (run->position == *order->ends) {
        order->ends++;
        order->wave_count--;
    }
    const void **bases = run_area(run, run->program.bases_at);
    for (uint32_t place = 0; place < run->program.own_count; place++) bases[place] = place_bases(run, place);
    return count;
}

Slice run_next(Run *run) {
    const Program *program = &run->program;
    uint32_t *lengths = run_area(run, program->lengths_at);
    if (program->list_count && (run->slice == SLICE_PAGE || run->slice == SLICE_LIST)) picks_collect(run);
    uint32_t longest = lengths[0];
    for (uint32_t list = 1; list < program->list_count; list++) longest = u32_max(longest, lengths[list]);
    // A list may gain every row of a slice or none, so waiting until it is full would make ever smaller slices.
    uint32_t room = program->output_rows - longest;
    if (room <= (program->list_count ? program->output_rows / 2 : 0)) return run->slice = SLICE_FULL;

    bool listed = run->order.wave_count > 0;
    uint32_t count = listed ? list_take(run, room) : page_take(run, room);
    if (!count) return run->slice = SLICE_DONE;
    if (program->tuple_bytes) {
        run->tuple = run->tuples + (size_t)lengths[0] * program->tuple_bytes;
        lengths[0] += count;
    }
    run->slice = listed ? SLICE_LIST : SLICE_PAGE;
    if (program->lookup_count) locate_slice(run);
    return run->slice;
}
