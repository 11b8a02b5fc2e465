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

void excerpt_take(Excerpt *excerpt, const Store *store, const Selection *selection, ExcerptRequest request) {
    // Going backwards is going forwards among the inverted ids.
    EntityId invert = request.backwards ? UINT32_MAX : 0;
    EntityId least = request.from ^ invert;
    EntityId furthest = UINT32_MAX;
    const PageRows *near = selection->items;
    uint16_t rows[PAGE_ROWS];
    uint32_t total = 0;
    uint32_t skipped = 0;
    excerpt->length = 0;
    for (uint32_t i = 0; i < selection->length; i++) {
        // Ids tend to rise with pages, so this order meets the best candidates first.
        const PageRows *item = &selection->items[request.backwards ? selection->length - 1 - i : i];
        if (!item->count) continue;
        const Page *page = store->pages.items[item->page];
        const Links *links = request.tops_only ? page->links : NULL;
        uint32_t count = mask_rows(&item->rows, rows);
        for (const uint16_t *row = rows; row != rows + count; row++) {
            if (links && links[*row].parent && selection_has(selection, links[*row].parent, &near)) continue;
            EntityId id = page->ids[*row] ^ invert;
            total++;
            skipped += id < least;
            if (id - least > furthest - least) continue;
            excerpt->ids[excerpt->length++] = id;
            if (excerpt->length < EXCERPT_ROOM) continue;
            excerpt_cut(excerpt, request.most);
            furthest = excerpt->ids[request.most - 1];
        }
    }
    excerpt->total = total;
    excerpt->skipped = skipped;
    excerpt_cut(excerpt, request.most);
    if (request.backwards) excerpt_invert(excerpt);
}
