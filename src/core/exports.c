// The core's wasm ABI. build.sh makes a typed method in wasm/core.ts from each function here.
//
// A module instance is one world, so the state is static here, and only here.
#include "cascade.h"
#include "checksum.h"
#include "column_room.h"
#include "commands.h"
#include "holders.h"
#include "local.h"
#include "membership.h"
#include "query.h"
#include "relocation.h"
#include "sort.h"
#include "spawn.h"
#include "storage_order.h"
#include "subset.h"
#include "validate.h"

// The arguments and results that do not fit in a call. A list of any length crosses in scratch.
typedef struct SHARED Exchange {
    // The second result of a call that has two.
    uint32_t extra;
    // JavaScript stages the parts of these. There are two, so that a loop that spawns and adds stages each only once.
    Signature to_spawn;
    Signature to_add;
    // A query, as query.h describes.
    uint32_t terms[MAX_TERM_WORDS];
    // The page that a loop is about to enter, and its rows as a list.
    PageRows page;
    uint16_t rows[PAGE_ROWS];
    Assignment assignments[BATCH_ASSIGNMENTS];
    CascadeEvent event;
} Exchange;

// The linker's name for the first byte after the stack and the static data.
extern uint8_t __heap_base; // NOLINT(bugprone-reserved-identifier)

static Arena arena;
static Store store;
static Exchange exchange;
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
    uint32_t start = (uint32_t)&__heap_base;
    arena = (Arena){.base = &__heap_base, .capacity = memory_bytes - start, .limit = max_bytes - start};
    store_init(&store, &arena);
    return &exchange;
}

// For the optional modules.
Store *CALL(store_address)(void) {
    return &store;
}

Counters *CALL(counters_address)(void) {
    return &store.counters;
}

// 0 when memory runs out.
void *CALL(alloc_scratch)(uint32_t bytes) {
    return scratch_alloc(&store.scratch, bytes);
}

// Frees an allocation of scratch, and every later one.
void CALL(free_scratch)(void *allocation) {
    scratch_free(&store.scratch, allocation);
}

// Zeroed room that is good until it is freed or the world is reset. 0 when memory runs out.
void *CALL(alloc_external)(uint32_t bytes) {
    return heap_alloc_external(&store.heap, bytes);
}

// Accepts 0.
void CALL(free_external)(void *buffer) {
    heap_free(&store.heap, buffer);
}

// The bytes that hold state.
uint32_t CALL(used_bytes)(void) {
    return STORE_STATE_BYTES + store.heap.state_bytes + store.heap.column_bytes;
}

// Makes what room it can, then refuses to grow until unpin_memory. Returns whether that is a restriction.
bool CALL(pin_memory)(uint32_t room) {
    arena_reserve(&arena, u32_min(u32_max(store.heap.top, arena.snapshots_end) + room, arena.limit));
    arena.pinned = arena.capacity < arena.limit;
    return arena.pinned;
}

void CALL(unpin_memory)(void) {
    arena.pinned = false;
}

// Lists in scratch the addresses at which each span of state starts and ends. Leaves their number in `extra`.
Span *CALL(list_spans)(bool with_external) {
    enum { MOST_SPANS = 2048 };
    ASSERT(!store.scratch.top);
    if (!with_external) column_room_keep_for_snapshot(&store.heap);
    Span *spans = scratch_alloc(&store.scratch, (uint64_t)MOST_SPANS * sizeof(Span));
    spans[0] = (Span){(uint32_t)&store, (uint32_t)&store + STORE_STATE_BYTES};
    exchange.extra = 1 + heap_spans(&store.heap, spans + 1, with_external ? 1 : MOST_SPANS - 1);
    for (uint32_t i = 1; i < exchange.extra; i++) {
        spans[i].start += (uint32_t)arena.base;
        spans[i].end += (uint32_t)arena.base;
    }
    return spans;
}

// For after those spans have been copied back.
void CHANGE(restored)(bool with_external) {
    store_restored(&store, with_external);
    store_validate(&store);
}

// Forgets everything, definitions included.
void CHANGE(clear)(void) {
    ASSERT(!store.scratch.top);
    store_init(&store, &arena);
}

// For once a new state is there to stay. A load that fails puts the old one back, which is no reset.
void CALL(count_reset)(void) {
    store.counters.resets++;
}

void CHANGE(count_redefinition)(bool fields_changed) {
    store.counters.structure++;
    store.counters.redefinitions += fields_changed;
}

#ifdef CHECKED
void CALL(fail_allocations_from)(uint32_t ordinal) {
    arena.fail_from = ordinal;
}

