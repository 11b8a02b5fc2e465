#include "referrers.h"

// A table shrinks only when it is this many bits too large.
enum { SHRINK_BITS = 3 };

OUTLINED Referrer **referrers_bucket(const Referrers *referrers, EntityId target) {
    return &referrers->buckets[id_hash(target, referrers->bits, referrers->factor) & ((1U << referrers->bits) - 1)];
}

// Accepts NULL.
OUTLINED static void referrer_put(Referrer **place, Referrer *referrer) {
    *place = referrer;
    if (referrer) referrer->place = place;
}

// Takes a group out of its chain, and makes it the first of another.
OUTLINED static void group_move(Referrer *group, Referrer **chain) {
    referrer_put(group->place, group->next_group);
    referrer_put(&group->next_group, *chain);
    referrer_put(chain, group);
}

OUTLINED bool referrers_fit(Referrers *referrers, Heap *heap, uint32_t count) {
    uint32_t bits = bit_highest(2 * u32_max(count, PAGE_ROWS) - 1);
    if (bits <= referrers->bits && bits + SHRINK_BITS > referrers->bits) return true;
    uint64_t bytes = (uint64_t)sizeof(Referrer *) << bits;
    Referrer **old = referrers->buckets;
    Referrer **buckets = bits > referrers->bits ? heap_alloc(heap, bytes) : old;
    if (!buckets) return false;
    Referrer *groups = NULL;
    for (uint32_t i = 0; old && i < 1U << referrers->bits; i++) {
        while (old[i]) group_move(old[i], &groups);
    }
    if (buckets == old) heap_shrink(heap, old, (uint32_t)bytes);
    else heap_free(heap, old);
    referrers->buckets = buckets;
    referrers->bits = bits;
    while (groups) group_move(groups, referrers_bucket(referrers, groups->target));
    return true;
}

static void referrer_unlist(Referrer *referrer) {
    Referrer *heir = referrer->next;
    if (heir) referrer_put(&heir->next_group, referrer->next_group);
    referrer_put(referrer->place, heir ? heir : referrer->next_group);
}

// It goes second in its group, or starts one at the end of the chain.
static void referrer_list(Referrers *referrers, Referrer *referrer) {
    Referrer **place = referrers_bucket(referrers, referrer->target);
    while (*place && ((*place)->target != referrer->target || (*place)->field != referrer->field)) {
        place = &(*place)->next_group;
    }
    if (*place) place = &(*place)->next;
    referrer->next_group = NULL;
    referrer_put(&referrer->next, *place);
    referrer_put(place, referrer);
}

OUTLINED void referrers_update(Referrers *referrers, const Components *components, const Page *page, uint32_t row) {
    EntityId holder = page->ids[row];
    for (Block *block = page->blocks; block; block = block->next) {
        const Component *record = &components->items[block->component];
        const Field *field = record->fields;
        for (uint32_t i = 0; i < record->indexed_count; i++, field++) {
            while (field->reaction == REACTION_NONE) field++;
            Referrer *referrer = block_referrers(block, record) + (size_t)i * PAGE_ROWS + row;
            EntityId target = holder && mask_has(&block->rows, row) ? ((EntityId *)block_column(block, field))[row] : 0;
            if (referrer->target == target) continue;
            if (referrer->target) referrer_unlist(referrer);
            referrer->field = field;
            referrer->holder = holder;
            referrer->target = target;
            if (target) referrer_list(referrers, referrer);
        }
    }
}

OUTLINED void referrers_doom(Referrers *referrers, EntityId target) {
    for (Referrer **place = referrers_bucket(referrers, target); *place;) {
        Referrer *group = *place;
        if (group->target == target && group->field->reaction != REACTION_CLEAR) group_move(group, &referrers->doomed);
        else place = &group->next_group;
    }
}
