#include "tuple_sort.h"

#include "core/sort.h"
#include "kernel/grid/vector.h"

enum {
    MOST_COARSE_DIGIT_BITS = 11,
    // Up to these many items, the two sorts that take quadratic time are quicker than a radix sort.
    MOST_RANKED = 96,
    MOST_INSERTED = 24,
    // Keys are read four at a time.
    SORT_PADDING = 3,
};

INLINED static inline const void *key_address(const KeyedTuples *tuples, uint32_t tuple) {
    return tuples->bytes + (size_t)tuple * tuples->tuple_bytes;
}

// Ascends as the tuple's key does.
INLINED static inline uint64_t exact_key(const KeyedTuples *tuples, uint32_t tuple) {
    const void *start = key_address(tuples, tuple);
    union {
        double number;
        uint64_t bits;
    } key = {tuples->key_bytes == sizeof(float) ? *(const float *)start : *(const double *)start};
    if (key.number != key.number) return UINT64_MAX;
    return key.bits >> 63 ? ~key.bits : key.bits | 1ULL << 63;
}

// A stable sort by the tuples' keys.
static void items_sort_by_insertion(const KeyedTuples *tuples, SortItem *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        SortItem item = items[i];
        uint64_t key = exact_key(tuples, item.tuple);
        uint32_t at = i;
        for (; at && key < exact_key(tuples, items[at - 1].tuple); at--) items[at] = items[at - 1];
        items[at] = item;
    }
}

// A stable sort by the items' own keys.
static void items_sort_in_place(SortItem *items, SortItem *spare, uint32_t count) {
    const uint32_t *sorted = items_sort(&items->key, &spare->key, (SortShape){count, 2, 0});
    if (sorted != &items->key) __builtin_memcpy(items, spare, count * sizeof *items);
}

// For a few items whose keys all differ. Each goes after those with lesser keys, and counting them takes no branch.
static void items_sort_by_rank(SortItem *items, SortItem *spare, uint32_t count) {
    _Alignas(Ints) int32_t keys[MOST_RANKED + SORT_PADDING];
    for (uint32_t i = 0; i < count; i++) {
        // Signed numbers are quicker to compare.
        keys[i] = (int32_t)(items[i].key ^ 1U << 31);
        spare[i] = items[i];
    }
    for (uint32_t i = 0; i < SORT_PADDING; i++) keys[count + i] = 0;
    for (uint32_t first = 0; first < count; first += 4) {
        Ints four = *(const Ints *)(keys + first);
        Ints ranks = {0};
#pragma clang loop unroll_count(4)
        for (uint32_t i = 0; i < count; i++) ranks -= keys[i] < four;
        for (uint32_t lane = 0; lane < 4 && first + lane < count; lane++) items[ranks[lane]] = spare[first + lane];
    }
}

// Makes each item's key its id. Returns whether those ascend.
static bool items_take_ids(const EntityId *ids, SortItem *items, uint32_t count) {
    bool ascend = true;
    EntityId previous = 0;
    for (uint32_t i = 0; i < count; i++) {
        EntityId id = items[i].key = ids[items[i].tuple];
        ascend &= previous < id;
        previous = id;
    }
    return ascend;
}

// Whether the tuples' keys all have the same bits.
static bool keys_are_same(const KeyedTuples *tuples, const SortItem *items, uint32_t count) {
    uint32_t last_word = tuples->key_bytes / sizeof(uint32_t) - 1;
    const uint32_t *first = key_address(tuples, items[0].tuple);
    uint32_t differences = 0;
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t *key = key_address(tuples, items[i].tuple);
        differences |= (key[0] ^ first[0]) | (key[last_word] ^ first[last_word]);
    }
    return !differences;
}

// Sorts items that have one coarse key, by id and then stably by the whole key. It overwrites the coarse key.
OUTLINED static void tie_sort(const KeyedTuples *tuples, SortItem *items, SortItem *spare, uint32_t count) {
    if (!items_take_ids(tuples->ids, items, count)) {
        if (count <= MOST_RANKED) items_sort_by_rank(items, spare, count);
        else items_sort_in_place(items, spare, count);
    }
    if (keys_are_same(tuples, items, count)) return;
    if (count <= MOST_INSERTED) {
        items_sort_by_insertion(tuples, items, count);
        return;
    }
    for (uint32_t shift = 0; shift < 64; shift += 32) {
        for (uint32_t i = 0; i < count; i++) items[i].key = (uint32_t)(exact_key(tuples, items[i].tuple) >> shift);
        items_sort_in_place(items, spare, count);
    }
}

// Whether any of four items has the key of the one after it.
INLINED static inline bool four_have_tie(const SortItem *items) {
    const LooseWords *own = (const LooseWords *)items;
    const LooseWords *next = (const LooseWords *)(items + 1);
    // The other lanes compare the numbers of tuples, which all differ.
    return words_top_bits((FourWords)((own[0] == next[0]) | (own[1] == next[1])));
}

