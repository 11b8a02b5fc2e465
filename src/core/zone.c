#include "zone.h"

// A whole number of vectors.
static uint32_t bitmap_bytes(uint32_t unit_count) {
    return (unit_count + 127) / 128 * 16;
}

uint64_t zone_bytes(uint32_t unit_count) {
    return sizeof(Zone) + bitmap_bytes(unit_count) + (uint64_t)unit_count * ZONE_UNIT_BYTES;
}

void zone_init(Zone *zone, uint32_t unit_count) {
    *zone = (Zone){.unit_count = unit_count, .free_count = unit_count};
    __builtin_memset(zone->used_bits, 0, bitmap_bytes(unit_count));
}

uint8_t *zone_unit(const Zone *zone, uint32_t unit) {
    return (uint8_t *)(zone + 1) + bitmap_bytes(zone->unit_count) + (size_t)unit * ZONE_UNIT_BYTES;
}

// The first unit from `unit` on that is in use, or that is not. The number of units if there is none.
static uint32_t zone_find(const Zone *zone, uint32_t unit, bool is_used) {
    for (; unit < zone->unit_count; unit = (unit | 31) + 1) {
        uint32_t word = zone->used_bits[unit / 32];
        uint32_t bits = (is_used ? word : ~word) >> unit % 32;
        if (bits) return u32_min(unit + bit_lowest(bits), zone->unit_count);
    }
    return zone->unit_count;
}

OUTLINED UnitRange zone_next_free(const Zone *zone, uint32_t unit) {
    uint32_t start = zone_find(zone, unit, false);
    return (UnitRange){start, zone_find(zone, start, true)};
}

static void zone_flip(Zone *zone, uint32_t start, uint32_t count) {
    for (uint32_t unit = start; unit < start + count; unit++) zone->used_bits[unit / 32] ^= 1U << unit % 32;
}

uint8_t *zone_take(Zone *zone, uint32_t count) {
    if (zone->free_count < count) return NULL;
    UnitRange range = zone_next_free(zone, zone->first_free);
    zone->first_free = range.start;
    while (range.end - range.start < count) {
        if (range.end == zone->unit_count) return NULL;
        range = zone_next_free(zone, range.end);
    }
    zone_flip(zone, range.start, count);
    zone->free_count -= count;
    return zone_unit(zone, range.start);
}

void zone_give_back(Zone *zone, const uint8_t *units, uint32_t count) {
    uint32_t start = (uint32_t)(units - zone_unit(zone, 0)) / ZONE_UNIT_BYTES;
    zone_flip(zone, start, count);
    zone->free_count += count;
    zone->first_free = u32_min(zone->first_free, start);
}
