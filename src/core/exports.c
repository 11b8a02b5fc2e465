// The core's wasm ABI, and nothing else. build.sh makes a typed method in wasm/core.ts from each function here.
//
// A module instance is one world, so the state is static here, and only here.
#include "checksum.h"
#include "holders.h"
#include "membership.h"
#include "query.h"
#include "sort.h"
#include "spawn.h"
#include "validate.h"

// The fixed buffers through which lists cross the boundary.
typedef struct SHARED Exchange {
    // The second result of a call that has two.
    uint32_t extra;
    // JavaScript stages their parts. They are apart so that a loop of spawns and adds need not stage each in turn.
    Signature to_spawn;
    Signature to_add;
    // A query, as query.h describes.
    uint32_t terms[MAX_TERM_WORDS];
    // The page that a loop is about to enter, and its rows as a list.
    PageRows page;
    uint16_t rows[PAGE_ROWS];
    // Any other list.
    _Alignas(HEAP_ALIGN) uint32_t batch[BATCH_WORDS];
} Exchange;

// The static data differs a little between the SIMD build and the fallback. Starting the heap at a round address
// hides that, so that both run out of memory at the same moment.
enum { HEAP_START_ALIGN = 8192 };

// The linker's name for the first byte after the stack and the static data.
extern uint8_t __heap_base; // NOLINT(bugprone-reserved-identifier)

static Arena arena;
static Store store;
static Exchange exchange;
// The selection that JavaScript made last. Its room is the store's spare, so it lasts until the next spawn or reset.
static Selection selection;
static uint64_t checksum;

static int32_t validated(int32_t result) {
    store_validate(&store);
    return result;
}

static const Signature *staged_spawn(uint32_t type, uint32_t type_key) {
    exchange.to_spawn.type = type;
    exchange.to_spawn.type_key = type_key;
    return &exchange.to_spawn;
}

// Memory

// Returns the address of the Exchange.
Exchange *CALL(init)(uint32_t memory_bytes, uint32_t max_bytes) {
    uint32_t start = ((uint32_t)&__heap_base + HEAP_START_ALIGN - 1) & ~(uint32_t)(HEAP_START_ALIGN - 1);
    arena = (Arena){.base = (uint8_t *)start, // NOLINT(performance-no-int-to-ptr)
                    .capacity = memory_bytes - start,
                    .limit = max_bytes - start};
    store_init(&store, &arena);
    return &exchange;
}

// For the optional modules.
Store *CALL(store_address)(void) {
    return &store;
}

// For the optional modules.
Selection *CALL(selection_address)(void) {
    return &selection;
}

// For the optional modules: room above the heap, which is good until the next allocation. 0 if there is none.
void *CALL(scratch)(uint32_t bytes, bool may_grow) {
    if (may_grow) arena_reserve(&arena, (uint64_t)store.heap.top + bytes);
    return heap_scratch(&store.heap, bytes);
}

// For the optional modules: room that is good until it is given back or the world is reset. 0 if there is none.
void *CALL(lend)(uint32_t bytes) {
    return heap_lend(&store.heap, bytes);
}

// Accepts 0.
void CALL(give_back)(void *loan) {
    heap_free(&store.heap, loan);
}

// For the optional modules: sorts ids, which are followed by room for as many. Returns where they end up.
EntityId *CALL(sort_ids)(EntityId *ids, uint32_t count) {
    return ids_sort(ids, ids + count, count);
}

// The bytes that hold state.
uint32_t CALL(used_bytes)(void) {
    return sizeof store + store.heap.used - store.heap.used_by_tools;
}

// Makes what room it can, then refuses to grow until unpin_memory. Returns whether that is a restriction.
bool CALL(pin_memory)(uint32_t room) {
    arena_reserve(&arena, u32_min(store.heap.top + room, arena.limit));
    arena.pinned = arena.capacity < arena.limit;
    return arena.pinned;
}

void CALL(unpin_memory)(void) {
    arena.pinned = false;
}

