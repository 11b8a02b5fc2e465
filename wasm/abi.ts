// Generated from src/ by build.sh.
export const enum Geometry {
  PAGE_SHIFT = 10,
  PAGE_ROWS = 1024,
  ROW_MASK = 1023,
  MASK_WORDS = 32,
}
export const enum Status {
  OK = 1,
  OUT_OF_MEMORY = -1,
  IDS_EXHAUSTED = -2,
  NOT_ALIVE = -3,
  CYCLE = -4,
}
export const enum Reserved {
  COMPONENT_DISABLED = 0,
  COMPONENT_UNKNOWN = 1073741823,
  TYPE_NONE = 0,
  TYPE_UNKNOWN = 1073741823,
  WORLD_ID = 0,
  HANDLE_NONE = 0,
}
export const enum Limit {
  MAX_PARTS = 1024,
  MAX_TERM_WORDS = 2056,
  BATCH_WORDS = 4096,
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
}
export const enum PartBits {
  HAS_VALUES = 1,
  SHIFT = 1,
}
export const enum Term {
  END = 0,
  ANY_OF = 1,
  NONE_OF = 2,
  OF_TYPE = 3,
  HAS_OBJECT = 4,
  HAS_HELD = 5,
  ENABLED = 6,
}
export const enum TermBits {
  SHIFT = 4,
}
/** By name, the kinds of field that have a column. */
export const COLUMN_KINDS = {
  f64: { code: Kind.F64, Array: Float64Array },
  f32: { code: Kind.F32, Array: Float32Array },
  i32: { code: Kind.I32, Array: Int32Array },
  u32: { code: Kind.U32, Array: Uint32Array },
  i16: { code: Kind.I16, Array: Int16Array },
  u16: { code: Kind.U16, Array: Uint16Array },
  i8: { code: Kind.I8, Array: Int8Array },
  u8: { code: Kind.U8, Array: Uint8Array },
  bool: { code: Kind.BOOL, Array: Uint8Array },
  ref: { code: Kind.REF, Array: Uint32Array },
} as const;
export const enum FieldWord {
  KIND = 0,
  KEY = 1,
  OFFSET = 2,
  WORDS = 3,
}
export const enum PageRowsWord {
  ROWS = 0,
  PAGE = 32,
  COUNT = 33,
  WORDS = 36,
}
export const enum RecipeWord {
  TYPE = 0,
  TYPE_KEY = 1,
  PART_COUNT = 2,
  PARTS = 3,
  WORDS = 1027,
}
export const enum AssignmentWord {
  VALUE = 0,
  FIELD = 2,
  WORDS = 4,
}
export const enum ExchangeWord {
  EXTRA = 0,
  RECIPE = 1,
  TERMS = 1028,
  PAGE = 3084,
  ROWS = 3120,
  BATCH = 3632,
  WORDS = 7728,
}
export const enum Op {
  CONSTANT = 0,
  INPUT = 1,
  ADD = 2,
  SUB = 3,
  MUL = 4,
  DIV = 5,
  MIN = 6,
  MAX = 7,
  AT_MOST = 8,
  AT_LEAST = 9,
  NEGATE = 10,
  ABS = 11,
  SQRT = 12,
  FLOOR = 13,
  CEIL = 14,
  TRUNCATE = 15,
  ROUND = 16,
  EQUAL = 17,
  LESS = 18,
  LESS_EQUAL = 19,
  AND = 20,
  OR = 21,
  XOR = 22,
  NOT = 23,
  SHIFT_LEFT = 24,
  SHIFT_RIGHT = 25,
  SHIFT_SIGNED = 26,
  SELECT = 27,
  NARROW = 28,
  WIDEN = 29,
  FROM_SIGNED = 30,
  FROM_UNSIGNED = 31,
  HIGH_BITS = 32,
  LOW_BITS = 33,
  FROM_BITS = 34,
  OWN = 35,
  LOCATE = 36,
  LOOKUP = 37,
  FOUND = 38,
  LOAD = 39,
  FETCH = 40,
  FETCH_COPY = 41,
  STORE = 42,
  PICK = 43,
  SUM = 44,
  LOWEST = 45,
  HIGHEST = 46,
  EMIT = 47,
}
export const enum RunLimit {
  WAYS = 4,
  WORKSPACE_BYTES = 52224,
}
export const enum Slice {
  DONE = 0,
  FULL = 1,
  PAGE = 2,
  LIST = 3,
}
export const enum Import {
  NEXT = 0,
  LOCATE = 1,
  MEMORY = 2,
}
export const enum KeptOrderWord {
  LENGTH = 0,
  LINK_CHANGES = 1,
  ITEM_COUNT = 2,
  WAVE_COUNT = 3,
  REUSED = 4,
  WORDS = 8,
}
export const enum StepWord {
  NUMBER = 0,
  OP = 2,
  KIND = 3,
  OUT = 4,
  A = 5,
  B = 6,
  C = 7,
  INDEX = 8,
  OFFSET = 9,
  WORDS = 10,
}
export const enum LookupWord {
  PLACE = 0,
  REF_PLACE = 1,
  REF_OFFSET = 2,
  WORDS = 3,
}
export const enum CopyWord {
  PLACE = 0,
  OFFSET = 1,
  KIND = 2,
  WORDS = 3,
}
export const enum ProgramWord {
  INPUT_COUNT = 0,
  TOTAL_COUNT = 1,
  PLACE_COUNT = 2,
  OWN_COUNT = 3,
  LOOKUP_COUNT = 4,
  COPY_COUNT = 5,
  LIST_COUNT = 6,
  TUPLE_BYTES = 7,
  PARENTS_FIRST = 8,
  REGISTER_COUNT = 9,
  SETUP_COUNT = 10,
  STEP_COUNT = 11,
  INPUTS_AT = 12,
  TOTALS_AT = 13,
  COMPONENTS_AT = 14,
  LOOKUPS_AT = 15,
  COPIES_AT = 16,
  TABLES_END = 17,
  BASES_AT = 18,
  COPIED_AT = 19,
  FOUND_AT = 20,
  PICKED_AT = 21,
  LENGTHS_AT = 22,
  OUTPUT_AT = 23,
  OUTPUT_ROWS = 24,
  STEPS_AT = 25,
  REGISTERS_AT = 26,
  END = 27,
  WORDS = 28,
}
