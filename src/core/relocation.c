#include "relocation.h"

#include "destroy.h"
#include "membership.h"
#include "placement.h"

// What the entity will have after the add. False if that is more than a signature holds.
static bool signature_after_add(Signature *whole, Entry entry, const Signature *added) {
    *whole = *added;
    whole->type = page_type(entry.page, entry.row);
    for (const Block *block = entry.page->blocks; block; block = block->next) {
        if (!block_is_kept(block, entry.row, added)) continue;
        if (whole->part_count == MAX_PARTS) return false;
        whole->parts[whole->part_count++] = block->component << PART_SHIFT;
    }
    return true;
}

// It keeps its place in its list, which may be one of the queue of reactions.
static void referrer_move(Referrer *from, Referrer *to) {
    if (!from->target) return;
    *to = *from;
    from->target = 0;
    referrer_link(to->link, to);
    referrer_link(&to->next, to->next);
    referrer_link(&to->next_list, to->next_list);
}

static void component_move(const Component *info, Block *from, uint32_t from_row, Block *to, uint32_t to_row) {
    mask_set(&to->rows, to_row);
    to->count++;
    for (const Field *field = info->fields; field < info->fields + info->field_count; field++) {
        size_t bytes = kind_bytes(field->kind);
        __builtin_memcpy((uint8_t *)block_column(to, field) + to_row * bytes,
                         (const uint8_t *)block_column(from, field) + from_row * bytes, bytes);
    }
    for (size_t i = 0; i < info->indexed_count; i++) {
        referrer_move(block_referrers(from) + i * PAGE_ROWS + from_row, block_referrers(to) + i * PAGE_ROWS + to_row);
    }
}

// The page must be prepared for all that the entity has. The old row is left in its page's masks.
static void entity_move(Store *store, EntityId id, Entry from, Page *page) {
    uint32_t row = store_take_row(store, page);
    index_remove(&store->index, from);
    index_insert(&store->index, page, row, id);
    if (page_type(from.page, from.row) != TYPE_NONE) {
        page->types[row] = from.page->types[from.row];
        from.page->types[from.row] = TYPE_NONE;
    }
    for (Block *block = from.page->blocks; block; block = block->next) {
        if (!mask_has(&block->rows, from.row)) continue;
        const Component *info = &store->components.items[block->component];
        component_move(info, block, from.row, info->blocks[page->number], row);
    }
    if (hierarchy_is_disabled(store, from.slot)) mask_set(&page->disabled, row);
    hierarchy_relocate(store, from.slot, page_slot(page, row));
}

// A page that is prepared for the entity and for the add, or NULL.
static Page *page_for(Store *store, Entry entry, const Signature *whole) {
    page_groups_mark(&store->groups, store->last_id);
    uint32_t group = page_group_count_spawns(&store->groups, signature_summary(store, whole).key, 1);
    Page *page = placement_page(store, whole, group, false);
    Links links = hierarchy_links(store, entry.slot);
    bool is_in_tree = links.parent || links.first_child;
    if (page && (!is_in_tree || hierarchy_reserve(store, page_slot(page, 0)))) return page;
    if (page) store_trim(store, page);
    page_groups_rewind(&store->groups, &store->pages, store->last_id);
    return NULL;
}

OUTLINED Status relocation_add(Store *store, EntityId id, const Signature *added) {
    Entry entry = store_entry(store, id);
    Signature whole;
    if (!signature_after_add(&whole, entry, added)) return membership_add(store, id, added);
    Page *page = page_for(store, entry, &whole);
    // A pinned arena can grow later, and where the entity ends up must not depend on when it last grew.
    if (!page && store->heap.arena->pinned) return STATUS_OUT_OF_MEMORY;
    if (!page || page == entry.page) return membership_add(store, id, added);
    entity_move(store, id, entry, page);
    Status status = membership_add(store, id, added);
    destroy_release_row(store, entry.page, entry.row);
    return status;
}
