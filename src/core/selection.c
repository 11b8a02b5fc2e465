#include "selection.h"

Selection *selection_alloc(Scratch *scratch, const Pages *pages) {
    Selection *selection = scratch_alloc(scratch, selection_bytes(pages->end));
    if (selection) *selection = (Selection){.items = (PageRows *)(selection + 1)};
    return selection;
}

void selection_clear(Selection *selection, const Pages *pages) {
    selection->count = 0;
    selection->length = pages->end;
    for (uint32_t number = 0; number < pages->end; number++) selection->items[number].count = 0;
}

void selection_include(Selection *selection, Slot slot) {
    PageRows *item = &selection->items[slot >> PAGE_SHIFT];
    if (!item->count) mask_zero(&item->rows);
    item->page = slot >> PAGE_SHIFT;
    if (mask_has(&item->rows, slot_row(slot))) return;
    item->count++;
    selection->count++;
    mask_set(&item->rows, slot_row(slot));
}

void selection_compact(Selection *selection) {
    uint32_t kept = 0;
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (item->count) selection->items[kept++] = *item;
    }
    selection->length = kept;
}

OUTLINED uint32_t selection_take(Selection *selection, const Pages *pages, bool handles, uint32_t *batch) {
    uint16_t rows[PAGE_ROWS];
    uint32_t length = 0;
    for (; selection->length; selection->length--, selection->items++) {
        const PageRows *item = selection->items;
        if (length + item->count > BATCH_IDS) break;
        if (!item->count) continue;
        const Page *page = pages->items[item->page];
        uint32_t count = mask_rows(&item->rows, rows);
        for (uint32_t i = 0; i < count; i++)
            batch[length++] = handles ? page_handle(page, rows[i]) : page->ids[rows[i]];
    }
    return length;
}

EntityId selection_lowest_id(const Selection *selection, const Pages *pages) {
    // Each id is taken less one, so that a row that is left out, as id 0, is higher than any.
    FourWords lowest = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    for (const PageRows *item = selection->items; item != selection_end(selection); item++) {
        for (uint32_t used = item->count ? mask_used_words(&item->rows) : 0; used; used &= used - 1) {
            uint32_t word = bit_lowest(used);
            const FourWords *ids = (const FourWords *)pages->items[item->page]->ids + (size_t)word * 8;
            for (uint32_t bits = item->rows.words[word]; bits; bits >>= 4, ids++) {
                FourWords chosen = (*ids & (FourWords)((bits & (FourWords){1, 2, 4, 8}) != 0)) - 1;
                FourWords lower = (FourWords)(chosen < lowest);
                lowest = (chosen & lower) | (lowest & ~lower);
            }
        }
    }
    return u32_min(u32_min(lowest[0], lowest[1]), u32_min(lowest[2], lowest[3])) + 1;
}
