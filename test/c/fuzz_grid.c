// A libFuzzer target for grids. The input is two grids of a small world, changes to that world, and searches, whose
// results must be those of brute force.
#include "core/membership.h"
#include "core/sort.h"
#include "core/spawn.h"
#include "kernel/grid/pairs.h"
#include "kernel/grid/probe.h"
#include "kernel/grid/search.h"
#include "spheres.h"

// Side k has the entities with component 1 + k.
enum { SIDES = 2, BATCHES = 3, MOST_BATCH = 24, MOST_CHANGES = 8, ID_END = BATCHES * MOST_BATCH + MOST_CHANGES + 1 };

typedef struct {
    Grid *grid;
    uint32_t terms[3];
    // By id. The radius is NaN for an entity that is no member, or that does not match now.
    Floats spheres[ID_END];
} Side;

static Side sides[SIDES];
static float unit;

static float distance_squared(Floats a, Floats b) {
    Floats gap = a - b;
    return gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2];
}

static bool reaches(Floats a, Floats b, float reach) {
    float limit = reach + (a[RADIUS] + b[RADIUS]);
    return reach >= 0 && distance_squared(a, b) <= limit * limit;
}

static void check_within(const Side *side, const Searcher *searcher) {
    Floats low = draw_point(unit, draw(2));
    Floats high = draw(2) ? low : low + draw_point(unit, false);
    float reach = draw_length(unit);
    EntityId listed[2 * ID_END];
    uint32_t count = 0;
    uint32_t next = 0;
    uint32_t capacity = 1 + draw(ID_END);
    do count += search_within(searcher, (Box){low, high}, reach, &next, listed + count, capacity);
    while (next);
    const EntityId *found = ids_sort(listed, listed + ID_END, count);
    uint32_t wanted = 0;
    for (EntityId id = 1; id < ID_END; id++) {
        Floats closest = {0};
        for (uint32_t axis = 0; axis < AXES; axis++) {
            closest[axis] =
                low[axis] <= high[axis] ? fminf(fmaxf(side->spheres[id][axis], low[axis]), high[axis]) : NAN;
        }
        if (!reaches(closest, side->spheres[id], reach)) continue;
        ASSERT(wanted < count && found[wanted] == id);
        wanted++;
    }
    ASSERT(count == wanted);
}

static void check_nearest(const Side *side, const Searcher *searcher) {
    Floats point = draw_point(unit, draw(2));
    float reach = draw(2) ? INFINITY : draw_length(unit);
    Slot own = store_find(&store, draw(ID_END));
    EntityId wanted = 0;
    float least = INFINITY;
    for (EntityId id = 1; id < ID_END; id++) {
        Floats sphere = side->spheres[id];
        if (!reaches(point, sphere, reach) || store_find(&store, id) == own) continue;
        float gap = isinf(sphere[RADIUS]) ? -INFINITY : sqrtf(distance_squared(point, sphere)) - sphere[RADIUS];
        if (wanted && gap >= least) continue;
        wanted = id;
        least = gap;
    }
    ASSERT(search_nearest(searcher, point, reach, own) == wanted);
}

static void check_probes(const Side *side) {
    Probes probes;
    Floats points[PROBES];
    for (uint32_t i = 0; i < PROBES; i++) {
        points[i] = draw_point(unit, draw(2));
        probes.reach[i] = draw_length(unit);
    }
    floats_transpose(points, probes.spheres);
    uint32_t used = EVERY_PROBE - draw(EVERY_PROBE + 1);
    const Grid *grid = side->grid;
    Range ranges[RANGES_CAPACITY];
    uint32_t *hits = malloc(grid_most_hits(grid) * sizeof *hits);
    const uint32_t *end = grid_probe(grid, &probes, used, 0, (ProbeBuffers){ranges, hits});
    for (uint32_t i = 0; i < PROBES; i++) {
        bool found[ID_END] = {0};
        uint32_t next = 0;
        for (const uint32_t *hit = hits; hit != end; hit++) {
            if (!(*hit >> i & 1)) continue;
            uint32_t member = hit_member(*hit);
            ASSERT(member >= next && member < grid->count);
            found[grid->ids[member]] = true;
            next = member + 1;
        }
        for (EntityId id = 1; id < ID_END; id++) {
            ASSERT(found[id] == (used >> i & 1 && reaches(points[i], side->spheres[id], probes.reach[i])));
        }
    }
    free(hits);
}

