#include "checksum.h"

enum { KEY_COUNTER, KEY_LINKS };

// The finaliser of SplitMix64.
static uint64_t bits_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
    return bits ^ bits >> 31;
}

OUTLINED uint64_t checksum_fact(EntityId id, uint32_t key, uint64_t value) {
    return bits_mix(bits_mix(((uint64_t)key << 32 | id) + 0x9E3779B97F4A7C15ULL) ^ value);
}

static uint64_t checksum_entities(const Store *store) {
    uint64_t sum = checksum_fact(WORLD_ID, KEY_COUNTER, store->last_id);
    for (uint32_t number = 1; number < store->pages.end; number++) {
        const Page *page = store->pages.items[number];
        for (uint32_t row = 0; page && row < PAGE_ROWS; row++) {
            if (!page->ids[row]) continue;
            Links links = hierarchy_links(store, page_slot(page, row));
            uint64_t relatives = (uint64_t)store_id(store, links.parent) << 32 | store_id(store, links.next);
            sum += checksum_fact(page->ids[row], KEY_LINKS, relatives);
        }
    }
    return sum;
}

// All NaNs are alike, since engines differ in the payloads that they make.
OUTLINED static uint64_t checksum_cell(const Store *store, EntityId id, const Field *field, void *column,
                                       uint32_t row) {
    union {
        double number;
        uint64_t bits;
    } value = {store_read(store, column, field->kind, row)};
    return checksum_fact(id, field->key, __builtin_isnan(value.number) ? UINT64_MAX : value.bits);
}

static uint64_t checksum_block(const Store *store, const Page *page, Block *block) {
    const Component *info = &store->components.items[block->component];
    uint16_t rows[PAGE_ROWS];
    uint32_t count = mask_rows(&block->rows, rows);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += checksum_fact(page->ids[rows[i]], info->key, 0);
    for (const Field *field = info->fields; field < info->fields + info->field_count; field++) {
        void *column = block_column(block, field);
        for (uint32_t i = 0; i < count; i++) sum += checksum_cell(store, page->ids[rows[i]], field, column, rows[i]);
    }
    return sum;
}

static uint64_t checksum_resource(const Store *store, const Component *info) {
    uint64_t sum = checksum_fact(WORLD_ID, info->key, 0);
    for (const Field *field = info->fields; field < info->fields + info->field_count; field++) {
        sum += checksum_cell(store, WORLD_ID, field, resource_cell(info, field), 0);
    }
    return sum;
}

uint64_t checksum_store(const Store *store) {
    uint64_t sum = checksum_entities(store);
    for (uint32_t number = 1; number < store->pages.end; number++) {
        const Page *page = store->pages.items[number];
        for (Block *block = page ? page->blocks : NULL; block; block = block->next) {
            if (!(store->components.items[block->component].traits & TRAIT_LOCAL))
                sum += checksum_block(store, page, block);
        }
    }
    for (uint32_t component = 0; component < store->components.capacity; component++) {
        const Component *info = &store->components.items[component];
        if (info->resource && !(info->traits & TRAIT_LOCAL)) sum += checksum_resource(store, info);
    }
    return sum;
}
