// A libFuzzer target. The input is a list of operations; after each, every structure is validated, and
// one that failed must have left the checksum and the page groups as they were.
#include "core/cascade.h"
#include "core/checksum.h"
#include "core/column_room.h"
#include "core/holders.h"
#include "core/membership.h"
#include "core/query.h"
#include "core/relocation.h"
#include "core/sort.h"
#include "core/spawn.h"
#include "core/subset.h"
#include "core/validate.h"
#include "draw.h"
#include "fixture.h"

#include <sanitizer/asan_interface.h>
#include <string.h>

// Component 0 is Disabled, and component 1 has JavaScript values alone. Component 2 + k has one field, of kind k.
// The next is wide enough to get shared pages of its own. The last three have one, two and three indexed refs.
enum {
    FIRST_WITH_FIELD = 2,
    WIDE_COMPONENT = FIRST_WITH_FIELD + KIND_REF + 1,
    COMPONENTS = WIDE_COMPONENT + 4,
    MOST_PINS = 3,
    MOST_SPANS = 8,
};

static uint32_t terms[64];
static uint32_t batch[BATCH_IDS];
// The last is room for the marks.
static PageRows selection_room[MOST_PAGES + 1];
static Selection selection;
static Page *pinned[MOST_PINS];

static struct {
    Store store;
    uint8_t bytes[ARENA_BYTES + RESERVE_ROOM];
    Span spans[MOST_SPANS];
    uint32_t span_count;
    uint64_t checksum;
} snapshot;

static EntityId draw_id(void) {
    return draw(2) ? store.last_id - draw(256) : draw(256);
}

static bool component_ready(uint32_t component) {
    if (component < FIRST_WITH_FIELD)
        return fixture_define(component, 0, 0, component ? TRAIT_JS_VALUES : TRAIT_DISABLES);
    if (component == WIDE_COMPONENT) return fixture_define(component, 12, KIND_F64, 0);
    if (component > WIDE_COMPONENT)
        return fixture_define(component, component - WIDE_COMPONENT, KIND_REF, TRAIT_INDEXED);
    return fixture_define(component, 1, component - FIRST_WITH_FIELD, 0);
}

// Components that there is no memory to define are left out.
static Signature *draw_signature(uint32_t type) {
    Signature *signature = fixture_signature(type);
    uint32_t *parts = signature->parts;
    for (uint32_t component = draw(2 * COMPONENTS); component < COMPONENTS; component += 1 + draw(COMPONENTS)) {
        if (component_ready(component)) parts[signature->part_count++] = component << PART_SHIFT | draw(2);
    }
    double *value = store.components.values;
    for (uint32_t i = 0; i < signature->part_count; i++) {
        const Component *info = part_component(&store, parts[i]);
        for (uint32_t k = 0; parts[i] & PART_HAS_VALUES && k < info->field_count; k++) {
            *value++ = info->fields[k].kind == KIND_REF ? draw_id() : draw_number();
        }
    }
    return signature;
}

static bool row_points_at(const Page *page, uint32_t row, EntityId target, uint32_t component, uint32_t index) {
    Block *block = slot_block(&store.components, page_slot(page, row), component);
    bool points = false;
    for (uint32_t i = 0; block && target && i < store.components.items[component].field_count; i++) {
        const Field *field = &store.components.items[component].fields[i];
        if (field->kind != KIND_REF || (index != i && index != (uint32_t)HOLDERS_ANY_FIELD)) continue;
        points |= store_read(&store, block_column(block, field), KIND_REF, row) == target;
    }
    return points;
}

