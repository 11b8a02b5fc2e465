#include "section.h"

OUTLINED static uint8_t *varint_write(uint8_t *bytes, uint32_t number) {
    for (; number > 127; number >>= 7) *bytes++ = (uint8_t)(number | 128);
    *bytes = (uint8_t)number;
    return bytes + 1;
}

// Accepts NULL, and gives it for a number that is cut short or too long.
OUTLINED static const uint8_t *varint_read(const uint8_t *bytes, const uint8_t *end, uint32_t *number) {
    uint32_t bits = 0;
    for (uint32_t shift = 0; bytes && bytes != end && shift < 32; shift += 7) {
        bits |= (uint32_t)(*bytes & 127) << shift;
        *number = bits;
        if (*bytes++ < 128) return bytes;
    }
    return NULL;
}

uint8_t *section_pack(const Section *section, uint32_t width, uint8_t *bytes) {
    bytes = varint_write(varint_write(bytes, section->number), section->count);
    EntityId before = 0;
    for (uint32_t i = 0; i < section->count; i++) {
        uint32_t step = section->ids[i] - before;
        before += step;
        bytes = varint_write(bytes, step << 1 ^ -(step >> 31));
    }
    size_t length = (size_t)section->count * width;
    return (uint8_t *)__builtin_memcpy(bytes, section->values, length) + length;
}

const uint8_t *section_unpack(Section *section, const uint8_t *bytes, const uint8_t *end) {
    bytes = varint_read(varint_read(bytes, end, &section->number), end, &section->count);
    EntityId before = 0;
    for (uint32_t i = 0, code = 0; i < section->count && (bytes = varint_read(bytes, end, &code)); i++) {
        before += code >> 1 ^ -(code & 1);
        section->ids[i] = before;
    }
    return bytes;
}
