#include "reactions.h"

static bool referrer_precedes(const Components *components, const Referrer *a, const Referrer *b) {
    if (a->holder != b->holder) return a->holder < b->holder;
    if (a->field->component == b->field->component) return a->field < b->field;
    return components->items[a->field->component].name_order < components->items[b->field->component].name_order;
}

// Both lists are sorted, and either may be NULL.
static Referrer *sorted_merge(const Components *components, Referrer *a, Referrer *b) {
    Referrer *first = NULL;
    Referrer **end = &first;
    while (a && b) {
        Referrer **least = referrer_precedes(components, a, b) ? &a : &b;
        *end = *least;
        end = &(*least)->next;
        *least = *end;
    }
    *end = a ? a : b;
    return first;
}

// Takes the longest descending stretch off the front of a list, and returns it in ascending order. The index puts new
// refs near the front, so refs that were written in id order make one or two such stretches.
static Referrer *stretch_take(const Components *components, Referrer **list) {
    Referrer *stretch = NULL;
    while (*list && (!stretch || referrer_precedes(components, *list, stretch))) {
        Referrer *taken = *list;
        *list = taken->next;
        taken->next = stretch;
        stretch = taken;
    }
    return stretch;
}

// A bottom-up merge sort along `next`. As in binary counting, `merged[i]` is empty or holds 2^i stretches.
static Referrer *list_sort(const Components *components, Referrer *list) {
    Referrer *merged[32];
    uint32_t levels = 0;
    while (list) {
        Referrer *sorted = stretch_take(components, &list);
        uint32_t level = 0;
        for (; level < levels && merged[level]; level++) {
            sorted = sorted_merge(components, merged[level], sorted);
            merged[level] = NULL;
        }
        merged[level] = sorted;
        levels = u32_max(levels, level + 1);
    }
    for (uint32_t level = 0; level < levels; level++) list = sorted_merge(components, merged[level], list);
    return list;
}

OUTLINED void reactions_queue(Referrers *referrers, const Components *components, EntityId target, uint32_t depth) {
    Referrer *sorted = NULL;
    for (Referrer **link = referrers_bucket(referrers, target); *link;) {
        Referrer *list = *link;
        if (list->target != target || list->field->reaction == REACTION_CLEAR) {
            link = &list->next_list;
            continue;
        }
        referrer_link(link, list->next_list);
        list->next_list = NULL;
        sorted = sorted_merge(components, sorted, list_sort(components, list));
    }
    if (!sorted) return;
    for (Referrer *referrer = sorted; referrer; referrer = referrer->next) {
        referrer->depth = depth;
        referrer_link(&referrer->next, referrer->next);
    }
    referrer_list_push(&referrers->waiting, sorted);
}

// Two stacks make a queue: moving `waiting` to `due` reverses it, which puts the oldest first.
Referrer *reactions_peek(Referrers *referrers, uint32_t depth) {
    if (referrers->due && referrers->due->depth >= depth) return referrers->due;
    Referrer *oldest = NULL;
    while (referrers->waiting && referrers->waiting->depth >= depth) {
        oldest = referrers->waiting;
        referrer_list_move(&referrers->due, oldest);
    }
    return oldest;
}

void reactions_dismiss(Referrers *referrers, Referrer *referrer) {
    referrer_remove(referrer);
    referrer_insert(referrers, referrer);
}
