#include "ranking.h"

#include "walk.h"
#include "word_pairs.h"

enum {
    // So few are quicker to rank than to sort by digits.
    FEW_CANDIDATES = 96,
    // Besides twice as many as are wanted, there is room for these. That makes pruning rare.
    SPARE_CANDIDATES = 64,
    // A list of this many fits the reserve of scratch.
    RESERVE_CANDIDATES = 1024,
};

// Until it is checked, it has a member in place of its id.
typedef struct {
    EntityId id;
    // The distance's bits, made to compare as the distance does.
    int32_t key;
} Candidate;

// Candidates are added without a branch, and sorted and cut down now and then.
typedef struct {
    const LiveGrid *live;
    Candidate last;
    uint32_t most;
    // The first `checked` are in order.
    Candidate *items;
    Candidate *spare;
    uint32_t checked;
    uint32_t count;
    // No member with a greater distance can get in.
    float bound;
} Shortlist;

// The same steps turn keys back into distances.
INLINED static Ints keys_of(Ints bits) {
    return bits ^ (Ints)((FourWords)(bits >> 31) >> 1);
}

static float key_distance(int32_t key) {
    return ((Floats)keys_of((Ints){key}))[0];
}

// Puts each where the number that come before it says. It overwrites four items past them.
static void candidates_rank(Candidate *items, Candidate *sorted, uint32_t count) {
    for (uint32_t i = 0; i < 4; i++) items[count + i] = (Candidate){0, INT32_MAX};
    for (const Candidate *four = items; four < items + count; four += 4) {
        FourWords low = *(const LooseWords *)four;
        FourWords high = *(const LooseWords *)(four + 2);
        FourWords ids = __builtin_shufflevector(low, high, 0, 2, 4, 6);
        Ints keys = (Ints)__builtin_shufflevector(low, high, 1, 3, 5, 7);
        Ints ranks = {0};
        // A lower id counts as one less in the key.
        for (const Candidate *other = items; other != items + count; other++)
            ranks -= other->key + (other->id < ids) < keys;
#pragma clang loop unroll(full)
        for (uint32_t k = 0; k < 4; k++) sorted[ranks[k]] = four[k];
    }
}

// Returns whichever of the two arrays ends up with them.
OUTLINED static Candidate *candidates_sort(Candidate *items, Candidate *spare, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) items[i].key ^= INT32_MIN;
    Candidate *sorted = (Candidate *)word_pairs_sort(&items->id, &spare->id, count, 1);
    for (uint32_t i = 0; i < count; i++) sorted[i].key ^= INT32_MIN;
    return sorted;
}

static void shortlist_prune(Shortlist *list) {
    const Candidate last = list->last;
    uint32_t count = list->checked;
    for (uint32_t i = count; i < list->count; i++) {
        uint32_t member = list->items[i].id;
        Candidate item = {list->live->grid->ids[member], list->items[i].key};
        list->items[count] = item;
        count +=
            (item.key > last.key || (item.key == last.key && item.id > last.id)) && live_grid_has(list->live, member);
    }
    Candidate *sorted = list->spare;
    if (count <= FEW_CANDIDATES) candidates_rank(list->items, sorted, count);
    else sorted = candidates_sort(list->items, list->spare, count);
    if (sorted == list->spare) list->spare = list->items;
    list->items = sorted;
    list->checked = list->count = u32_min(count, list->most);
    if (list->count == list->most) list->bound = key_distance(sorted[list->most - 1].key);
}

static uint32_t shortlist_capacity(uint32_t most) {
    return 2 * most + SPARE_CANDIDATES;
}

// Stages overlap, so each takes only the distances that are its own.
INLINED static void shortlist_take(Shortlist *list, const Searches *search, SearchKind kind, const Walk *walk,
                                   const MemberSpan *spans, const MemberSpan *end) {
    const Grid *grid = walk->grid;
    const float *xs = live_grid_xs(list->live);
    for (Fours four = fours_of(spans); four.span != end; four = fours_next(four)) {
        Floats spheres[4];
        members_load(grid, xs, four.first, spheres);
        Floats distances = searches_measure(search, kind, AXES, spheres);
        Ints is_own = (distances <= float_min(walk->ceiling, list->bound)) & ~(distances <= walk->floor);
        uint32_t kept = ints_bits(is_own & fours_exist(four, grid));
        Ints members = ints_pack(fours_members(four, grid), kept, &grid->tables);
        Ints keys = ints_pack(keys_of((Ints)distances), kept, &grid->tables);
        ints_interleave(members, keys, (LooseInts *)(list->items + list->count));
        list->count += (uint32_t)__builtin_popcount(kept);
        if (list->count > shortlist_capacity(list->most) - 8) shortlist_prune(list);
    }
}

static void shortlist_fill(Shortlist *list, const Searches *search, SearchKind kind, MemberSpan *spans) {
    TreeWalk tree;
    Walk walk = walk_begin(list->live->grid, search, kind, 1);
    // The more are wanted, the further it has to look.
    if (kind == SEARCH_NEAREST) walk.step = walk.step * 1.5F * __builtin_sqrtf((float)list->most);
    for (const MemberSpan *end; (end = walk_next(&walk, kind, &tree, list->bound, spans));) {
        shortlist_take(list, search, kind, &walk, spans, end);
        // A walk through the tree gives a leaf at a time, which is too often for a long list to be sorted.
        bool is_worth_it = !walk.is_in_tree || list->most <= FEW_CANDIDATES;
        if (is_worth_it && list->count >= list->most && list->count > list->checked) shortlist_prune(list);
    }
    if (list->count > list->checked) shortlist_prune(list);
}

typedef struct {
    Ranking ranking;
    MemberSpan spans[SPANS_CAPACITY];
    Candidate candidates[];
} RankingBuffers;

static uint64_t ranking_bytes(uint32_t most) {
    return sizeof(RankingBuffers) + 2ULL * shortlist_capacity(most) * sizeof(Candidate);
}

const Ranking *search_rank(Scratch *scratch, const LiveGrid *live, const Question *question, SearchKind kind,
                           EntityId last_id, uint32_t most) {
    // One more than the grid has is enough to show that there are no others.
    most = u32_min(most, live->grid->count + 1);
    RankingBuffers *buffers = most > RESERVE_CANDIDATES ? scratch_alloc(scratch, ranking_bytes(most)) : NULL;
    if (!buffers) most = u32_min(most, RESERVE_CANDIDATES);
    if (!buffers) buffers = scratch_alloc(scratch, ranking_bytes(most));
    if (!buffers) return NULL;
    Shortlist list = {.live = live,
                      .last = {last_id, keys_of((Ints)floats_all(question->last_distance))[0]},
                      .most = most,
                      .items = buffers->candidates,
                      .spare = buffers->candidates + shortlist_capacity(most),
                      .bound = F32_INFINITY};
    Searches search;
    if (question_search(question, kind, &search)) shortlist_fill(&list, &search, kind, buffers->spans);
    Ranked *items = (Ranked *)list.items;
    for (uint32_t i = 0; i < list.count; i++) items[i].distance = key_distance(list.items[i].key);
    buffers->ranking = (Ranking){list.count, items, list.count < most};
    return &buffers->ranking;
}