// What a term means, a row at a time.
static bool term_holds(const uint32_t *term, const Page *page, uint32_t row) {
    bool has = false;
    for (uint32_t i = 1; i <= *term >> TERM_SHIFT; i++) {
        has |= slot_block(&store.components, page_slot(page, row), term[i]) != NULL;
    }
    switch (*term & ((1U << TERM_SHIFT) - 1)) {
    case TERM_ANY_OF: return has;
    case TERM_NONE_OF: return !has;
    case TERM_OF_TYPE: return page_type(page, row) == term[1];
    case TERM_HAS_OBJECT: return page_type(page, row) != TYPE_NONE;
    case TERM_HAS_JS_VALUES:
        return page_type(page, row) != TYPE_NONE || slot_block(&store.components, page_slot(page, row), 1);
    case TERM_CHILD_OF:
        return term[1] && store_id(&store, hierarchy_links(&store, page_slot(page, row)).parent) == term[1];
    case TERM_POINTING_AT: return row_points_at(page, row, term[1], term[2], term[3]);
    default: return !mask_has(&page->disabled, row);
    }
}

static bool slot_matches(Slot slot) {
    const Page *page = page_find(&store.pages, slot >> PAGE_SHIFT);
    bool matches = page && page->ids[slot_row(slot)];
    for (const uint32_t *term = terms; matches && *term != TERM_END; term += 1 + (*term >> TERM_SHIFT)) {
        matches = term_holds(term, page, slot_row(slot));
    }
    return matches;
}

// Writes a random term, and returns its end.
static uint32_t *draw_term(uint32_t *term) {
    Term test = TERM_ANY_OF + draw(TERM_ENABLED);
    uint32_t *end = term + 1;
    for (uint32_t left = test == TERM_ANY_OF || test == TERM_NONE_OF ? draw(4) : 0; left; left--)
        *end++ = draw(COMPONENTS + 1);
    if (test == TERM_OF_TYPE) *end++ = 1 + draw(4);
    if (test == TERM_CHILD_OF || test == TERM_POINTING_AT) *end++ = draw_id();
    if (test == TERM_POINTING_AT) {
        *end++ = COMPONENTS - draw(6);
        *end++ = draw(4) - 1;
    }
    *term = (uint32_t)(end - term - 1) << TERM_SHIFT | test;
    return end;
}

// Selects by random terms, and checks the result against a scan of every slot.
static uint32_t draw_selection(void) {
    uint32_t *end = terms;
    for (uint32_t count = draw(4); count; count--) end = draw_term(end);
    *end = TERM_END;
    uint32_t scanned = 0;
    EntityId lowest = 0;
    for (Slot slot = 0; slot < (store.pages.end + 1) << PAGE_SHIFT; slot++) {
        EntityId id = query_visit(&store, terms, slot, UINT32_MAX);
        ASSERT((id != 0) == slot_matches(slot));
        scanned += id != 0;
        if (id && (!lowest || id < lowest)) lowest = id;
    }
    selection.items = selection_room;
    ASSERT(query_select(&store, terms, &selection) == scanned);
    ASSERT(selection_lowest_id(&selection, &store.pages) == lowest);
    return scanned;
}

// A hash of all that decides where the next spawns go, beyond the live entities.
static uint64_t page_groups_checksum(void) {
    uint64_t sum = 0;
    for (uint32_t group = 0; group < PAGE_GROUPS; group++) {
        const SpawnCount *spawn_count = &store.groups.spawn_counts[group];
        if (spawn_count->key) sum += checksum_fact(group, spawn_count->key, spawn_count->spawns);
    }
    for (uint32_t number = 1; number < store.pages.end; number++) {
        const Page *page = store.pages.items[number];
        // An empty page takes no spawns: it lasts only while it is pinned, and a restore ends that.
        if (page && page->count) sum += checksum_fact(number, 0, page->group);
    }
    return sum;
}

static uint64_t world_checksum(void) {
    return checksum_store(&store) + page_groups_checksum();
}

// Sometimes the spawn is taken back, as when its object cannot be labelled.
static Status fuzz_spawn(void) {
    const Signature *signature = draw_signature(draw(4));
    if (!spawn_one(&store, signature)) return STATUS_OUT_OF_MEMORY;
    if (draw(4)) return STATUS_OK;
    destroy_spawned_after(&store, store.last_id - 1);
    return STATUS_NOT_ALIVE;
}

