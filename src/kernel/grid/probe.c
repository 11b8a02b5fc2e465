#include "probe.h"

enum {
    // The probes share a pass unless its box would be this many times that of one alone.
    MOST_SHARED_VOLUME = 6,
    // So few members are quicker to test than to narrow down.
    FEW_MEMBERS = 16,
};

// What a pass has to work out.
typedef enum {
    TESTS_Z = 1,
    TESTS_RADII = 2,
    // Every reach is infinite.
    TESTS_NOTHING = 4,
} Tests;

// Whether each of four members is within the probe's reach.
INLINED static Ints probe_test(const Probes *probes, uint32_t probe, const Floats members[4], Tests tests) {
    Floats x = members[0] - ((const float *)&probes->spheres[0])[probe];
    Floats y = members[1] - ((const float *)&probes->spheres[1])[probe];
    Floats distance_squared = x * x + y * y;
    if (tests & TESTS_Z) {
        Floats z = members[2] - ((const float *)&probes->spheres[2])[probe];
        distance_squared += z * z;
    }
    Floats reach = floats_all(((const float *)&probes->reach)[probe]);
    if (tests & TESTS_RADII) reach += members[RADIUS] + ((const float *)&probes->spheres[RADIUS])[probe];
    return distance_squared <= reach * reach;
}

// Takes four members at a time. Nothing that the processor could not predict is a branch, not even a range's end.
INLINED static uint32_t *ranges_probe(const Grid *grid, const Range *range, const Range *end, const Probes *given,
                                      uint32_t used, uint32_t *hits, Tests tests) {
    const float *xs = grid->numbers[0];
    size_t length = grid->numbers[1] - xs;
    const Probes probes = *given;
    for (uint32_t i = range->start; range != end;) {
        Floats members[4];
#pragma clang loop unroll(full)
        for (size_t k = 0; k < 4; k++) members[k] = *(const LooseFloats *)(xs + k * length + i);
        Ints bits = {0};
        if (tests & TESTS_NOTHING) {
            // NOLINTNEXTLINE(misc-redundant-expression): NaN is not equal to itself.
            bits = (members[0] == members[0]) & (int32_t)used;
        } else {
#pragma clang loop unroll(full)
            for (uint32_t probe = 0; probe < PROBES; probe++)
                bits |= probe_test(&probes, probe, members, tests) & (int32_t)(used & 1U << probe);
        }
        Ints indices = (int32_t)i + grid->tables.ordinals;
        // Only their signs count: a member is kept if it has a bit and is in the range.
        uint32_t kept = ints_bits(-bits & (indices - (int32_t)range->end));
        *(LooseInts *)hits = ints_pack(indices << PROBES | bits, kept, &grid->tables);
        hits += __builtin_popcount(kept);
        uint32_t next = range[1].start;
        bool ends = (i += 4) >= range->end;
        range += ends;
        i = ends ? next : i;
    }
    return hits;
}

OUTLINED static uint32_t *ranges_hit(const Grid *grid, Range *range, const Range *end, const Probes *probes,
                                     uint32_t used, uint32_t first, uint32_t *hits) {
    while (range != end && range->end <= first) range++;
    if (range == end) return hits;
    range->start = u32_max(range->start, first);
    bool flat = grid->flat && !ints_bits(probes->spheres[2] != 0);
    bool pointlike = grid->pointlike && !ints_bits(probes->spheres[RADIUS] != 0);
    if (!(ints_bits(probes->reach != F32_INFINITY) & used))
        return ranges_probe(grid, range, end, probes, used, hits, TESTS_NOTHING);
    if (flat && pointlike) return ranges_probe(grid, range, end, probes, used, hits, 0);
    if (flat) return ranges_probe(grid, range, end, probes, used, hits, TESTS_RADII);
    if (pointlike) return ranges_probe(grid, range, end, probes, used, hits, TESTS_Z);
    return ranges_probe(grid, range, end, probes, used, hits, TESTS_Z | TESTS_RADII);
}

const uint32_t *grid_probe(const Grid *grid, const Probes *probes, uint32_t used, uint32_t first,
                           ProbeBuffers buffers) {
    const Floats *spheres = probes->spheres;
    // NOLINTNEXTLINE(misc-redundant-expression): NaN is not equal to itself.
    Ints has_position = (spheres[0] == spheres[0]) & (spheres[1] == spheres[1]) & (spheres[2] == spheres[2]);
    used &= ints_bits((probes->reach >= 0) & has_position);
    Range *ranges = buffers.ranges;
    uint32_t *hits = buffers.hits;
    if (!used) return hits;
    if (grid->count <= FEW_MEMBERS) {
        ranges[0] = (Range){0, grid->count};
        return ranges_hit(grid, ranges, ranges + 1, probes, used, first, hits);
    }

    // Each is a position, and instead of the radius how far to look from it.
    Floats points[PROBES];
    floats_transpose((Floats[]){spheres[0], spheres[1], spheres[2], probes->reach + spheres[RADIUS]}, points);
    Floats low = points[bit_lowest(used)];
    Floats high = low;
#pragma clang loop unroll(full)
    for (uint32_t i = 1; i < PROBES; i++) {
        if (!(used >> i & 1)) continue;
        low = floats_min(low, points[i]);
        high = floats_max(high, points[i]);
    }
    float side = 2 * (high[RADIUS] + grid->levels[0].high[RADIUS]) + grid->cell;
    Floats sides = high - low + side;
    if (!(sides[0] * sides[1] * sides[2] > MOST_SHARED_VOLUME * side * side * side))
        return ranges_hit(grid, ranges, grid_cover(grid, low, high, high[RADIUS], ranges), probes, used, first, hits);

    for (; used; used &= used - 1) {
        Floats point = points[bit_lowest(used)];
        const Range *end = grid_cover(grid, point, point, point[RADIUS], ranges);
        hits = ranges_hit(grid, ranges, end, probes, used & -used, first, hits);
    }
    return hits;
}
