// Which page a spawn goes to. This is only a hint: any entity works in any page.
//
// A kind is a hash of what an entity is spawned with. Every page belongs to a lane. Kinds share lane 0
// until they have been spawned often enough to fill a good part of a page; then they get a lane each.
//
// Invariant: a page is on its lane's open list exactly when it has a free row.
#pragma once

#include "page.h"

enum { LANES = 128, LANE_PROBES = 4, SPAWNS_FOR_A_LANE = PAGE_ROWS / 4 };

typedef struct {
    uint32_t kind;
    uint32_t spawns;
    uint32_t page_count;
    Page *open;
} Lane;

typedef struct {
    Lane lanes[1 + LANES + LANE_PROBES];
} Placement;

// Counts `count` spawns of a kind and returns the lane for them.
uint32_t placement_lane(Placement *placement, uint32_t kind, uint32_t count);

// A page of the lane that can take a spawn, or NULL.
Page *placement_page(const Placement *placement, uint32_t lane);

static inline uint32_t placement_first_probe(uint32_t kind) {
    return 1 + (kind >> 16) % LANES;
}

// What placement_lane and placement_page would give for an established kind, or NULL if that takes work.
static inline Page *placement_usual_page(const Placement *placement, uint32_t kind) {
    const Lane *lane = &placement->lanes[placement_first_probe(kind)];
    if (lane->kind != kind || lane->spawns < SPAWNS_FOR_A_LANE) return NULL;
    return lane->open && !lane->open->pins ? lane->open : NULL;
}

// When most rows of the world are free, the emptiest page, so that a few survivors of one kind cannot
// keep a page from every other. Otherwise NULL.
Page *placement_sparse_page(const Pages *pages, uint32_t alive);

// A page joins or leaves a lane only while it has a free row.
void placement_join(Placement *placement, Page *page, uint32_t lane);
void placement_leave(Placement *placement, Page *page);

// For when a page gains its first free row, and loses its last.
void placement_open(Placement *placement, Page *page);
void placement_close(Placement *placement, Page *page);
