// The room for columns, which is apart from that for everything else.
//
// `chunks` hands out typed arrays over columns, and nothing stops a caller from keeping one. So memory that has been
// handed out must hold only columns for as long as the world lives: after its block is freed, after a clear, and after
// a restore of any snapshot, older or newer. A late write can then change values at worst.
//
// Columns are allocated within zones (zone.h), which are allocations of the heap. Three rules give the promise:
// - When `chunks` runs or a snapshot is taken, every zone becomes *kept*. A kept zone is never freed.
// - A new zone starts above all that any snapshot holds.
// - After a clear or a restore, the kept zones that the heap lacks are added to it again, at their old addresses.
#pragma once

#include "memory.h"

// Zeroed columns that take `row_bytes` for each row of a page, which must not be 0. NULL when memory runs out.
uint8_t *column_room_alloc(Heap *heap, uint32_t row_bytes);
void column_room_free(Heap *heap, const uint8_t *columns, uint32_t row_bytes);

// For before columns are handed out.
void column_room_keep(Heap *heap);

// For before a snapshot is taken.
void column_room_keep_for_snapshot(Heap *heap);

// No less than the top that a heap could reach if it is restored to `restored_top`, and then takes `bytes` more.
uint64_t column_room_reach(const Heap *heap, uint64_t restored_top, uint64_t bytes);

// For after a clear or a restore. It needs no memory.
void column_room_reclaim(Heap *heap);
