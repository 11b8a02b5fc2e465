// A world's checksum is the sum of a hash of each fact about it. A sum has no order, so the result does
// not depend on where entities are stored or on when components were registered.
#pragma once

#include "hierarchy.h"

// `key` says which fact about the entity this is. JavaScript derives it from names.
uint64_t checksum_fact(EntityId id, uint32_t key, uint64_t value);

// The id counter, the ids and the hierarchy.
uint64_t checksum_entities(const Store *store);

// A field's value in every entity that has it. A kind with no column counts membership alone.
uint64_t checksum_field(const Store *store, Field field, uint32_t key);
