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
    if (page->first_handle != HANDLE_NONE) pages->handles_taken[page->first_handle / PAGE_ROWS] = false;
    heap_free(heap, page->links);
    heap_free(heap, page->types);
    heap_free(heap, page);
}

bool page_reserve_handles(Pages *pages, Heap *heap, Page *page) {
    if (page->first_handle != HANDLE_NONE) return true;
    uint32_t run = 0;
    while (run < pages->handles_capacity && pages->handles_taken[run]) run++;
    if (run == pages->handles_capacity) {
        bool *taken = heap_grow_table(heap, pages->handles_taken, &pages->handles_capacity, run, sizeof(bool));
        if (!taken) return false;
        pages->handles_taken = taken;
    }
    pages->handles_taken[run] = true;
    page->first_handle = 1 + run * PAGE_ROWS;
    return true;
}
