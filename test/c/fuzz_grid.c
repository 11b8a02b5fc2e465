// A libFuzzer target for grids. The input is two grids of a small world, changes to that world, and searches, whose
// results must be those of brute force. Under races.c, several threads build the grids and find the pairs.
#include "core/membership.h"
#include "core/spawn.h"
#include "kernel/grid/first.h"
#include "kernel/grid/pairs.h"
#include "kernel/grid/ranking.h"
#include "kernel/grid/tested.h"
#include "kernel/grid/within.h"
#include "spheres.h"
#include "threads.h"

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

static Question draw_question(void) {
    Floats from = draw_point(unit, draw(2));
    Floats to = draw(3) ? draw_point(unit, from[2] == 0) : from;
    return (Question){
        {from[0], from[1], from[2]}, draw(4) ? draw_length(unit) : INFINITY, {to[0], to[1], to[2]}, -INFINITY};
}

static void check_within(const Side *side, const LiveGrid *live) {
    static WithinBatch batch;
    const Question question = draw_question();
    search_within(live, &question, 0, &batch);
    ASSERT(!batch.next_member);
    uint32_t wanted = 0;
    for (EntityId id = 1; id < ID_END; id++) {
        Floats closest = {0};
        for (uint32_t axis = 0; axis < AXES; axis++) {
            float from = question.from[axis];
            float to = question.to[axis];
            closest[axis] =
                isunordered(from, to) ? NAN : fminf(fmaxf(side->spheres[id][axis], fminf(from, to)), fmaxf(from, to));
        }
        if (!reaches(closest, side->spheres[id], question.reach)) continue;
        ASSERT(wanted < batch.count && batch.ids[wanted] == id);
        wanted++;
    }
    ASSERT(batch.count == wanted);
}

// Of those that have a bit in `passes` by id, the first after `last`. It measures as the grid does, so what it checks
// is that the grid looks at every member that matters. The tests in JavaScript check the measuring.
static Ranked first_after(const Side *side, const Question *question, SearchKind kind, Ranked last,
                          const bool *passes) {
    Ranked first = {0, INFINITY};
    Searches search;
    if (!question_search(question, kind, &search)) return first;
    for (EntityId id = 1; id < ID_END; id++) {
        Floats sphere = side->spheres[id];
        const Floats numbers[4] = {floats_all(sphere[0]), floats_all(sphere[1]), floats_all(sphere[2]),
                                   floats_all(sphere[RADIUS])};
        float distance = searches_measure(&search, kind, AXES, numbers)[0];
        bool is_after = distance > last.distance || (distance == last.distance && id > last.id);
        bool counts = !isnan(sphere[RADIUS]) && (!passes || passes[id]);
        if (counts && is_after && (!first.id || distance < first.distance)) first = (Ranked){id, distance};
    }
    return first;
}

static const Ranked BEFORE_ALL = {0, -INFINITY};

// A few parts of a ranking, each going on from the last.
static void check_ranking(const Side *side, const LiveGrid *live) {
    Question question = draw_question();
    SearchKind kind = draw(2);
    Ranked last = BEFORE_ALL;
    for (uint32_t parts = 1 + draw(3); parts; parts--) {
        uint32_t most = 1 + (draw(8) ? draw(5) : draw(ID_END));
        question.last_distance = last.distance;
        const Ranking *ranking = search_rank(&store.scratch, live, &question, kind, last.id, most);
        for (uint32_t i = 0; i < ranking->count; i++) {
            last = first_after(side, &question, kind, last, NULL);
            ASSERT(ranking->items[i].id == last.id && ranking->items[i].distance == last.distance);
        }
        ASSERT(ranking->is_whole ? !first_after(side, &question, kind, last, NULL).id : ranking->count > 0);
        scratch_release(&store.scratch, NULL);
    }
}

// Plays the kernel's part in four searches with tests.
static Firsts tests_run(TestedSearches *tested, uint32_t lanes, bool passes[PROBES][ID_END],
                        const ProbeBuffers *buffers) {
    tested_begin(tested, lanes);
    uint32_t *passed_end = buffers->hits;
    for (const uint32_t *end; (end = tested_next(tested, buffers, passed_end)) != buffers->hits;) {
        passed_end = buffers->hits;
        for (const uint32_t *hit = buffers->hits; hit != end; hit++) {
            uint32_t bits = 0;
            for (uint32_t lane = 0; lane < PROBES; lane++)
                bits |= passes[lane][tested->grid->ids[hit_member(*hit)]] << lane;
            if (*hit & bits) *passed_end++ = *hit & (bits | ~(uint32_t)EVERY_PROBE);
        }
    }
    return tested->firsts;
}

