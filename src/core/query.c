#include "query.h"

#include "holders.h"
#include "linked.h"

enum { FEW_PAGES = 4 };

// The rows of one page that still match. Only the vectors of `rows` from `first` up to `end` are in use, so
// the same code serves a whole page and a single entity.
typedef struct {
    const Page *page;
    Mask *rows;
    uint32_t first;
    uint32_t end;
    // Whether any term has had to look at single rows.
    bool narrowed;
} Match;

static Term term_test(const uint32_t *term) {
    return *term & ((1U << TERM_SHIFT) - 1);
}

static const uint32_t *term_next(const uint32_t *term) {
    return term + 1 + (*term >> TERM_SHIFT);
}

// Keeps the rows that are in the mask or, unless `inside`, those that are not.
static void match_keep(Match *match, const Mask *mask, bool inside) {
    uint32_t flip = inside ? 0 : UINT32_MAX;
    for (uint32_t i = match->first; i < match->end; i++) match->rows->vectors[i] &= mask->vectors[i] ^ flip;
    match->narrowed = true;
}

// Keeps the rows whose word in the column is `value` or, unless `equal`, is not.
OUTLINED static void match_keep_equal(Match *match, const uint32_t *column, uint32_t value, bool equal) {
    for (uint32_t word = match->first * VECTOR_WORDS; word < match->end * VECTOR_WORDS; word++) {
        if (!match->rows->words[word]) continue;
        uint32_t found = mask_word_equal(column + (size_t)word * 32, value);
        match->rows->words[word] &= equal ? found : ~found;
    }
    match->narrowed = true;
}

// Keeps the rows that have one of the term's components or, unless `wanted`, none. Returns false if none can be left.
static bool match_keep_having(Match *match, const Store *store, const uint32_t *term, bool wanted) {
    const Mask *having = NULL;
    Mask several;
    for (const uint32_t *component = term + 1; component < term_next(term); component++) {
        const Block *block = block_find(&store->components, *component, match->page->number);
        if (!block) continue;
        // In most pages every entity has the component, and then no mask is read.
        if (block->count == match->page->count) return wanted;
        for (uint32_t i = match->first; having && i < match->end; i++) {
            several.vectors[i] = having->vectors[i] | block->rows.vectors[i];
        }
        having = having ? &several : &block->rows;
    }
    if (having) match_keep(match, having, wanted);
    return having || !wanted;
}

// Keeps the rows that have an object or a component with TRAIT_JS_VALUES.
OUTLINED static void match_keep_js_values(Match *match, const Store *store) {
    Mask plain_rows;
    Match plain = {.page = match->page, .rows = &plain_rows, .first = match->first, .end = match->end};
    mask_copy(&plain_rows, match->rows);
    if (plain.page->types) match_keep_equal(&plain, plain.page->types, TYPE_NONE, true);
    for (const Block *block = plain.page->blocks; block; block = block->next) {
        if (store->components.items[block->component].traits & TRAIT_JS_VALUES) match_keep(&plain, &block->rows, false);
    }
    match_keep(match, &plain_rows, false);
}

// Keeps the rows whose parent has this id. Returns false if none can be left.
OUTLINED static bool match_keep_children(Match *match, const Store *store, EntityId parent) {
    const Links *links = match->page->links;
    Slot slot = store_find(store, parent);
    if (!links || !slot) return false;
    for (uint32_t word = match->first * VECTOR_WORDS; word < match->end * VECTOR_WORDS; word++) {
        for (uint32_t bits = match->rows->words[word]; bits; bits &= bits - 1) {
            uint32_t row = word * 32 + bit_lowest(bits);
            if (links[row].parent != slot) mask_unset(match->rows, row);
        }
    }
    match->narrowed = true;
    return true;
}

// Keeps the rows that point at the target. Returns false if none can be left.
OUTLINED static bool match_keep_holders(Match *match, const Store *store, EntityId target, uint32_t component,
                                        int32_t field) {
    Block *block = block_find(&store->components, component, match->page->number);
    if (!block || !store_find(store, target)) return false;
    match_keep(match, &block->rows, true);
    Mask other_rows;
    Match others = {.page = match->page, .rows = &other_rows, .first = match->first, .end = match->end};
    mask_copy(&other_rows, match->rows);
    for (const Field *ref = NULL; (ref = holders_next_ref(&store->components, component, field, ref));)
        match_keep_equal(&others, block_column(block, ref), target, false);
    match_keep(match, &other_rows, false);
    return true;
}

// The one place that gives a term its meaning. Returns false if no row can be left.
static bool term_apply(Match *match, const Store *store, const uint32_t *term) {
    const Page *page = match->page;
    switch (term_test(term)) {
    case TERM_ANY_OF:
    case TERM_NONE_OF: return match_keep_having(match, store, term, term_test(term) == TERM_ANY_OF);
    case TERM_OF_TYPE:
        if (!page_admits_type(page, term[1])) return false;
        match_keep_equal(match, page->types, term[1], true);
        return true;
    case TERM_HAS_OBJECT:
        if (page->types) match_keep_equal(match, page->types, TYPE_NONE, false);
        return page->types != NULL;
    case TERM_HAS_JS_VALUES:
        if (page->first_handle != HANDLE_NONE) match_keep_js_values(match, store);
        return page->first_handle != HANDLE_NONE;
    case TERM_CHILD_OF: return match_keep_children(match, store, term[1]);
    case TERM_POINTING_AT: return match_keep_holders(match, store, term[1], term[2], (int32_t)term[3]);
    case TERM_ENABLED:
        if (page->links || block_find(&store->components, COMPONENT_DISABLED, page->number)) {
            match_keep(match, &page->disabled, false);
        }
        return true;
    case TERM_END: break;
    }
    __builtin_trap();
}

