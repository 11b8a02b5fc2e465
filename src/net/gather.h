// The sending side: comparing the world with a baseline of what has been sent, and listing the differences as sections.
//
// A message gathers its sources in the order of this enum, the middle three once for each component. The marks of the
// baseline carry from one to the next. If no entity has come, gone or changed its components or its parent,
// SOURCE_FIELD alone will do.
#pragma once

#include "core/hierarchy.h"
#include "section.h"
#include "watch/baseline.h"

typedef enum SHARED {
    // The new members.
    SOURCE_ENTERED,
    // Those who have lost a component, and those who have gained it. The two share a column of four bytes.
    SOURCE_LOST,
    SOURCE_GAINED,
    // A field's new values. A ref is 0 unless its target is a member.
    SOURCE_FIELD,
    // The new parents, likewise. Its column has four bytes.
    SOURCE_PARENT,
    // Children who must move, each with the sibling that it is to follow, or 0 for the front. Moving them in turn puts
    // the members among a parent's children in order. Its column has four bytes, for each child's place.
    SOURCE_ORDER,
} Source;

typedef struct {
    Baseline *baseline;
    // Of the source's column in the baseline.
    uint32_t offset;
    Source source;
    uint32_t component;
    uint32_t field;
    // The receiver may know a new member from before, so it must also be told what that one lacks.
    bool overwrites;
} Gathering;

// Fills the section, which has room for every member, and brings the column up to date.
void gather(Section *section, const Store *store, const Gathering *gathering);
