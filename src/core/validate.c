#include "validate.h"

#ifdef CHECKED

static bool mask_covers(const Mask *mask, const Mask *other) {
    Mask outside = *other;
    mask_subtract(&outside, mask);
    return mask_count(&outside) == 0;
}

static void row_validate(const Page *page, uint32_t row) {
    bool alive = mask_has(&page->alive, row);
    uint32_t type = page_type(page, row);
    ASSERT(alive == (page->ids[row] != 0));
    ASSERT((page->alive.words[row / 32] == UINT32_MAX) == (page->full_words >> (row / 32) & 1));
    ASSERT(type == TYPE_NONE || (page_handle(page, row) != HANDLE_NONE && page_admits_type(page, type)));
}

// Returns the number of blocks.
static uint32_t page_validate(const Components *components, const Page *page) {
    ASSERT(page->count == mask_count(&page->alive) && (page->count || page->pins));
    ASSERT(mask_covers(&page->alive, &page->disabled));
    for (uint32_t row = 0; row < PAGE_ROWS; row++) row_validate(page, row);
    uint32_t blocks = 0;
    uint32_t placed_bytes = 0;
    for (const Block *block = page->blocks; block; block = block->next, blocks++) {
        ASSERT(block == block_find(components, block->component, page->number));
        ASSERT(block->count == mask_count(&block->rows) && (block->count || page->pins));
        ASSERT(mask_covers(&page->alive, &block->rows));
        ASSERT(block->columns == components->items[block->component].columns[page->number]);
        ASSERT(!(components->items[block->component].traits & TRAIT_JS_VALUES) || page->first_handle != HANDLE_NONE);
        placed_bytes += components->items[block->component].placed_bytes;
    }
    ASSERT(placed_bytes == page->placed_bytes);
    return blocks;
}

// Returns the number of allocations that the components hold, besides the `blocks` that the pages list.
static uint32_t components_validate(const Components *components, uint32_t blocks) {
    uint32_t allocations = (components->capacity != 0) + (components->value_capacity != 0);
    uint32_t fields = 0;
    for (uint32_t i = 0; i < components->capacity; i++) {
        const Component *info = &components->items[i];
        uint32_t count = 0;
        for (uint32_t number = 0; number < info->capacity; number++) count += info->blocks[number] != NULL;
        ASSERT(count == info->block_count && (info->fields || (!count && !info->resource)));
        allocations += (info->capacity != 0) + (info->fields != NULL) + (info->resource != NULL);
        fields += info->field_count;
        blocks -= count;
    }
    ASSERT(blocks == 0 && fields == components->field_count && fields <= components->value_capacity);
    return allocations;
}

// Returns the number of allocations that the pages and components hold.
static uint32_t pages_validate(const Store *store) {
    const Pages *pages = &store->pages;
    uint32_t allocations = (pages->capacity != 0) + (pages->handles_capacity != 0);
    uint32_t handle_runs = 0;
    for (uint32_t run = 0; run < pages->handles_capacity; run++) handle_runs += pages->handles_taken[run];
    uint32_t count = 0;
    uint32_t blocks = 0;
    uint32_t alive = 0;
    uint32_t objects = 0;
    uint32_t pins = 0;
    for (uint32_t number = 0; number < pages->capacity; number++) {
        const Page *page = pages->items[number];
        ASSERT(page || number == 0 || number >= pages->first_free);
        if (!page) continue;
        ASSERT(number && number < pages->end && page->number == number);
        blocks += page_validate(&store->components, page);
        allocations += 1 + (page->links != NULL) + (page->types != NULL);
        for (uint32_t row = 0; row < PAGE_ROWS; row++) objects += page_type(page, row) != TYPE_NONE;
        ASSERT(page->first_handle == HANDLE_NONE || pages->handles_taken[page->first_handle / PAGE_ROWS]);
        handle_runs -= page->first_handle != HANDLE_NONE;
        alive += page->count;
        pins += page->pins;
        count++;
    }
    ASSERT(count == pages->count && alive == store->index.count && pins == store->pins);
    ASSERT(handle_runs == 0 && objects == store->object_count);
    ASSERT(SCRATCH_RESERVE_BYTES + selection_bytes(pages->end) <= store->scratch.capacity);
    return allocations + blocks + components_validate(&store->components, blocks);
}

