#include "locate.h"

#include "order.h"

// A component slot's bases by page. It is read once for many entities, since the writes between could be to anything.
typedef struct {
    const uint8_t *const *bases;
    uint32_t capacity;
    // Their masks say which rows have the component. NULL for the entity itself.
    Block *const *blocks;
} BaseTable;

static BaseTable base_table_of(const Job *job, uint32_t component_slot) {
    const Store *store = job->store;
    if (component_slot == ENTITY_COMPONENT_SLOT) {
        return (BaseTable){.bases = job_bases(job, component_slot), .capacity = store->pages.end};
    }
    uint32_t component = job->arguments.components[component_slot];
    if (component >= store->components.capacity) return (BaseTable){0};
    return (BaseTable){.bases = job_bases(job, component_slot),
                       .capacity = store->components.items[component].capacity,
                       .blocks = store->components.items[component].blocks};
}

// Slot 0 is in page 0, which no table has. The hint keeps the test a branch, so the stores need not wait for the mask.
INLINED static inline void base_find(BaseTable table, Slot slot, Slot *found_slot, const void **found_base) {
    uint32_t number = slot >> PAGE_SHIFT;
    const void *base = number < table.capacity ? table.bases[number] : NULL;
    if (base && (!table.blocks || __builtin_expect(mask_has(&table.blocks[number]->rows, slot_row(slot)), 1))) {
        *found_slot = slot;
        *found_base = base;
    } else {
        *found_base = NULL;
        *found_slot = 0;
    }
}

// `ids` and `slots` may be one array.
OUTLINED static void ids_locate(const Store *store, BaseTable table, const EntityId *ids, Slot *slots,
                                const void **bases, uint32_t count) {
    const Index index = store->index;
    const Pages pages = store->pages;
    for (uint32_t i = 0; i < count; i++) {
        base_find(table, index_find(&index, &pages, ids[i]).slot, slots + i, bases + i);
    }
}

void locate_ids(const Job *job, uint32_t component_slot, Slot *ids, const void **bases, uint32_t count) {
    ids_locate(job->store, base_table_of(job, component_slot), ids, ids, bases, count);
}

OUTLINED static void parents_locate(Context *context) {
    const Store *store = context->job->store;
    const BaseTable table = base_table_of(context->job, ENTITY_COMPONENT_SLOT);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        Slot child = store_entry(store, context->lane_ids[lane]).slot;
        base_find(table, child ? slot_parent(&store->pages, child) : 0, context->lane_slots + lane,
                  context->lane_bases + lane);
    }
}

void locate_lanes(Context *context, uint32_t component_slot) {
    if (component_slot == PARENT_COMPONENT_SLOT) {
        parents_locate(context);
        return;
    }
    const BaseTable table = base_table_of(context->job, component_slot);
    ids_locate(context->job->store, table, context->lane_ids, context->lane_slots, context->lane_bases, LANES);
}

// Thirty-two rows of a slice, from `first` on. Those that run have a bit.
typedef struct {
    uint32_t first;
    uint32_t bits;
} RowWord;

static RowWord row_word(const Context *context, uint32_t word) {
    if (context->kind == SLICE_PAGE) return (RowWord){word * 32, context->rows->words[word]};
    uint32_t left = context->slot_count - u32_min(context->slot_count, word * 32);
    return (RowWord){word * 32, left >= 32 ? UINT32_MAX : (1U << left) - 1};
}

static void parents_look_up(const Context *context, const Lookup *lookup, Locations *found) {
    const BaseTable table = base_table_of(context->job, lookup->component_slot);
    const Pages pages = context->job->store->pages;
    if (context->kind != SLICE_PAGE) {
        for (uint32_t i = 0, count = context->slot_count; i < count; i++) {
            base_find(table, slot_parent(&pages, context->slots[i]), found->slots + i, found->bases + i);
        }
        return;
    }
    const Links *links = slot_page(&pages, context->first_slot)->links;
    for (uint32_t word = 0; word < MASK_WORDS; word++) {
        for (uint32_t bits = context->rows->words[word]; bits; bits &= bits - 1) {
            uint32_t row = word * 32 + bit_lowest(bits);
            base_find(table, links ? links[row].parent : 0, found->slots + row, found->bases + row);
        }
    }
}

// A bit for each of 32 ids that is not 0.
INLINED static uint32_t ids_are_set(const EntityId *ids) {
    uint32_t bits = 0;
#pragma clang loop unroll(full)
    for (uint32_t i = 0; i < 32; i += 4) bits |= words_top_bits((FourWords)(*(const LooseWords *)(ids + i) != 0)) << i;
    return bits;
}

INLINED static void locations_clear(Locations *found, uint32_t first) {
    LooseWords *bases = (LooseWords *)(found->bases + first);
#pragma clang loop unroll(full)
    for (uint32_t i = 0; i < 32 * sizeof(void *) / sizeof *bases; i++) bases[i] = (FourWords){0};
#pragma clang loop unroll(full)
    for (uint32_t i = 0; i < 32; i += 4) *(LooseWords *)(found->slots + first + i) = (FourWords){0};
}

// Carries out this lookup and the later ones of the same ref, which share the finding of its targets. Empty refs are
// passed over by their bits, since a branch on each would often be mispredicted.
static void refs_look_up(const Context *context, uint32_t number) {
    const Job *job = context->job;
    const Lookup *lookups = program_lookups(job->program);
    const Column column = program_columns(job->program)[lookups[number].ref_column];
    const BaseTable table = base_table_of(job, lookups[number].component_slot);
    const Index index = job->store->index;
    const Pages pages = job->store->pages;
    EntityId listed[32] = {0};
    Slot targets[32];
    for (uint32_t word = 0; word < MASK_WORDS; word++) {
        const RowWord rows = row_word(context, word);
        if (!rows.bits) continue;
        const EntityId *ids = context->kind == SLICE_PAGE ? context_own_cell(context, &column, rows.first) : listed;
        for (uint32_t i = 0; ids == listed && i <= bit_highest(rows.bits); i++) {
            listed[i] = *(const EntityId *)context_own_cell(context, &column, rows.first + i);
        }
        uint32_t set = rows.bits & ids_are_set(ids);
        Locations *found = &context->locations[number];
        if (set != rows.bits) locations_clear(found, rows.first);
        for (uint32_t bits = set; bits; bits &= bits - 1) {
            uint32_t i = bit_lowest(bits);
            Slot target = targets[i] = index_find(&index, &pages, ids[i]).slot;
            base_find(table, target, found->slots + rows.first + i, found->bases + rows.first + i);
        }
        for (uint32_t later = number + 1; later < job->program->lookup_count; later++) {
            if (lookups[later].ref_column != lookups[number].ref_column) continue;
            const BaseTable other = base_table_of(job, lookups[later].component_slot);
            found = &context->locations[later];
            if (set != rows.bits) locations_clear(found, rows.first);
            for (uint32_t bits = set; bits; bits &= bits - 1) {
                uint32_t i = bit_lowest(bits);
                base_find(other, targets[i], found->slots + rows.first + i, found->bases + rows.first + i);
            }
        }
    }
}

OUTLINED void locate_slice(const Context *context) {
    const Program *program = context->job->program;
    const Lookup *lookups = program_lookups(program);
    for (uint32_t i = 0; i < program->lookup_count; i++) {
        uint32_t first = 0;
        while (lookups[first].ref_column != lookups[i].ref_column) first++;
        if (lookups[i].ref_column == ID_COLUMN) parents_look_up(context, lookups + i, &context->locations[i]);
        else if (first == i) refs_look_up(context, i);
    }
}
