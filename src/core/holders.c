#include "holders.h"

#include "sort.h"

OUTLINED static void holders_add(Holders *holders, const Store *store, EntityId id) {
    if (holders->count == FEW_HOLDERS) {
        selection_clear(holders->selection, &store->pages);
        for (uint32_t i = 0; i < FEW_HOLDERS; i++)
            selection_include(holders->selection, store_find(store, holders->ids[i]));
    }
    if (holders->count < FEW_HOLDERS) holders->ids[holders->count] = id;
    else selection_include(holders->selection, store_find(store, id));
    holders->count++;
}

static void holders_scan(Holders *holders, const Store *store, EntityId target, const Field *field) {
    for (uint32_t number = 1; number < store->pages.end; number++) {
        Block *block = block_find(&store->components, field->component, number);
        if (!block) continue;
        const EntityId *cells = block_column(block, field);
        for (uint32_t row = 0; row < PAGE_ROWS; row++) {
            if (cells[row] == target && mask_has(&block->rows, row))
                holders_add(holders, store, store->pages.items[number]->ids[row]);
        }
    }
}

EntityId *holders_find(Holders *holders, const Store *store, EntityId target, uint32_t component, uint32_t field) {
    const Component *info = component < store->components.capacity ? &store->components.items[component] : NULL;
    for (uint32_t i = 0; info && i < info->field_count; i++) {
        const Field *plain = &info->fields[i];
        if (plain->kind != KIND_REF || plain->reaction != REACTION_NONE) continue;
        if (field == HOLDERS_ANY || field == i) holders_scan(holders, store, target, plain);
    }
    const Referrer *list = store->referrers.buckets ? *referrers_bucket(&store->referrers, target) : NULL;
    for (; list; list = list->next_list) {
        if (list->target != target || (component != HOLDERS_ANY && component != list->field->component)) continue;
        if (info && field != HOLDERS_ANY && list->field != &info->fields[field]) continue;
        for (const Referrer *referrer = list; referrer; referrer = referrer->next)
            holders_add(holders, store, referrer->holder);
    }

    uint32_t refs = holders->count;
    holders->count = 0;
    if (refs > FEW_HOLDERS) {
        for (uint32_t number = 0; number < store->pages.end; number++)
            holders->count += holders->selection->items[number].count;
        return NULL;
    }
    EntityId *ids = ids_sort(holders->ids, holders->ids + refs, refs);
    for (uint32_t i = 0; i < refs; i++) {
        if (i == 0 || ids[i] != ids[i - 1]) ids[holders->count++] = ids[i];
    }
    return ids;
}
