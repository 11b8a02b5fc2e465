#include "page.h"

uint32_t page_next_number(const Pages *pages) {
    uint32_t number = u32_max(pages->first_free, 1);
    while (page_find(pages, number)) number++;
    return number;
}

Page *page_create(Pages *pages, Heap *heap) {
    uint32_t number = page_next_number(pages);
    if (number >= pages->capacity) {
        Page **items = heap_grow_table(heap, pages->items, &pages->capacity, number, sizeof(Page *));
        if (!items) return NULL;
        pages->items = items;
    }
    Page *page = heap_alloc(heap, sizeof(Page));
    if (!page) return NULL;
    page->number = number;
    page->lowest_type = UINT32_MAX;
    pages->items[number] = page;
    pages->first_free = number + 1;
    pages->end = u32_max(pages->end, number + 1);
    pages->count++;
    return page;
}

void page_free(Pages *pages, Heap *heap, Page *page) {
    ASSERT(!page->blocks && !page->count);
    pages->items[page->number] = NULL;
    pages->first_free = u32_min(pages->first_free, page->number);
    pages->count--;
    while (pages->end && !pages->items[pages->end - 1]) pages->end--;
    heap_free(heap, page->links);
    heap_free(heap, page->handles);
    heap_free(heap, page->types);
    heap_free(heap, page);
}

uint32_t page_renumber_handles(Page *page, Handle first, Handle *old) {
    if (!page->handles) return 0;
    uint16_t rows[PAGE_ROWS];
    uint32_t count = 0;
    for (uint32_t i = 0, alive = mask_rows(&page->alive, rows); i < alive; i++) {
        Handle *handle = &page->handles[rows[i]];
        if (*handle == HANDLE_NONE) continue;
        old[count] = *handle;
        *handle = first + count++;
    }
    return count;
}
