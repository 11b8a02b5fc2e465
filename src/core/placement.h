// Which page a spawn goes to. Any entity works in any page, so this decides only speed, memory and loop order.
//
// Peers in lockstep must get the same loop order. So the choice depends on names, on the live entities and on the
// page groups, and never on a component's number, a local component, an address or how much memory is left. The one
// exception is a world that is out of memory, where any free row will do.
#pragma once

#include "signature.h"

// The page that placement_page would give, if it is prepared and nothing has to be counted. Otherwise NULL.
INLINED static inline Page *placement_usual_page(const Store *store, const Signature *signature, uint32_t key) {
    uint32_t group = page_group_find(&store->groups, key);
    Page *page = store->groups.items[group].open;
    if (!page_group_is_earned(&store->groups, group) || !page || page->pins ||
        !signature_has_blocks(store, signature, page))
        return NULL;
    return signature->type == TYPE_NONE || page_admits_type(page, signature->type) ? page : NULL;
}

// Whether adding the signature to a row would give the page new columns that make it far wider than that entity.
bool placement_is_wasteful(const Store *store, const Page *page, uint32_t row, const Signature *added);

// A page of the page group that has a free row and is prepared for the signature, or NULL when memory runs out.
// With `packed`, the shared page group fills its pages before it starts another. The page groups must have been marked.
Page *placement_page(Store *store, const Signature *signature, uint32_t group, bool packed);
