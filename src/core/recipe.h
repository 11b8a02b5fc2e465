// A recipe is what a spawn or an add is given: components, their values, and perhaps an object's type.
// This file makes a page ready for one, and writes it into rows.
#pragma once

#include "store.h"

// A part is a component's number shifted left by PART_SHIFT. PART_HAS_VALUES is set if its values are staged,
// and clear if it takes its defaults.
typedef enum SHARED {
    PART_HAS_VALUES = 1,
    PART_SHIFT = 1,
} PartBits;

typedef struct {
    // Each names a defined component, and none names the same one as another. Their values are in
    // `Components.values`: a number for each field of each part that has values, in order.
    const uint32_t *parts;
    uint32_t part_count;
    // The object's type, a hash of its name and its handle; or all 0 for no object.
    uint32_t type;
    uint32_t type_key;
    Handle handle;
    // A ref to an entity that is not alive is stored as 0, unless the id is after `promised_after` and at most
    // `promised_until`. Those are the ids that the same call is about to spawn.
    EntityId promised_after;
    EntityId promised_until;
} Recipe;

// What follows from a recipe's definitions.
typedef struct {
    // A hash of its names. It is a sum, so the order of the parts does not matter.
    uint32_t key;
    uint32_t row_bytes;
    // The traits of all its components.
    uint32_t traits;
} Summary;

static inline Component *part_component(const Store *store, uint32_t part) {
    return &store->components.items[part >> PART_SHIFT];
}

static inline Block *part_block(const Store *store, uint32_t part, const Page *page) {
    const Component *record = part_component(store, part);
    return page->number < record->capacity ? record->blocks[page->number] : NULL;
}

INLINED static inline Summary recipe_summary(const Store *store, const Recipe *recipe) {
    Summary summary = {.key = recipe->type_key + 1};
    for (uint32_t i = 0; i < recipe->part_count; i++) {
        const Component *record = part_component(store, recipe->parts[i]);
        summary.key += record->key;
        summary.row_bytes += record->row_bytes;
        summary.traits |= record->traits;
    }
    return summary;
}

// Whether recipe_prepare would have nothing to do.
INLINED static inline bool recipe_is_prepared(const Store *store, const Recipe *recipe, const Page *page) {
    for (uint32_t i = 0; i < recipe->part_count; i++) {
        if (!part_block(store, recipe->parts[i], page)) return false;
        if (part_component(store, recipe->parts[i])->traits & TRAIT_HELD && !page->handles) return false;
    }
    return recipe->type == TYPE_NONE || (page->handles && page_admits_type(page, recipe->type));
}

// Gives a page everything that the recipe needs. Whoever gives up after a failure must trim the page.
bool recipe_prepare(Store *store, const Recipe *recipe, Page *page);

// Writes one field of one row, whatever its kind.
void field_write(const Store *store, const Recipe *recipe, void *column, Kind kind, uint32_t row, double value);

// Gives one row of a prepared page the recipe's components and their values.
INLINED static inline void recipe_write_row(Store *store, const Recipe *recipe, const Page *page, uint32_t row) {
    const double *staged = store->components.values;
    for (uint32_t i = 0; i < recipe->part_count; i++) {
        uint32_t part = recipe->parts[i];
        const Component *record = part_component(store, part);
        Block *block = record->blocks[page->number];
        block->count += !mask_has(&block->rows, row);
        mask_set(&block->rows, row);
        for (const Field *field = record->fields, *end = field + record->field_count; field < end; field++) {
            double value = part & PART_HAS_VALUES ? *staged++ : field->initial;
            void *column = block_column(block, field);
            if (field->kind == KIND_F32) ((float *)column)[row] = (float)value;
            else field_write(store, recipe, column, field->kind, row, value);
        }
    }
}

// As recipe_write_row, for many rows.
void recipe_write_rows(Store *store, const Recipe *recipe, const Page *page, const Mask *rows);

// Makes the recipe's only part the world's resource.
Status recipe_write_resource(Store *store, const Recipe *recipe);
