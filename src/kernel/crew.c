#include "crew.h"

bool crew_has_room(Crew crew) {
    const Heap *heap = crew.scratch->heap;
    return heap->top + (uint64_t)crew.helper_count * STACK_BYTES <= heap->arena->limit / 2;
}

uint8_t *crew_alloc_stacks(Crew crew) {
    return crew_has_room(crew) ? scratch_alloc(crew.scratch, (uint64_t)crew.helper_count * STACK_BYTES) : NULL;
}

void task_help(Task *task, uint32_t seat) {
    for (uint32_t start;
         (start = __atomic_fetch_add(&task->next_item, task->part_items, __ATOMIC_RELAXED)) < task->item_count;) {
        task->run_part(task->work, (Range){start, u32_min(start + task->part_items, task->item_count)}, seat);
    }
}

#ifndef __wasm_atomics__
// The fallback has one thread. A native test that has more defines its own.
__attribute__((weak)) void share_task(Task *task, uint8_t *stacks, uint32_t helper_count) {
    (void)stacks;
    (void)helper_count;
    task_help(task, 0);
}
#endif

OUTLINED void crew_run(Crew crew, Task task) {
    uint8_t *stacks = crew.helper_count ? crew_alloc_stacks(crew) : NULL;
    if (!stacks) {
        task.run_part(task.work, (Range){0, task.item_count}, 0);
        return;
    }
    task.heap = crew.scratch->heap;
    share_task(&task, stacks, crew.helper_count);
    scratch_free(crew.scratch, stacks);
}

void heap_lock_take(HeapLock *lock, const Heap *heap, uint32_t seat) {
    for (HeapLock free = 0;
         !__atomic_compare_exchange_n(lock, &free, seat + 1, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);)
        free = 0;
    heap_catch_up(heap);
}

void heap_lock_release(HeapLock *lock, uint32_t seat) {
    HeapLock own = seat + 1;
    __atomic_compare_exchange_n(lock, &own, 0, false, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
}

void heap_catch_up(const Heap *heap) {
#ifdef __wasm_atomics__
    uintptr_t end = (uintptr_t)heap->arena->base + heap->arena->capacity;
    if (__builtin_wasm_memory_size(0) < end / WASM_PAGE_BYTES) __builtin_wasm_memory_grow(0, 0);
#else
    (void)heap;
#endif
}
