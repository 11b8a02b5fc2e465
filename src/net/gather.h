// The sending side: comparing the world with the baselines of what has been sent, and listing the differences as
// sections. `view` is the baseline of all the entities in view, and each component has one of those that have it.
//
// Each function fills a section, which must have room for every entity in view, and brings its own column of a baseline
// up to date. A column is given by its offset, and has cells of four bytes unless it is a field's.
//
// If no entity has come, gone, or changed its components or its parent, a message needs only gather_field. Any other
// message starts with new baselines, and ends by clearing their marks.
#pragma once

#include "core/hierarchy.h"
#include "section.h"
#include "watch/baseline.h"

// The entities that are new in a baseline: those that have come into view, or have gained the component.
void gather_new(Section *section, Baseline *baseline);

// A field's values, for the entities whose value has changed or that are new in its component's baseline. A ref is 0
// unless its target is in view.
void gather_field(Section *section, const Store *store, Baseline *view, Baseline *baseline, uint32_t offset,
                  const Field *field);

// The entities that have another parent, each with that parent, or with 0 unless it is in view. It leaves MARK_CHANGED
// on them alone. The receiver of a full message may know an entity from before, so with `is_full` it has every new one.
void gather_parents(Section *section, const Store *store, Baseline *view, uint32_t offset, bool is_full);

// The fewest children that must move, each with the sibling that it is to follow, or 0 for the front. Making the moves
// in turn puts each parent's children in order. It follows gather_parents. False when memory runs out.
bool gather_order(Section *section, Store *store, Baseline *view, uint32_t offset);
