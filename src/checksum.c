#include "checksum.h"

enum { KEY_COUNTER, KEY_PLACE };

// The finaliser of SplitMix64.
COLD static uint64_t bits_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
    return bits ^ bits >> 31;
}

COLD uint64_t checksum_fact(EntityId id, uint32_t key, uint64_t value) {
    return bits_mix(bits_mix(((uint64_t)key << 32 | id) + 0x9E3779B97F4A7C15ULL) ^ value);
}

COLD uint64_t checksum_entities(const Store *store) {
    uint64_t sum = checksum_fact(0, KEY_COUNTER, store->last_id);
    for (uint32_t number = 1; number < store->pages.end; number++) {
        const Page *page = store->pages.items[number];
        for (uint32_t row = 0; page && row < PAGE_ROWS; row++) {
            if (!page->ids[row]) continue;
            Links links = hierarchy_links(store, page_slot(page, row));
            uint64_t place = (uint64_t)store_id(store, links.parent) << 32 | store_id(store, links.next);
            sum += checksum_fact(page->ids[row], KEY_PLACE, place);
        }
    }
    return sum;
}

static uint64_t field_bits(const Store *store, Block *block, Field field, uint32_t row) {
    if (field.kind >= KIND_DATA) return 0;
    union {
        double number;
        uint64_t bits;
    } value = {column_read(block_column(block, field.offset), field.kind, row)};
    if (field.kind == KIND_REF && !store_find(store, (EntityId)value.number)) return 0;
    return __builtin_isnan(value.number) ? UINT64_MAX : value.bits;
}

COLD uint64_t checksum_field(const Store *store, Field field, uint32_t key) {
    uint16_t rows[PAGE_ROWS];
    uint64_t sum = 0;
    for (uint32_t number = 1; number < store->pages.end; number++) {
        Block *block = block_find(&store->pages, field.component, number);
        uint32_t count = block ? mask_rows(&block->rows, rows) : 0;
        for (uint32_t i = 0; i < count; i++) {
            EntityId id = store->pages.items[number]->ids[rows[i]];
            sum += checksum_fact(id, key, field_bits(store, block, field, rows[i]));
        }
    }
    return sum;
}
