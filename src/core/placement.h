// Which page a spawn goes to. Any entity works in any page, so this decides only speed, memory and loop order.
//
// Peers in lockstep must get the same loop order. So the choice depends on names, on the live entities and on the
// lanes, and never on a component's number, a local component, an address or how much memory is left. The one exception
// is a world that is out of memory, where any free row will do.
#pragma once

#include "recipe.h"

// The page that placement_page would give, if it is prepared and nothing has to be counted. Otherwise NULL.
INLINED static inline Page *placement_usual_page(const Store *store, const Recipe *recipe, uint32_t key) {
    uint32_t lane = lane_find(&store->lanes, key);
    Page *page = store->lanes.items[lane].open;
    if (!lane_is_earned(&store->lanes, lane) || !page || page->pins || !recipe_has_blocks(store, recipe, page))
        return NULL;
    return recipe->type == TYPE_NONE || page_admits_type(page, recipe->type) ? page : NULL;
}

// A page of the lane that has a free row and is prepared for the recipe, or NULL when memory runs out.
// With `packed`, the shared lane fills its pages before it starts another. The lanes must have been marked.
Page *placement_page(Store *store, const Recipe *recipe, uint32_t lane, bool packed);