// Fills the batch with the address and length of each span of state, and returns how many spans. Leaves their total
// length in `extra`.
uint32_t CALL(list_spans)(bool with_tools) {
    Span *spans = (Span *)exchange.batch;
    spans[0] = (Span){(uint32_t)&store, (uint32_t)(&store + 1)};
    uint32_t count = 1 + heap_spans(&store.heap, spans + 1, with_tools ? 1 : BATCH_WORDS / 2 - 1);
    exchange.extra = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t length = spans[i].end - spans[i].start;
        exchange.batch[2 * i] += i ? (uint32_t)arena.base : 0;
        exchange.batch[2 * i + 1] = length;
        exchange.extra += length;
    }
    return count;
}

// For after those spans have been copied back.
void CHANGE(restored)(bool with_tools) {
    if (!with_tools) heap_free_loans(&store.heap);
    store_unpin_all(&store);
    store_validate(&store);
}

// Forgets everything, definitions included.
void CHANGE(clear)(void) {
    store_init(&store, &arena);
}

#ifdef CHECKED
void CALL(fail_allocations_from)(uint32_t ordinal) {
    arena.fail_from = ordinal;
}
#endif

// Definitions

// Each field is then given to define_field, and lay_out ends the definition. False when memory runs out.
bool CALL(define)(uint32_t component, uint32_t key, uint32_t field_count, uint32_t traits) {
    bool disables = component == COMPONENT_DISABLED;
    if (disables) traits |= TRAIT_DISABLES;
    // The built-in tag has a key that a user's component of the same name cannot share.
    return validated(
        component_define(&store.components, &store.heap, component, disables ? ~key : key, field_count, traits));
}

void CALL(define_field)(uint32_t component, uint32_t field, Kind kind, uint32_t key, Reaction reaction,
                        double initial) {
    Field defined = {.kind = kind, .key = key, .reaction = reaction, .component = component};
    component_define_field(&store.components, field, defined, initial);
}

void CALL(lay_out)(uint32_t component) {
    component_lay_out(&store.components.items[component]);
}

// The bytes that the columns before the field's take in one row.
uint32_t CALL(field_offset)(uint32_t component, uint32_t field) {
    return store.components.items[component].fields[field].offset;
}

// Where the values of parts are staged. A definition or a reset may move it.
double *CALL(values_address)(void) {
    return store.components.values;
}

// Entities

uint32_t CALL(count)(void) {
    return store.index.count;
}

uint32_t CALL(object_count)(void) {
    return store.object_count;
}

EntityId CALL(last_id)(void) {
    return store.last_id;
}

// Raises the id counter.
void CALL(skip_to)(EntityId last_id) {
    ASSERT(last_id >= store.last_id);
    store.last_id = last_id;
}

bool CALL(is_alive)(EntityId id) {
    return store_entry(&store, id).slot != 0;
}

// Spawns the staged parts. Returns the id, or 0 when ids or memory have run out. Leaves an object's handle in `extra`.
EntityId CALL(spawn)(uint32_t type, uint32_t type_key) {
    EntityId id = spawn_one(&store, staged_spawn(type, type_key));
    exchange.extra = store.last_handle;
    store_validate(&store);
    return id;
}

Status CALL(spawn_many)(uint32_t count) {
    return validated(spawn_many(&store, staged_spawn(TYPE_NONE, 0), count));
}

// Claims the ids up to last_id for `count` calls of spawn_loaded.
Status CALL(begin_load)(EntityId last_id, uint32_t count) {
    return validated(spawn_begin_load(&store, last_id, count));
}

// `remaining` counts this entity and those with the same signature that are still to come.
Status CALL(spawn_loaded)(uint32_t type, uint32_t type_key, EntityId id, uint32_t remaining) {
    return validated(spawn_loaded(&store, staged_spawn(type, type_key), id, remaining));
}

// For importing a state: an empty page with a number that is free, or 0 when memory runs out.
Page *CALL(create_page)(uint32_t number, uint32_t group) {
    return store_create_page_at(&store, number, group);
}

// For importing a state: gives a type to a live entity that has none. No parts are staged. False when memory runs out.
bool CALL(give_type)(EntityId id, uint32_t type) {
    return signature_write_type(&store, staged_spawn(type, 0), store_find(&store, id));
}

