// Generated from src/ by build.sh.
export const enum Geometry {
    PAGE_SHIFT = 10,
    PAGE_ROWS = 1 << PAGE_SHIFT,
    ROW_MASK = PAGE_ROWS - 1,
    MASK_WORDS = PAGE_ROWS / 32,
    PAGE_RECORD_WORDS = 1 + MASK_WORDS,
}
export const enum Status {
    OK = 0,
    OUT_OF_MEMORY = -1,
    IDS_EXHAUSTED = -2,
    NOT_ALIVE = -3,
    CYCLE = -4,
}
export const enum Kind {
    F64 = 0,
    F32 = 1,
    I32 = 2,
    U32 = 3,
    I16 = 4,
    U16 = 5,
    I8 = 6,
    U8 = 7,
    BOOL = 8,
    REF = 9,
    DATA = 10,
    ATTACHMENT = 11,
}
export const enum Reserved {
    COMPONENT_DISABLED = 0,
    COMPONENT_UNKNOWN = 0x7fffffff,
    TYPE_NONE = 0,
    TYPE_ANY = 0x7ffffffe,
    TYPE_UNKNOWN = 0x7fffffff,
}
export const enum TermsWord {
    LENGTH = 0,
    WITH_DISABLED = 1,
    TYPE = 2,
    CLAUSES = 3,
}
export const enum Area {
    SIGNALS = 0,
    PARTS = 1,
    TERMS = 2,
    BATCH = 3,
    ROWS = 4,
    PROGRAM = 5,
    CONSTANTS = 6,
    STORE = 7,
}
export const enum Signal {
    GROWN = 0,
    SPAWNED = 1,
    COUNT = 2,
}
export const enum Limit {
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
}
export const enum Space {
    CONSTANT = 0,
    REGISTER = 0x100,
    COLUMN = 0x200,
    INDEX_MASK = 0xff,
}
export const enum Op {
    COPY = 0,
    ADD = 2,
    SUB = 4,
    MUL = 6,
    DIV = 8,
    MIN = 10,
    MAX = 12,
    NEGATE = 14,
    ABS = 16,
    SQRT = 18,
    FLOOR = 20,
    ADD_PRODUCT = 22,
    LESS = 24,
    LESS_EQUAL = 26,
    EQUAL = 28,
    AND = 30,
    OR = 32,
    NOT = 34,
    SELECT = 36,
    CONVERT = 38,
    CONVERT_MASK = 40,
    LOAD_INTEGER = 42,
    STORE_INTEGER = 44,
    PICK = 46,
    WIDE = 1,
}
