// Which entities of a selection point at a target. This scans the column even for an indexed ref, since walking the
// index takes many times as long when the referrers are many.
#pragma once

#include "core/store.h"

// Narrows a selection whose entities all have a component to those whose ref points at a live target.
void selection_keep_referrers(Selection *selection, const Store *store, uint32_t component, uint32_t field,
                              EntityId target);
