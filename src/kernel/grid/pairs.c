#include "pairs.h"

#include "core/sort.h"
#include "probe.h"

// Makes probes of the members from `first` on, and returns a bit for each that is there.
INLINED static uint32_t probes_take(Probes *probes, const Grid *grid, uint32_t first) {
    for (uint32_t i = 0; i < 4; i++) probes->spheres[i] = *(const Floats *)(grid->numbers[i] + first);
    return (1U << u32_min(grid->count - first, PROBES)) - 1;
}

uint32_t pairs_find(const Grid *first, const Grid *second, float reach, Pair *pairs, uint32_t capacity) {
    // The cost follows the number of probes, so those come from the smaller grid.
    bool swapped = second && second->count < first->count;
    const Grid *from = swapped ? second : first;
    const Grid *to = second && !swapped ? second : first;
    Probes probes = {.reach = floats_all(reach)};
    uint32_t count = 0;
    for (uint32_t at = 0; at < from->count && count <= MOST_PAIRS; at += PROBES) {
        uint32_t used = probes_take(&probes, from, at);
        // Within one grid a member looks only at later ones, which also keeps a giant from searching among the small.
        const uint32_t *end = grid_probe(to, &probes, used, second ? 0 : at + 1);
        const FourWords ours = *(const FourWords *)(from->ids + at);
        for (const uint32_t *hit = to->found; hit != end; hit++) {
            uint32_t found = *hit >> PROBES;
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

Pair *pairs_sort(Pair *pairs, Pair *spare, uint32_t count) {
    // By `b`, and then by `a`.
    for (uint32_t key = 2; count && key--;) {
        Pair *sorted = (Pair *)items_sort(&pairs->a, &spare->a, (SortShape){count, 2, key});
        if (sorted == spare) spare = pairs;
        pairs = sorted;
    }
    return pairs;
}
