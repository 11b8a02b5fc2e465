// A libFuzzer target for what reads messages. The input is a list of operations, which build a world, write sections
// into it, or replace it with a row layout. Every structure is validated after each.
//
// Sections arrive as bytes: the input's own, or a real section's with some damage. They are used as js/net/machine.ts
// uses them, but every buffer has its exact size, so that the sanitizer sees one byte too many.
#include "core/cascade.h"
#include "core/spawn.h"
#include "core/validate.h"
#include "draw.h"
#include "fixture.h"
#include "net/row_layout.h"
#include "net/scatter.h"

#include <stdlib.h>
#include <string.h>

// Component 0 is Disabled, and component 1 has held fields alone. Component 2 + k has two fields of kind k. REMOTE has
// the indexed ref of a mirrored entity. The next has three, and the last is wide enough to get shared pages of its own.
enum {
    FIRST_WITH_FIELDS = 2,
    REMOTE = FIRST_WITH_FIELDS + KIND_REF + 1,
    INDEXED_COMPONENT,
    WIDE_COMPONENT,
    COMPONENTS,
    MOST_ENTRIES = 48,
    LATER_SIGNATURES = 6,
};

// How a sender's ids lead to ours, as in ids_localize. It is 0 for a world that mirrors nothing.
static uint32_t remote_factor;

// Zeroed.
static void *allocate(size_t count, size_t width) {
    // NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): the sanitizer gives an address even for no bytes.
    void *memory = calloc(count, width);
    ASSERT(memory);
    return memory;
}

static Section section_create(uint32_t count, uint32_t width) {
    return (Section){.count = count, .ids = allocate(count, sizeof(EntityId)), .values = allocate(count, width)};
}

static void section_free(const Section *section) {
    free(section->ids);
    free(section->values);
}

static uint32_t draw_word(void) {
    uint32_t word = 0;
    for (uint32_t i = 0; i < sizeof word; i++) word = word << 8 | draw(256);
    return word;
}

// Mostly one that is alive. Those with a low number are also the ids that senders have.
static EntityId draw_id(void) {
    uint32_t way = draw(8);
    if (way == 7) return draw_word();
    return way < 4 ? draw(16 << way) : store.last_id - draw(16 << (way - 4));
}

static bool component_ready(uint32_t component) {
    if (component < FIRST_WITH_FIELDS)
        return fixture_define(component, 0, 0, component ? TRAIT_JS_VALUES : TRAIT_DISABLES);
    if (component == WIDE_COMPONENT) return fixture_define(component, 12, KIND_F64, 0);
    if (component >= REMOTE) return fixture_define(component, component == REMOTE ? 1 : 3, KIND_REF, TRAIT_INDEXED);
    return fixture_define(component, 2, component - FIRST_WITH_FIELDS, 0);
}

// The arena has all its memory and is pinned, so a spawn that finds no room fails and does not go somewhere else.
static void world_reset(void) {
    fixture_reset(ARENA_BYTES);
    ASSERT(arena_reserve(&arena, ARENA_BYTES));
    arena.pinned = true;
    for (uint32_t component = 0; component < COMPONENTS; component++) ASSERT(component_ready(component));
    ASSERT(store.components.items[REMOTE].fields[0].reaction == REACTION_CLEAR);
}

// `components` has a bit for each.
static const Signature *signature_of(uint32_t components) {
    Signature *signature = fixture_signature(TYPE_NONE);
    for (; components; components &= components - 1)
        signature->parts[signature->part_count++] = bit_lowest(components) << PART_SHIFT;
    return signature;
}

static uint32_t draw_components(void) {
    uint32_t components = 0;
    for (uint32_t component = draw(COMPONENTS + 1); component < COMPONENTS; component += 1 + draw(COMPONENTS))
        components |= 1U << component;
    return components;
}