static Status fuzz_spawn_many(void) {
    return spawn_many(&store, draw_signature(TYPE_NONE), draw(200));
}

// A loaded ref is 0, or one of the `count` ids after `last_id` that the load spawns.
static void refs_confine(const Signature *signature, EntityId last_id, uint32_t count) {
    double *value = store.components.values;
    for (uint32_t i = 0; i < signature->part_count; i++) {
        const Component *info = part_component(&store, signature->parts[i]);
        for (uint32_t k = 0; signature->parts[i] & PART_HAS_VALUES && k < info->field_count; k++, value++) {
            if (info->fields[k].kind != KIND_REF || *value == 0) continue;
            *value = count ? last_id + 1 + (EntityId)*value % count : 0;
        }
    }
}

static Status fuzz_load(void) {
    EntityId last_id = store.last_id;
    uint32_t count = u32_min(draw(80), UINT32_MAX - last_id);
    Status status = spawn_begin_load(&store, last_id + count, count);
    const Signature *signature = draw_signature(draw(4));
    refs_confine(signature, last_id, count);
    for (; count && status == STATUS_OK; count--) status = spawn_loaded(&store, signature, last_id + count, count);
    if (status != STATUS_OK) destroy_spawned_after(&store, last_id);
    return status;
}

static Status fuzz_add(void) {
    const Signature *signature = draw_signature(TYPE_NONE);
    EntityId id = draw_id();
    // A resource is one part.
    return id == WORLD_ID && signature->part_count != 1 ? STATUS_OK : membership_add(&store, id, signature);
}

// With no parts it only moves the entity, which a checksum must not notice.
static Status fuzz_relocate(void) {
    const Signature *signature = draw_signature(TYPE_NONE);
    EntityId id = draw_id();
    if (!store_find(&store, id)) return STATUS_OK;
    uint64_t before = checksum_store(&store);
    Status status = relocation_add(&store, id, signature);
    ASSERT(signature->part_count || checksum_store(&store) == before);
    for (uint32_t i = 0; status == STATUS_OK && i < signature->part_count; i++) {
        ASSERT(slot_block(&store.components, store_find(&store, id), signature->parts[i] >> PART_SHIFT));
    }
    return status;
}

static Status fuzz_remove(void) {
    membership_remove(&store, draw_id(), draw(COMPONENTS));
    return STATUS_OK;
}

static Status fuzz_destroy(void) {
    destroy_one(&store, draw_id(), draw(3));
    return STATUS_OK;
}

static Status fuzz_destroy_many(void) {
    draw_selection();
    uint32_t count = selection_take(&selection, &store.pages, false, batch);
    uint32_t stride = 1 + draw(4);
    for (uint32_t i = 0; stride > 1 && i < count; i += stride) batch[i] = draw_id();
    uint32_t objects = store.object_count;
    uint32_t handles = 0;
    ASSERT(destroy_many(&store, batch, count, &handles) <= count && handles >= objects - store.object_count);
    return STATUS_OK;
}

// Like JavaScript in a hook, this may leave an event undone, or stop part way and go on in a later operation.
static Status fuzz_cascade(void) {
    uint32_t depth = draw(3);
    bool with_hooks = draw(2);
    for (CascadeEvent event; cascade_run(&store, depth, with_hooks, &event);) {
        ASSERT(slot_block(&store.components, store_find(&store, event.holder), event.component));
        uint32_t choice = draw(8);
        if (choice == 7) return STATUS_OK;
        if (choice == 6) continue;
        if (event.reaction == REACTION_DESTROY) destroy_one(&store, event.holder, depth);
        else membership_remove(&store, event.holder, event.component);
    }
    ASSERT(depth > 0 || (!store.referrers.due && !store.referrers.waiting));
    return STATUS_OK;
}

static Status fuzz_assign(void) {
    uint32_t component = WIDE_COMPONENT + 1 + draw(3);
    Assignment assignment = {draw_id(), draw(component - WIDE_COMPONENT)};
    membership_assign(&store, draw_id(), component, &assignment, 1);
    return STATUS_OK;
}

