// The sending side: comparing the world with a baseline of what has been sent, and listing the differences as sections.
//
// Each function fills a section, which must have room for every entity of the baseline, and brings its own column of
// the baseline up to date. A column is given by its offset, and has cells of four bytes unless it is a field's.
//
// A message calls the functions in the order of this file, and the three for components once for each component. The
// order matters because MARK_CHANGED passes from one to the next. If no entity has come, gone, or changed its
// components or its parent, a message needs only gather_field.
//
// The receiver of a full message may know an entity from before. So with `is_full`, a section also says what a new
// entity lacks.
#pragma once

#include "core/hierarchy.h"
#include "section.h"
#include "watch/baseline.h"

// The entities that are new in the baseline.
void gather_entered(Section *section, Baseline *baseline);

// Those that have lost a component. It only reads the column, which is the one of gather_gained.
void gather_lost(Section *section, const Store *store, Baseline *baseline, uint32_t offset, uint32_t component,
                 bool is_full);

// Those that have gained a component. It leaves MARK_CHANGED on them alone.
void gather_gained(Section *section, const Store *store, Baseline *baseline, uint32_t offset, uint32_t component);

// A field's values, for the entities whose value is new or that have MARK_CHANGED. A ref is 0 unless its target is in
// the baseline.
void gather_field(Section *section, const Store *store, Baseline *baseline, uint32_t offset, const Field *field);

// The entities that have another parent, each with that parent, or with 0 unless it is in the baseline. It leaves
// MARK_CHANGED on them alone.
void gather_parents(Section *section, const Store *store, Baseline *baseline, uint32_t offset, bool is_full);

// The children that must move, each with the sibling that it is to follow, or 0 for the front. Making the moves in turn
// puts each parent's children in order. It ends a message, so it takes off every mark.
void gather_order(Section *section, const Store *store, Baseline *baseline, uint32_t offset);
