// A libFuzzer target for what reads messages. The input is a list of operations, which build a world, mirror entities,
// write sections into it, or replace it from a storage order. Every structure is validated after each.
//
// Sections arrive as bytes: the input's own, or a real section's with some damage. They are used as js/net/ uses them,
// but every buffer has its exact size, so that the sanitizer sees one byte too many.
#include "core/cascade.h"
#include "core/spawn.h"
#include "core/storage_order.h"
#include "core/validate.h"
#include "draw.h"
#include "fixture.h"
#include "net/id_map.h"
#include "net/scatter.h"

#include <stdlib.h>
#include <string.h>

// Component 0 is Disabled, and component 1 has JavaScript values alone. Component 2 + k has two fields of kind k. The
// next has three indexed refs, and the last is wide enough to get shared pages of its own.
enum {
    FIRST_WITH_FIELDS = 2,
    INDEXED_COMPONENT = FIRST_WITH_FIELDS + KIND_REF + 1,
    WIDE_COMPONENT,
    COMPONENTS,
    MOST_ENTRIES = 48,
    LATER_SIGNATURES = 6,
    RECEIVERS = 3,
    MOST_MIRRORED = 2048,
};

// What a receiver's id map should say: every entity that it has spawned, dead or alive, in order. Its key is its index.
typedef struct {
    uint32_t factor;
    uint32_t count;
    EntityId local_ids[MOST_MIRRORED];
    EntityId remote_ids[MOST_MIRRORED];
} Receiver;

static Receiver receivers[RECEIVERS];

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
    uint32_t choice = draw(8);
    if (choice == 7) return draw_word();
    return choice < 4 ? draw(16 << choice) : store.last_id - draw(16 << (choice - 4));
}

static bool component_ready(uint32_t component) {
    if (component < FIRST_WITH_FIELDS)
        return fixture_define(component, 0, 0, component ? TRAIT_JS_VALUES : TRAIT_DISABLES);
    if (component == WIDE_COMPONENT) return fixture_define(component, 12, KIND_F64, 0);
    if (component == INDEXED_COMPONENT) return fixture_define(component, 3, KIND_REF, TRAIT_INDEXED);
    return fixture_define(component, 2, component - FIRST_WITH_FIELDS, 0);
}

