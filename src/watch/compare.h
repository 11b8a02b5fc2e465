// Comparing a shadow with the world.
#pragma once

#include "shadow.h"

// Brings one column of the shadow up to date with a field, and marks the members that it has changed for, unless they
// are alone. Numbers compare as by Object.is, and refs as they read. Every member must have the component.
// Every strip must be wide. Without `deaths`, no entity has been destroyed since the last time. Returns whether it has
// marked any.
bool compare_column(Shadow *shadow, uint32_t offset, const Store *store, const Field *field, bool deaths);
