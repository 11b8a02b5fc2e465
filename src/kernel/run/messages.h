// Messages from entities to whoever has called the run: commands, and what is logged or traced. C only carries them.
#pragma once

#include "context.h"

typedef struct SHARED Message {
    // As instruction.h has it: the site that sent it, and above that the number of values.
    _Alignas(double) uint32_t header;
    EntityId sender;
    double values[];
} Message;

typedef struct SHARED MessageList {
    uint32_t count;
    uint32_t bytes;
    // End to end, by sender and then in the order that they were sent.
    const Message *messages;
} MessageList;

// Sends the context's `message_values` from each of the entities from `row` on that has a bit in `lanes`.
void messages_send(Context *context, uint32_t header, uint32_t row, uint32_t lanes);

// It is in scratch, which the caller releases. NULL when memory runs out.
const MessageList *messages_list(Scratch *scratch, const Records *records);
