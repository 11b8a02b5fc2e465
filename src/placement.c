#include "placement.h"

enum { SHARED_LANE = 0, SPARE_PAGES = 16 };

// Takes the least used lane that has no pages. The others cool, so that a kind that is gone lets go.
COLD static uint32_t lane_claim(Placement *placement, uint32_t first, uint32_t kind) {
    uint32_t best = SHARED_LANE;
    for (uint32_t i = first; i < first + LANE_PROBES; i++) {
        Lane *lane = &placement->lanes[i];
        if (lane->page_count) continue;
        if (best == SHARED_LANE || lane->spawns < placement->lanes[best].spawns) best = i;
        lane->spawns -= lane->spawns / 8;
    }
    placement->lanes[best].kind = kind;
    placement->lanes[best].spawns = 0;
    return best;
}

uint32_t placement_lane(Placement *placement, uint32_t kind, uint32_t count) {
    uint32_t first = placement_first_probe(kind);
    uint32_t found = first;
    while (placement->lanes[found].kind != kind) {
        if (++found < first + LANE_PROBES) continue;
        found = lane_claim(placement, first, kind);
        break;
    }
    Lane *lane = &placement->lanes[found];
    if (lane->spawns >= SPAWNS_FOR_A_LANE) return found;
    lane->spawns += u32_min(count, SPAWNS_FOR_A_LANE);
    return lane->spawns >= SPAWNS_FOR_A_LANE ? found : SHARED_LANE;
}

Page *placement_page(const Placement *placement, uint32_t lane) {
    Page *page = placement->lanes[lane].open;
    while (page && page->pins) page = page->next_open;
    return page;
}

Page *placement_sparse_page(const Pages *pages, uint32_t alive) {
    if (pages->count <= SPARE_PAGES + 2 * (alive / PAGE_ROWS)) return NULL;
    Page *emptiest = NULL;
    uint32_t fewest = PAGE_ROWS / 2;
    for (uint32_t number = 1; number < pages->end; number++) {
        Page *page = pages->items[number];
        if (!page || page->pins || page->count >= fewest) continue;
        emptiest = page;
        fewest = page->count;
    }
    return emptiest;
}

COLD void placement_join(Placement *placement, Page *page, uint32_t lane) {
    page->lane = lane;
    placement->lanes[lane].page_count++;
    placement_open(placement, page);
}

COLD void placement_leave(Placement *placement, Page *page) {
    placement->lanes[page->lane].page_count--;
    placement_close(placement, page);
}

void placement_open(Placement *placement, Page *page) {
    Lane *lane = &placement->lanes[page->lane];
    page->previous_open = NULL;
    page->next_open = lane->open;
    if (lane->open) lane->open->previous_open = page;
    lane->open = page;
}

COLD void placement_close(Placement *placement, Page *page) {
    if (page->next_open) page->next_open->previous_open = page->previous_open;
    if (page->previous_open) page->previous_open->next_open = page->next_open;
    else placement->lanes[page->lane].open = page->next_open;
}
