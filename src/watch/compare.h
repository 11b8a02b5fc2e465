// Comparing a baseline with the world.
#pragma once

#include "baseline.h"

// Brings one column of the baseline up to date with a field, and marks the members that it has changed for, unless they
// are alone. Numbers compare as by Object.is, and refs as they read. Every member must have the component.
// Every segment must be dense. Without `deaths`, no entity has been destroyed since the last time. Returns whether it
// has marked any.
bool compare_column(Baseline *baseline, uint32_t offset, const Store *store, const Field *field, bool deaths);