// NULL if the entity lacks the component.
static uint8_t *cell_find(EntityId id, uint32_t component, uint32_t index) {
    Slot slot = store_find(&store, id);
    Block *block = slot_block(&store.components, slot, component);
    const Field *field = &store.components.items[component].fields[index];
    return block ? (uint8_t *)block_column(block, field) + (size_t)slot_row(slot) * kind_bytes(field->kind) : NULL;
}

// Accepts any slot.
static EntityId id_at(Slot slot) {
    return page_find(&store.pages, slot >> PAGE_SHIFT) ? store_id(&store, slot) : 0;
}

typedef struct {
    uint8_t *start;
    size_t length;
} Bytes;

static Bytes bytes_copy(const uint8_t *start, size_t length) {
    return (Bytes){memcpy(allocate(length, 1), start, length), length};
}

static Bytes draw_bytes(void) {
    Bytes bytes = {.length = draw(256)};
    bytes.start = allocate(bytes.length, 1);
    for (size_t i = 0; i < bytes.length; i++) bytes.start[i] = (uint8_t)draw(256);
    return bytes;
}

// The bytes need not all be used. False if they are too few, and then there is nothing to free.
static bool bytes_unpack(Bytes bytes, uint32_t width, Section *section) {
    const uint8_t *end = bytes.start + bytes.length;
    Section read = {.ids = allocate(bytes.length, sizeof(EntityId))};
    const uint8_t *values = section_unpack(&read, bytes.start, end);
    ASSERT(!values || (values <= end && read.count < values - bytes.start));
    bool is_whole = values && (size_t)read.count * width <= (size_t)(end - values);
    if (is_whole) {
        *section = section_create(read.count, width);
        section->number = read.number;
        memcpy(section->ids, read.ids, read.count * sizeof(EntityId));
        memcpy(section->values, values, (size_t)read.count * width);
    }
    free(read.ids);
    return is_whole;
}

// Checks that the bytes give the section back, and that all but the last of them do not.
static Bytes bytes_pack(const Section *section, uint32_t width) {
    uint8_t *room = allocate(section->count * (MOST_VARINT_BYTES + width) + 2 * MOST_VARINT_BYTES, 1);
    Bytes bytes = bytes_copy(room, (size_t)(section_pack(section, width, room) - room));
    free(room);
    Section read;
    ASSERT(!bytes_unpack((Bytes){bytes.start, bytes.length - 1}, width, &read));
    ASSERT(bytes_unpack(bytes, width, &read) && read.number == section->number && read.count == section->count);
    ASSERT(!memcmp(read.ids, section->ids, read.count * sizeof(EntityId)));
    ASSERT(!memcmp(read.values, section->values, (size_t)read.count * width));
    section_free(&read);
    return bytes;
}

// Replaces a section with what arrives for it: mostly itself, or else damaged, cut short or any bytes at all.
// False if that is refused, and then there is nothing to free.
static bool section_deliver(Section *section, uint32_t width) {
    Bytes sent = bytes_pack(section, width);
    section_free(section);
    uint32_t fate = draw(8);
    for (uint32_t count = fate == 5 ? 1 + draw(4) : 0; count; count--) {
        size_t at = draw_word() % sent.length;
        sent.start[at] = (uint8_t)draw(256);
    }
    Bytes arrived =
        fate == 7 ? draw_bytes() : bytes_copy(sent.start, fate == 6 ? draw_word() % sent.length : sent.length);
    bool is_whole = bytes_unpack(arrived, width, section);
    free(sent.start);
    free(arrived.start);
    return is_whole;
}

static bool entity_mirrors(EntityId id, EntityId remote) {
    const EntityId *cell = (const EntityId *)cell_find(id, REMOTE, 0);
    return remote && cell && *cell == remote * remote_factor;
}

