// A message is made of sections. A section is a list of ids, each with a value of one size, which may be 0 bytes.
//
// As bytes it is its number, its count, the ids, and then the values, little-endian and side by side. The first three
// are varints: seven bits a byte, lowest first, with the top bit set in all but the last. An id is written as its
// distance from the one before, zigzagged so that a short step back is small too. So every id takes at least a byte.
#pragma once

#include "core/scratch.h"

typedef struct SHARED Section {
    // Says what the section is about. js/net/protocol.ts gives the numbers their meaning.
    uint32_t number;
    uint32_t count;
    EntityId *ids;
    // Aligned for any cell.
    uint8_t *values;
} Section;

typedef enum SHARED {
    MOST_VARINT_BYTES = 5,
} VarintLimit;

// A section of `count` entries that are yet to be written, in one allocation of scratch. NULL when memory runs out.
Section *section_alloc(Scratch *scratch, uint32_t count, uint32_t value_bytes);

// Writes the section as bytes, and returns where they end.
uint8_t *section_pack(const Section *section, uint32_t value_bytes, uint8_t *bytes);

// Reads all but the values, and returns where those start, or NULL if the bytes end first. The bytes are not trusted,
// but room for one id for each byte is always enough.
const uint8_t *section_unpack(Section *section, const uint8_t *bytes, const uint8_t *end);
