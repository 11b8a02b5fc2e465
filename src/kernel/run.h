// One call of a program. It deals the selection out in batches, which a back end then runs, and it finds other entities
// for that back end. Both back ends get the same batches, so even their sums agree.
//
// A batch is some rows of one page, or a list of slots from any pages. Lists are for when order matters.
// The Run is followed in memory by the areas that its Program lists.
#pragma once

#include "order.h"
#include "program.h"

typedef enum SHARED {
    BATCH_DONE,
    // The output has no more room. The caller takes what is in it, and goes on.
    BATCH_FULL,
    BATCH_PAGE,
    BATCH_LIST,
} Batch;

// Compiled code reads a page's rows 64 at a time.
enum { RUN_MASK_WORDS = MASK_WORDS < 2 ? 2 : MASK_WORDS, PAGE_GROUPS = PAGE_ROWS / WAYS };

typedef union {
    double number;
    uint32_t bits;
    struct {
        // The block or the page, or NULL.
        const void *base;
        Slot slot;
    } location;
} Register;

typedef struct {
    Program program;
    const Store *store;

    // What is still to run: an order from `position` on if it has slots, and otherwise the selection.
    Order order;
    uint32_t position;
    PageRows *item;
    const PageRows *items_end;
    // The end of the only level, for an order that run_list has made.
    uint32_t list_end;

    Batch batch;
    // For a page: its first slot, and the rows to run. Each own place's base is its block, or the page.
    Slot first_slot;
    _Alignas(HEAP_ALIGN) uint32_t rows[RUN_MASK_WORDS];
    // For a list: the slots, with the last repeated up to a multiple of WAYS. Each own place's base is its table of
    // blocks, or of pages.
    Slot slots[PAGE_ROWS];
    uint32_t slot_count;
    // Where the batch's first record goes. There is room for one more than the batch has.
    uint8_t *record;

    // The ids or slots to locate, and the results. A slot is 0 where the base is NULL.
    _Alignas(HEAP_ALIGN) uint32_t operands[WAYS];
    const void *found_bases[WAYS];
    Slot found_slots[WAYS];
} Run;

static inline void *run_area(const Run *run, uint32_t at) {
    return (uint8_t *)run + at;
}

// Fills in the second half of a program from its first.
void run_lay_out(Program *program);

// The scratch that a run needs. `copy_bytes` is the size of one cell of each Copy, added up.
uint64_t run_scratch_bytes(const Store *store, uint32_t count, uint32_t copy_bytes, bool parents_first);

// The program and its tables must be in place. The run uses up the selection, which has `count` entities.
void run_begin(Run *run, const Store *store, Selection *selection, uint32_t count, uint8_t *scratch);

// Makes the next batches those of these ids that are still selected, in this order. It overwrites the ids.
// The selection must be one that began with selection_clear.
void run_list(Run *run, Selection *selection, uint32_t *ids, uint32_t count);

// Finishes the last batch, and sets up the next.
Batch run_next(Run *run);

// Each finds a place for WAYS entities: by their ids, and as the parents of their slots.
void run_locate(Run *run, uint32_t place);
void run_locate_parents(Run *run, uint32_t place);
