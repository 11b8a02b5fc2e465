#include "locate.h"

// Where a place's bases are. It is read once for many entities, since the writes between could be to anything.
typedef struct {
    const uint8_t *const *bases;
    uint32_t capacity;
    bool has_masks;
} Table;

static Table place_table(const Run *run, uint32_t place) {
    const Store *store = run->store;
    if (!place) return (Table){place_bases(run, place), store->pages.end, false};
    uint32_t component = place_component(run, place);
    if (component >= store->components.capacity) return (Table){NULL, 0, false};
    return (Table){place_bases(run, place), store->components.items[component].capacity, true};
}

// Slot 0 is in page 0, which no table has.
INLINED static inline void base_find(Table table, Slot slot, Slot *found_slot, const void **found_base) {
    const Block *base = slot >> PAGE_SHIFT < table.capacity ? (const Block *)table.bases[slot >> PAGE_SHIFT] : NULL;
    bool found = base && (!table.has_masks || mask_has(&base->rows, slot_row(slot)));
    *found_slot = found ? slot : 0;
    *found_base = found ? base : NULL;
}

// `ids` and `slots` may be one array.
OUTLINED static void ids_locate(const Run *run, Table table, const EntityId *ids, Slot *slots, const void **bases,
                                uint32_t count) {
    const Index index = run->store->index;
    const Pages pages = run->store->pages;
    for (uint32_t i = 0; i < count; i++)
        base_find(table, index_find(&index, &pages, ids[i]).slot, slots + i, bases + i);
}

void locate_lanes(Run *run, uint32_t place) {
    ids_locate(run, place_table(run, place), run->operands, run->found_slots, run->found_bases, LANES);
}

static const EntityId *lookup_refs(const Run *run, const Lookup *lookup, Slot slot) {
    return (const EntityId *)(own_base(run, lookup->ref_place, slot) +
                              column_start(lookup->ref_place, lookup->ref_offset));
}

static void lookup_list(const Run *run, const Lookup *lookup, Found *found) {
    const Table table = place_table(run, lookup->place);
    const Pages pages = run->store->pages;
    const Slot *slots = run->slots;
    uint32_t count = run->slot_count;
    if (lookup->ref_place) {
        for (uint32_t i = 0; i < count; i++) found->slots[i] = lookup_refs(run, lookup, slots[i])[slot_row(slots[i])];
        ids_locate(run, table, found->slots, found->slots, found->bases, count);
    } else {
        for (uint32_t i = 0; i < count; i++)
            base_find(table, slot_parent(&pages, slots[i]), found->slots + i, found->bases + i);
    }
}

static void lookup_page(const Run *run, const Lookup *lookup, Found *found) {
    const Table table = place_table(run, lookup->place);
    const EntityId *refs = lookup->ref_place ? lookup_refs(run, lookup, run->first_slot) : NULL;
    const Links *links = slot_page(&run->store->pages, run->first_slot)->links;
    for (uint32_t word = 0; word < MASK_WORDS; word++) {
        for (uint32_t bits = run->rows[word], rest; bits; bits = rest) {
            // Adding its lowest bit clears the lowest run of consecutive rows.
            rest = bits & (bits + (bits & -bits));
            uint32_t row = word * 32 + bit_lowest(bits);
            uint32_t end = row + (uint32_t)__builtin_popcount(bits ^ rest);
            if (refs) ids_locate(run, table, refs + row, found->slots + row, found->bases + row, end - row);
            for (; !refs && row < end; row++)
                base_find(table, links ? links[row].parent : 0, found->slots + row, found->bases + row);
        }
    }
}

void locate_slice(const Run *run) {
    const Lookup *lookups = run_area(run, run->program.lookups_at);
    Found *found = run_area(run, run->program.found_at);
    for (uint32_t i = 0; i < run->program.lookup_count; i++) {
        if (run->slice == SLICE_PAGE) lookup_page(run, &lookups[i], &found[i]);
        else lookup_list(run, &lookups[i], &found[i]);
    }
}
