#include "linked.h"

#include "hierarchy.h"
#include "holders.h"

// Until it is finished, the selection's items are indexed by page number, and only the marked ones mean anything.
typedef struct {
    Selection *selection;
    uint32_t *marks;
    uint32_t mark_words;
} Marking;

static Marking marking_begin(const Store *store, Selection *selection) {
    Marking marking = {selection, selection_marks(selection, &store->pages), selection_mark_words(store->pages.end)};
    __builtin_memset(marking.marks, 0, marking.mark_words * sizeof(uint32_t));
    return marking;
}

static void marking_add(Marking marking, Slot slot) {
    uint32_t page = slot >> PAGE_SHIFT;
    Mask *rows = &marking.selection->items[page].rows;
    if (!(marking.marks[page / 32] >> page % 32 & 1)) mask_zero(rows);
    marking.marks[page / 32] |= 1U << page % 32;
    mask_set(rows, slot_row(slot));
}

static void marking_finish(Marking marking) {
    Selection *selection = marking.selection;
    selection->length = 0;
    for (uint32_t word = 0; word < marking.mark_words; word++) {
        for (uint32_t bits = marking.marks[word]; bits; bits &= bits - 1) {
            // No page has the number 0, so an item never moves onto one that is still to move.
            PageRows *item = &selection->items[selection->length++];
            item->page = word * 32 + bit_lowest(bits);
            mask_copy(&item->rows, &selection->items[item->page].rows);
            item->count = mask_count(&item->rows);
        }
    }
}

void linked_select_children(const Store *store, EntityId parent, Selection *selection) {
    Marking marking = marking_begin(store, selection);
    Slot root = store_find(store, parent);
    for (Slot child = 0; root && (child = hierarchy_next(store, FAMILY_CHILDREN, root, child));)
        marking_add(marking, child);
    marking_finish(marking);
}

bool linked_select_holders(const Store *store, EntityId target, uint32_t component, int32_t field,
                           Selection *selection) {
    Marking marking = marking_begin(store, selection);
    for (const Field *ref = NULL; (ref = holders_next_ref(&store->components, component, field, ref));) {
        if (ref->reaction == REACTION_NONE) return false;
        for (const Referrer *each = referrers_first(&store->referrers, target, ref); each; each = each->next)
            marking_add(marking, store_find(store, each->holder));
    }
    marking_finish(marking);
    return true;
}
