// The receiving side: writing sections into a world. Their ids are this world's by now. They are not trusted, so an
// entry that does not fit the world is passed over.
#pragma once

#include "core/membership.h"
#include "core/subset.h"
#include "section.h"

// Keeps only the ids of live entities that lack the component.
void section_keep_lacking(Section *section, const Store *store, uint32_t component);

// Selects the entities of a subset that have the component although the section does not list them. NULL when memory
// runs out.
Selection *select_unlisted(const Section *section, Store *store, const Selection *subset, uint32_t component);

// Writes a field of the entities that have its component. A number keeps its very bits. It needs no memory.
void scatter_field(const Section *section, Store *store, const Field *field);

// Gives each entity the parent that is its value, unless that would make a cycle. When memory runs out it returns
// false, and has left some of them as roots.
bool scatter_parents(const Section *section, Store *store);

// Makes the moves that gather_order has listed. It needs no memory.
void scatter_order(const Section *section, Store *store);
