#include "spawn_cache.h"

OUTLINED void spawn_cache_fill(Store *store, const Signature *signature, Page *page) {
    uint32_t bytes = sizeof(SpawnCache) + signature->part_count * sizeof(CachedPart);
    for (uint32_t i = 0; i < signature->part_count; i++) {
        bytes += part_component(store, signature->parts[i])->field_count * sizeof(CachedField);
    }
    SpawnCache *cache = store->groups.items[page->group].cache;
    if (!cache || cache->bytes < bytes) {
        heap_free(&store->heap, cache);
        cache = store->groups.items[page->group].cache = heap_alloc(&store->heap, bytes);
        if (!cache) return;
        cache->bytes = bytes;
    }
    cache->frees = store->heap.frees;
    cache->page = page;
    cache->type = signature->type;
    cache->part_count = signature->part_count;
    CachedField *cached = (CachedField *)(cache->parts + signature->part_count);
    const double *staged = store->components.values;
    for (uint32_t i = 0; i < signature->part_count; i++) {
        uint32_t part = signature->parts[i];
        const Component *info = part_component(store, part);
        Block *block = info->blocks[page->number];
        cache->parts[i] = (CachedPart){part, block};
        for (uint32_t k = 0; k < info->field_count; k++) {
            const double *value = part & PART_HAS_VALUES ? staged++ : &info->defaults[k];
            *cached++ = (CachedField){block_column(block, &info->fields[k]), value, info->fields[k].kind};
        }
    }
    cache->fields_end = cached;
}