// Undoes the call that spawned the entities after last_id, and lowers the counter to it.
void CHANGE(unspawn)(EntityId last_id) {
    destroy_spawned_after(&store, last_id);
    store_validate(&store);
}

// Returns the entity's handle plus one, or 0 if there was nothing to destroy.
uint32_t CHANGE(destroy)(EntityId id, bool only_objects) {
    return (uint32_t)validated((int32_t)destroy_one(&store, id, only_objects));
}

// Destroys the ids in the batch, and returns how many were alive. Leaves their handles in the batch, and the
// number of those in `extra`.
uint32_t CHANGE(destroy_batch)(uint32_t count) {
    return (uint32_t)validated((int32_t)destroy_many(&store, exchange.batch, count, &exchange.extra));
}

// Makes the holders of refs to the dead react. Leaves handles as destroy_batch does, and stops if they fill the batch.
void CHANGE(cascade)(void) {
    exchange.extra = destroy_cascade(&store, exchange.batch);
    store_validate(&store);
}

// Handles

// HANDLE_NONE if the entity has none or is not alive.
Handle CALL(handle_of)(EntityId id) {
    Entry entry = store_entry(&store, id);
    return entry.slot ? page_handle(entry.page, entry.row) : HANDLE_NONE;
}

// TYPE_NONE if the entity holds no object or is not alive.
uint32_t CALL(type_of)(EntityId id) {
    Slot slot = store_find(&store, id);
    return slot ? page_type(slot_page(&store.pages, slot), slot_row(slot)) : TYPE_NONE;
}

// Components. To these calls, WORLD_ID is an entity whose components are the resources.

// Where the component's columns start in the entity's page, or 0 if it lacks the component or is not alive.
// Leaves its row in `extra`.
void *CALL(locate)(EntityId id, uint32_t component) {
    Slot slot = store_entry(&store, id).slot;
    Block *block = slot_block(&store.components, slot, component);
    exchange.extra = slot_row(slot);
    if (block) return block + 1;
    return id == WORLD_ID ? resource_find(&store.components, component) : NULL;
}

// The batch holds `count` of Assignment. False if the entity lacks the component.
bool CALL(assign)(EntityId id, uint32_t component, uint32_t count) {
    return membership_assign(&store, id, component, (const Assignment *)exchange.batch, count);
}

// Adds the staged parts.
Status CHANGE(add)(EntityId id) {
    return validated(membership_add(&store, id, &exchange.to_add));
}

bool CHANGE(remove)(EntityId id, uint32_t component) {
    return validated(membership_remove(&store, id, component));
}

// Refs

// For after JavaScript has written the cell of an indexed ref. Accepts WORLD_ID.
void CALL(update_ref_index)(EntityId id) {
    Slot slot = store_find(&store, id);
    if (slot) row_update_derived(&store, slot_page(&store.pages, slot), slot_row(slot));
}

// As holders_find. Leaves their number in `extra`.
EntityId *CALL(find_holders)(EntityId target, uint32_t component, uint32_t field) {
    selection.items = store.spare_rows;
    Holders holders = {.ids = exchange.batch, .selection = &selection};
    EntityId *ids = holders_find(&holders, &store, target, component, field);
    exchange.extra = holders.count;
    return ids;
}

// The hierarchy

// Both must be alive, but parent 0 makes the child a root. A negative index is none.
Status CHANGE(set_parent)(EntityId child, EntityId parent, int32_t index) {
    return validated(hierarchy_set_parent(&store, store_find(&store, child), store_find(&store, parent), index));
}

// 0 for a root, and for an entity that is not alive.
EntityId CALL(parent_of)(EntityId id) {
    Slot slot = store_find(&store, id);
    return slot ? store_id(&store, hierarchy_links(&store, slot).parent) : 0;
}

bool CALL(is_disabled)(EntityId id) {
    Slot slot = store_find(&store, id);
    return slot && hierarchy_is_disabled(&store, slot);
}

