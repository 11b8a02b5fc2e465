#include "probe.h"

// What a pass has to work out.
typedef enum {
    TESTS_Z = 1,
    TESTS_RADII = 2,
} Tests;

// A span's tag is as a hit is: the first member of the group that it is for, and a bit for each of those probes.
typedef struct {
    const Grid *grid;
    // The probes' four numbers, by member.
    const float *numbers[4];
    Floats reach;
    // The rest is only for a batch. This is the least index into the tables' `earlier`: 0 if a probe finds only the
    // members after itself, and otherwise PROBES, which allows them all.
    uint32_t least_offset;
    uint32_t first_member;
    const uint32_t **hit_ends;
} Pass;

// For four members from `first` on, a bit for each of a group's probes that may find it.
INLINED static Ints pass_allowed_bits(const Pass *pass, uint32_t group, uint32_t first) {
    return pass->grid->tables.earlier[u32_min((first - group) | pass->least_offset, PROBES)];
}

INLINED static void pass_set_hits_end(const Pass *pass, uint32_t group, const uint32_t *end) {
    pass->hit_ends[(group - pass->first_member) / PROBES] = end;
}

// Whether each of four members is within a probe's reach.
INLINED static Ints probe_test(const Pass *pass, uint32_t group, uint32_t probe, const Floats members[4], Tests tests) {
    Floats x = members[0] - (pass->numbers[0] + group)[probe];
    Floats y = members[1] - (pass->numbers[1] + group)[probe];
    Floats distance_squared = x * x + y * y;
    if (tests & TESTS_Z) {
        Floats z = members[2] - (pass->numbers[2] + group)[probe];
        distance_squared += z * z;
    }
    Floats reach = floats_all(pass->reach[probe]);
    if (tests & TESTS_RADII)
        reach += pass->hit_ends ? members[RADIUS] + (pass->numbers[RADIUS] + group)[probe] : members[RADIUS];
    return distance_squared <= reach * reach;
}

INLINED static uint32_t *spans_probe(const Pass *pass, const MemberSpan *spans, const MemberSpan *end, uint32_t *hits,
                                     Tests tests) {
    const Grid *grid = pass->grid;
    const float *xs = grid->numbers[0];
    size_t length = grid->numbers[1] - xs;
    for (Fours four = fours_of(spans); four.span != end; four = fours_next(four)) {
        uint32_t group = pass->hit_ends ? hit_member(four.span->tag) : 0;
        Floats members[4];
#pragma clang loop unroll(full)
        for (size_t k = 0; k < 4; k++) members[k] = *(const LooseFloats *)(xs + k * length + four.first);
        Ints bits = {0};
#pragma clang loop unroll(full)
        for (uint32_t probe = 0; probe < PROBES; probe++)
            bits |= probe_test(pass, group, probe, members, tests) & grid->tables.lane_bits[probe];
        bits &= (int32_t)four.span->tag;
        if (pass->hit_ends) bits &= pass_allowed_bits(pass, group, four.first);
        uint32_t kept = ints_bits((bits > 0) & fours_exist(four, grid));
        *(LooseInts *)hits = ints_pack(fours_members(four, grid) << PROBES | bits, kept, &grid->tables);
        hits += __builtin_popcount(kept);
        if (pass->hit_ends) pass_set_hits_end(pass, group, hits);
    }
    return hits;
}

INLINED static uint32_t *spans_hit(const Pass *pass, const ProbeBuffers *buffers, const MemberSpan *end, bool is_flat,
                                   bool has_radii) {
    if (is_flat && !has_radii) return spans_probe(pass, buffers->spans, end, buffers->hits, 0);
    if (is_flat) return spans_probe(pass, buffers->spans, end, buffers->hits, TESTS_RADII);
    if (!has_radii) return spans_probe(pass, buffers->spans, end, buffers->hits, TESTS_Z);
    return spans_probe(pass, buffers->spans, end, buffers->hits, TESTS_Z | TESTS_RADII);
}

// For a batch that skips the test.
INLINED static void spans_hit_all(const Pass *pass, const ProbeBuffers *buffers, const MemberSpan *end) {
    uint32_t *hits = buffers->hits;
    for (const MemberSpan *span = buffers->spans; span != end; span++) {
        uint32_t group = hit_member(span->tag);
        Ints allowed = pass_allowed_bits(pass, group, span->start);
        LooseInts *first = (LooseInts *)hits;
        hits = span_list(pass->grid, span, span->tag & EVERY_PROBE, hits);
        *first &= allowed | ~EVERY_PROBE;
        pass_set_hits_end(pass, group, hits);
    }
}

// Each point has, instead of a radius, how far to look from it.
OUTLINED static MemberSpan *points_cover(const Grid *grid, const Floats points[PROBES], Range skipped, uint32_t tag,
                                         MemberSpan *end) {
    for (uint32_t lanes = tag & EVERY_PROBE; lanes; lanes &= lanes - 1) {
        Floats point = points[bit_lowest(lanes)];
        uint32_t own_tag = (tag & ~EVERY_PROBE) | (lanes & -lanes);
        end = grid_cover(grid, (Cover){{point, point}, point[RADIUS], skipped, own_tag, MOST_SPANS / PROBES}, end);
    }
    return end;
}

