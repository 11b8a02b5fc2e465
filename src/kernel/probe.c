#include "probe.h"

#include "cover.h"

// The probes share a pass unless its box would be this many times that of one alone.
enum { MOST_SHARED_VOLUME = 3 };

// There is no branch on the result, which the processor could not predict.
INLINED static uint32_t *ranges_probe(const Grid *grid, const Range *end, const Probes *given, uint32_t used,
                                      HitForm form, uint32_t *hits, bool flat) {
    const Probes probes = *given;
    for (const Range *range = grid->ranges; range != end; range++) {
        uint32_t start = u32_max(range->start, form.first);
        const float *ball = (const float *)(grid->balls + start);
        const float *last = (const float *)(grid->balls + range->end);
        const Member *member = grid->members + start;
        for (uint32_t hit = form.base + start * form.stride; ball < last; ball += 4, member++, hit += form.stride) {
            Floats x = probes.balls[0] - ball[0];
            Floats y = probes.balls[1] - ball[1];
            Floats distance_squared = x * x + y * y;
            if (!flat) {
                Floats z = probes.balls[2] - ball[2];
                distance_squared += z * z;
            }
            Floats reach = probes.reach + (probes.balls[RADIUS] + ball[RADIUS]);
            Ints within = (distance_squared <= reach * reach) & ~(probes.slots == (int32_t)member->slot);
            uint32_t bits = ints_bits(within) & used;
            *hits = hit | bits;
            hits += bits != 0;
        }
    }
    return hits;
}

OUTLINED static uint32_t *ranges_hit(const Grid *grid, const Range *end, const Probes *probes, uint32_t used,
                                     HitForm form, uint32_t *hits) {
    if (grid->flat && !ints_bits(probes->balls[2] != 0)) return ranges_probe(grid, end, probes, used, form, hits, true);
    return ranges_probe(grid, end, probes, used, form, hits, false);
}

const uint32_t *grid_probe(const Grid *grid, const Probes *probes, uint32_t used, HitForm form) {
    const Floats *balls = probes->balls;
    // NOLINTNEXTLINE(misc-redundant-expression): NaN is not equal to itself.
    used &= ints_bits((probes->reach >= 0) & (balls[0] == balls[0]) & (balls[1] == balls[1]) & (balls[2] == balls[2]));
    uint32_t *hits = grid->found;
    if (!used || !grid->count) return hits;

    // Each is a position, and in place of the radius how far to look from it.
    Floats places[PROBES];
    floats_transpose((Floats[]){balls[0], balls[1], balls[2], probes->reach + balls[RADIUS]}, places);
    Floats low = places[bit_lowest(used)];
    Floats high = low;
#pragma clang loop unroll(full)
    for (uint32_t i = 1; i < PROBES; i++) {
        if (!(used >> i & 1)) continue;
        low = floats_min(low, places[i]);
        high = floats_max(high, places[i]);
    }
    Floats growth = 1 + (high - low) / (2 * (high[RADIUS] + grid->levels[0].high[RADIUS]) + grid->cell);
    if (!(growth[0] * growth[1] * growth[2] > MOST_SHARED_VOLUME))
        return ranges_hit(grid, grid_cover(grid, low, high, high[RADIUS]), probes, used, form, hits);

    for (; used; used &= used - 1) {
        Floats place = places[bit_lowest(used)];
        const Range *end = grid_cover(grid, place, place, place[RADIUS]);
        if (end != grid->ranges) hits = ranges_hit(grid, end, probes, used & -used, form, hits);
    }
    return hits;
}
