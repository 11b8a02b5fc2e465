// The wasm ABI, and nothing else. js/wasm/exports.ts declares and documents each call.
//
// A module instance is one world, so the state is static here, and only here.
#include "checksum.h"
#include "kernel.h"
#include "query.h"
#include "validate.h"
#include "world.h"

#define EXPORT(name) __attribute__((export_name(#name)))

_Static_assert(sizeof(Part) == PART_WORDS * sizeof(uint32_t), "PART_WORDS is the size of a Part");

_Static_assert(sizeof(Fill) == FILL_WORDS * sizeof(uint32_t), "FILL_WORDS is the size of a Fill");

// The linker's name for the first byte after the static data and the stack.
extern uint8_t __heap_base; // NOLINT(bugprone-reserved-identifier)

static Arena arena;
static Store store;
static Machine machine;
static uint64_t checksum;
static uint32_t signals[SIGNAL_COUNT];
static Recipe recipe;
static uint32_t terms[MAX_TERM_WORDS];
static uint16_t rows[PAGE_ROWS];
static union {
    uint32_t words[BATCH_WORDS];
    Span spans[BATCH_WORDS / 2];
    Fill fills[BATCH_WORDS / FILL_WORDS];
    Mask mask;
    uint64_t checksum;
} batch;

static int32_t validated(int32_t result) {
    store_validate(&store);
    return result;
}

static Recipe *staged(uint32_t part_count, uint32_t type) {
    recipe.count = part_count;
    recipe.type = type;
    return &recipe;
}

OUTLINED static Slot slot_of(EntityId id) {
    return store_find(&store, id);
}

EXPORT(init) void abi_init(uint32_t memory_bytes, uint32_t max_bytes) {
    uint32_t start = ((uint32_t)&__heap_base + HEAP_ALIGN - 1) & ~(uint32_t)(HEAP_ALIGN - 1);
    arena = (Arena){.base = (uint8_t *)start, // NOLINT(performance-no-int-to-ptr)
                    .capacity = memory_bytes - start,
                    .limit = max_bytes - start,
                    .grown = &signals[SIGNAL_GROWN]};
    store_init(&store, &arena);
}

EXPORT(area) void *abi_area(Area area) {
    switch (area) {
    case AREA_SIGNALS: return signals;
    case AREA_PARTS: return recipe.parts;
    case AREA_TERMS: return terms;
    case AREA_BATCH: return &batch;
    case AREA_ROWS: return rows;
    case AREA_PROGRAM: return &machine.program;
    case AREA_CONSTANTS: return machine.constants;
    default: return &store;
    }
}

EXPORT(clear) void abi_clear(void) {
    store_init(&store, &arena);
}

EXPORT(usedBytes) uint32_t abi_used_bytes(void) {
    return sizeof store + store.heap.used;
}

EXPORT(pinMemory) bool abi_pin_memory(uint32_t room) {
    arena_reserve(&arena, u32_min(store.heap.top + room, arena.limit));
    arena.pinned = arena.capacity < arena.limit;
    return arena.pinned;
}

EXPORT(unpinMemory) void abi_unpin_memory(void) {
    arena.pinned = false;
}

EXPORT(count) uint32_t abi_count(void) {
    return store.index.count;
}

EXPORT(lastId) EntityId abi_last_id(void) {
    return store.last_id;
}

EXPORT(skipTo) void abi_skip_to(EntityId last_id) {
    ASSERT(last_id >= store.last_id);
    store.last_id = last_id;
}

EXPORT(find) Slot abi_find(EntityId id) {
    return store_find(&store, id);
}

EXPORT(idAt) EntityId abi_id_at(Slot slot) {
    return store_id(&store, slot);
}

EXPORT(columnsAt) void *abi_columns_at(Slot slot, uint32_t component) {
    Block *block = slot_block(&store.pages, slot, component);
    return block ? block + 1 : NULL;
}

EXPORT(spawn) int32_t abi_spawn(uint32_t part_count, uint32_t type) {
    int32_t slot = world_spawn(&store, staged(part_count, type));
    signals[SIGNAL_SPAWNED] = store.last_id;
    return validated(slot);
}

EXPORT(spawnMany) Status abi_spawn_many(uint32_t part_count, uint32_t count) {
    return validated(world_spawn_many(&store, staged(part_count, TYPE_NONE), count));
}

EXPORT(unspawn) void abi_unspawn(EntityId last_id) {
    world_unspawn(&store, last_id);
    store_validate(&store);
}

EXPORT(add) int32_t abi_add(EntityId id, uint32_t part_count) {
    return validated(world_add(&store, id, staged(part_count, TYPE_NONE)));
}

EXPORT(remove) int32_t abi_remove(EntityId id, uint32_t component) {
    return validated((int32_t)world_remove(&store, id, component));
}

EXPORT(destroy) int32_t abi_destroy(EntityId id, bool only_typed) {
    return validated((int32_t)world_destroy(&store, id, only_typed));
}