// For the probes that have a bit in the tag. There must be one.
INLINED static MemberSpan *probes_cover(const Grid *grid, const Probes *probes, Range skipped, uint32_t tag,
                                        MemberSpan *end) {
    Floats points[PROBES];
    floats_transpose((Floats[]){probes->at[0], probes->at[1], probes->at[2], probes->reach}, points);
    Box box = box_around(points, tag & EVERY_PROBE);
    float reach = box.high[RADIUS];
    if (probes_are_close(grid, box, reach)) return grid_cover(grid, (Cover){box, reach, skipped, tag, MOST_SPANS}, end);
    return points_cover(grid, (Floats[]){points[0], points[1], points[2], points[3]},
                        (Range){skipped.start, skipped.end}, tag, end);
}

const uint32_t *grid_probe(const Grid *grid, const Probes *given, uint32_t lanes, const ProbeBuffers *buffers) {
    const Probes probes = *given;
    lanes &= probes_usable(&probes);
    if (!lanes) return buffers->hits;
    const MemberSpan *end = probes_cover(grid, &probes, (Range){0}, lanes, buffers->spans);
    const Floats *at = probes.at;
    const Pass pass = {grid, {(const float *)&at[0], (const float *)&at[1], (const float *)&at[2]}, probes.reach, 0, 0,
                       NULL};
    return spans_hit(&pass, buffers, end, grid_is_flat(grid) && !ints_bits(at[2] != 0), grid->bounds.high[RADIUS] > 0);
}

// Covers the groups of some members, until the spans have no more room. Returns the end of the spans.
OUTLINED static const MemberSpan *groups_cover(MemberProbes *given, MemberSpan *spans) {
    const MemberProbes probes = *given;
    uint32_t first = probes.members.start;
    uint32_t last = u32_min(probes.members.end, first + BATCH_GROUPS * PROBES);
    // A negative or NaN reach finds nothing.
    uint32_t usable = probes.reach >= 0 ? EVERY_PROBE : 0;
    MemberSpan *end = spans;
    for (; first < last && end - spans <= BATCH_SPANS; first += PROBES) {
        Floats spheres[4];
        members_load(probes.from, probes.from->numbers[0], first, spheres);
        Floats reach = probes.reach + (probes.has_own_radii ? spheres[RADIUS] : floats_all(0));
        uint32_t lanes = usable & ints_bits(floats_are_numbers(spheres[0]));
        if (last - first < PROBES) lanes &= (1U << (last - first)) - 1;
        if (!lanes) continue;
        Range skipped = {probes.first_skipped, probes.skips_earlier ? first + 1 : 0};
        end = probes_cover(probes.to, &(Probes){{spheres[0], spheres[1], spheres[2]}, reach}, skipped,
                           first << PROBES | lanes, end);
    }
    given->members.start = first;
    return end;
}

// Gives back the groups whose hits might not fit, and raises `hits_below`. Returns the end of the spans that are left.
static const MemberSpan *groups_limit(MemberProbes *probes, const MemberSpan *span, const MemberSpan *end) {
    uint32_t room = probes->to->count;
    uint32_t hits_below = probes->hits_below;
    uint32_t most_hits = 0;
    for (; span != end; span++) {
        if (most_hits > room && hit_member(span->tag) != hit_member(span[-1].tag)) break;
        most_hits += span->end - span->start;
        hits_below = u32_max(hits_below, span->end);
    }
    if (span != end) probes->members.start = hit_member(span->tag);
    probes->hits_below = hits_below;
    return span;
}

uint32_t grid_probe_members(MemberProbes *probes, const ProbeBuffers *buffers, const uint32_t *hit_ends[BATCH_GROUPS]) {
    const Grid *from = probes->from;
    const Grid *to = probes->to;
    uint32_t first = probes->members.start;
    const MemberSpan *end = groups_limit(probes, buffers->spans, groups_cover(probes, buffers->spans));
    float largest_radius = to->bounds.high[RADIUS];
    const Pass pass = {.grid = to,
                       .numbers = {from->numbers[0], from->numbers[1], from->numbers[2], from->numbers[RADIUS]},
                       .reach = floats_all(probes->reach + (probes->has_own_radii ? 0 : largest_radius)),
                       .least_offset = probes->skips_earlier ? 0 : PROBES,
                       .first_member = first,
                       .hit_ends = hit_ends};
    __builtin_assume(hit_ends);
    for (uint32_t i = 0; i < BATCH_GROUPS; i++) hit_ends[i] = NULL;
    bool has_radii = probes->has_own_radii && (largest_radius > 0 || from->bounds.high[RADIUS] > 0);
    if (probes->skips_test) spans_hit_all(&pass, buffers, end);
    else spans_hit(&pass, buffers, end, grid_is_flat(from) && grid_is_flat(to), has_radii);
    return (probes->members.start - first) / PROBES;
}
