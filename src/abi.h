// Every constant that C and TypeScript share. build.sh turns each enum here into a TypeScript one in
// wasm/abi.ts, so a member needs an explicit value and a line of its own.
#pragma once

typedef enum {
#ifdef TINY_PAGES
    PAGE_SHIFT = 5,
#else
    PAGE_SHIFT = 10,
#endif
    PAGE_ROWS = 1 << PAGE_SHIFT,
    ROW_MASK = PAGE_ROWS - 1,
    MASK_WORDS = PAGE_ROWS / 32,
    // A page number, then its mask.
    PAGE_RECORD_WORDS = 1 + MASK_WORDS,
} Geometry;

// Calls that also have a result return it in place of STATUS_OK; a failure is always negative.
typedef enum {
    STATUS_OK = 0,
    STATUS_OUT_OF_MEMORY = -1,
    STATUS_IDS_EXHAUSTED = -2,
    STATUS_NOT_ALIVE = -3,
    STATUS_CYCLE = -4,
} Status;

typedef enum {
    KIND_F64 = 0,
    KIND_F32 = 1,
    KIND_I32 = 2,
    KIND_U32 = 3,
    KIND_I16 = 4,
    KIND_U16 = 5,
    KIND_I8 = 6,
    KIND_U8 = 7,
    KIND_BOOL = 8,
    KIND_REF = 9,
    // The kinds from here on have no column: their values are in JavaScript.
    KIND_DATA = 10,
    KIND_ATTACHMENT = 11,
} Kind;

typedef enum {
    COMPONENT_DISABLED = 0,
    COMPONENT_UNKNOWN = 0x7fffffff,
    TYPE_NONE = 0,
    TYPE_ANY = 0x7ffffffe,
    TYPE_UNKNOWN = 0x7fffffff,
} Reserved;

// A query is these words, then clauses. A clause is (length << 1 | negated) and that many components;
// it holds where an entity has any of them or, negated, none.
typedef enum {
    TERMS_LENGTH = 0,
    TERMS_WITH_DISABLED = 1,
    TERMS_TYPE = 2,
    TERMS_CLAUSES = 3,
} TermsWord;

// The fixed buffers through which arguments and lists cross the boundary.
typedef enum {
    AREA_SIGNALS = 0,
    AREA_PARTS = 1,
    AREA_TERMS = 2,
    AREA_BATCH = 3,
    AREA_ROWS = 4,
    AREA_PROGRAM = 5,
    AREA_CONSTANTS = 6,
    AREA_STORE = 7,
} Area;

typedef enum {
    SIGNAL_GROWN = 0,
    SIGNAL_SPAWNED = 1,
    SIGNAL_COUNT = 2,
} Signal;

typedef enum {
    MAX_PARTS = 1024,
    PART_WORDS = 3,
    MAX_TERM_WORDS = 2048,
    BATCH_WORDS = 4096,
    FILL_WORDS = 6,
    MAX_STEPS = 512,
    STEP_WORDS = 6,
    MAX_COLUMNS = 128,
    COLUMN_WORDS = 3,
    MAX_CONSTANTS = 256,
    CONSTANT_BYTES = 32,
    MAX_REGISTERS = 64,
    PROGRAM_HEADER_WORDS = 4,
} Limit;

// A kernel operand is a space in its high bits and an index in its low bits.
typedef enum {
    SPACE_CONSTANT = 0,
    SPACE_REGISTER = 0x100,
    SPACE_COLUMN = 0x200,
    SPACE_INDEX_MASK = 0xff,
} Space;

// OP_WIDE added to an operation makes its result 8 bytes a row (f64, or a mask for f64) in place of 4.
typedef enum {
    OP_COPY = 0,
    OP_ADD = 2,
    OP_SUB = 4,
    OP_MUL = 6,
    OP_DIV = 8,
    OP_MIN = 10,
    OP_MAX = 12,
    OP_NEGATE = 14,
    OP_ABS = 16,
    OP_SQRT = 18,
    OP_FLOOR = 20,
    OP_ADD_PRODUCT = 22,
    OP_LESS = 24,
    OP_LESS_EQUAL = 26,
    OP_EQUAL = 28,
    OP_AND = 30,
    OP_OR = 32,
    OP_NOT = 34,
    OP_SELECT = 36,
    OP_CONVERT = 38,
    OP_CONVERT_MASK = 40,
    OP_LOAD_INTEGER = 42,
    OP_STORE_INTEGER = 44,
    OP_PICK = 46,
    OP_WIDE = 1,
} Op;
