// A world's checksum is the sum of a hash of each fact about it. A sum has no order, and facts are named by
// keys, so the result does not depend on where entities are stored or on how components are numbered.
#pragma once

#include "hierarchy.h"

// `key` says which fact about the entity this is.
uint64_t checksum_fact(EntityId id, uint32_t key, uint64_t value);

// Every fact that C knows: the id counter, the ids, the hierarchy, membership, columns and resources.
uint64_t checksum_store(const Store *store);