// Checks who points at a live entity against a scan of every slot.
static Status fuzz_holders(void) {
    EntityId target = draw_id();
    uint32_t component = WIDE_COMPONENT - 1 + draw(5);
    if (!store_find(&store, target) || !component_ready(component)) return STATUS_OK;
    const Component *info = &store.components.items[component];
    int32_t field = draw(2) ? HOLDERS_ANY_FIELD : (int32_t)draw(info->field_count);
    Holders *holders = holders_find(&store, target, component, field);
    uint32_t scanned = 0;
    for (Slot slot = 0; slot < store.pages.end << PAGE_SHIFT; slot++) {
        const Page *page = slot_page(&store.pages, slot);
        scanned += page && row_points_at(page, slot_row(slot), target, component, (uint32_t)field);
    }
    ASSERT(scanned == (holders->selection ? holders->selection->count : holders->count));
    for (uint32_t i = 1; !holders->selection && i < scanned; i++) ASSERT(holders->ids[i - 1] < holders->ids[i]);
    scratch_free(&store.scratch, holders);
    return STATUS_OK;
}

static Status fuzz_set_parent(void) {
    Slot child = store_find(&store, draw_id());
    return child ? hierarchy_set_parent(&store, child, store_find(&store, draw_id()), (int32_t)draw(5) - 1) : STATUS_OK;
}

static Status fuzz_add_all(void) {
    if (draw(2)) {
        draw_selection();
    } else {
        selection.items = selection_room;
        selection_clear(&selection, &store.pages);
        for (uint32_t count = draw(8); count; count--) {
            Slot slot = store_find(&store, draw_id());
            if (slot) selection_include(&selection, slot);
        }
    }
    const Signature *signature = draw_signature(TYPE_NONE);
    return membership_add_selected(&store, &selection, signature);
}

static Status fuzz_remove_all(void) {
    draw_selection();
    membership_remove_selected(&store, &selection, draw(COMPONENTS));
    return STATUS_OK;
}

static Status fuzz_sort(void) {
    uint32_t count = draw_selection();
    EntityId *ids = scratch_alloc(&store.scratch, 2ULL * count * sizeof *ids);
    if (!ids) return STATUS_OUT_OF_MEMORY;
    for (uint32_t taken = 0; taken < count;) taken += selection_take(&selection, &store.pages, false, ids + taken);
    const EntityId *sorted = ids_sort(ids, ids + count, count);
    for (uint32_t i = 0; i < count; i++) {
        ASSERT(slot_matches(store_find(&store, sorted[i])) && (i == 0 || sorted[i - 1] < sorted[i]));
    }
    scratch_free(&store.scratch, ids);
    return STATUS_OK;
}

static Status fuzz_narrow(void) {
    if (!draw_selection()) return STATUS_OK;
    EntityId last_id = store.last_id;
    const PageRows before = selection.items[0];
    fuzz_destroy_many();
    fuzz_spawn_many();
    PageRows after = before;
    query_narrow(&store, terms, &after, last_id);
    for (uint32_t row = 0; row < PAGE_ROWS; row++) {
        bool matches = query_visit(&store, terms, before.page << PAGE_SHIFT | row, last_id) != 0;
        ASSERT(mask_has(&after.rows, row) == (mask_has(&before.rows, row) && matches));
    }
    return STATUS_OK;
}

// Narrowing a subset keeps what a scan of its slots would.
static Status fuzz_subset(void) {
    draw_selection();
    EntityId ids[16];
    uint32_t count = draw(16);
    for (uint32_t i = 0; i < count; i++) ids[i] = draw_id();
    Selection *subset = subset_create(&store);
    ASSERT(subset);
    subset_include(&store, subset, ids, count);
    query_keep_matching(&store, terms, subset);
    for (uint32_t i = 0; i < count; i++) {
        Slot slot = store_find(&store, ids[i]);
        if (slot) ASSERT(subset_has(subset, slot) == slot_matches(slot));
    }
    selection_compact(subset);
    for (const PageRows *item = subset->items; item != selection_end(subset); item++) ASSERT(item->count);
    ASSERT(selection_take(subset, &store.pages, false, batch) == subset->count);
    scratch_free(&store.scratch, subset);
    return STATUS_OK;
}