// Checks each answer against the world, and "none" against a scan of every slot.
static void localize(EntityId *ids, uint32_t count) {
    EntityId *remotes = memcpy(allocate(count, sizeof *ids), ids, count * sizeof *ids);
    ids_localize(ids, count, &store, REMOTE, remote_factor);
    for (uint32_t i = 0; i < count; i++) {
        if (!remote_factor) ASSERT(ids[i] == (store_find(&store, remotes[i]) ? remotes[i] : 0));
        else if (ids[i]) ASSERT(entity_mirrors(ids[i], remotes[i]));
    }
    for (Slot slot = 0; remote_factor && slot < store.pages.end << PAGE_SHIFT; slot++) {
        if (!slot_block(&store.components, slot, REMOTE)) continue;
        for (uint32_t i = 0; i < count; i++) ASSERT(ids[i] || !entity_mirrors(id_at(slot), remotes[i]));
    }
    free(remotes);
}

// A section as it is staged, with our ids in place of the sender's. False if it is refused.
static bool draw_section(Section *section, uint32_t width, bool holds_ids) {
    *section = section_create(draw(MOST_ENTRIES), width);
    section->number = 1U << draw(32);
    for (uint32_t i = 0; i < section->count; i++) {
        section->ids[i] = draw_id();
        if (holds_ids) ((EntityId *)section->values)[i] = draw_id();
        else memset(section->values + (size_t)i * width, (int)draw(256), width);
    }
    if (!section_deliver(section, width)) return false;
    if (remote_factor) localize(section->ids, section->count);
    if (holds_ids) localize((EntityId *)section->values, section->count);
    return true;
}

// Checks that each entity's last entry is what its cell holds.
static void field_write(const Section *section, uint32_t component, uint32_t index) {
    const Field *field = &store.components.items[component].fields[index];
    size_t width = kind_bytes(field->kind);
    scatter_field(section, &store, component, index);
    for (uint32_t i = 0; i < section->count; i++) {
        uint32_t last = section->count - 1;
        while (section->ids[last] != section->ids[i]) last--;
        const uint8_t *cell = cell_find(section->ids[i], component, index);
        ASSERT(!cell || !memcmp(cell, section->values + last * width, width));
        Slot slot = store_find(&store, section->ids[i]);
        if (slot && field->reaction) row_update_derived(&store, slot_page(&store.pages, slot), slot_row(slot));
    }
}

static void fuzz_spawn(void) {
    const Signature *signature = signature_of(draw_components());
    spawn_many(&store, signature, draw(80));
}

// A run of ids, which can empty a page or leave it with holes.
static void fuzz_destroy(void) {
    EntityId id = draw_id();
    uint32_t stride = 1 + draw(3);
    for (uint32_t count = draw(80); count; count--, id += stride) destroy_one(&store, id, false);
    for (CascadeEvent event; cascade_run(&store, 0, false, &event);) destroy_one(&store, event.holder, 0);
}

static void fuzz_skip_ids(void) {
    store.last_id = u32_max(store.last_id, draw(8) ? store.last_id + (1U << draw(32)) : UINT32_MAX - draw(256));
}

// Spawns an entity for each of a sender's ids, which may repeat.
static void fuzz_admit(void) {
    Section section = section_create(draw(MOST_ENTRIES), 0);
    for (uint32_t i = 0; i < section.count; i++) section.ids[i] = draw_id();
    if (!section_deliver(&section, 0)) return;
    Section links = section_create(section.count, sizeof(EntityId));
    for (uint32_t i = 0; i < section.count; i++) {
        links.ids[i] = store.last_id + 1 + i;
        ((EntityId *)links.values)[i] = section.ids[i] * remote_factor;
    }
    if (spawn_many(&store, signature_of(1U << REMOTE), section.count) == STATUS_OK) field_write(&links, REMOTE, 0);
    section_free(&links);
    section_free(&section);
}

static void fuzz_gain(void) {
    uint32_t component = draw(COMPONENTS);
    Section section;
    if (!draw_section(&section, 0, false)) return;
    uint32_t lacking = 0;
    for (uint32_t i = 0; i < section.count; i++) {
        Slot slot = store_find(&store, section.ids[i]);
        lacking += slot && !slot_block(&store.components, slot, component);
    }
    section_keep_lacking(&section, &store, component);
    ASSERT(section.count == lacking);
    for (uint32_t i = 0; i < section.count; i++) {
        Slot slot = store_find(&store, section.ids[i]);
        ASSERT(slot && !slot_block(&store.components, slot, component));
    }
    for (uint32_t i = 0; i < section.count; i++) membership_add(&store, section.ids[i], signature_of(1U << component));
    section_free(&section);
}