EXPORT(destroyBatch) int32_t abi_destroy_batch(uint32_t count) {
    return validated((int32_t)world_destroy_many(&store, batch.words, count));
}

EXPORT(setParent) Status abi_set_parent(Slot child, Slot parent) {
    return validated(hierarchy_set_parent(&store, child, parent));
}

EXPORT(parentAt) EntityId abi_parent_at(Slot slot) {
    return store_id(&store, hierarchy_links(&store, slot).parent);
}

EXPORT(disabledAt) bool abi_disabled_at(Slot slot) {
    return hierarchy_is_disabled(&store, slot);
}

EXPORT(listFamily) COLD uint32_t abi_list_family(Slot root, EntityId after, bool whole_tree) {
    uint32_t count = 0;
    for (Slot slot = slot_of(after); count < BATCH_WORDS; batch.words[count++] = store_id(&store, slot)) {
        if (whole_tree) slot = hierarchy_next_upward(&store, root, slot);
        else slot = slot ? hierarchy_links(&store, slot).next : hierarchy_links(&store, root).first_child;
        if (!slot) break;
    }
    return count;
}

EXPORT(findResource) void *abi_find_resource(uint32_t component) {
    return resource_find(&store, component);
}

EXPORT(reserveResource) int32_t abi_reserve_resource(void) {
    void *resource = resource_reserve(&store, recipe.parts[0].component, recipe.parts[0].row_bytes);
    return validated(resource ? (int32_t)resource : STATUS_OUT_OF_MEMORY);
}

EXPORT(removeResource) int32_t abi_remove_resource(uint32_t component) {
    return validated(resource_remove(&store, component));
}

EXPORT(select) uint32_t abi_select(void) {
    return query_select(&store, terms);
}

EXPORT(selectNone) void abi_select_none(void) {
    selection_begin(&store);
}

EXPORT(selectSlot) void abi_select_slot(Slot slot) {
    selection_include(&store, slot_page(&store.pages, slot), slot_row(slot));
}

EXPORT(takeIds) uint32_t abi_take_ids(void) {
    return selection_take_ids(&store, batch.words);
}

EXPORT(takePages) uint32_t abi_take_pages(void) {
    return selection_take_pages(&store, batch.words);
}

EXPORT(addSelected) Status abi_add_selected(uint32_t part_count) {
    return validated(world_add_selected(&store, staged(part_count, TYPE_NONE)));
}

EXPORT(fillSelected) void abi_fill_selected(uint32_t count) {
    selection_fill(&store, batch.fills, count);
}

EXPORT(removeSelected) void abi_remove_selected(uint32_t component) {
    world_remove_selected(&store, component);
    store_validate(&store);
}

EXPORT(visit) EntityId abi_visit(Slot slot, EntityId last_id) {
    return query_visit(&store, terms, slot, last_id);
}

EXPORT(narrow) void abi_narrow(uint32_t page, EntityId last_id) {
    query_narrow(&store, terms, page, last_id, &batch.mask);
}

EXPORT(listRows) uint32_t abi_list_rows(void) {
    return mask_rows(&batch.mask, rows);
}

EXPORT(pageIds) EntityId *abi_page_ids(uint32_t page) {
    return store.pages.items[page]->ids;
}

EXPORT(pinPage) void abi_pin_page(uint32_t page) {
    store_pin(&store, store.pages.items[page]);
}

EXPORT(unpinPage) void abi_unpin_page(uint32_t page) {
    store_unpin(&store, store.pages.items[page]);
    store_validate(&store);
}

EXPORT(listSpans) uint32_t abi_list_spans(void) {
    batch.spans[0] = (Span){(uint32_t)&store, (uint32_t)(&store + 1)};
    uint32_t count = 1 + heap_spans(&store.heap, batch.spans + 1, BATCH_WORDS / 2 - 1);
    for (uint32_t i = 2; i < 2 * count; i++) batch.words[i] += (uint32_t)arena.base;
    return count;
}

EXPORT(restored) void abi_restored(void) {
    store_unpin_all(&store);
    store_validate(&store);
}

EXPORT(sumEntities) void abi_sum_entities(void) {
    checksum = checksum_entities(&store);
}

EXPORT(sumField) void abi_sum_field(uint32_t component, uint32_t offset, Kind kind, uint32_t key) {
    checksum += checksum_field(&store, (Field){component, offset, kind}, key);
}

EXPORT(sumFact) void abi_sum_fact(EntityId id, uint32_t key, uint32_t high, uint32_t low) {
    checksum += checksum_fact(id, key, (uint64_t)high << 32 | low);
}

EXPORT(takeSum) void abi_take_sum(void) {
    batch.checksum = checksum;
}

#ifdef CHECKED
EXPORT(failAllocationsFrom) void abi_fail_allocations_from(uint32_t ordinal) {
    arena.fail_from = ordinal;
}
#endif
