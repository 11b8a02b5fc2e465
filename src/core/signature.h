// A signature is what a spawn or an add is given: components, their values, and perhaps an object's type.
// This file makes a page ready for one, and writes it into rows.
#pragma once

#include "store.h"

// A part is a component's number shifted left by PART_SHIFT. PART_HAS_VALUES is set if its values are staged,
// and clear if it takes its defaults.
typedef enum SHARED {
    PART_HAS_VALUES = 1,
    PART_SHIFT = 1,
} PartBits;

typedef struct SHARED Signature {
    // The object's type and a hash of its name, or both 0 for no object.
    uint32_t type;
    uint32_t type_key;
    uint32_t part_count;
    // Each names a defined component, and none names the same one as another. Their values are in
    // `Components.values`: a number for each field of each part that has values, in order.
    uint32_t parts[MAX_PARTS];
} Signature;

// What follows from a signature's definitions.
typedef struct {
    // A hash of its names. It is a sum, so the order of the parts does not matter.
    uint32_t key;
    uint32_t placed_bytes;
    // The traits of all its components.
    uint32_t traits;
} SignatureSummary;

static inline Component *part_component(const Store *store, uint32_t part) {
    return &store->components.items[part >> PART_SHIFT];
}

static inline Block *part_block(const Store *store, uint32_t part, const Page *page) {
    const Component *info = part_component(store, part);
    return page->number < info->capacity ? info->blocks[page->number] : NULL;
}

INLINED static inline SignatureSummary signature_summary(const Store *store, const Signature *signature) {
    SignatureSummary summary = {.key = signature->type_key + 1};
    for (const uint32_t *part = signature->parts, *end = part + signature->part_count; part != end; part++) {
        const Component *info = part_component(store, *part);
        summary.key += info->key;
        summary.placed_bytes += info->placed_bytes;
        summary.traits |= info->traits;
    }
    return summary;
}

// Whether the page has a block for each part.
INLINED static inline bool signature_has_blocks(const Store *store, const Signature *signature, const Page *page) {
    for (const uint32_t *part = signature->parts, *end = part + signature->part_count; part != end; part++) {
        if (!part_block(store, *part, page)) return false;
    }
    return true;
}

// Whether the row has the block's component, and the signature does not name it.
bool block_is_kept(const Block *block, uint32_t row, const Signature *added);

// Gives a page everything that the signature needs. Whoever gives up after a failure must trim the page.
bool signature_prepare(Store *store, const Signature *signature, Page *page);

// Gives one row of a prepared page the signature's components and their values. Returns their traits, for
// row_update_derived.
INLINED static inline uint32_t signature_write_row(Store *store, const Signature *signature, const Page *page,
                                                   uint32_t row) {
    // Copies, which the compiler can keep in registers while the loop writes through pointers.
    const Component *components = store->components.items;
    const double *staged = store->components.values;
    uint32_t number = page->number;
    uint32_t traits = 0;
    for (const uint32_t *part = signature->parts, *end = part + signature->part_count; part != end; part++) {
        const Component *info = &components[*part >> PART_SHIFT];
        uint32_t count = info->field_count;
        const Field *field = info->fields;
        const double *value = *part & PART_HAS_VALUES ? staged : info->defaults;
        if (*part & PART_HAS_VALUES) staged += count;
        traits |= info->traits;
        Block *block = info->blocks[number];
        uint32_t word = block->rows.words[row / 32];
        block->rows.words[row / 32] = word | 1U << row % 32;
        block->count += ~word >> row % 32 & 1;
        for (; count; count--, field++, value++) {
            store_write_inlined(store, block_column(block, field), field->kind, row, *value);
        }
    }
    return traits;
}

// As signature_write_row, for many rows.
void signature_write_rows(Store *store, const Signature *signature, const Page *page, const Mask *rows);

// Gives the signature's type to an entity that has none. False when memory runs out.
static inline bool signature_write_type(Store *store, const Signature *signature, Slot slot) {
    Page *page = slot_page(&store->pages, slot);
    if (!signature_prepare(store, signature, page)) return false;
    page->types[slot_row(slot)] = signature->type;
    store->object_count++;
    return true;
}

// Makes the signature's only part the world's resource.
Status signature_write_resource(Store *store, const Signature *signature);
