#include "index.h"

OUTLINED bool index_resize(Index *index, const Pages *pages, Heap *heap, uint64_t count) {
    uint32_t bits = INDEX_MIN_BITS;
    while (1ULL << bits < 2 * count) bits++;
    uint64_t bytes = (uint64_t)sizeof(Slot) << bits;
    if (bits > index->bits) {
        Slot *buckets = heap_alloc(heap, bytes);
        if (!buckets) return false;
        heap_free(heap, index->buckets);
        index->buckets = buckets;
    } else {
        heap_shrink(heap, index->buckets, (uint32_t)bytes);
        __builtin_memset(index->buckets, 0, (size_t)bytes);
    }
    index->bits = bits;
    index->mask = (1U << bits) - 1;
    index->least = bits > INDEX_MIN_BITS ? 1U << (bits - 4) : 0;
    index->most = 1U << (bits - 1);
    index->count = 0;
    uint16_t rows[PAGE_ROWS];
    for (uint32_t number = 1; number < pages->end; number++) {
        Page *page = pages->items[number];
        uint32_t alive = page ? mask_rows(&page->alive, rows) : 0;
        for (uint32_t i = 0; i < alive; i++) index_insert(index, page, rows[i], page->ids[rows[i]]);
    }
    return true;
}