// `second` may be NULL.
static void check_pairs(const Side *first, const Side *second) {
    float reach = draw_length(unit);
    const PairRequest request = {first->grid, second ? second->grid : NULL, reach, .expected_count = draw(256)};
    PairList *list = pairs_list(&store.scratch, &request);
    uint32_t count = list->count;
    const Pair *sorted = list->pairs;
    uint32_t wanted = 0;
    for (EntityId a = 1; a < ID_END; a++) {
        if (isnan(first->spheres[a][RADIUS])) continue;
        for (EntityId b = second ? 1 : a; b < ID_END; b++) {
            if (a == b || !reaches(first->spheres[a], (second ? second : first)->spheres[b], reach)) continue;
            ASSERT(wanted < count && sorted[wanted].a == a && sorted[wanted].b == b);
            wanted++;
        }
    }
    ASSERT(count == wanted);
    scratch_free(&store.scratch, list);
}

static void draw_spawn(uint32_t count) {
    Signature *signature = fixture_signature(TYPE_NONE);
    for (uint32_t component = 1; component <= SIDES; component++) {
        if (draw(4) != 1) signature->parts[signature->part_count++] = component << PART_SHIFT;
    }
    ASSERT(spawn_many(&store, signature, count) == STATUS_OK);
}

static void draw_sides(void) {
    fixture_reset(ARENA_BYTES);
    unit = draw(2) ? 1 : ldexpf(1 + (float)draw(8) / 7, (int)draw(250) - 140);
    for (uint32_t k = 0; k < SIDES; k++) ASSERT(fixture_define(1 + k, 1, KIND_F32, 0));
    for (uint32_t batches = draw(BATCHES + 1); batches; batches--) draw_spawn(draw(MOST_BATCH + 1));
    for (uint32_t k = 0; k < SIDES; k++) {
        Side *side = &sides[k];
        *side = (Side){.terms = {1 << TERM_SHIFT | TERM_ANY_OF, 1 + k, TERM_END}};
        for (EntityId id = 0; id < ID_END; id++) side->spheres[id][RADIUS] = NAN;
        side->grid = draw_grid(side->terms, unit, side->spheres);
    }
}

static void draw_change(void) {
    EntityId id = draw(ID_END);
    uint32_t k = draw(SIDES + 1);
    if (k < SIDES) {
        membership_remove(&store, id, 1 + k);
        sides[k].spheres[id][RADIUS] = NAN;
        return;
    }
    destroy_one(&store, id, false);
    for (k = 0; k < SIDES; k++) sides[k].spheres[id][RADIUS] = NAN;
    draw_spawn(draw(2));
}

static void check_points(bool has_no_stale) {
    for (uint32_t count = 1 + draw(3); count; count--) {
        const Side *side = &sides[draw(SIDES)];
        Range ranges[RANGES_CAPACITY];
        const Searcher searcher = {side->grid, &store, has_no_stale ? NULL : side->terms, ranges};
        check_within(side, &searcher);
        check_nearest(side, &searcher);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input = data;
    input_end = data + size;
    draw_sides();
    for (uint32_t count = draw(MOST_CHANGES + 1); count; count--) draw_change();
    check_points(false);
    for (uint32_t k = 0; k < SIDES; k++) ASSERT(grid_remove_stale(sides[k].grid, &store, sides[k].terms));
    check_points(true);
    for (uint32_t k = 0; k < SIDES; k++) check_probes(&sides[k]);
    const Side *first = &sides[draw(SIDES)];
    check_pairs(first, NULL);
    for (uint32_t k = 0; k < SIDES; k++) check_pairs(first, &sides[k]);
    for (uint32_t k = 0; k < SIDES; k++) free(sides[k].grid);
    return 0;
}