// Spawns one signature again and again, which is when a spawn cache is made and followed.
static Status fuzz_repeat(void) {
    const Signature *signature = draw_signature(draw(4));
    for (uint32_t count = draw(40); count && spawn_one(&store, signature); count--) {
        Slot slot = store_find(&store, store.last_id);
        for (uint32_t i = 0; i < signature->part_count; i++) {
            ASSERT(slot_block(&store.components, slot, signature->parts[i] >> PART_SHIFT));
        }
    }
    return STATUS_OK;
}

static Status fuzz_pin(void) {
    Page **page = &pinned[draw(MOST_PINS)];
    if (*page) store_unpin(&store, *page);
    *page = page_find(&store.pages, draw(8));
    if (*page) store_pin(&store, *page);
    arena.pinned = draw(4) == 0;
    return STATUS_OK;
}

static Status fuzz_resource(void) {
    const Signature *signature = draw_signature(TYPE_NONE);
    if (signature->part_count) return signature_write_resource(&store, signature);
    resource_remove(&store.components, &store.heap, draw(40));
    return STATUS_OK;
}

static Status fuzz_skip_ids(void) {
    store.last_id = u32_max(store.last_id, draw(8) ? store.last_id + (1U << draw(32)) : UINT32_MAX - draw(256));
    return STATUS_OK;
}

// Allocation headers are poisoned, and a snapshot has to copy them.
static void spans_copy(uint8_t *to, const uint8_t *from) {
    for (const Span *span = snapshot.spans; span < snapshot.spans + snapshot.span_count; span++) {
        ASAN_UNPOISON_MEMORY_REGION(arena.base + span->start, span->end - span->start);
        memcpy(to + span->start, from + span->start, span->end - span->start);
    }
}

static Status fuzz_snapshot(void) {
    if (!snapshot.span_count || draw(2)) {
        column_room_keep_for_snapshot(&store.heap);
        snapshot.store = store;
        snapshot.span_count = heap_spans(&store.heap, snapshot.spans, MOST_SPANS);
        snapshot.checksum = world_checksum();
        spans_copy(snapshot.bytes, arena.base);
        return STATUS_OK;
    }
    store = snapshot.store;
    spans_copy(arena.base, snapshot.bytes);
    store_restored(&store, false);
    memset(pinned, 0, sizeof pinned);
    ASSERT(world_checksum() == snapshot.checksum);
    return STATUS_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Status (*const operations[])(void) = {
        fuzz_spawn,      fuzz_spawn_many, fuzz_add,      fuzz_remove,     fuzz_destroy, fuzz_destroy_many,
        fuzz_set_parent, fuzz_set_parent, fuzz_add_all,  fuzz_remove_all, fuzz_narrow,  fuzz_pin,
        fuzz_resource,   fuzz_skip_ids,   fuzz_snapshot, fuzz_load,       fuzz_repeat,  fuzz_sort,
        fuzz_cascade,    fuzz_assign,     fuzz_holders,  fuzz_relocate,   fuzz_subset,
    };
    input = data;
    input_end = data + size;
    fixture_reset(ARENA_BYTES >> draw(5));
    memset(pinned, 0, sizeof pinned);
    snapshot.span_count = 0;
    for (uint64_t before = world_checksum(); input < input_end;) {
        uint32_t choice = draw(256);
        arena.fail_from = choice < 32 ? 1 + draw(8) : 0;
        Status status = operations[choice % (sizeof operations / sizeof *operations)]();
        store_validate(&store);
        uint64_t after = world_checksum();
        ASSERT(status >= 0 || after == before);
        before = after;
    }
    return 0;
}
