// Comparing a watcher's baseline with the world.
#pragma once

#include "baseline.h"

// Brings one column of the baseline up to date with a field, and puts MARK_CHANGED on the entities whose value has
// changed, unless they are unmatched. Numbers compare as by Object.is, and refs as they read. Returns whether it has
// marked any.
//
// Every entity must have the component, and every segment must be dense. `targets_may_have_died` may be false only if
// no entity has been destroyed since the column was last compared.
bool compare_column(Baseline *baseline, uint32_t offset, const Store *store, const Field *field,
                    bool targets_may_have_died);