// The arena has all its memory and is pinned, so a spawn that finds no room fails and does not go somewhere else.
static void world_reset(void) {
    fixture_reset(ARENA_BYTES);
    ASSERT(arena_reserve(&arena, ARENA_BYTES));
    arena.pinned = true;
    for (uint32_t component = 0; component < COMPONENTS; component++) ASSERT(component_ready(component));
    for (uint32_t key = 0; key < RECEIVERS; key++) receivers[key].count = 0;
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

// 0 unless the entity is alive and is the receiver's.
static EntityId receiver_remote_id(const Receiver *receiver, EntityId local_id) {
    for (uint32_t i = 0; i < receiver->count; i++) {
        if (receiver->local_ids[i] == local_id) return store_find(&store, local_id) ? receiver->remote_ids[i] : 0;
    }
    return 0;
}

// The last entity that was spawned for a remote id, if it is alive. Otherwise 0.
static EntityId receiver_newest(const Receiver *receiver, EntityId remote_id) {
    for (uint32_t i = receiver->count; remote_id && i--;) {
        if (receiver->remote_ids[i] == remote_id)
            return store_find(&store, receiver->local_ids[i]) ? receiver->local_ids[i] : 0;
    }
    return 0;
}

// Checks each answer. Where a peer has repeated an id and its last entity is dead, the map may give an earlier one.
static void localize(uint32_t key, EntityId *ids, uint32_t count) {
    EntityId *remote_ids = memcpy(allocate(count, sizeof *ids), ids, count * sizeof *ids);
    id_map_localize(id_map_find(&store, key), &store, ids, count);
    for (uint32_t i = 0; i < count; i++) {
        EntityId newest = receiver_newest(&receivers[key], remote_ids[i]);
        if (newest) ASSERT(ids[i] == newest);
        else if (ids[i]) ASSERT(remote_ids[i] && receiver_remote_id(&receivers[key], ids[i]) == remote_ids[i]);
    }
    free(remote_ids);
}

// A section as it is scattered: with a receiver's ids in place of the sender's, or as in an import. False if it is
// refused.
static bool draw_section(Section *section, uint32_t width, bool holds_ids) {
    *section = section_create(draw(MOST_ENTRIES), width);
    section->number = 1U << draw(32);
    for (uint32_t i = 0; i < section->count; i++) {
        section->ids[i] = draw_id();
        if (holds_ids) ((EntityId *)section->values)[i] = draw_id();
        else memset(section->values + (size_t)i * width, (int)draw(256), width);
    }
    if (!section_deliver(section, width)) return false;
    uint32_t key = draw(RECEIVERS + 1);
    if (key == RECEIVERS) return true;
    localize(key, section->ids, section->count);
    if (holds_ids) localize(key, (EntityId *)section->values, section->count);
    return true;
}

// Checks that each entity's last entry is what its cell holds, but for a ref to the dead, which must be 0.
static void field_write(const Section *section, uint32_t component, uint32_t index) {
    const Field *field = &store.components.items[component].fields[index];
    size_t width = kind_bytes(field->kind);
    scatter_field(section, &store, field);
    for (uint32_t i = 0; i < section->count; i++) {
        const uint8_t *cell = cell_find(section->ids[i], component, index);
        if (!cell) continue;
        uint32_t last = section->count - 1;
        while (section->ids[last] != section->ids[i]) last--;
        const uint8_t *value = section->values + last * width;
        if (field->kind == KIND_REF && !store_find(&store, *(const EntityId *)value)) ASSERT(!*(const EntityId *)cell);
        else ASSERT(!memcmp(cell, value, width));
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
    for (uint32_t count = draw(80); count; count--, id += stride) destroy_one(&store, id, 0);
    for (CascadeEvent event; cascade_run(&store, 0, false, &event);) {
        if (event.reaction == REACTION_DESTROY) destroy_one(&store, event.holder, 0);
        else membership_remove(&store, event.holder, event.component);
    }
}

static void fuzz_skip_ids(void) {
    store.last_id = u32_max(store.last_id, draw(8) ? store.last_id + (1U << draw(32)) : UINT32_MAX - draw(256));
}

// A section of a sender's ids, which may repeat. False if it is refused.
static bool draw_remote_ids(Section *section) {
    *section = section_create(draw(MOST_ENTRIES), 0);
    for (uint32_t i = 0; i < section->count; i++) section->ids[i] = draw_id();
    return section_deliver(section, 0);
}

// Pairs the newest entities with remote ids. It sometimes finds no memory, and then takes them back as the shim does.
static void receiver_add(uint32_t key, const EntityId *remote_ids, uint32_t count) {
    Receiver *receiver = &receivers[key];
    arena.fail_from = draw(4) == 3;
    bool is_added = id_map_add_newest(&store, key, receiver->factor, remote_ids, count);
    arena.fail_from = 0;
    if (!is_added) {
        destroy_spawned_after(&store, store.last_id - count);
        return;
    }
    for (uint32_t i = 0; i < count; i++, receiver->count++) {
        receiver->local_ids[receiver->count] = store.last_id - count + 1 + i;
        receiver->remote_ids[receiver->count] = remote_ids[i];
    }
}

// Spawns an entity for each of a sender's ids that has none.
static void fuzz_enter(void) {
    uint32_t key = draw(RECEIVERS);
    const IdMap *map = id_map_find(&store, key);
    Section section;
    if (!draw_remote_ids(&section)) return;
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < section.count; i++) wanted += !id_map_local(map, &store, section.ids[i]);
    uint32_t missing = id_map_keep_missing(map, &store, section.ids, section.count);
    ASSERT(missing == wanted);
    for (uint32_t i = 0; i < missing; i++) ASSERT(!id_map_local(map, &store, section.ids[i]));
    bool fits = missing && missing <= MOST_MIRRORED - receivers[key].count;
    if (fits && spawn_many(&store, signature_of(0), missing) == STATUS_OK) receiver_add(key, section.ids, missing);
    section_free(&section);
}

// The whole map must agree with the receiver's list, and after a trim it must be gone if all its entities are.
static void fuzz_check_map(void) {
    uint32_t key = draw(RECEIVERS);
    const Receiver *receiver = &receivers[key];
    side_tables_trim(&store.side_tables, &store.heap, &store.index, &store.pages);
    const IdMap *map = id_map_find(&store, key);
    bool any_alive = false;
    for (uint32_t i = 0; i < receiver->count; i++) {
        bool is_alive = store_find(&store, receiver->local_ids[i]) != 0;
        ASSERT(id_map_remote(map, &store, receiver->local_ids[i]) == (is_alive ? receiver->remote_ids[i] : 0));
        if (is_alive) localize(key, &(EntityId){receiver->remote_ids[i]}, 1);
        any_alive |= is_alive;
    }
    ASSERT(any_alive == (map != NULL));
    EntityId any = draw_id();
    ASSERT(id_map_remote(map, &store, any) == receiver_remote_id(receiver, any));
}

// As a full message does, finds the mirrored entities that a list lacks.
static void fuzz_others(void) {
    uint32_t key = draw(RECEIVERS);
    const Receiver *receiver = &receivers[key];
    const IdMap *map = id_map_find(&store, key);
    Section staying;
    if (!draw_remote_ids(&staying)) return;
    EntityId *others = allocate(id_map_length(map), sizeof *others);
    uint32_t count = id_map_list_others(map, &store, staying.ids, staying.count, others);
    localize(key, staying.ids, staying.count);
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < receiver->count; i++) {
        bool is_other = store_find(&store, receiver->local_ids[i]) != 0;
        for (uint32_t k = 0; k < staying.count; k++) is_other &= staying.ids[k] != receiver->local_ids[i];
        if (!is_other) continue;
        ASSERT(wanted < count && others[wanted] == receiver->local_ids[i]);
        wanted++;
    }
    ASSERT(count == wanted);
    free(others);
    section_free(&staying);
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
    const Component *info = &store.components.items[component];
    uint32_t index = draw(info->field_count);
    Kind kind = info->fields[index].kind;
    Section section;
    if (!draw_section(&section, kind_bytes(kind), kind == KIND_REF)) return;
    field_write(&section, component, index);
    section_free(&section);
}

