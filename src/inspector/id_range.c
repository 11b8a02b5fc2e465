#include "id_range.h"

#include "core/sort.h"

// `near` is where the last search ended. Parents are mostly in the page of the one before.
static bool selection_has(const Selection *selection, Slot slot, const PageRows **near) {
    uint32_t page = slot >> PAGE_SHIFT;
    if ((*near)->page != page) {
        *near = selection->items;
        for (uint32_t length = selection->length; length > 1; length -= length / 2) {
            if ((*near)[length / 2].page <= page) *near += length / 2;
        }
    }
    return (*near)->page == page && mask_has(&(*near)->rows, slot_row(slot));
}

// Sorts the candidates, and keeps the lowest.
static void id_range_cut(IdRange *range, uint32_t limit) {
    const EntityId *sorted = ids_sort(range->ids, range->spare, range->length);
    range->length = u32_min(range->length, limit);
    for (uint32_t i = 0; i < range->length; i++) range->ids[i] = sorted[i];
}

// Turns a range of inverted ids into one of the ids themselves.
static void id_range_invert(IdRange *range) {
    uint32_t length = range->length;
    for (uint32_t i = 0; i < length; i++) range->spare[i] = ~range->ids[length - 1 - i];
    for (uint32_t i = 0; i < length; i++) range->ids[i] = range->spare[i];
    range->skipped = range->total - range->skipped - length;
}

// The ids that a range can still take. Going backwards is going forwards among inverted ids, so all are inverted
// then.
typedef struct {
    EntityId invert;
    EntityId least;
    EntityId furthest;
} Window;

// Those of the rows in one word of a page's mask whose parents are not selected.
static uint32_t root_rows(const Selection *selection, const Links *links, uint32_t rows, const PageRows **near) {
    for (uint32_t left = rows; left; left &= left - 1) {
        Slot parent = links[bit_lowest(left)].parent;
        if (parent && selection_has(selection, parent, near)) rows &= ~(1U << bit_lowest(left));
    }
    return rows;
}

// Counts the rows in one word of a page's mask, and adds those that are in the window to the candidates.
static void id_range_add(IdRange *range, Window *window, const EntityId *ids, uint32_t rows, uint32_t limit) {
    uint32_t before = 0;
    uint32_t beyond = 0;
    for (uint32_t i = 0; i < 8; i++) {
        FourWords four = ((const FourWords *)ids)[i] ^ window->invert;
        before |= words_top_bits((FourWords)(four < window->least)) << 4 * i;
        beyond |= words_top_bits((FourWords)(four > window->furthest)) << 4 * i;
    }
    range->total += (uint32_t)__builtin_popcount(rows);
    range->skipped += (uint32_t)__builtin_popcount(rows & before);
    for (rows &= ~(before | beyond); rows; rows &= rows - 1) {
        range->ids[range->length++] = ids[bit_lowest(rows)] ^ window->invert;
        if (range->length < ID_RANGE_CAPACITY) continue;
        id_range_cut(range, limit);
        window->furthest = range->ids[limit - 1];
    }
}

void id_range_take(IdRange *range, const Store *store, const Selection *selection, IdRangeRequest request) {
    EntityId invert = request.backwards ? UINT32_MAX : 0;
    Window window = {.invert = invert, .least = request.from ^ invert, .furthest = UINT32_MAX};
    const PageRows *near = selection->items;
    range->total = range->skipped = range->length = 0;
    for (uint32_t i = 0; i < selection->length; i++) {
        // Ids tend to rise with pages, so this order meets the best candidates first.
        const PageRows *item = &selection->items[request.backwards ? selection->length - 1 - i : i];
        const Page *page = store->pages.items[item->page];
        for (size_t word = 0; word < MASK_WORDS; word++) {
            uint32_t rows = item->rows.words[word];
            if (request.roots_only && page->links) rows = root_rows(selection, page->links + 32 * word, rows, &near);
            if (rows) id_range_add(range, &window, page->ids + 32 * word, rows, request.limit);
        }
    }
    id_range_cut(range, request.limit);
    if (request.backwards) id_range_invert(range);
}
