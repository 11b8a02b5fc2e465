// All that a world knows about each component: its definition, its blocks and its resource.
//
// For each component that some row of a page has, there is a block: a mask of those rows, followed by a column of
// Referrers for each indexed ref. It points at a column for each field, which lie together elsewhere (column_room.h). A
// block is found by component and page number, and is also on its page's list.
//
// Definitions are part of the state, so a restore brings back those that its entities need. JavaScript defines
// a component again before the first write that follows a reset.
//
// Invariants: a block's mask is a subset of its page's `alive`. No block is empty between calls, unless its
// page is pinned.
#pragma once

#include "column.h"
#include "page.h"

// What the death of a ref's target does. A ref with any reaction is indexed (referrers.h).
typedef enum SHARED {
    REACTION_NONE,
    REACTION_CLEAR,
    REACTION_REMOVE,
    REACTION_DESTROY,
} Reaction;

// A field that has a column. Data fields and attachments are known only to JavaScript.
typedef struct SHARED Field {
    Kind kind;
    // A hash of its component's name and its own path.
    uint32_t key;
    // The bytes that the columns before it take in one row. component_lay_out sets it.
    uint32_t offset;
    Reaction reaction;
    // Its component's number.
    uint32_t component;
} Field;

// One indexed ref of one entity, as a node of the index. While the ref is null, `target` is 0 and it is in no list.
typedef struct Referrer {
    // The next with the same field and target.
    struct Referrer *next;
    // In the first of those, the first of the next such list. In the others, NULL.
    struct Referrer *next_list;
    // The pointer that leads here.
    struct Referrer **link;
    const Field *field;
    EntityId holder;
    EntityId target;
    // While it is queued to react: see reactions.h.
    uint32_t depth;
} Referrer;

typedef enum SHARED {
    // It has data fields or attachments, so an entity with it needs a handle.
    TRAIT_JS_VALUES = 1,
    // It is the Disabled tag.
    TRAIT_DISABLES = 2,
    // It has an indexed ref.
    TRAIT_INDEXED = 4,
    // It belongs to this machine, so neither checksums nor placement may depend on it.
    TRAIT_LOCAL = 8,
} Trait;

typedef struct Block {
    _Alignas(HEAP_ALIGN) Mask rows;
    // Never NULL. For a component with no columns it is the block's own end.
    uint8_t *columns;
    // The next block of the same page.
    struct Block *next;
    uint32_t component;
    // How many rows have the component.
    uint32_t count;
} Block;

typedef struct {
    // By page number; NULL where the page has no block.
    Block **blocks;
    // Each block's `columns`, for kernels to find in one step. This is the second half of the allocation of `blocks`.
    uint8_t **columns;
    uint32_t capacity;
    uint32_t block_count;
    // In the order that JavaScript gives them. NULL until the component is defined.
    Field *fields;
    // A number for each field. It is the start of the allocation that `fields` is in.
    double *defaults;
    uint32_t field_count;
    // How many of its fields are indexed refs.
    uint32_t indexed_count;
    // The bytes that its columns take in one row, and what placement takes that to be: 0 if it is local.
    uint32_t row_bytes;
    uint32_t placed_bytes;
    // A hash of its name, or 0 if it is local. Unlike its number, this is the same in every world.
    uint32_t key;
    uint32_t traits;
    // If it has a ref that reacts: its position among such components, by name. JavaScript sets it.
    uint32_t name_order;
    // One row of values that belongs to the world and to no entity, or NULL.
    void *resource;
} Component;

typedef struct {
    // By component number.
    Component *items;
    uint32_t capacity;
    // Where JavaScript stages the values of a spawn or an add. It has room for every field of every component.
    double *values;
    uint32_t value_capacity;
    uint32_t field_count;
    // How many Referrers all the blocks have room for.
    uint32_t referrer_count;
} Components;

// Accepts any component and any page number.
static inline Block *block_find(const Components *components, uint32_t component, uint32_t number) {
    if (component >= components->capacity) return NULL;
    const Component *info = &components->items[component];
    return number < info->capacity ? info->blocks[number] : NULL;
}

// The block, if the slot has the component.
static inline Block *slot_block(const Components *components, Slot slot, uint32_t component) {
    Block *block = block_find(components, component, slot >> PAGE_SHIFT);
    return block && mask_has(&block->rows, slot_row(slot)) ? block : NULL;
}

// A component's field, or NULL if no entity has the component. Accepts any component.
static inline const Field *field_in_use(const Components *components, uint32_t component, uint32_t index) {
    if (component >= components->capacity || !components->items[component].block_count) return NULL;
    return &components->items[component].fields[index];
}

// Among the columns of one component for one page.
static inline void *field_column(uint8_t *columns, const Field *field) {
    return columns + (size_t)field->offset * PAGE_ROWS;
}

static inline void *block_column(const Block *block, const Field *field) {
    return field_column(block->columns, field);
}

// The column for the first of the component's indexed refs. The others follow, in the order of their fields.
static inline Referrer *block_referrers(Block *block) {
    return (Referrer *)(block + 1);
}

static inline void *resource_cell(const Component *info, const Field *field) {
    return (uint8_t *)info->resource + field->offset;
}

// The caller then defines each field, and calls component_lay_out. False when memory runs out.
// Defining a component again, which must be in the same way but for its defaults, needs no memory.
bool component_define(Components *components, Heap *heap, uint32_t component, uint32_t key, uint32_t field_count,
                      uint32_t traits);

static inline void component_define_field(Components *components, uint32_t index, Field field, double initial) {
    Component *info = &components->items[field.component];
    info->fields[index] = field;
    info->defaults[index] = initial;
}

// Gives each field its offset, and the component what follows from its fields.
void component_lay_out(Component *info);

// The component must be defined, and the page must have no block for it. NULL when memory runs out.
Block *block_create(Components *components, Heap *heap, Page *page, uint32_t component);

void page_free_empty_blocks(Components *components, Heap *heap, Page *page);

// NULL if there is none. Accepts any component.
void *resource_find(const Components *components, uint32_t component);

// Returns whether there was one.
bool resource_remove(Components *components, Heap *heap, uint32_t component);