static void fuzz_parents(void) {
    Section section;
    if (!draw_section(&section, sizeof(EntityId), true)) return;
    scatter_parents(&section, &store);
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

static Section storage_order_create(void) {
    Section room = section_create((store.pages.end + 1) * MOST_PIECE_WORDS, 0);
    room.count = 0;
    for (uint32_t piece = 0, words = 1; words; piece++) {
        words = storage_order_write(&store, piece, room.ids + room.count);
        room.count += words;
    }
    Section section = section_create(room.count, 0);
    memcpy(section.ids, room.ids, room.count * sizeof *room.ids);
    section_free(&room);
    return section;
}

// Replaces the world with one that has a storage order's entities. After a failure the world is empty.
static OrderResult world_import(const Section *section, EntityId last_id) {
    world_reset();
    store.index.factor = store.referrers.factor = draw_word() | 1;
    OrderResult result = storage_order_read(&store, section->ids, section->count, last_id);
    if (result != ORDER_DONE) world_reset();
    store_validate(&store);
    return result;
}

// Changes, inserts or removes a number.
static void storage_order_damage(Section *section) {
    if (!section->count) return;
    // The position is often among the spawn counts and the first page's heading.
    uint32_t at = (draw(2) ? draw(32) : draw_word()) % section->count;
    uint32_t edit = draw(4);
    uint32_t removed = edit == 0 ? 0 : edit == 1 ? u32_min(1 + draw(2 * PAGE_ROWS), section->count - at - 1) : 1;
    uint32_t inserted = edit == 0 ? 1 + draw(2 * PAGE_ROWS) : edit != 1;
    Section damaged = section_create(section->count - removed + inserted, 0);
    memcpy(damaged.ids, section->ids, at * sizeof(EntityId));
    memcpy(damaged.ids + at + inserted, section->ids + at + removed,
           (section->count - at - removed) * sizeof(EntityId));
    if (inserted) damaged.ids[at] = edit == 3 ? section->ids[at] + draw(256) - 128 : draw_id();
    section_free(section);
    *section = damaged;
}

static void fuzz_damaged_storage_order(void) {
    Section section = storage_order_create();
    for (uint32_t count = draw(4); count; count--) storage_order_damage(&section);
    if (!section_deliver(&section, 0)) return;
    world_import(&section, draw(4) ? store.last_id : draw_id());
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
    for (EntityId id = store.last_id; id > last_id; id--) *hash = *hash * GOLDEN_RATIO + store_find(&store, id);
    return true;
}

// A storage order that is read back gives the same slots, to its entities and to later ones. Where those go depends on
// the components in each page too, so they are added again as an import does.
static void fuzz_true_storage_order(void) {
    uint32_t components[LATER_SIGNATURES];
    uint32_t counts[LATER_SIGNATURES];
    for (uint32_t i = 0; i < LATER_SIGNATURES; i++) {
        components[i] = draw_components();
        counts[i] = draw(20);
    }
    Section section = storage_order_create();
    Section rows = section_create(store.pages.end << PAGE_SHIFT, sizeof(uint32_t));
    uint32_t *components_by_slot = (uint32_t *)rows.values;
    for (Slot slot = 0; slot < rows.count; slot++) {
        rows.ids[slot] = id_at(slot);
        for (uint32_t component = 0; rows.ids[slot] && component < COMPONENTS; component++)
            components_by_slot[slot] |= (uint32_t)(slot_block(&store.components, slot, component) != NULL) << component;
    }
    EntityId last_id = store.last_id;
    uint64_t wanted = 0;
    uint64_t got = 0;
    bool has_room = spawns_hash(components, counts, &wanted);

    OrderResult result = world_import(&section, last_id);
    ASSERT(result != ORDER_MALFORMED);
    has_room &= result == ORDER_DONE;
    for (Slot slot = 0; result == ORDER_DONE && slot < rows.count; slot++) {
        ASSERT(id_at(slot) == rows.ids[slot]);
        if (components_by_slot[slot] &&
            membership_add(&store, rows.ids[slot], signature_of(components_by_slot[slot])) < 0)
            has_room = false;
    }
    if (has_room && spawns_hash(components, counts, &got)) ASSERT(got == wanted);
    section_free(&rows);
    section_free(&section);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const operations[])(void) = {
        fuzz_spawn,
        fuzz_spawn,
        fuzz_destroy,
        fuzz_skip_ids,
        fuzz_enter,
        fuzz_enter,
        fuzz_check_map,
        fuzz_others,
        fuzz_gain,
        fuzz_field,
        fuzz_field,
        fuzz_parents,
        fuzz_order,
        fuzz_damaged_storage_order,
        fuzz_true_storage_order,
    };
    input = data;
    input_end = data + size;
    world_reset();
    // Few operations do anything in an empty world.
    fuzz_spawn();
    for (uint32_t key = 0; key < RECEIVERS; key++) receivers[key].factor = draw_word() | 1;
    while (input < input_end) {
        operations[draw(sizeof operations / sizeof *operations)]();
        store_validate(&store);
    }
    return 0;
}
