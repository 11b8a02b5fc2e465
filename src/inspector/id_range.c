#include "id_range.h"

#include "core/sort.h"

enum {
    // Candidates gather until there are this many. Then they are sorted, and the highest are dropped.
    ID_RANGE_CANDIDATES = 2 * ID_RANGE_MAX_LENGTH,
};

// Finds the `limit` lowest keys from `lowest` on. A key is an id, or going backwards the id with its bits inverted,
// which reverses the order. So one search serves both directions.
typedef struct {
    // An id XOR this is its key, and the other way round.
    uint32_t key_mask;
    uint32_t limit;
    // The keys that can still be in the result. `highest` falls as candidates are dropped.
    uint32_t lowest;
    uint32_t highest;
    // How many keys it has seen, and how many of those were below `lowest`.
    uint32_t total;
    uint32_t below;
    uint32_t length;
    uint32_t candidates[ID_RANGE_CANDIDATES];
    uint32_t sort_buffer[ID_RANGE_CANDIDATES];
} RangeFinder;

_Static_assert(sizeof(IdRange) + sizeof(RangeFinder) + 2ULL * SCRATCH_OVERHEAD_BYTES <= SCRATCH_RESERVE_BYTES,
               "taking a range must work in a full world");

// `recent` is the item that the last call found. Neighbouring rows mostly have their parents in one page.
static bool selection_has_slot(const Selection *selection, Slot slot, const PageRows **recent) {
    uint32_t page = slot >> PAGE_SHIFT;
    if (!*recent || (*recent)->page != page) *recent = selection_find_page(selection, page);
    return *recent && mask_has(&(*recent)->rows, slot_row(slot));
}

// Narrows one word of a page's mask to the rows whose parents are not selected. `links` begins at the word's first row.
static uint32_t keep_roots(const Selection *selection, const Links *links, uint32_t rows, const PageRows **recent) {
    for (uint32_t left = rows; left; left &= left - 1) {
        uint32_t row = bit_lowest(left);
        if (links[row].parent && selection_has_slot(selection, links[row].parent, recent)) rows &= ~(1U << row);
    }
    return rows;
}

// Sorts the candidates, and keeps the lowest `limit`.
static void range_finder_trim(RangeFinder *finder) {
    const uint32_t *sorted = ids_sort(finder->candidates, finder->sort_buffer, finder->length);
    finder->length = u32_min(finder->length, finder->limit);
    for (uint32_t i = 0; i < finder->length; i++) finder->candidates[i] = sorted[i];
}

// Takes in the rows in one word of a page's mask. `ids` begins at the word's first row.
static void range_finder_add_rows(RangeFinder *finder, const EntityId *ids, uint32_t rows) {
    uint32_t below = 0;
    uint32_t above = 0;
    for (uint32_t i = 0; i < 8; i++) {
        FourWords keys = ((const FourWords *)ids)[i] ^ finder->key_mask;
        below |= words_top_bits((FourWords)(keys < finder->lowest)) << 4 * i;
        above |= words_top_bits((FourWords)(keys > finder->highest)) << 4 * i;
    }
    finder->total += (uint32_t)__builtin_popcount(rows);
    finder->below += (uint32_t)__builtin_popcount(rows & below);
    for (uint32_t left = rows & ~(below | above); left; left &= left - 1) {
        finder->candidates[finder->length++] = ids[bit_lowest(left)] ^ finder->key_mask;
        if (finder->length == ID_RANGE_CANDIDATES) {
            range_finder_trim(finder);
            finder->highest = finder->candidates[finder->limit - 1];
        }
    }
}

static void range_finder_run(RangeFinder *finder, const Store *store, const Selection *selection,
                             IdRangeRequest request) {
    finder->key_mask = request.backwards ? UINT32_MAX : 0;
    finder->limit = request.limit;
    finder->lowest = request.from ^ finder->key_mask;
    finder->highest = UINT32_MAX;
    finder->total = finder->below = finder->length = 0;

    const PageRows *recent = NULL;
    for (uint32_t i = 0; i < selection->length; i++) {
        // Ids tend to rise with pages, so this order meets the best candidates first.
        const PageRows *item = &selection->items[request.backwards ? selection->length - 1 - i : i];
        const Page *page = store->pages.items[item->page];
        for (size_t word = 0; word < MASK_WORDS; word++) {
            size_t first_row = 32 * word;
            uint32_t rows = item->rows.words[word];
            if (request.roots_only && page->links) rows = keep_roots(selection, page->links + first_row, rows, &recent);
            if (rows) range_finder_add_rows(finder, page->ids + first_row, rows);
        }
    }
    range_finder_trim(finder);
}

IdRange *id_range_take(Store *store, const Selection *selection, IdRangeRequest request) {
    ASSERT(request.limit >= 1 && request.limit <= ID_RANGE_MAX_LENGTH);
    IdRange *range = scratch_alloc(&store->scratch, sizeof *range);
    if (!range) return NULL;
    RangeFinder *finder = scratch_alloc(&store->scratch, sizeof *finder);
    if (!finder) {
        scratch_free(&store->scratch, range);
        return NULL;
    }
    range_finder_run(finder, store, selection, request);

    uint32_t length = finder->length;
    range->total = finder->total;
    range->skipped = request.backwards ? finder->total - finder->below - length : finder->below;
    range->length = length;
    for (uint32_t i = 0; i < length; i++) {
        range->ids[request.backwards ? length - 1 - i : i] = finder->candidates[i] ^ finder->key_mask;
    }
    scratch_free(&store->scratch, finder);
    return range;
}
