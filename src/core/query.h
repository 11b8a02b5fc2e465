// Matching. A query has no state in the store, so one that is not running costs nothing. None of this needs
// memory.
//
// A query is a list of terms that must all hold, and then TERM_END. A term is a word with its test in the low
// TERM_SHIFT bits and its number of operands above them, followed by those operands.
#pragma once

#include "store.h"

// To add a term, name it here and give it a case in term_apply.
typedef enum SHARED {
    TERM_END,
    // The entity has at least one of these components.
    TERM_ANY_OF,
    TERM_NONE_OF,
    // Its object has this type.
    TERM_OF_TYPE,
    TERM_HAS_OBJECT,
    // It has an object, a data field or an attachment.
    TERM_HAS_JS_VALUES,
    // The entity with this id is its parent.
    TERM_CHILD_OF,
    // The operands are a live entity's id, a component, and a field as for holders_find. That ref points at that
    // entity.
    TERM_POINTING_AT,
    // Neither it nor an ancestor has the Disabled tag.
    TERM_ENABLED,
} Term;

typedef enum SHARED {
    TERM_SHIFT = 4,
} TermBits;

// Fills the selection with the matching entities, and returns how many. No item is empty.
uint32_t query_select(const Store *store, const uint32_t *terms, Selection *selection);

// Narrows a selection of live entities to those that match, and counts them. Every item stays where it is.
void query_keep_matching(const Store *store, const uint32_t *terms, Selection *selection);

// The slot's id if it matches and the id is at most `last_id`, else 0. The slot's page may be gone.
EntityId query_visit(const Store *store, const uint32_t *terms, Slot slot, EntityId last_id);

// Removes the rows that query_visit would refuse.
void query_narrow(const Store *store, const uint32_t *terms, PageRows *item, EntityId last_id);