static void ties_sort(const KeyedTuples *tuples, SortItem *items, SortItem *spare, uint32_t count) {
    for (uint32_t start = 0; start < count;) {
        while (start + 4 < count && !four_have_tie(items + start)) start += 4;
        uint32_t end = start + 1;
        while (end < count && items[end].key == items[start].key) end++;
        if (end - start > 1) tie_sort(tuples, items + start, spare, end - start);
        start = end;
    }
}

// Turns each key into a whole number below 2 ** bits. A greater key never gets a smaller number.
static void keys_coarsen(float *keys, uint32_t count, uint32_t bits) {
    for (uint32_t i = 0; i < SORT_PADDING; i++) keys[count + i] = F32_NAN;
    Floats lows = floats_all(F32_INFINITY);
    Floats highs = -lows;
    for (uint32_t i = 0; i < count; i += 4) {
        Floats four = *(const Floats *)(keys + i);
        // This makes an infinity NaN, so that it does not count.
        Floats finite = four + four * 0;
        lows = floats_min(lows, finite);
        highs = floats_max(highs, finite);
    }
    float least = floats_least(lows);
    float range = floats_greatest(highs) - least;
    float last = (float)((1U << bits) - 1);
    float scale = last / range;
    if (!(scale > 0 && scale < F32_INFINITY)) {
        least = 0;
        scale = 1;
    }
    for (uint32_t i = 0; i < count; i += 4) {
        Floats *four = (Floats *)(keys + i);
        // NaN becomes the last.
        Floats scaled = floats_max(floats_min(floats_all(last), (*four - least) * scale), floats_all(0));
        // So large a sum has no room for a fraction, and ends in the bits of the whole number.
        *four = (Floats)((Ints)(scaled + F32_WHOLE) & (int32_t)((1U << bits) - 1));
    }
}

// Turns how many items have each digit into where the first of them goes.
static void counts_to_starts(uint32_t *counts, uint32_t length) {
    const FourWords zero = {0};
    FourWords before = zero;
    for (uint32_t i = 0; i < length; i += 4) {
        LooseWords *four = (LooseWords *)(counts + i);
        FourWords ends = *four + __builtin_shufflevector(zero, *four, 3, 4, 5, 6);
        ends += __builtin_shufflevector(zero, ends, 2, 3, 4, 5) + before;
        *four = ends - *four;
        before = __builtin_shufflevector(ends, ends, 3, 3, 3, 3);
    }
}

// A stable sort by coarse keys of two digits.
static void coarse_sort(const TupleSort *sort, uint32_t digit_bits) {
    const uint32_t *keys = (const uint32_t *)sort->keys;
    const uint32_t *numbers = sort->numbers;
    SortItem *items = sort->items;
    SortItem *spare = sort->spare;
    uint32_t count = sort->count;
    uint32_t digit_mask = (1U << digit_bits) - 1;
    uint32_t *low_starts = sort->starts;
    uint32_t *high_starts = low_starts + digit_mask + 1;
    __builtin_memset(low_starts, 0, sizeof(uint32_t[2]) << digit_bits);
#pragma clang loop unroll_count(4)
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key = keys[i];
        low_starts[key & digit_mask]++;
        high_starts[key >> digit_bits]++;
    }
    counts_to_starts(low_starts, digit_mask + 1);
    counts_to_starts(high_starts, digit_mask + 1);
#pragma clang loop unroll_count(4)
    for (uint32_t i = 0; i < count; i++) {
        SortItem item = {keys[i], numbers[i]};
        spare[low_starts[item.key & digit_mask]++] = item;
    }
#pragma clang loop unroll_count(4)
    for (uint32_t i = 0; i < count; i++) {
        SortItem item = spare[i];
        items[high_starts[item.key >> digit_bits]++] = item;
    }
}

// A short list takes narrow digits, since it would spend longer on a wide table than on its items.
static uint32_t coarse_digit_bits(uint32_t count) {
    return u32_min(bit_highest(count | 1) / 2 + 4, MOST_COARSE_DIGIT_BITS);
}

TupleSort tuple_sort_create(Allocator *allocator, uint32_t capacity) {
    TupleSort sort = {0};
    sort.numbers = allocate(allocator, capacity, sizeof(uint32_t));
    sort.keys = allocate(allocator, capacity + SORT_PADDING, sizeof(float));
    sort.items = allocate(allocator, capacity, sizeof(SortItem));
    sort.spare = allocate(allocator, capacity, sizeof(SortItem));
    sort.starts = allocate(allocator, 1U << coarse_digit_bits(capacity), sizeof(uint32_t[2]));
    return sort;
}

void tuples_sort(const KeyedTuples *tuples, const TupleSort *sort) {
    uint32_t digit_bits = coarse_digit_bits(sort->count);
    keys_coarsen(sort->keys, sort->count, 2 * digit_bits);
    coarse_sort(sort, digit_bits);
    ties_sort(tuples, sort->items, sort->spare, sort->count);
}
