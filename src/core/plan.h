// A plan is a recipe that has been spawned, worked out for one page: the block of each part, and the column and
// the value of each field. A lane keeps the plan of its latest spawn. Following it gives the same result as
// recipe_write_row, in about half the time, since nothing has to be looked up.
#pragma once

#include "recipe.h"

typedef struct {
    uint32_t part;
    Block *block;
} PlannedPart;

typedef struct {
    void *column;
    // Among the staged values, or among the component's defaults.
    const double *value;
    Kind kind;
} PlannedField;

typedef struct Plan {
    // The size of this allocation.
    uint32_t bytes;
    // The heap's count when it was made. It holds addresses, so it is good only until something is freed.
    uint64_t frees;
    Page *page;
    uint32_t type;
    uint32_t part_count;
    // The fields follow the parts, and end here.
    const PlannedField *fields_end;
    PlannedPart parts[];
} Plan;

// Whether the plan is for this recipe and this page. Accepts NULL for either pointer.
INLINED static inline bool plan_fits(const Plan *plan, const Store *store, const Recipe *recipe, const Page *page) {
    if (!plan || plan->page != page || plan->frees != store->heap.frees) return false;
    if (plan->type != recipe->type || plan->part_count != recipe->part_count) return false;
    for (uint32_t i = 0; i < plan->part_count; i++) {
        if (plan->parts[i].part != recipe->parts[i]) return false;
    }
    return true;
}

// The row must be one that has just been spawned.
INLINED static inline void plan_write_row(const Plan *plan, const Store *store, uint32_t row) {
    const PlannedPart *part = plan->parts;
    const PlannedPart *parts_end = part + plan->part_count;
    const PlannedField *fields_end = plan->fields_end;
    for (; part != parts_end; part++) {
        Block *block = part->block;
        mask_set(&block->rows, row);
        block->count++;
    }
    for (const PlannedField *field = (const PlannedField *)parts_end; field != fields_end; field++) {
        store_write_inlined(store, field->column, field->kind, row, *field->value);
    }
}

// Makes the plan of the page's lane. The page must be prepared for the recipe. If memory is short it does nothing.
void plan_make(Store *store, const Recipe *recipe, Page *page);
