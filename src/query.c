#include "query.h"

typedef uint32_t FourTypes __attribute__((vector_size(16), may_alias));

static const uint32_t *clause_end(const uint32_t *clause) {
    return clause + 1 + (*clause >> 1);
}

static bool clause_negated(const uint32_t *clause) {
    return *clause & 1;
}

static bool page_may_have_type(const Page *page, uint32_t type) {
    if (type == TYPE_NONE) return true;
    return type == TYPE_ANY ? page->types != NULL : page_admits_type(page, type);
}

static void page_keep_type(const Page *page, uint32_t type, Mask *rows) {
    uint32_t wanted = type == TYPE_ANY ? TYPE_NONE : type;
    for (uint32_t word = 0; word < MASK_WORDS; word++) {
        if (!rows->words[word]) continue;
        const FourTypes *types = (const FourTypes *)page->types + (size_t)word * 8;
        FourTypes bits = {0};
        for (uint32_t i = 0; i < 8; i++) {
            bits |= (FourTypes)(types[i] == wanted) & (FourTypes){1, 2, 4, 8} << (4 * i);
        }
        uint32_t equal = bits[0] | bits[1] | bits[2] | bits[3];
        rows->words[word] &= type == TYPE_ANY ? ~equal : equal;
    }
}

// Fills `rows` and returns their number. When that is 0, `rows` may hold anything.
OUTLINED static uint32_t page_match(const Pages *pages, const uint32_t *terms, const Page *page, Mask *rows) {
    if (!page_may_have_type(page, terms[TERMS_TYPE])) return 0;
    mask_copy(rows, &page->alive);
    // Most pages match whole, and then no other mask is read.
    bool whole = terms[TERMS_TYPE] == TYPE_NONE;
    if (!terms[TERMS_WITH_DISABLED] && (page->links || block_find(pages, COMPONENT_DISABLED, page->number))) {
        mask_subtract(rows, &page->disabled);
        whole = false;
    }
    const uint32_t *end = terms + terms[TERMS_LENGTH];
    for (const uint32_t *clause = terms + TERMS_CLAUSES; clause < end; clause = clause_end(clause)) {
        const Mask *any = NULL;
        bool all = false;
        Mask several;
        for (const uint32_t *component = clause + 1; component < clause_end(clause); component++) {
            const Block *block = block_find(pages, *component, page->number);
            if (!block) continue;
            all |= block->count == page->count;
            if (any) {
                mask_copy(&several, any);
                mask_or(&several, &block->rows);
            }
            any = any ? &several : &block->rows;
        }
        if (all || !any) {
            if (all == clause_negated(clause)) return 0;
            continue;
        }
        if (clause_negated(clause)) mask_subtract(rows, any);
        else mask_and(rows, any);
        whole = false;
    }
    if (terms[TERMS_TYPE] != TYPE_NONE) page_keep_type(page, terms[TERMS_TYPE], rows);
    return whole ? page->count : mask_count(rows);
}

// Reads only the components' tables, so a page that lacks a needed component is never touched.
static bool page_has_blocks(const Pages *pages, const uint32_t *terms, uint32_t number) {
    const uint32_t *end = terms + terms[TERMS_LENGTH];
    for (const uint32_t *clause = terms + TERMS_CLAUSES; clause < end; clause = clause_end(clause)) {
        bool found = clause_negated(clause);
        for (const uint32_t *component = clause + 1; !found && component < clause_end(clause); component++) {
            found = block_find(pages, *component, number) != NULL;
        }
        if (!found) return false;
    }
    return true;
}

OUTLINED uint32_t query_select(Store *store, const uint32_t *terms) {
    uint32_t total = 0;
    selection_begin(store);
    for (uint32_t number = 1; number < store->pages.end; number++) {
        Page *page = store->pages.items[number];
        if (!page || !page_has_blocks(&store->pages, terms, number)) continue;
        page->matched_count = page_match(&store->pages, terms, page, &page->selected);
        if (page->matched_count) selection_append(store, page);
        total += page->matched_count;
    }
    return total;
}

EntityId query_visit(const Store *store, const uint32_t *terms, Slot slot, EntityId last_id) {
    const Page *page = page_find(&store->pages, slot >> PAGE_SHIFT);
    uint32_t row = slot_row(slot);
    if (!page || page->ids[row] > last_id) return 0;
    if (!terms[TERMS_WITH_DISABLED] && mask_has(&page->disabled, row)) return 0;
    uint32_t wanted = terms[TERMS_TYPE];
    uint32_t type = page_type(page, row);
    if (wanted == TYPE_ANY ? type == TYPE_NONE : wanted != TYPE_NONE && type != wanted) return 0;
    const uint32_t *end = terms + terms[TERMS_LENGTH];
    for (const uint32_t *clause = terms + TERMS_CLAUSES; clause < end; clause = clause_end(clause)) {
        bool found = false;
        for (const uint32_t *component = clause + 1; !found && component < clause_end(clause); component++) {
            found = slot_block(&store->pages, slot, *component) != NULL;
        }
        if (found == clause_negated(clause)) return 0;
    }
    return page->ids[row];
}

void query_narrow(const Store *store, const uint32_t *terms, uint32_t number, EntityId last_id, Mask *rows) {
    const Page *page = page_find(&store->pages, number);
    Mask matching;
    if (!page || !page_match(&store->pages, terms, page, &matching)) {
        mask_zero(rows);
        return;
    }
    mask_and(rows, &matching);
    if (store->last_id == last_id) return;
    for (uint32_t word = 0; word < MASK_WORDS; word++) {
        for (uint32_t bits = rows->words[word]; bits; bits &= bits - 1) {
            uint32_t row = word * 32 + bit_lowest(bits);
            if (page->ids[row] > last_id) mask_unset(rows, row);
        }
    }
}
