#include "page_group.h"

_Static_assert(PAGE_GROUPS < UINT8_MAX, "an opening is one byte");

typedef uint8_t SixteenBytes __attribute__((vector_size(16), may_alias));

// Gives the signature the least used of its candidate page groups that have no pages. Decays their spawn counts, so
// that a signature that is no longer spawned gives up its page group. Returns SHARED_GROUP if every candidate has
// pages.
static uint32_t page_group_claim(PageGroups *groups, uint32_t key) {
    uint32_t best = SHARED_GROUP;
    for (uint32_t group = page_group_home(key); group < page_group_home(key) + GROUP_PROBES; group++) {
        SpawnCount *spawn_count = &groups->spawn_counts[group];
        if (groups->items[group].page_count) continue;
        if (best == SHARED_GROUP || spawn_count->spawns < groups->spawn_counts[best].spawns) best = group;
        spawn_count->spawns -= spawn_count->spawns / 8;
    }
    groups->spawn_counts[best] = (SpawnCount){.key = key};
    return best;
}

uint32_t page_group_count_spawns(PageGroups *groups, uint32_t key, uint32_t count) {
    uint32_t group = page_group_find(groups, key);
    if (group == SHARED_GROUP) group = page_group_claim(groups, key);
    SpawnCount *spawn_count = &groups->spawn_counts[group];
    spawn_count->spawns += u32_min(count, SPAWNS_FOR_A_GROUP - spawn_count->spawns);
    return page_group_is_earned(groups, group) ? group : SHARED_GROUP;
}

OUTLINED Page *page_group_next_open(const PageGroups *groups, const Pages *pages, const Page *page) {
    uint8_t wanted = (uint8_t)(page->group + 1);
    for (uint32_t number = page->number + 1; number < pages->end; number++) {
        if (groups->openings[number] == wanted) return pages->items[number];
        if (number % 16) continue;
        TwoHalves found = (TwoHalves)(*(const SixteenBytes *)(groups->openings + number) == wanted);
        if (!(found[0] | found[1])) number += 15;
    }
    return NULL;
}

bool page_groups_reserve(PageGroups *groups, Heap *heap, uint32_t number) {
    if (number < groups->capacity) return true;
    uint8_t *openings = heap_grow_table(heap, groups->openings, &groups->capacity, number, 1);
    if (openings) groups->openings = openings;
    return openings != NULL;
}

OUTLINED void page_group_join(PageGroups *groups, Page *page, uint32_t group) {
    page->group = group;
    groups->items[group].page_count++;
    page_group_open(groups, page);
}

OUTLINED void page_group_leave(PageGroups *groups, const Pages *pages, Page *page) {
    groups->items[page->group].page_count--;
    page_group_close(groups, pages, page);
}

COLD void page_group_move(PageGroups *groups, const Pages *pages, Page *page, uint32_t group) {
    if (page->moved_in != groups->mark) page->former_group = page->group;
    page->moved_in = groups->mark;
    page_group_leave(groups, pages, page);
    page_group_join(groups, page, group);
}

OUTLINED void page_groups_mark(PageGroups *groups, EntityId last_id) {
    // Never 0, which is the `moved_in` of a page that has not moved.
    groups->mark = groups->mark % UINT32_MAX + 1;
    groups->marked_id = last_id;
    __builtin_memcpy(groups->marked_counts, groups->spawn_counts, sizeof groups->spawn_counts);
}

COLD void page_groups_rewind(PageGroups *groups, const Pages *pages, EntityId last_id) {
    if (groups->marked_id != last_id) return;
    __builtin_memcpy(groups->spawn_counts, groups->marked_counts, sizeof groups->spawn_counts);
    for (uint32_t number = 1; number < pages->end; number++) {
        Page *page = pages->items[number];
        if (page && page->moved_in == groups->mark && page->group != page->former_group) {
            page_group_move(groups, pages, page, page->former_group);
        }
    }
}
