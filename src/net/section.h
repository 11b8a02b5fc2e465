// A message is made of sections. A section is a list of ids, each with a value of one width, which may be 0.
//
// As bytes it is its number, its count, the ids, and then the values, little-endian and side by side. The first three
// are varints: seven bits a byte, lowest first, with the top bit set in all but the last. An id is written as its
// distance from the one before, zigzagged so that a short step back is small too. So every id takes at least a byte.
#pragma once

#include "core/base.h"

typedef struct SHARED Section {
    uint32_t number;
    uint32_t count;
    // Room for the most that there can be. `values` is aligned for any cell.
    EntityId *ids;
    uint8_t *values;
} Section;

typedef enum SHARED {
    MOST_VARINT_BYTES = 5,
} VarintLimit;

// Returns where the bytes end.
uint8_t *section_pack(const Section *section, uint32_t width, uint8_t *bytes);

// Reads all but the values, and returns where those start. NULL if the bytes end first. They are not trusted, but there
// are never more ids than bytes.
const uint8_t *section_unpack(Section *section, const uint8_t *bytes, const uint8_t *end);
