#include "pairs.h"

#include "core/sort.h"
#include "probe.h"

// Pairs are written a few at a time.
enum { SPARE_PAIRS = PROBES };

// Makes probes of the members from `first` on, and returns a bit for each that is there.
INLINED static uint32_t probes_take(Probes *probes, const Grid *grid, uint32_t first) {
    for (uint32_t i = 0; i < 4; i++) probes->spheres[i] = *(const Floats *)(grid->numbers[i] + first);
    return (1U << u32_min(grid->count - first, PROBES)) - 1;
}

// Of the two grids the larger, whose members are searched for.
static const Grid *pairs_searched_grid(const PairRequest *request) {
    return request->second && request->second->count >= request->first->count ? request->second : request->first;
}

// Returns how many there are, but stops soon after MOST_PAIRS. They are in `pairs` if that is at most `capacity`.
// The array has room for SPARE_PAIRS more.
static uint32_t pairs_find(const PairRequest *request, ProbeBuffers buffers, Pair *pairs, uint32_t capacity) {
    const Grid *first = request->first;
    const Grid *second = request->second;
    // The cost follows the number of probes, so those come from the smaller grid.
    bool swapped = second && second->count < first->count;
    const Grid *from = swapped ? second : first;
    const Grid *to = pairs_searched_grid(request);
    Probes probes = {.reach = floats_all(request->reach)};
    uint32_t count = 0;
    for (uint32_t at = 0; at < from->count && count <= MOST_PAIRS; at += PROBES) {
        uint32_t used = probes_take(&probes, from, at);
        // Within one grid a member looks only at later ones, which also keeps a giant from searching among the small.
        const uint32_t *end = grid_probe(to, &probes, used, second ? 0 : at + 1, buffers);
        const FourWords ours = *(const FourWords *)(from->ids + at);
        for (const uint32_t *hit = buffers.hits; hit != end; hit++) {
            uint32_t found = hit_member(*hit);
            FourWords theirs = (FourWords){0} + to->ids[found];
            uint32_t bits =
                *hit & ints_bits(ours != theirs) & ((1U << (second ? PROBES : u32_min(found - at, PROBES))) - 1);
            FourWords change = (ours ^ theirs) & (FourWords)(second ? (Ints){0} - swapped : theirs < ours);
            Ints a = ints_pack((Ints)(ours ^ change), bits, &to->tables);
            Ints b = ints_pack((Ints)(theirs ^ change), bits, &to->tables);
            LooseInts *out = (LooseInts *)(pairs + u32_min(count, capacity));
            out[0] = __builtin_shufflevector(a, b, 0, 4, 1, 5);
            out[1] = __builtin_shufflevector(a, b, 2, 6, 3, 7);
            count += __builtin_popcount(bits);
        }
    }
    return count;
}

// `spare` has room for as many. Returns whichever of the two ends up with them.
static Pair *pairs_sort(Pair *pairs, Pair *spare, uint32_t count) {
    // By `b`, and then by `a`.
    for (uint32_t key = 2; count && key--;) {
        Pair *sorted = (Pair *)items_sort(&pairs->a, &spare->a, (SortShape){count, 2, key});
        if (sorted == spare) spare = pairs;
        pairs = sorted;
    }
    return pairs;
}

static uint64_t pairs_bytes(uint64_t count) {
    return (count + SPARE_PAIRS) * sizeof(Pair);
}

static bool pair_list_fill(PairList *list, Scratch *scratch, const PairRequest *request) {
    const Grid *searched = pairs_searched_grid(request);
    const ProbeBuffers buffers = {.ranges = scratch_alloc(scratch, sizeof(Range[RANGES_CAPACITY])),
                                  .hits =
                                      scratch_alloc(scratch, (uint64_t)grid_most_hits(searched) * sizeof(uint32_t))};
    if (!buffers.ranges || !buffers.hits) return false;

    // A guess is no reason to grow the memory. Without room for it, the first search only counts.
    ScratchMark before_guess = scratch_mark(scratch);
    Pair discarded[SPARE_PAIRS];
    uint32_t guess = request->expected_count + request->expected_count / 4 + searched->count;
    Pair *pairs = scratch_alloc_if_room(scratch, pairs_bytes(guess));
    uint32_t count = pairs ? pairs_find(request, buffers, pairs, guess) : pairs_find(request, buffers, discarded, 0);
    *list = (PairList){.count = count};
    if (count > MOST_PAIRS) return true;
    if (!pairs || count > guess) {
        scratch_release(scratch, before_guess);
        pairs = scratch_alloc(scratch, pairs_bytes(count));
        if (!pairs) return false;
        pairs_find(request, buffers, pairs, count);
    }

    Pair *spare = scratch_alloc(scratch, pairs_bytes(count));
    if (spare) list->pairs = pairs_sort(pairs, spare, count);
    return spare != NULL;
}

PairList *pairs_list(Scratch *scratch, const PairRequest *request) {
    ScratchMark mark = scratch_mark(scratch);
    PairList *list = scratch_alloc(scratch, sizeof(PairList));
    if (list && pair_list_fill(list, scratch, request)) return list;
    scratch_release(scratch, mark);
    return NULL;
}
