#include "locate.h"

// Where a place's bases are. It is read once for many entities, since the writes between could be to anything.
typedef struct {
    void *const *bases;
    uint32_t capacity;
    bool has_masks;
} Table;

static Table place_table(const Run *run, uint32_t place) {
    const Store *store = run->store;
    if (!place) return (Table){(void *const *)store->pages.items, store->pages.end, false};
    uint32_t component = place_component(run, place);
    if (component >= store->components.capacity) return (Table){NULL, 0, false};
    const Component *record = &store->components.items[component];
    return (Table){(void *const *)record->blocks, record->capacity, true};
}

// Replaces each slot with 0 unless it has the place, and gives its base. Slot 0 is in page 0, which no table has.
OUTLINED static void bases_find(const Run *run, uint32_t place, Slot *slots, const void **bases, uint32_t count) {
    const Table table = place_table(run, place);
    for (uint32_t i = 0; i < count; i++) {
        Slot slot = slots[i];
        const Block *base = slot >> PAGE_SHIFT < table.capacity ? table.bases[slot >> PAGE_SHIFT] : NULL;
        if (!base || (table.has_masks && !mask_has(&base->rows, slot_row(slot)))) {
            base = NULL;
            slots[i] = 0;
        }
        bases[i] = base;
    }
}

// `ids` and `slots` may be one array.
OUTLINED static void slots_find(const Store *store, const EntityId *ids, Slot *slots, uint32_t count) {
    const Index index = store->index;
    const Pages pages = store->pages;
    for (uint32_t i = 0; i < count; i++) slots[i] = index_find(&index, &pages, ids[i]).slot;
}

void locate_ways(Run *run, uint32_t place) {
    slots_find(run->store, run->operands, run->found_slots, WAYS);
    bases_find(run, place, run->found_slots, run->found_bases, WAYS);
}

static const EntityId *lookup_refs(const Run *run, const Lookup *lookup, Slot slot) {
    return (const EntityId *)(own_base(run, lookup->ref_place, slot) +
                              column_start(lookup->ref_place, lookup->ref_offset));
}

static void lookup_list(const Run *run, const Lookup *lookup, Found *found) {
    uint32_t count = run->slot_count;
    if (lookup->ref_place) {
        for (uint32_t i = 0; i < count; i++)
            found->slots[i] = lookup_refs(run, lookup, run->slots[i])[slot_row(run->slots[i])];
        slots_find(run->store, found->slots, found->slots, count);
    } else {
        const Pages pages = run->store->pages;
        for (uint32_t i = 0; i < count; i++) found->slots[i] = slot_parent(&pages, run->slots[i]);
    }
    bases_find(run, lookup->place, found->slots, found->bases, count);
}

// For `count` consecutive rows of the page.
static void lookup_rows(const Run *run, const Lookup *lookup, Found *found, uint32_t row, uint32_t count) {
    if (lookup->ref_place) {
        slots_find(run->store, lookup_refs(run, lookup, run->first_slot) + row, found->slots + row, count);
    } else {
        const Links *links = slot_page(&run->store->pages, run->first_slot)->links;
        for (uint32_t i = row; i < row + count; i++) found->slots[i] = links ? links[i].parent : 0;
    }
    bases_find(run, lookup->place, found->slots + row, found->bases + row, count);
}

static void lookup_page(const Run *run, const Lookup *lookup, Found *found) {
    for (uint32_t word = 0; word < MASK_WORDS; word++) {
        // Adding its lowest bit clears the lowest run of ones.
        for (uint32_t bits = run->rows[word], rest; bits; bits = rest) {
            rest = bits & (bits + (bits & -bits));
            lookup_rows(run, lookup, found, word * 32 + bit_lowest(bits), (uint32_t)__builtin_popcount(bits ^ rest));
        }
    }
}

void locate_batch(const Run *run) {
    const Lookup *lookups = run_area(run, run->program.lookups_at);
    Found *found = run_area(run, run->program.found_at);
    for (uint32_t i = 0; i < run->program.lookup_count; i++) {
        if (run->batch == BATCH_PAGE) lookup_page(run, &lookups[i], &found[i]);
        else lookup_list(run, &lookups[i], &found[i]);
    }
}
