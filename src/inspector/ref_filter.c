#include "ref_filter.h"

void selection_keep_referrers(Selection *selection, const Store *store, uint32_t component, uint32_t field,
                              EntityId target) {
    selection->count = 0;
    for (PageRows *item = selection->items; item != selection_end(selection); item++) {
        Block *block = block_find(&store->components, component, item->page);
        ASSERT(block);
        const EntityId *cells = block_column(block, &store->components.items[component].fields[field]);
        for (size_t word = 0; word < MASK_WORDS; word++) {
            item->rows.words[word] &= mask_word_equal(cells + 32 * word, target);
        }
        item->count = mask_count(&item->rows);
        selection->count += item->count;
    }
}
