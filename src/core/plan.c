#include "plan.h"

OUTLINED void plan_make(Store *store, const Recipe *recipe, Page *page) {
    uint32_t bytes = sizeof(Plan) + recipe->part_count * sizeof(PlannedPart);
    for (uint32_t i = 0; i < recipe->part_count; i++) {
        bytes += part_component(store, recipe->parts[i])->field_count * sizeof(PlannedField);
    }
    Plan *plan = store->lanes.items[page->lane].plan;
    if (!plan || plan->bytes < bytes) {
        heap_free(&store->heap, plan);
        plan = store->lanes.items[page->lane].plan = heap_alloc(&store->heap, bytes);
        if (!plan) return;
        plan->bytes = bytes;
    }
    plan->frees = store->heap.frees;
    plan->page = page;
    plan->type = recipe->type;
    plan->part_count = recipe->part_count;
    PlannedField *planned = (PlannedField *)(plan->parts + recipe->part_count);
    const double *staged = store->components.values;
    for (uint32_t i = 0; i < recipe->part_count; i++) {
        uint32_t part = recipe->parts[i];
        const Component *record = part_component(store, part);
        Block *block = record->blocks[page->number];
        plan->parts[i] = (PlannedPart){part, block};
        for (uint32_t k = 0; k < record->field_count; k++) {
            const double *value = part & PART_HAS_VALUES ? staged++ : &record->defaults[k];
            *planned++ = (PlannedField){block_column(block, &record->fields[k]), value, record->fields[k].kind};
        }
    }
    plan->fields_end = planned;
}
