// Page groups keep entities that are spawned alike in the same pages, which keeps columns dense.
//
// A signature is what an entity is spawned with, and its key is a hash of the names in it. Every page belongs to a
// page group. Signatures share page group 0 until they have been spawned often enough to fill a good part of a page;
// then each gets a page group of its own.
//
// The only history that page groups keep is the spawn counts and the page group of each page. A mark records both, so
// that a spawn that is refused can be taken back without a trace.
//
// Invariant: a page group's `open` is the lowest-numbered of its pages that have a free row.
#pragma once

#include "page.h"

enum {
    SHARED_GROUP = 0,
    GROUP_HOMES = 128,
    GROUP_PROBES = 4,
    PAGE_GROUPS = 1 + GROUP_HOMES + GROUP_PROBES,
    SPAWNS_FOR_A_GROUP = PAGE_ROWS / 4,
};

// How often the signature that claims a page group has been spawned, counted up to SPAWNS_FOR_A_GROUP.
typedef struct {
    uint32_t key;
    uint32_t spawns;
} SpawnCount;

typedef struct {
    // NULL if all its pages are full.
    Page *open;
    // How many of its pages have a free row, and how many it has in all.
    uint32_t open_count;
    uint32_t page_count;
    // The numbers of the pages that have a free row, added up. While there is one, this names it without a search.
    uint32_t open_sum;
    // See spawn_cache.h. NULL until there is one, and always in the shared page group.
    struct SpawnCache *cache;
} PageGroup;

typedef struct {
    // By page number: the page's group plus one if it has a free row, and otherwise 0.
    uint8_t *openings;
    uint32_t capacity;
    PageGroup items[PAGE_GROUPS];
    SpawnCount spawn_counts[PAGE_GROUPS];
    // The latest mark: its number, the world's last id at the time, and a copy of the spawn counts.
    uint32_t mark;
    EntityId marked_id;
    SpawnCount marked_counts[PAGE_GROUPS];
} PageGroups;

static inline uint32_t page_group_home(uint32_t key) {
    return 1 + (key >> 16) % GROUP_HOMES;
}

// The group that is counting the signature's spawns, or SHARED_GROUP.
static inline uint32_t page_group_find(const PageGroups *groups, uint32_t key) {
    uint32_t group = page_group_home(key);
    // Nearly every signature is at its home, so that is tried outside the loop.
    if (__builtin_expect(groups->spawn_counts[group].key == key, 1)) return group;
    while (++group < page_group_home(key) + GROUP_PROBES) {
        if (groups->spawn_counts[group].key == key) return group;
    }
    return SHARED_GROUP;
}

// Whether its signature has been spawned often enough to have pages in it.
static inline bool page_group_is_earned(const PageGroups *groups, uint32_t group) {
    return group != SHARED_GROUP && groups->spawn_counts[group].spawns == SPAWNS_FOR_A_GROUP;
}

// Counts `count` spawns of a signature, and returns the page group for them.
uint32_t page_group_count_spawns(PageGroups *groups, uint32_t key, uint32_t count);

// The page group's next page with a free row after this one, or NULL.
Page *page_group_next_open(const PageGroups *groups, const Pages *pages, const Page *page);

// Makes room for a page with this number.
bool page_groups_reserve(PageGroups *groups, Heap *heap, uint32_t number);

// A page joins, leaves or moves only while it has a free row.
void page_group_join(PageGroups *groups, Page *page, uint32_t group);
void page_group_leave(PageGroups *groups, const Pages *pages, Page *page);
void page_group_move(PageGroups *groups, const Pages *pages, Page *page, uint32_t group);

// For when a page gains its first free row.
static inline void page_group_open(PageGroups *groups, Page *page) {
    PageGroup *group = &groups->items[page->group];
    groups->openings[page->number] = (uint8_t)(page->group + 1);
    group->open_sum += page->number;
    if (group->open_count++ == 0 || page->number < group->open->number) group->open = page;
}

// For when a page loses its last free row.
static inline void page_group_close(PageGroups *groups, const Pages *pages, const Page *page) {
    PageGroup *group = &groups->items[page->group];
    groups->openings[page->number] = 0;
    group->open_sum -= page->number;
    // Page 0 is NULL.
    if (--group->open_count <= 1) group->open = pages->items[group->open_sum];
    else if (group->open == page) group->open = page_group_next_open(groups, pages, page);
}

// Call this before counting spawns or moving pages.
void page_groups_mark(PageGroups *groups, EntityId last_id);

// Goes back to the mark if it was made at this id. The entities spawned since must have been destroyed.
void page_groups_rewind(PageGroups *groups, const Pages *pages, EntityId last_id);
