// The state of one call of a program. The Run is followed in memory by the areas that its Program lists.
//
// A call goes a slice at a time. A slice is some rows of one page, or a list of slots from any pages. Lists are for
// when order matters.
#pragma once

#include "kernel/compiler/program.h"
#include "kernel/grid/probe.h"
#include "order.h"

typedef enum SHARED {
    SLICE_DONE,
    // The output has no more room. The caller takes what is in it, and goes on.
    SLICE_FULL,
    SLICE_PAGE,
    SLICE_LIST,
} Slice;

// Compiled code reads a page's rows 64 at a time.
enum { RUN_MASK_WORDS = MASK_WORDS < 2 ? 2 : MASK_WORDS, PAGE_QUADS = PAGE_ROWS / LANES };

typedef union {
    double number;
    uint32_t bits;
    struct {
        // The block or the page, or NULL.
        const void *base;
        Slot slot;
    } location;
} Register;

// What a Lookup found, by row of the slice. For a row that does not run, it is some earlier result or none.
typedef struct {
    const void *bases[PAGE_ROWS];
    Slot slots[PAGE_ROWS];
} Found;

typedef struct {
    Program program;
    const Store *store;

    // What is still to run: an order from `position` on, and then the pages of the selection from `item` on.
    Order order;
    uint32_t position;
    PageRows *item;
    const PageRows *items_end;
    // The end of the only wave, for an order that run_follow has made.
    uint32_t list_end;

    Slice slice;
    // For a page: its first slot, and the rows to run. Each own place's base is its block, or the page.
    Slot first_slot;
    _Alignas(HEAP_ALIGN) uint32_t rows[RUN_MASK_WORDS];
    // For a list: the slots, with the last repeated up to a multiple of LANES. Each own place's base is its table of
    // blocks, or of pages.
    Slot slots[PAGE_ROWS];
    uint32_t slot_count;
    // Where the first tuple goes, which is the output unless the caller points it elsewhere.
    uint8_t *tuples;
    // Where the slice's first tuple goes. There is room for one more than the slice has.
    uint8_t *tuple;

    // The last search of a grid, if it was one that finds every member: the end of its hits, and its lanes. Otherwise
    // NULL.
    const Search *sweep;
    const uint32_t *sweep_end;
    uint32_t sweep_lanes;

    // The ids for locate_lanes, and the results. A slot is 0 where the base is NULL.
    _Alignas(HEAP_ALIGN) uint32_t operands[LANES];
    const void *found_bases[LANES];
    Slot found_slots[LANES];

    // Where a search of a grid looks from, with radii of 0, and whose probes those are.
    Probes probes;
    Ints own_slots;
} Run;

static inline void *run_area(const Run *run, uint32_t at) {
    return (uint8_t *)run + at;
}

static inline uint32_t place_component(const Run *run, uint32_t place) {
    return ((const uint32_t *)run_area(run, run->program.components_at))[place];
}

static inline Search *run_search(const Run *run, uint32_t index) {
    return (Search *)run_area(run, run->program.searches_at) + index;
}

// By page number, the blocks or the pages that have a place. Some entity must have had it.
static inline const uint8_t *const *place_bases(const Run *run, uint32_t place) {
    const Store *store = run->store;
    if (!place) return (const uint8_t *const *)store->pages.items;
    return (const uint8_t *const *)store->components.items[place_component(run, place)].blocks;
}

// Makes these slots the next to run, in this order.
static inline void run_follow(Run *run, const Slot *slots, uint32_t count) {
    run->list_end = count;
    run->order = (Order){slots, &run->list_end, count > 0};
    run->position = 0;
}

// The block or the page that has an own place for a slot of the slice.
static inline const uint8_t *own_base(const Run *run, uint32_t place, Slot slot) {
    const void *base = ((const void **)run_area(run, run->program.bases_at))[place];
    return run->slice == SLICE_PAGE ? base : ((const void *const *)base)[slot >> PAGE_SHIFT];
}