// Narrows rows that are alive to those that match. After a result of false they may hold anything.
OUTLINED static bool match_apply(Match *match, const Store *store, const uint32_t *terms) {
    for (const uint32_t *term = terms; term_test(term) != TERM_END; term = term_next(term)) {
        if (!term_apply(match, store, term)) return false;
    }
    return true;
}

// Of the components that every match must have, the one in the fewest pages. False if there is none.
static bool query_rarest(const Components *components, const uint32_t *terms, uint32_t *rarest) {
    uint32_t fewest = UINT32_MAX;
    for (const uint32_t *term = terms; term_test(term) != TERM_END; term = term_next(term)) {
        if (*term != (1U << TERM_SHIFT | TERM_ANY_OF)) continue;
        uint32_t pages = term[1] < components->capacity ? components->items[term[1]].block_count : 0;
        if (pages >= fewest) continue;
        fewest = pages;
        *rarest = term[1];
    }
    return fewest != UINT32_MAX;
}

// Selects by the first term that has its own list of matches. False if there is none.
static bool query_select_linked(const Store *store, const uint32_t *terms, Selection *selection) {
    for (const uint32_t *term = terms; term_test(term) != TERM_END; term = term_next(term)) {
        if (term_test(term) == TERM_CHILD_OF) {
            linked_select_children(store, term[1], selection);
            return true;
        }
        if (term_test(term) == TERM_POINTING_AT &&
            linked_select_holders(store, term[1], term[2], (int32_t)term[3], selection))
            return true;
    }
    return false;
}

OUTLINED void query_keep_matching(const Store *store, const uint32_t *terms, Selection *selection) {
    selection->count = 0;
    for (PageRows *item = selection->items; item != selection_end(selection); item++) {
        if (!item->count) continue;
        // Such a page often has only a row or two.
        uint32_t used = mask_used_words(&item->rows);
        Match match = {.page = store->pages.items[item->page],
                       .rows = &item->rows,
                       .first = bit_lowest(used) / VECTOR_WORDS,
                       .end = bit_highest(used) / VECTOR_WORDS + 1};
        item->count = match_apply(&match, store, terms) ? mask_count(&item->rows) : 0;
        selection->count += item->count;
    }
}

OUTLINED uint32_t query_select(const Store *store, const uint32_t *terms, Selection *selection) {
    if (query_select_linked(store, terms, selection)) {
        query_keep_matching(store, terms, selection);
        selection_compact(selection);
        return selection->count;
    }
    uint32_t rarest = 0;
    // Among a few pages, finding it would take longer than it saves.
    bool has_rarest = store->pages.count > FEW_PAGES && query_rarest(&store->components, terms, &rarest);
    uint32_t total = 0;
    selection->length = 0;
    for (uint32_t number = 1; number < store->pages.end; number++) {
        const Page *page = store->pages.items[number];
        // This reads only a table, so a page that lacks the rarest component is never touched.
        if (!page || (has_rarest && !block_find(&store->components, rarest, number))) continue;
        PageRows *item = &selection->items[selection->length];
        Match match = {.page = page, .rows = &item->rows, .end = MASK_VECTORS};
        mask_copy(&item->rows, &page->alive);
        if (!match_apply(&match, store, terms)) continue;
        item->page = number;
        item->count = match.narrowed ? mask_count(&item->rows) : page->count;
        selection->length += item->count != 0;
        total += item->count;
    }
    return selection->count = total;
}

OUTLINED EntityId query_visit(const Store *store, const uint32_t *terms, Slot slot, EntityId last_id) {
    const Page *page = page_find(&store->pages, slot >> PAGE_SHIFT);
    uint32_t row = slot_row(slot);
    if (!page || !page->ids[row] || page->ids[row] > last_id) return 0;
    Mask rows;
    uint32_t vector = row / 32 / VECTOR_WORDS;
    rows.vectors[vector] = (MaskVector){0};
    rows.words[row / 32] = 1U << row % 32;
    Match match = {.page = page, .rows = &rows, .first = vector, .end = vector + 1};
    return match_apply(&match, store, terms) && mask_has(&rows, row) ? page->ids[row] : 0;
}

void query_narrow(const Store *store, const uint32_t *terms, PageRows *item, EntityId last_id) {
    const Page *page = page_find(&store->pages, item->page);
    Match match = {.page = page, .rows = &item->rows, .end = MASK_VECTORS};
    if (page) match_keep(&match, &page->alive, true);
    if (!page || !match_apply(&match, store, terms)) mask_zero(&item->rows);
    for (uint32_t word = 0; page && store->last_id != last_id && word < MASK_WORDS; word++) {
        for (uint32_t bits = item->rows.words[word]; bits; bits &= bits - 1) {
            uint32_t row = word * 32 + bit_lowest(bits);
            if (page->ids[row] > last_id) mask_unset(&item->rows, row);
        }
    }
    item->count = mask_count(&item->rows);
}
