#include "section.h"

enum { VARINT_BITS = 7, VARINT_MORE = 1 << VARINT_BITS };

_Static_assert(sizeof(Section) % sizeof(double) == 0, "the values that follow a Section would not be aligned");

Section *section_alloc(Scratch *scratch, uint32_t count, uint32_t value_bytes) {
    uint64_t ids_offset = (sizeof(Section) + (uint64_t)count * value_bytes + 3) & ~3ULL;
    Section *section = scratch_alloc(scratch, ids_offset + (uint64_t)count * sizeof(EntityId));
    if (!section) return NULL;
    uint8_t *start = (uint8_t *)section;
    *section = (Section){.count = count, .ids = (EntityId *)(start + ids_offset), .values = start + sizeof(Section)};
    return section;
}

static uint8_t *varint_write(uint8_t *bytes, uint32_t number) {
    for (; number >= VARINT_MORE; number >>= VARINT_BITS) *bytes++ = (uint8_t)(number | VARINT_MORE);
    *bytes = (uint8_t)number;
    return bytes + 1;
}

// Returns where the varint ends, or NULL if it is cut short or too long.
static const uint8_t *varint_read(const uint8_t *bytes, const uint8_t *end, uint32_t *number) {
    uint32_t bits = 0;
    for (uint32_t shift = 0; bytes != end && shift < 32; shift += VARINT_BITS) {
        uint8_t byte = *bytes++;
        bits |= (uint32_t)(byte % VARINT_MORE) << shift;
        if (byte >= VARINT_MORE) continue;
        *number = bits;
        return bytes;
    }
    return NULL;
}

// The steps 0, -1, 1, -2, 2 and so on become 0, 1, 2, 3, 4.
static uint32_t zigzag_encode(uint32_t step) {
    return step << 1 ^ -(step >> 31);
}

static uint32_t zigzag_decode(uint32_t code) {
    return code >> 1 ^ -(code & 1);
}

uint8_t *section_pack(const Section *section, uint32_t value_bytes, uint8_t *bytes) {
    bytes = varint_write(bytes, section->number);
    bytes = varint_write(bytes, section->count);
    EntityId previous = 0;
    for (const EntityId *id = section->ids, *end = id + section->count; id != end; id++) {
        bytes = varint_write(bytes, zigzag_encode(*id - previous));
        previous = *id;
    }
    size_t length = (size_t)section->count * value_bytes;
    __builtin_memcpy(bytes, section->values, length);
    return bytes + length;
}

const uint8_t *section_unpack(Section *section, const uint8_t *bytes, const uint8_t *end) {
    bytes = varint_read(bytes, end, &section->number);
    if (!bytes) return NULL;
    bytes = varint_read(bytes, end, &section->count);
    if (!bytes) return NULL;
    EntityId id = 0;
    for (uint32_t i = 0; i < section->count; i++) {
        uint32_t code = 0;
        bytes = varint_read(bytes, end, &code);
        if (!bytes) return NULL;
        id += zigzag_decode(code);
        section->ids[i] = id;
    }
    return bytes;
}
