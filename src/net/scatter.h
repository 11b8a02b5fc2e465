// The receiving side: writing sections into a world. Their contents are not trusted, so an entry that does not fit the
// world is passed over. None of this needs memory.
#pragma once

#include "core/hierarchy.h"
#include "section.h"

// Replaces each of a sender's ids with that of its entity here, or 0.
//
// A mirrored entity has a hidden component with an indexed ref, which holds the sender's id times an odd `factor`.
// So the index of refs is the map, and a snapshot has it. With factor 0, ids are the same at both ends.
void ids_localize(EntityId *ids, uint32_t count, const Store *store, uint32_t component, uint32_t factor);

// Takes out the ids that are 0 or have the component.
void section_keep_lacking(Section *section, const Store *store, uint32_t component);

// Writes a field's cells as they are. After an indexed ref, each entity has to be settled.
void scatter_field(const Section *section, const Store *store, uint32_t component, uint32_t field);

// Makes the moves of SOURCE_ORDER.
void scatter_order(const Section *section, Store *store);
