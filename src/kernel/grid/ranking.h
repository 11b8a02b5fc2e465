// Listing the first few members for one search, in order. A long list is made in parts, each going on from the last.
#pragma once

#include "question.h"

typedef struct SHARED Ranked {
    EntityId id;
    float distance;
} Ranked;

typedef struct SHARED Ranking {
    uint32_t count;
    const Ranked *items;
    // Whether it is known that no others come after them.
    uint32_t is_whole;
} Ranking;

// Lists up to `most` members, which is at least 1. They are those that come after the question's last distance and
// `last_id`, which is 0 for the first part. Where there is no memory for a long list, it makes a short one. The result
// is in scratch, which the caller releases. NULL when memory runs out.
const Ranking *search_rank(Scratch *scratch, const LiveGrid *live, const Question *question, SearchKind kind,
                           EntityId last_id, uint32_t most);