static void index_validate(const Store *store) {
    const Index *index = &store->index;
    uint32_t count = 0;
    ASSERT(index->mask == (1U << index->bits) - 1 && index->count <= index->most);
    for (uint32_t bucket = 0; bucket <= index->mask; bucket++) {
        for (Slot slot = index->buckets[bucket]; slot; count++) {
            EntityId id = store_id(store, slot);
            ASSERT(id && id <= store->last_id && index_bucket(index, id) == &index->buckets[bucket]);
            ASSERT(count < index->count && store_find(store, id) == slot);
            slot = slot_page(&store->pages, slot)->chain[slot_row(slot)];
        }
    }
    ASSERT(count == index->count);
}

static void page_groups_validate(const Store *store) {
    const PageGroups *groups = &store->groups;
    PageGroup wanted[PAGE_GROUPS] = {0};
    ASSERT(store->pages.end <= groups->capacity);
    for (uint32_t number = 0; number < groups->capacity; number++) {
        Page *page = page_find(&store->pages, number);
        bool open = page && page->count < PAGE_ROWS;
        ASSERT(groups->openings[number] == (open ? page->group + 1 : 0));
        if (page) wanted[page->group].page_count++;
        if (open && wanted[page->group].open_count++ == 0) wanted[page->group].open = page;
        if (open) wanted[page->group].open_sum += page->number;
    }
    for (uint32_t i = 0; i < PAGE_GROUPS; i++) {
        const PageGroup *group = &groups->items[i];
        ASSERT(group->open == wanted[i].open && group->open_count == wanted[i].open_count);
        ASSERT(group->open_sum == wanted[i].open_sum);
        ASSERT(group->page_count == wanted[i].page_count && groups->spawn_counts[i].spawns <= SPAWNS_FOR_A_GROUP);
    }
}

static void children_validate(const Store *store, Slot parent) {
    Slot first = hierarchy_links(store, parent).first_child;
    Slot previous = 0;
    uint32_t count = 0;
    uint32_t run_length = store->child_run.parent == parent ? store->child_run.length : 0;
    for (Slot child = first; child; child = hierarchy_links(store, child).next) {
        Links links = hierarchy_links(store, child);
        count++;
        ASSERT(links.is_in_run == (count <= run_length) && (count != run_length || child == store->child_run.last));
        ASSERT(store_id(store, child) && links.parent == parent);
        ASSERT(!previous || links.previous == previous);
        previous = child;
    }
    ASSERT(!first || hierarchy_links(store, first).previous == previous);
    ASSERT(count == hierarchy_links(store, parent).child_count && run_length <= count);
}

// Walking down from the roots reaches every entity only if there is no cycle.
static void hierarchy_validate(const Store *store) {
    uint32_t reached = 0;
    for (Slot slot = PAGE_ROWS; slot < store->pages.end << PAGE_SHIFT; slot++) {
        if (!slot_page(&store->pages, slot)) continue;
        Links links = hierarchy_links(store, slot);
        if (!links.parent) ASSERT(!links.next && !links.previous && !links.is_in_run);
        if (!store_id(store, slot)) {
            ASSERT(!links.parent && !links.first_child);
            continue;
        }
        children_validate(store, slot);
        bool tagged = slot_block(&store->components, slot, COMPONENT_DISABLED) != NULL;
        bool inherited = links.parent && hierarchy_is_disabled(store, links.parent);
        ASSERT(hierarchy_is_disabled(store, slot) == (tagged || inherited));
        if (links.parent) continue;
        for (Slot node = hierarchy_next(store, FAMILY_TREE, slot, 0); node; reached++) {
            node = hierarchy_next(store, FAMILY_TREE, slot, node);
        }
    }
    ASSERT(reached == store->index.count);
}

// Returns the number of Referrers in the chain.
static uint32_t chain_validate(const Store *store, Referrer *const *chain) {
    bool queued = chain == &store->referrers.due || chain == &store->referrers.waiting;
    uint32_t count = 0;
    for (Referrer *const *link = chain; *link; link = &(*link)->next_list) {
        const Referrer *list = *link;
        ASSERT(list->link == link && (queued || referrers_bucket(&store->referrers, list->target) == chain));
        // A load points at entities before it has spawned them, so not every ref to a dead target is queued.
        ASSERT(!queued || (!store_find(store, list->target) && list->field->reaction != REACTION_CLEAR));
        for (const Referrer *other = list->next_list; other && !queued; other = other->next_list) {
            ASSERT(other->target != list->target || other->field != list->field);
        }
        for (const Referrer *referrer = list; referrer; referrer = referrer->next, count++) {
            ASSERT(referrer->target == list->target && (queued || referrer->field == list->field) &&
                   *referrer->link == referrer);
            ASSERT(slot_block(&store->components, store_find(store, referrer->holder), referrer->field->component));
            ASSERT(!referrer->next || (referrer->next->link == &referrer->next && !referrer->next->next_list));
        }
    }
    return count;
}

