// A baseline set is the baselines of one watcher or sender, in one external buffer. The first is of all the selected
// entities. Each of the others is of those among them that have one component, so the set's size follows the components
// that entities have. A watcher needs only the first.
#pragma once

#include "baseline.h"

typedef struct {
    uint32_t count;
    // Where each baseline starts, in bytes from the start of the set.
    uint32_t offsets[];
} BaselineSet;

// It is the same for a set and for the one that replaces it. JavaScript writes it as words.
typedef struct {
    uint32_t count;
    // A BaselineShape for each baseline, end to end.
    uint32_t shapes[];
} BaselineSetShape;

static inline Baseline *baseline_set_at(BaselineSet *set, uint32_t index) {
    return (Baseline *)((uint8_t *)set + set->offsets[index]);
}

uint64_t baseline_set_bytes(const Store *store, const Selection *selection, const BaselineSetShape *shape);

// Makes that many zeroed bytes into a set, which takes over from `old` unless that is NULL. In the old baseline of a
// component, only the entities that are still selected are left unmatched: those that have lost the component.
void baseline_set_init(BaselineSet *set, BaselineSet *old, const Store *store, const Selection *selection,
                       const BaselineSetShape *shape);

void baseline_set_clear_marks(BaselineSet *set);
