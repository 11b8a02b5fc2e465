// The constants that the whole core shares with TypeScript, and the marks by which the build finds what is shared.
#pragma once

#include <stdint.h>

// On an enum or a struct: build.sh writes its values or its offsets to wasm/abi.ts.
#define SHARED __attribute__((annotate("shared")))

// Names a function that JavaScript can call. build.sh writes a typed method for it.
#define CALL(name) __attribute__((export_name(#name))) call_##name
// The same, for a function of the core that can raise `Counters.structure`. Its method then calls `changed`, in
// which the shim copies that counter. Every method of an optional module does that.
#define CHANGE(name) __attribute__((export_name(#name))) change_##name
// A LINK is for another module to import. It has no method in JavaScript.
#define LINK(name) __attribute__((export_name(#name))) link_##name

typedef enum SHARED {
#ifdef TINY_PAGES
    PAGE_SHIFT = 5,
#else
    PAGE_SHIFT = 10,
#endif
    PAGE_ROWS = 1 << PAGE_SHIFT,
    ROW_MASK = PAGE_ROWS - 1,
    MASK_WORDS = PAGE_ROWS / 32,
} Geometry;

// build.sh reads these too, so each is a plain number on a line of its own.
typedef enum SHARED {
    WASM_PAGE_BYTES = 65536,
    // The least and the most memory that a world can have.
    LEAST_WASM_PAGES = 4,
    MOST_WASM_PAGES = 32768,
    // For each thread.
    STACK_BYTES = 32768,
} MemorySize;

// Every failure is negative.
typedef enum SHARED {
    STATUS_OK = 1,
    // An add has done nothing, because the entity had better move to another page.
    STATUS_WASTEFUL = 2,
    STATUS_OUT_OF_MEMORY = -1,
    STATUS_IDS_EXHAUSTED = -2,
    STATUS_NOT_ALIVE = -3,
    STATUS_CYCLE = -4,
} Status;

typedef enum SHARED {
    // The built-in tag. JavaScript numbers the other components.
    COMPONENT_DISABLED = 0,
    // A number that no component has.
    COMPONENT_UNKNOWN = 0x3fffffff,
    // The type of an entity that holds no object. JavaScript numbers the type strings from 1.
    TYPE_NONE = 0,
    // A number that no type string has.
    TYPE_UNKNOWN = 0x3fffffff,
    // No entity has id 0, so it stands for the world, which holds the resources.
    WORLD_ID = 0,
    // The handle of an entity whose page has no handles.
    HANDLE_NONE = 0,
} Reserved;

typedef enum SHARED {
    MAX_PARTS = 1024,
    MAX_TERM_WORDS = 2056,
    // A long list crosses to or from JavaScript this many ids at a time, so that it fits in the reserve of scratch.
    BATCH_IDS = 4096,
    // The values of a `set` cross this many at a time.
    BATCH_ASSIGNMENTS = 64,
} Limit;
