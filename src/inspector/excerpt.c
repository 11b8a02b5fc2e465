#include "excerpt.h"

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
static void excerpt_cut(Excerpt *excerpt, uint32_t most) {
    const EntityId *sorted = ids_sort(excerpt->ids, excerpt->spare, excerpt->length);
    excerpt->length = u32_min(excerpt->length, most);
    for (uint32_t i = 0; i < excerpt->length; i++) excerpt->ids[i] = sorted[i];
}

// Turns an excerpt of inverted ids into one of the ids themselves.
static void excerpt_invert(Excerpt *excerpt) {
    uint32_t length = excerpt->length;
    for (uint32_t i = 0; i < length; i++) excerpt->spare[i] = ~excerpt->ids[length - 1 - i];
    for (uint32_t i = 0; i < length; i++) excerpt->ids[i] = excerpt->spare[i];
    excerpt->skipped = excerpt->total - excerpt->skipped - length;
}

// The ids that an excerpt can still take. Going backwards is going forwards among inverted ids, so all are inverted
// then.
typedef struct {
    EntityId invert;
    EntityId least;
    EntityId furthest;
} Window;

// Those of the rows in one word of a page's mask whose parents are not selected.
static uint32_t rows_at_top(const Selection *selection, const Links *links, uint32_t rows, const PageRows **near) {
    for (uint32_t left = rows; left; left &= left - 1) {
        Slot parent = links[bit_lowest(left)].parent;
        if (parent && selection_has(selection, parent, near)) rows &= ~(1U << bit_lowest(left));
    }
    return rows;
}

// Counts the rows in one word of a page's mask, and adds those that are in the window to the candidates.
static void excerpt_add(Excerpt *excerpt, Window *window, const EntityId *ids, uint32_t rows, uint32_t most) {
    uint32_t before = 0;
    uint32_t beyond = 0;
    for (uint32_t i = 0; i < 8; i++) {
        FourWords four = ((const FourWords *)ids)[i] ^ window->invert;
        before |= words_top_bits((FourWords)(four < window->least)) << 4 * i;
        beyond |= words_top_bits((FourWords)(four > window->furthest)) << 4 * i;
    }
    excerpt->total += (uint32_t)__builtin_popcount(rows);
    excerpt->skipped += (uint32_t)__builtin_popcount(rows & before);
    for (rows &= ~(before | beyond); rows; rows &= rows - 1) {
        excerpt->ids[excerpt->length++] = ids[bit_lowest(rows)] ^ window->invert;
        if (excerpt->length < EXCERPT_ROOM) continue;
        excerpt_cut(excerpt, most);
        window->furthest = excerpt->ids[most - 1];
    }
}

void excerpt_take(Excerpt *excerpt, const Store *store, const Selection *selection, ExcerptRequest request) {
    EntityId invert = request.backwards ? UINT32_MAX : 0;
    Window window = {.invert = invert, .least = request.from ^ invert, .furthest = UINT32_MAX};
    const PageRows *near = selection->items;
    excerpt->total = excerpt->skipped = excerpt->length = 0;
    for (uint32_t i = 0; i < selection->length; i++) {
        // Ids tend to rise with pages, so this order meets the best candidates first.
        const PageRows *item = &selection->items[request.backwards ? selection->length - 1 - i : i];
        const Page *page = store->pages.items[item->page];
        for (size_t word = 0; word < MASK_WORDS; word++) {
            uint32_t rows = item->rows.words[word];
            if (request.tops_only && page->links) rows = rows_at_top(selection, page->links + 32 * word, rows, &near);
            if (rows) excerpt_add(excerpt, &window, page->ids + 32 * word, rows, request.most);
        }
    }
    excerpt_cut(excerpt, request.most);
    if (request.backwards) excerpt_invert(excerpt);
}