// Returns the number of the block's Referrers that have a target.
static uint32_t block_referrers_validate(const Component *info, const Page *page, Block *block) {
    const Referrer *referrer = block_referrers(block);
    uint32_t count = 0;
    for (const Field *field = info->fields; field < info->fields + info->field_count; field++) {
        const EntityId *cells = block_column(block, field);
        for (uint32_t row = 0; field->reaction != REACTION_NONE && row < PAGE_ROWS; row++, referrer++) {
            ASSERT(field->kind == KIND_REF && referrer->target == (mask_has(&block->rows, row) ? cells[row] : 0));
            if (!referrer->target) continue;
            ASSERT(referrer->holder == page->ids[row] && referrer->field == field && *referrer->link == referrer);
            count++;
        }
    }
    return count;
}

static void referrers_validate(const Store *store) {
    const Referrers *referrers = &store->referrers;
    uint32_t room = 0;
    uint32_t unlisted = 0;
    for (uint32_t number = 1; number < store->pages.end; number++) {
        const Page *page = store->pages.items[number];
        for (Block *block = page ? page->blocks : NULL; block; block = block->next) {
            const Component *info = &store->components.items[block->component];
            room += info->indexed_count * PAGE_ROWS;
            unlisted += block_referrers_validate(info, page, block);
        }
    }
    uint32_t buckets = referrers->buckets ? 1U << referrers->bits : 0;
    for (uint32_t i = 0; i < buckets; i++) unlisted -= chain_validate(store, &referrers->buckets[i]);
    ASSERT(unlisted == chain_validate(store, &referrers->due) + chain_validate(store, &referrers->waiting));
    ASSERT(room == store->components.referrer_count && room <= buckets);
}

// Returns the number of tables.
static uint32_t side_tables_validate(const Store *store) {
    uint32_t count = 0;
    for (const SideTable *table = store->side_tables.first; table; table = table->next, count++) {
        ASSERT(side_tables_find(&store->side_tables, table->key) == table && table->known_dead <= table->count);
        for (uint32_t i = 0; i < table->count; i++) {
            ASSERT(table->ids[i] && table->ids[i] <= store->last_id);
            ASSERT(i >= table->known_dead || !store_find(store, table->ids[i]));
        }
    }
    return count;
}

// Returns the number of zones.
static uint32_t zones_validate(const Store *store) {
    const Heap *heap = &store->heap;
    uint32_t count = 0;
    uint32_t kept_count = 0;
    uint32_t used_units = 0;
    for (const Zone *zone = heap->zones; zone; zone = zone->next, count++) {
        uint32_t offset = heap_offset_of(heap, zone);
        bool is_kept = false;
        for (uint32_t i = 0; i < heap->arena->kept_count; i++) is_kept |= heap->arena->kept[i].offset == offset;
        ASSERT(is_kept || (zone->free_count < zone->unit_count && offset >= heap->arena->snapshots_end));
        kept_count += is_kept;
        used_units += zone->unit_count - zone->free_count;
    }
    ASSERT(count == heap->zone_count && kept_count == heap->arena->kept_count);
    ASSERT(used_units * ZONE_UNIT_BYTES == heap->column_bytes);
    for (uint32_t i = 0; i < store->components.capacity; i++) {
        used_units -= store->components.items[i].block_count * store->components.items[i].row_bytes;
    }
    ASSERT(used_units == 0);
    return count;
}

void store_validate(const Store *store) {
    // The index always has its buckets.
    uint32_t tables = 1 + (store->groups.capacity != 0) + (store->referrers.buckets != NULL);
    tables += scratch_reserve_count(&store->scratch);
    for (uint32_t group = 0; group < PAGE_GROUPS; group++) tables += store->groups.items[group].cache != NULL;
    uint32_t reachable = tables + pages_validate(store) + side_tables_validate(store) + zones_validate(store);
    ASSERT(heap_validate(&store->heap) == reachable);
    index_validate(store);
    page_groups_validate(store);
    hierarchy_validate(store);
    referrers_validate(store);
}

#endif
