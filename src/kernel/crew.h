// Sharing work among threads. The caller has *seat* 0, and each *helper* has a seat after that.
//
// Work is offered, and never assigned: every thread takes the next piece from a counter until none is left. So a helper
// that is late costs nothing, and no result may depend on who has run a piece. js/threads/gate.ts lets helpers in, and
// waits for them to leave. That also orders what each thread has written.
#pragma once

#include "core/scratch.h"

typedef enum SHARED {
    MOST_THREADS = 32,
} CrewLimit;

// From `start` up to `end`, which is not included.
typedef struct {
    uint32_t start;
    uint32_t end;
} Range;

// The helpers that a call may ask for, and where their memory comes from.
typedef struct {
    Scratch *scratch;
    uint32_t helper_count;
} Crew;

// Whether there is room to spare for helpers. They only save time, so they must not take what a call cannot do without.
bool crew_has_room(Crew crew);

// A stack for each helper, end to end. NULL if there is no room.
uint8_t *crew_alloc_stacks(Crew crew);

// A loop over items, whose parts write to different places.
typedef struct Task {
    void (*run_part)(void *work, Range items, uint32_t seat);
    void *work;
    uint32_t item_count;
    // Each part starts at a multiple of this.
    uint32_t part_items;
    // crew_run sets these.
    uint32_t next_item;
    const Heap *heap;
} Task;

// Returns when every item is done. With no helpers, they are all one part.
void crew_run(Crew crew, Task task);

// Runs parts until none is left.
void task_help(Task *task, uint32_t seat);

// The host defines this. It has itself and any helpers call task_help, each on its own stack, and returns when they all
// have.
#ifdef __wasm_atomics__
__attribute__((import_module("env"), import_name("share_task")))
#endif
void share_task(Task *task, uint8_t *stacks, uint32_t helper_count);

// For taking memory while helpers run. It has its holder's seat plus 1, or else 0.
typedef uint32_t HeapLock;

void heap_lock_take(HeapLock *lock, const Heap *heap, uint32_t seat);

// Does nothing unless the seat has it, so it is also for after a trap.
void heap_lock_release(HeapLock *lock, uint32_t seat);

// For when another thread may have grown the memory. An engine may check this thread's accesses against the old size
// until then.
void heap_catch_up(const Heap *heap);

// A test lowers the sizes from which work is shared.
static inline uint32_t crew_threshold(uint32_t usual) {
#ifdef TINY_PAGES
    return u32_min(usual / 512, 16);
#else
    return usual;
#endif
}

// The crew, or one with no helpers if there are too few items to gain from them.
static inline Crew crew_for(Crew crew, uint32_t item_count, uint32_t least) {
    return item_count >= crew_threshold(least) ? crew : (Crew){0};
}