static void fuzz_field(void) {
    uint32_t component = FIRST_WITH_FIELDS + draw(COMPONENTS - FIRST_WITH_FIELDS);
    const Component *record = &store.components.items[component];
    uint32_t index = draw(record->field_count);
    Kind kind = record->fields[index].kind;
    Section section;
    if (!draw_section(&section, kind_bytes(kind), kind == KIND_REF)) return;
    field_write(&section, component, index);
    section_free(&section);
}

static void fuzz_parents(void) {
    Section section;
    if (!draw_section(&section, sizeof(EntityId), true)) return;
    for (uint32_t i = 0; i < section.count; i++) {
        Slot child = store_find(&store, section.ids[i]);
        if (child) hierarchy_set_parent(&store, child, 0, -1);
    }
    for (uint32_t i = 0; i < section.count; i++) {
        Slot child = store_find(&store, section.ids[i]);
        if (child && !hierarchy_links(&store, child).parent)
            hierarchy_set_parent(&store, child, store_find(&store, ((const EntityId *)section.values)[i]), -1);
    }
    section_free(&section);
}

static void adopt(EntityId id, Slot parent) {
    Slot child = store_find(&store, id);
    if (child) hierarchy_set_parent(&store, child, parent, -1);
}

static void fuzz_order(void) {
    Section section;
    if (!draw_section(&section, sizeof(EntityId), true)) return;
    // Ids that are drawn one by one are seldom siblings, so the first few entries are made so, or made to follow
    // themselves.
    Slot parent = store_find(&store, draw_id());
    for (uint32_t i = u32_min(draw(MOST_ENTRIES), section.count); i--;) {
        if (draw(8) == 7) ((EntityId *)section.values)[i] = section.ids[i];
        adopt(section.ids[i], parent);
        adopt(((const EntityId *)section.values)[i], parent);
    }
    scatter_order(&section, &store);
    section_free(&section);
}

static Section row_layout_create(void) {
    Section room = section_create(row_layout_length(&store), 0);
    row_layout_write(&room, &store);
    Section section = section_create(room.count, 0);
    memcpy(section.ids, room.ids, room.count * sizeof *room.ids);
    section_free(&room);
    return section;
}

// Replaces the world with one that has a row layout's entities. LAYOUT_NEEDS_PAGE means that memory ran out.
// After a failure the world is empty.
static LayoutProgress world_lay_out(const Section *section, EntityId last_id) {
    world_reset();
    uint32_t factor = draw_word() | 1;
    RowLayout row_layout = {0};
    LayoutProgress progress = LAYOUT_NEEDS_PAGE;
    for (bool has_room = spawn_begin_load(&store, last_id, section->count) == STATUS_OK; has_room;) {
        progress = row_layout_read(&row_layout, section->ids, section->count, &store, factor);
        has_room = progress == LAYOUT_NEEDS_PAGE && store_create_page_at(&store, row_layout.page, row_layout.group);
    }
    if (progress != LAYOUT_DONE) world_reset();
    store_validate(&store);
    return progress;
}

// Changes, inserts or removes a number.
static void row_layout_damage(Section *section) {
    // The spawn counts are most of a small row layout, so the place is counted from the end. It is often a page's page
    // group.
    uint32_t back = draw(2) ? PAGE_ROWS + draw(3) * (PAGE_ROWS + 1) : draw_word();
    uint32_t at = section->count - 1 - back % section->count;
    uint32_t way = draw(4);
    uint32_t removed = way == 0 ? 0 : way == 1 ? u32_min(1 + draw(2 * PAGE_ROWS), section->count - at - 1) : 1;
    uint32_t inserted = way == 0 ? 1 + draw(2 * PAGE_ROWS) : way != 1;
    Section damaged = section_create(section->count - removed + inserted, 0);
    memcpy(damaged.ids, section->ids, at * sizeof(EntityId));
    memcpy(damaged.ids + at + inserted, section->ids + at + removed,
           (section->count - at - removed) * sizeof(EntityId));
    if (inserted) damaged.ids[at] = way == 3 ? section->ids[at] + draw(256) - 128 : draw_id();
    section_free(section);
    *section = damaged;
}

