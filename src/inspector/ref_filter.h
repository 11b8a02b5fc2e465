// Which entities of a selection point at a target. This scans the column even for an indexed ref, since walking the
// index takes many times as long when the referrers are many.
#pragma once

#include "core/selection.h"
#include "core/store.h"

// Narrows a selection to the entities whose ref `field` points at `target`. They must all have the component, and the
// target must be alive.
void selection_keep_referrers(Selection *selection, const Store *store, uint32_t component, uint32_t field,
                              EntityId target);