static void check_firsts(const Side *side, const ProbeBuffers *buffers) {
    TestedSearches tested = {.grid = side->grid, .kind = draw(2), .is_costly = draw(2)};
    Question questions[PROBES];
    bool passes[PROBES][ID_END];
    bool has_test = draw(2);
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < PROBES; lane++) {
        Searches one = {0};
        questions[lane] = draw_question();
        lanes |= (question_search(&questions[lane], tested.kind, &one) && draw(8)) << lane;
        for (size_t i = 0; i < sizeof one / sizeof(Floats); i++)
            ((Floats *)&tested.searches)[i][lane] = ((Floats *)&one)[i][0];
        tested.own[lane] = draw(ID_END);
        uint32_t period = has_test ? 1 + draw(ID_END) : 1;
        for (EntityId id = 0; id < ID_END; id++) passes[lane][id] = id % period == 0;
    }
    Firsts firsts;
    if (has_test) firsts = tests_run(&tested, lanes, passes, buffers);
    else
        search_firsts(side->grid, &tested.searches, tested.kind, lanes, (const EntityId *)&tested.own, buffers->spans,
                      &firsts);
    for (uint32_t lane = 0; lane < PROBES; lane++) {
        passes[lane][tested.own[lane]] = false;
        Ranked wanted = lanes >> lane & 1 ? first_after(side, &questions[lane], tested.kind, BEFORE_ALL, passes[lane])
                                          : (Ranked){0, INFINITY};
        ASSERT(firsts.ids[lane] == wanted.id && firsts.distances[lane] == wanted.distance);
    }
}

static void check_probes(const Side *side, const ProbeBuffers *buffers) {
    Probes probes;
    Floats points[PROBES];
    for (uint32_t i = 0; i < PROBES; i++) {
        points[i] = draw_point(unit, draw(2));
        for (uint32_t axis = 0; axis < AXES; axis++) probes.at[axis][i] = points[i][axis];
        probes.reach[i] = draw_length(unit);
    }
    uint32_t used = EVERY_PROBE - draw(EVERY_PROBE + 1);
    const Grid *grid = side->grid;
    const uint32_t *end = grid_probe(grid, &probes, used, buffers);
    for (uint32_t i = 0; i < PROBES; i++) {
        bool found[ID_END] = {0};
        uint32_t next = 0;
        for (const uint32_t *hit = buffers->hits; hit != end; hit++) {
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
}

// The searches of a kernel.
static void check_lanes(const Side *side) {
    MemberSpan spans[PROBE_SPANS_CAPACITY];
    const ProbeBuffers buffers = {spans, malloc(grid_most_hits(side->grid) * sizeof(uint32_t))};
    check_probes(side, &buffers);
    check_firsts(side, &buffers);
    free(buffers.hits);
}

// `second` may be NULL.
static void check_pairs(const Side *first, const Side *second) {
    float reach = draw_length(unit);
    const PairRequest request = {first->grid, second ? second->grid : NULL, reach, .expected_count = draw(256),
                                 .helper_count = threads_helper_count()};
    uint32_t tasks_before = shared_counts[SHARED_TASK];
    PairList *list = pairs_list(&store.scratch, &request);
    shared_counts[SHARED_PAIRS] += shared_counts[SHARED_TASK] > tasks_before;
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
    fixture_reset(ARENA_BYTES + HELPER_ROOM);
    unit = draw(2) ? 1 : ldexpf(1 + (float)draw(8) / 7, (int)draw(250) - 140);
    for (uint32_t k = 0; k < SIDES; k++) ASSERT(fixture_define(1 + k, 1, KIND_F32, 0));
    for (uint32_t batches = draw(BATCHES + 1); batches; batches--) draw_spawn(draw(MOST_BATCH + 1));
    for (uint32_t k = 0; k < SIDES; k++) {
        Side *side = &sides[k];
        *side = (Side){.terms = {1 << TERM_SHIFT | TERM_ANY_OF, 1 + k, TERM_END}};
        for (EntityId id = 0; id < ID_END; id++) side->spheres[id][RADIUS] = NAN;
        side->grid = draw_grid(side->terms, unit, side->spheres, threads_helper_count());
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
    destroy_one(&store, id, 0);
    for (k = 0; k < SIDES; k++) sides[k].spheres[id][RADIUS] = NAN;
    draw_spawn(draw(2));
}

static void check_points(bool has_no_stale) {
    for (uint32_t count = 1 + draw(3); count; count--) {
        const Side *side = &sides[draw(SIDES)];
        const LiveGrid live = {side->grid, &store, has_no_stale ? NULL : side->terms};
        // As if there had been many far searches, so that the next makes a tree.
        if (draw(2)) side->grid->tree->work = draw(2) ? UINT32_MAX : 4 * side->grid->count;
        check_within(side, &live);
        check_ranking(side, &live);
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
    for (uint32_t k = 0; k < SIDES; k++) check_lanes(&sides[k]);
    const Side *first = &sides[draw(SIDES)];
    check_pairs(first, NULL);
    for (uint32_t k = 0; k < SIDES; k++) check_pairs(first, &sides[k]);
    for (uint32_t k = 0; k < SIDES; k++) free(sides[k].grid);
    return 0;
}