static void fuzz_damaged_row_layout(void) {
    Section section = row_layout_create();
    for (uint32_t count = draw(4); count; count--) row_layout_damage(&section);
    if (!section_deliver(&section, 0)) return;
    world_lay_out(&section, draw(4) ? store.last_id : draw_id());
    section_free(&section);
}

// Spawns by a list of choices, and hashes the slots. False when ids or memory run out.
static bool spawns_hash(const uint32_t *components, const uint32_t *counts, uint64_t *hash) {
    EntityId last_id = store.last_id;
    for (uint32_t i = 0; i < LATER_SIGNATURES; i++) {
        const Signature *signature = signature_of(components[i]);
        if (i % 2 && spawn_many(&store, signature, counts[i]) != STATUS_OK) return false;
        for (uint32_t k = 0; i % 2 == 0 && k < counts[i]; k++) {
            if (!spawn_one(&store, signature)) return false;
        }
    }
    for (EntityId id = store.last_id; id > last_id; id--) *hash = *hash * USUAL_FACTOR + store_find(&store, id);
    return true;
}

// A row layout that is read back gives the same slots, to its entities and to later ones. Where those go depends on the
// components in each page too, so they are added again as an import does.
static void fuzz_true_row_layout(void) {
    uint32_t components[LATER_SIGNATURES];
    uint32_t counts[LATER_SIGNATURES];
    for (uint32_t i = 0; i < LATER_SIGNATURES; i++) {
        components[i] = draw_components();
        counts[i] = draw(20);
    }
    Section section = row_layout_create();
    Section rows = section_create(store.pages.end << PAGE_SHIFT, sizeof(uint32_t));
    uint32_t *held = (uint32_t *)rows.values;
    for (Slot slot = 0; slot < rows.count; slot++) {
        rows.ids[slot] = id_at(slot);
        for (uint32_t component = 0; rows.ids[slot] && component < COMPONENTS; component++)
            held[slot] |= (uint32_t)(slot_block(&store.components, slot, component) != NULL) << component;
    }
    EntityId last_id = store.last_id;
    uint64_t wanted = 0;
    uint64_t got = 0;
    bool has_room = spawns_hash(components, counts, &wanted);

    LayoutProgress progress = world_lay_out(&section, last_id);
    ASSERT(progress != LAYOUT_MALFORMED);
    has_room &= progress == LAYOUT_DONE;
    for (Slot slot = 0; progress == LAYOUT_DONE && slot < rows.count; slot++) {
        ASSERT(id_at(slot) == rows.ids[slot]);
        if (held[slot] && membership_add(&store, rows.ids[slot], signature_of(held[slot])) < 0) has_room = false;
    }
    if (has_room && spawns_hash(components, counts, &got)) ASSERT(got == wanted);
    section_free(&rows);
    section_free(&section);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const operations[])(void) = {
        fuzz_spawn, fuzz_spawn,   fuzz_destroy, fuzz_skip_ids,           fuzz_admit,           fuzz_gain, fuzz_field,
        fuzz_field, fuzz_parents, fuzz_order,   fuzz_damaged_row_layout, fuzz_true_row_layout,
    };
    input = data;
    input_end = data + size;
    world_reset();
    // Few operations do anything in an empty world.
    fuzz_spawn();
    // With factor 1, the other indexed refs have the same targets as REMOTE.
    remote_factor = draw(3);
    if (remote_factor == 2) remote_factor = draw_word() | 1;
    while (input < input_end) {
        operations[draw(sizeof operations / sizeof *operations)]();
        store_validate(&store);
    }
    return 0;
}