// Fills the batch with some of an entity's relatives, going on from the id `after` unless that is 0. Returns how many.
uint32_t CALL(list_family)(EntityId id, EntityId after, Family family) {
    Slot root = store_find(&store, id);
    uint32_t count = 0;
    for (Slot slot = store_find(&store, after); root && count < BATCH_WORDS;) {
        slot = hierarchy_next(&store, family, root, slot);
        if (!slot) break;
        exchange.batch[count++] = store_id(&store, slot);
    }
    return count;
}

// Selections

// Selects what matches the staged terms, and returns how many entities that is.
uint32_t CALL(select)(void) {
    selection.items = store.spare_rows;
    return query_select(&store, exchange.terms, &selection);
}

void CALL(select_none)(void) {
    selection.items = store.spare_rows;
    selection_clear(&selection, &store.pages);
}

// Adds a live entity to a selection that began with select_none.
void CALL(select_id)(EntityId id) {
    selection_include(&selection, store_find(&store, id));
}

// The address of the selection's PageRows. Leaves the number of them in `extra`.
PageRows *CALL(selected_pages)(void) {
    exchange.extra = selection.length;
    return selection.items;
}

// Moves some of the selection to the batch, as ids or handles in storage order. Returns how many.
uint32_t CALL(take)(bool handles) {
    return selection_take(&selection, &store.pages, handles, exchange.batch);
}

// The address of the `count` selected ids in ascending order, which uses up the selection. If there is no room to
// sort them, it is 0 and the selection stays.
EntityId *CALL(sort_selected)(uint32_t count) {
    EntityId *ids = count <= BATCH_WORDS / 2 ? exchange.batch : heap_scratch(&store.heap, 2ULL * count * sizeof *ids);
    if (!ids) return NULL;
    for (uint32_t taken = 0; taken < count;) taken += selection_take(&selection, &store.pages, false, ids + taken);
    return ids_sort(ids, ids + count, count);
}

// 0 if nothing is selected.
EntityId CALL(lowest_selected)(void) {
    return selection_lowest_id(&selection, &store.pages);
}

// Adds the staged parts to the selection.
Status CHANGE(add_selected)(void) {
    return validated(membership_add_selected(&store, &selection, &exchange.to_add));
}

void CHANGE(remove_selected)(uint32_t component) {
    membership_remove_selected(&store, &selection, component);
    store_validate(&store);
}

// Loops

// Whether the entity is alive and matches the staged terms.
bool CALL(matches)(EntityId id) {
    return query_visit(&store, exchange.terms, store_find(&store, id), id) != 0;
}

// The id in this row if it matches the staged terms and is at most last_id, else 0.
EntityId CALL(visit)(uint32_t page, uint32_t row, EntityId last_id) {
    return query_visit(&store, exchange.terms, page << PAGE_SHIFT | row, last_id);
}

// Takes the rows that `visit` would refuse out of the Exchange's page.
void CALL(narrow)(EntityId last_id) {
    query_narrow(&store, exchange.terms, &exchange.page, last_id);
}

// Lists the rows of the Exchange's page, and returns how many.
uint32_t CALL(list_rows)(void) {
    return mask_rows(&exchange.page.rows, exchange.rows);
}

EntityId *CALL(page_ids)(uint32_t page) {
    return store.pages.items[page]->ids;
}

// Where the component's columns start. Some row of the page must have it.
void *CALL(page_columns)(uint32_t page, uint32_t component) {
    return block_find(&store.components, component, page) + 1;
}

void CALL(pin_page)(uint32_t page) {
    store_pin(&store, store.pages.items[page]);
}

void CALL(unpin_page)(uint32_t page) {
    store_unpin(&store, store.pages.items[page]);
    store_validate(&store);
}

// Checksums

// Starts a checksum with all that C knows.
void CALL(sum_store)(void) {
    checksum = checksum_store(&store);
}

// Adds a fact that only JavaScript knows.
void CALL(sum_fact)(EntityId id, uint32_t key, uint32_t high, uint32_t low) {
    checksum += checksum_fact(id, key, (uint64_t)high << 32 | low);
}

uint32_t CALL(sum_half)(bool high) {
    return (uint32_t)(high ? checksum >> 32 : checksum);
}
