#include "column_room.h"

// A new zone adds this fraction to the room, so that even the largest world has few zones.
enum { GROWTH_DIVISOR = 8 };

static void zone_link(Heap *heap, Zone *zone, uint32_t unit_count) {
    zone_init(zone, unit_count);
    zone->next = heap->zones;
    heap->zones = zone;
    heap->zone_count++;
}

// The position of the first kept zone at or above an offset.
static uint32_t kept_position(const Arena *arena, uint32_t offset) {
    uint32_t position = 0;
    while (position < arena->kept_count && arena->kept[position].offset < offset) position++;
    return position;
}

static bool zone_is_kept(const Heap *heap, const Zone *zone) {
    const Arena *arena = heap->arena;
    uint32_t position = kept_position(arena, heap_offset_of(heap, zone));
    return position < arena->kept_count && arena->kept[position].offset == heap_offset_of(heap, zone);
}

static Zone *zone_alloc(Heap *heap, uint32_t unit_count) {
    uint32_t lowest = heap->arena->snapshots_end;
    Zone *zone = heap_alloc_uninitialised(heap, zone_bytes(unit_count), ALLOCATION_ZONE);
    if (!zone || heap_offset_of(heap, zone) >= lowest) return zone;
    heap_free(heap, zone);
    return heap_alloc_zone_at(heap, u32_max(heap->top, lowest), zone_bytes(unit_count));
}

// Where memory is short it makes do with less, down to `least_units`.
COLD static Zone *zone_create_largest(Heap *heap, uint32_t least_units) {
    uint32_t total = 0;
    for (const Zone *zone = heap->zones; zone; zone = zone->next) total += zone->unit_count;
    // A multiple of the size that is asked for leaves no remainder if the next blocks are alike.
    for (uint32_t multiple = total / GROWTH_DIVISOR / least_units + 1; multiple; multiple /= 2) {
        Zone *zone = zone_alloc(heap, multiple * least_units);
        if (!zone) continue;
        zone_link(heap, zone, multiple * least_units);
        return zone;
    }
    return NULL;
}

// It grows the memory only if not even the smallest zone fits.
COLD static Zone *zone_create(Heap *heap, uint32_t least_units) {
    if (heap->zone_count == MOST_ZONES) return NULL;
    Arena *arena = heap->arena;
    bool was_pinned = arena->pinned;
    arena->pinned = true;
    Zone *zone = zone_create_largest(heap, least_units);
    arena->pinned = was_pinned;
    return zone ? zone : zone_create_largest(heap, least_units);
}

OUTLINED uint8_t *column_room_alloc(Heap *heap, uint32_t row_bytes) {
    uint8_t *columns = NULL;
    for (Zone *zone = heap->zones; zone && !columns; zone = zone->next) columns = zone_take(zone, row_bytes);
    if (!columns) {
        Zone *zone = zone_create(heap, row_bytes);
        if (!zone) return NULL;
        columns = zone_take(zone, row_bytes);
    }
    heap->column_bytes += row_bytes * ZONE_UNIT_BYTES;
    return __builtin_memset(columns, 0, (size_t)row_bytes * PAGE_ROWS);
}

OUTLINED void column_room_free(Heap *heap, const uint8_t *columns, uint32_t row_bytes) {
    Zone **link = &heap->zones;
    while (columns < (uint8_t *)*link || columns >= zone_unit(*link, (*link)->unit_count)) link = &(*link)->next;
    Zone *zone = *link;
    zone_give_back(zone, columns, row_bytes);
    heap->column_bytes -= row_bytes * ZONE_UNIT_BYTES;
    if (zone->free_count < zone->unit_count || zone_is_kept(heap, zone)) return;
    *link = zone->next;
    heap->zone_count--;
    heap_free(heap, zone);
}

OUTLINED void column_room_keep(Heap *heap) {
    Arena *arena = heap->arena;
    for (const Zone *zone = heap->zones; arena->kept_count < heap->zone_count; zone = zone->next) {
        if (zone_is_kept(heap, zone)) continue;
        uint32_t position = kept_position(arena, heap_offset_of(heap, zone));
        KeptZone *kept = &arena->kept[position];
        __builtin_memmove(kept + 1, kept, (arena->kept_count++ - position) * sizeof *kept);
        *kept = (KeptZone){.offset = heap_offset_of(heap, zone), .unit_count = zone->unit_count};
    }
}

void column_room_keep_for_snapshot(Heap *heap) {
    column_room_keep(heap);
    heap->arena->snapshots_end = u32_max(heap->arena->snapshots_end, heap->top);
}

uint64_t column_room_reach(const Heap *heap, uint64_t restored_top, uint64_t bytes) {
    uint64_t start = u32_max(heap->top, heap->arena->snapshots_end);
    uint64_t end = (restored_top > start ? restored_top : start) + bytes;
    // The last new zone may be larger than it need be.
    return end + end / GROWTH_DIVISOR;
}

// A kept zone that the heap lacks is newer than the heap's state, and so above its top.
OUTLINED void column_room_reclaim(Heap *heap) {
    const Arena *arena = heap->arena;
    for (uint32_t position = kept_position(arena, heap->top); position < arena->kept_count; position++) {
        KeptZone kept = arena->kept[position];
        zone_link(heap, heap_alloc_zone_at(heap, kept.offset, zone_bytes(kept.unit_count)), kept.unit_count);
    }
}