// Differs if any scratch has been kept.
void *CALL(scratch_mark)(void) {
    return scratch_mark(&store.scratch);
}

// The next two misbehave on request, to show that this build catches it.
void CALL(write_scratch)(uint32_t allocated, uint32_t written) {
    void *allocation = scratch_alloc(&store.scratch, allocated);
    __builtin_memset(allocation, 0, written);
    scratch_free(&store.scratch, allocation);
}

uint32_t CALL(fill_stack)(uint32_t bytes) {
    volatile uint8_t *frame = __builtin_alloca(bytes);
    return frame[0] = 1;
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

// Accepts a component that a reset has taken away.
void CALL(set_name_order)(uint32_t component, uint32_t order) {
    if (component < store.components.capacity) store.components.items[component].name_order = order;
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

// For a load or an import: gives a type to a live entity that has none. No parts are staged. False when memory runs
// out.
bool CALL(give_type)(EntityId id, uint32_t type) {
    return signature_write_type(&store, staged_spawn(type, 0), store_find(&store, id));
}

// Undoes the call that spawned the entities after last_id, and lowers the counter to it.
void CHANGE(unspawn)(EntityId last_id) {
    destroy_spawned_after(&store, last_id);
    store_validate(&store);
}

// Returns the entity's handle plus one, or 0 if there was nothing to destroy. With `only_objects`, an entity that holds
// no object is left alone. `depth` is how many hooks are running.
uint32_t CHANGE(destroy)(EntityId id, bool only_objects, uint32_t depth) {
    Entry entry = store_entry(&store, id);
    if (!entry.slot || (only_objects && page_type(entry.page, entry.row) == TYPE_NONE)) return 0;
    return (uint32_t)validated((int32_t)destroy_entry(&store, entry, id, depth) + 1);
}

// Returns how many of the ids were alive. Leaves their handles in the list, and the number of those in `extra`.
uint32_t CHANGE(destroy_many)(EntityId *ids, uint32_t count) {
    return (uint32_t)validated((int32_t)destroy_many(&store, ids, count, &exchange.extra));
}

// As cascade_run, with the Exchange's event.
bool CHANGE(cascade)(uint32_t depth, bool with_hooks) {
    return validated(cascade_run(&store, depth, with_hooks, &exchange.event));
}

// As commands_run.
const Command *CHANGE(run_commands)(const CommandTable *table, const Command *first, const Command *end) {
    const Command *stop = commands_run(&store, table, first, end);
    store_validate(&store);
    return stop;
}

// The storage order

uint32_t CALL(write_storage_order)(uint32_t piece, uint32_t *words) {
    return storage_order_write(&store, piece, words);
}

OrderResult CALL(read_storage_order)(const uint32_t *words, uint32_t count, EntityId last_id) {
    OrderResult result = storage_order_read(&store, words, count, last_id);
    if (result == ORDER_DONE) store_validate(&store);
    return result;
}

// For an empty world whose ids will come from the network. The factor is odd and secret: see Index.
void CALL(set_hash_factor)(uint32_t factor) {
    ASSERT(!store.index.count);
    store.index.factor = store.referrers.factor = factor;
}

// Local components over a restore

bool CALL(local_in_use)(void) {
    return local_in_use(&store);
}

// One past the highest page number.
uint32_t CALL(pages_end)(void) {
    return store.pages.end;
}

double CALL(heap_reach)(void) {
    return (double)local_heap_reach(&store);
}

// Whether it is now certain that the present local components will fit in a state with this reach and these pages.
bool CALL(reserve_for_local)(double heap_reach, uint32_t pages_end) {
#ifdef CHECKED
    if (arena.fail_from) return false;
#endif
    uint64_t reach = column_room_reach(&store.heap, (uint64_t)heap_reach, local_room(&store, pages_end));
    return arena_reserve(&arena, reach);
}

// The size of the copy of a page's block, or 0 if there is no such block. Accepts any component.
uint32_t CALL(local_copy_bytes)(uint32_t page, uint32_t component) {
    return block_find(&store.components, component, page) ? local_copy_bytes(&store.components.items[component]) : 0;
}

void CALL(copy_local_block)(uint32_t page, uint32_t component, EntityId last_shared_id, LocalCopy *copy) {
    local_copy_block(&store, store.pages.items[page], component, last_shared_id, copy);
}

// Frees the selection.
void CHANGE(remove_local_selected)(Selection *selection, EntityId last_shared_id) {
    local_remove_selected(&store, selection, last_shared_id);
    scratch_free(&store.scratch, selection);
    store_validate(&store);
}

bool CHANGE(add_local_copy)(LocalCopy *copy) {
    return validated(local_add_copy(&store, copy));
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
    if (block) return block->columns;
    return id == WORLD_ID ? resource_find(&store.components, component) : NULL;
}

// Makes the first `count` of the Exchange's assignments. False if the entity lacks the component.
bool CHANGE(assign)(EntityId id, uint32_t component, uint32_t count) {
    return membership_assign(&store, id, component, exchange.assignments, count);
}

// Adds the staged parts.
Status CHANGE(add)(EntityId id) {
    return validated(membership_add(&store, id, &exchange.to_add));
}

Status CHANGE(add_unless_wasteful)(EntityId id) {
    return validated(membership_add_unless_wasteful(&store, id, &exchange.to_add));
}

Status CHANGE(move_and_add)(EntityId id) {
    return validated(relocation_add(&store, id, &exchange.to_add));
}

bool CHANGE(remove)(EntityId id, uint32_t component) {
    return validated(membership_remove(&store, id, component));
}

// Refs

// The entity, which may be WORLD_ID, must have the component.
void CHANGE(write_ref)(EntityId id, uint32_t component, uint32_t field, EntityId target) {
    membership_assign(&store, id, component, &(Assignment){target, field}, 1);
    store_validate(&store);
}

void CALL(follow_refs)(void) {
    store.counters.follows_refs = 1;
}

Holders *CALL(find_holders)(EntityId target, uint32_t component, int32_t field) {
    return holders_find(&store, target, component, field);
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

// Lists up to BATCH_IDS of an entity's relatives, going on from the id `after` unless that is 0. Returns how many.
uint32_t CALL(list_family)(EntityId id, EntityId after, Family family, EntityId *ids) {
    Slot root = store_find(&store, id);
    uint32_t count = 0;
    for (Slot slot = store_find(&store, after); root && count < BATCH_IDS;) {
        slot = hierarchy_next(&store, family, root, slot);
        if (!slot) break;
        ids[count++] = store_id(&store, slot);
    }
    return count;
}

// Selections. Each is in scratch, for the caller to free. Making one gives 0 when memory runs out.

// The entities that match the staged terms.
Selection *CALL(select)(void) {
    Selection *selection = selection_alloc(&store.scratch, &store.pages);
    if (selection) query_select(&store, exchange.terms, selection);
    return selection;
}

Selection *CALL(create_subset)(void) {
    return subset_create(&store);
}

void CALL(include_in_subset)(Selection *subset, const EntityId *ids, uint32_t count) {
    subset_include(&store, subset, ids, count);
}

// Keeps those that match the staged terms.
void CALL(narrow_subset)(Selection *subset) {
    query_keep_matching(&store, exchange.terms, subset);
}

// Lists a parent's next `count` children that are in the subset, going on from the id `after` unless that is 0. There
// must be that many.
void CALL(list_children_in_subset)(const Selection *subset, EntityId parent, EntityId after, uint32_t count,
                                   EntityId *ids) {
    Slot root = store_find(&store, parent);
    for (Slot slot = store_find(&store, after); count;) {
        slot = hierarchy_next(&store, FAMILY_CHILDREN, root, slot);
        if (!subset_has(subset, slot)) continue;
        *ids++ = store_id(&store, slot);
        count--;
    }
}

// Moves up to BATCH_IDS of the selection to a list, as ids or handles in storage order. Returns how many.
uint32_t CALL(take)(Selection *selection, bool handles, uint32_t *list) {
    return selection_take(selection, &store.pages, handles, list);
}

// The selected ids in ascending order, which uses up the selection. They are in scratch, and are freed with it. If
// there is no room to sort them, this gives 0 and the selection stays.
EntityId *CALL(sort_selected)(Selection *selection) {
    uint32_t count = selection->count;
    EntityId *ids = scratch_alloc_if_room(&store.scratch, 2ULL * count * sizeof *ids);
    if (!ids) return NULL;
    for (uint32_t taken = 0; taken < count;) taken += selection_take(selection, &store.pages, false, ids + taken);
    return ids_sort(ids, ids + count, count);
}

// Adds the staged parts, and frees the selection.
Status CHANGE(add_selected)(Selection *selection) {
    Status status = membership_add_selected(&store, selection, &exchange.to_add);
    scratch_free(&store.scratch, selection);
    return validated(status);
}

// Frees the selection.
void CHANGE(remove_selected)(Selection *selection, uint32_t component) {
    membership_remove_selected(&store, selection, component);
    scratch_free(&store.scratch, selection);
    store_validate(&store);
}

// 0 if nothing is selected.
EntityId CALL(lowest_selected)(const Selection *selection) {
    return selection_lowest_id(selection, &store.pages);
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
    return block_find(&store.components, component, page)->columns;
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
