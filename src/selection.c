#include "selection.h"

COLD void selection_begin(Store *store) {
    store->selection.number++;
    store->selection.first = NULL;
}

OUTLINED void selection_append(Store *store, Page *page) {
    Selection *selection = &store->selection;
    page->selected_in = selection->number;
    page->next_selected = NULL;
    if (selection->first) selection->last->next_selected = page;
    else selection->first = page;
    selection->last = page;
}

OUTLINED static void page_add_selected(const Store *store, const Page *page, const Recipe *recipe) {
    for (uint32_t i = 0; i < recipe->count; i++) {
        Block *block = block_find(&store->pages, recipe->parts[i].component, page->number);
        mask_or(&block->rows, &page->selected);
        block->count = mask_count(&block->rows);
    }
}

// Gives ids to up to `most` free rows, selects them, and returns how many.
static uint32_t page_claim(Store *store, Page *page, uint32_t most) {
    uint32_t count = u32_min(most, PAGE_ROWS - page->count);
    // Copies, which the compiler can keep in registers while the loop writes through pointers.
    Index index = store->index;
    EntityId id = store->last_id;
    EntityId last = id + count;
    mask_zero(&page->selected);
    while (id != last) {
        uint32_t word = bit_lowest(~page->full_words);
        uint32_t vacant = ~page->alive.words[word];
        for (; vacant && id != last; vacant &= vacant - 1) {
            index_insert(&index, page, word * 32 + bit_lowest(vacant), ++id);
        }
        page->selected.words[word] = ~page->alive.words[word] & ~vacant;
        page->alive.words[word] = ~vacant;
        page->full_words |= (uint32_t)!vacant << word;
    }
    store->index.count = index.count;
    store->last_id = last;
    page->count += count;
    if (page->count == PAGE_ROWS) placement_close(&store->placement, page);
    return count;
}

Status selection_spawn(Store *store, Recipe *recipe, uint32_t count) {
    ASSERT(recipe->type == TYPE_NONE);
    selection_begin(store);
    if (count > UINT32_MAX - store->last_id) return STATUS_IDS_EXHAUSTED;
    if (!index_reserve(&store->index, &store->pages, &store->heap, count)) return STATUS_OUT_OF_MEMORY;
    uint32_t lane = store_lane(store, recipe, count);
    while (count) {
        Page *page = store_page_for(store, recipe, lane);
        if (!page) return STATUS_OUT_OF_MEMORY;
        selection_append(store, page);
        count -= page_claim(store, page, count);
        page_add_selected(store, page, recipe);
    }
    return STATUS_OK;
}

COLD Status selection_add(Store *store, Recipe *recipe) {
    bool ready = true;
    for (Page *page = store->selection.first; page && ready; page = page->next_selected) {
        ready = store_prepare(store, page, recipe);
    }
    for (Page *page = store->selection.first; page; page = page->next_selected) {
        if (ready) page_add_selected(store, page, recipe);
        else store_trim(store, page);
    }
    return ready ? STATUS_OK : STATUS_OUT_OF_MEMORY;
}

COLD void selection_fill(Store *store, const Fill *fills, uint32_t count) {
    uint16_t rows[PAGE_ROWS];
    for (const Page *page = store->selection.first; page; page = page->next_selected) {
        uint32_t row_count = mask_rows(&page->selected, rows);
        for (const Fill *fill = fills; fill < fills + count; fill++) {
            Block *block = block_find(&store->pages, fill->field.component, page->number);
            column_fill(block_column(block, fill->field.offset), fill->field.kind, rows, row_count, fill->value);
        }
    }
}

COLD static void block_subtract(Block *block, const Mask *rows) {
    mask_subtract(&block->rows, rows);
    block->count = mask_count(&block->rows);
}

COLD void selection_remove(Store *store, uint32_t component) {
    for (Page *page = store->selection.first; page; page = page->next_selected) {
        Block *block = block_find(&store->pages, component, page->number);
        if (!block) continue;
        block_subtract(block, &page->selected);
        store_trim(store, page);
    }
}

COLD void selection_release(Store *store) {
    uint16_t rows[PAGE_ROWS];
    for (Page *page = store->selection.first, *next; page; page = next) {
        next = page->next_selected;
        for (Block *block = page->blocks; block; block = block->next) block_subtract(block, &page->selected);
        mask_subtract(&page->alive, &page->selected);
        mask_subtract(&page->disabled, &page->selected);
        if (page->types) column_fill(page->types, KIND_U32, rows, mask_rows(&page->selected, rows), TYPE_NONE);
        if (page->count == PAGE_ROWS) placement_open(&store->placement, page);
        page->count = mask_count(&page->alive);
        page->full_words &= ~mask_used_words(&page->selected);
        store_trim(store, page);
    }
    store->selection.first = NULL;
    index_trim(&store->index, &store->pages, &store->heap);
}

uint32_t selection_take_ids(Store *store, uint32_t *batch) {
    uint16_t rows[PAGE_ROWS];
    uint32_t length = 0;
    Page *page = store->selection.first;
    for (; page && length + PAGE_ROWS <= BATCH_WORDS; page = page->next_selected) {
        uint32_t count = mask_rows(&page->selected, rows);
        for (uint32_t i = 0; i < count; i++) batch[length++] = page->ids[rows[i]];
    }
    store->selection.first = page;
    return length;
}

uint32_t selection_take_pages(Store *store, uint32_t *batch) {
    uint32_t length = 0;
    Page *page = store->selection.first;
    for (; page && length + PAGE_RECORD_WORDS <= BATCH_WORDS; page = page->next_selected) {
        batch[length++] = page->number;
        for (uint32_t i = 0; i < MASK_WORDS; i++) batch[length++] = page->selected.words[i];
    }
    store->selection.first = page;
    return length;
}
