#include "tuple_list.h"

static void selection_list_ids(const Store *store, const Selection *selection, EntityId *ids) {
    for (const PageRows *page = selection->items; page != selection_end(selection); page++) {
        for (uint32_t word = 0; page->count && word < MASK_WORDS; word++) {
            const EntityId *word_ids = store->pages.items[page->page]->ids + (size_t)word * 32;
            uint32_t bits = page->rows.words[word];
            if (bits != UINT32_MAX) {
                for (; bits; bits &= bits - 1) *ids++ = word_ids[bit_lowest(bits)];
                continue;
            }
#pragma clang loop unroll(full)
            for (uint32_t i = 0; i < 32; i += 4, ids += 4) *(LooseWords *)ids = *(const LooseWords *)(word_ids + i);
        }
    }
}

TupleList *tuple_list_create(Store *store, Run *run, const TupleListRequest *request) {
    Allocator allocator = {.scratch = &store->scratch};
    uint32_t count = run->entity_count;
    uint32_t tuple_bytes = run->job.program->tuple_bytes;
    TupleList *list = allocate(&allocator, 1, sizeof(TupleList));
    uint8_t *bytes = allocate(&allocator, count, tuple_bytes);
    EntityId *ids = request->is_sorted ? allocate(&allocator, count, sizeof *ids) : NULL;
    TupleSort sort = request->is_sorted ? tuple_sort_create(&allocator, count)
                                        : (TupleSort){.numbers = allocate(&allocator, count, sizeof(uint32_t))};
    if (allocator.has_failed) return NULL;

    *list = (TupleList){.tuples = {bytes, tuple_bytes, request->key_bytes, ids},
                        .tuple_count = count,
                        .value_bytes = request->value_bytes,
                        .sort = sort,
                        .output = run->job.output,
                        .output_capacity = run->job.output_capacity};
    if (ids) selection_list_ids(store, run->selection, ids);
    run_keep_tuples(run, bytes);
    return list;
}

// Each tuple is listed, and overwritten if it is left out, since a branch would often be mispredicted.
INLINED static inline uint32_t tuples_filter(const TupleList *list, bool is_wide, bool is_sorted) {
    const uint8_t *tuple = list->tuples.bytes;
    uint32_t tuple_bytes = list->tuples.tuple_bytes;
    uint32_t *numbers = list->sort.numbers;
    float *keys = list->sort.keys;
    uint32_t count = 0;
#pragma clang loop unroll_count(4)
    for (uint32_t number = 0, end = list->tuple_count; number < end; number++, tuple += tuple_bytes) {
        bool is_kept = is_wide ? *(const uint64_t *)tuple != 1ULL << 63 : *(const uint32_t *)tuple != 1U << 31;
        if (is_sorted) keys[count] = is_wide ? (float)*(const double *)tuple : *(const float *)tuple;
        numbers[count] = number;
        count += is_kept;
    }
    return count;
}

uint32_t tuple_list_arrange(TupleList *list) {
    TupleSort *sort = &list->sort;
    bool is_wide = list->tuples.key_bytes == sizeof(double);
    if (list->tuples.ids) {
        sort->count = is_wide ? tuples_filter(list, true, true) : tuples_filter(list, false, true);
        tuples_sort(&list->tuples, sort);
    } else {
        sort->count = is_wide ? tuples_filter(list, true, false) : tuples_filter(list, false, false);
    }
    return sort->count;
}

// Copies a multiple of 4 bytes. A call of memcpy would take longer than a tuple does.
INLINED static inline void values_copy(uint8_t *to, const uint8_t *from, uint32_t bytes) {
    if (bytes < sizeof(LooseWords)) {
        for (uint32_t at = 0; at < bytes; at += 4) *(uint32_t *)(to + at) = *(const uint32_t *)(from + at);
        return;
    }
    // The last piece may overlap the one before it.
    uint32_t last = bytes - sizeof(LooseWords);
    for (uint32_t at = 0; at < last; at += sizeof(LooseWords))
        *(LooseWords *)(to + at) = *(const LooseWords *)(from + at);
    *(LooseWords *)(to + last) = *(const LooseWords *)(from + last);
}

uint32_t tuple_list_output(const TupleList *list, uint32_t start) {
    const TupleSort *sort = &list->sort;
    const uint8_t *values = list->tuples.bytes + list->tuples.key_bytes;
    uint32_t tuple_bytes = list->tuples.tuple_bytes;
    uint32_t value_bytes = list->value_bytes;
    uint32_t count = u32_min(sort->count - start, list->output_capacity);
    const uint32_t *number = sort->items ? &sort->items[start].tuple : &sort->numbers[start];
    uint32_t step = sort->items ? sizeof(SortItem) / sizeof *number : 1;
    uint8_t *to = list->output;
#pragma clang loop unroll_count(4)
    for (uint32_t i = 0; i < count; i++, number += step, to += value_bytes) {
        values_copy(to, values + (size_t)*number * tuple_bytes, value_bytes);
    }
    return count;
}
