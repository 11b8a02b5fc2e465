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
  BATCH_IDS = 4096,
  BATCH_ASSIGNMENTS = 64,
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
export const enum Reaction {
  NONE = 0,
  CLEAR = 1,
  REMOVE = 2,
  DESTROY = 3,
}
export const enum Trait {
  JS_VALUES = 1,
  DISABLES = 2,
  INDEXED = 4,
  LOCAL = 8,
}
export const enum ScratchLimit {
  RESERVE_BYTES = 65536,
  OVERHEAD_BYTES = 48,
}
export const enum Family {
  CHILDREN = 0,
  ANCESTORS = 1,
  DESCENDANTS = 2,
  TREE = 3,
}
export const enum PartBits {
  HAS_VALUES = 1,
  SHIFT = 1,
}
export const enum HoldersBy {
  ANY_FIELD = -1,
}
export const enum Term {
  END = 0,
  ANY_OF = 1,
  NONE_OF = 2,
  OF_TYPE = 3,
  HAS_OBJECT = 4,
  HAS_JS_VALUES = 5,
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
  REACTION = 3,
  COMPONENT = 4,
  WORDS = 5,
}
export const enum CountersWord {
  STRUCTURE = 0,
  SPAWNS = 1,
  HIERARCHY = 2,
  RESETS = 3,
  REDEFINITIONS = 4,
  WORDS = 5,
}
export const enum PageRowsWord {
  ROWS = 0,
  PAGE = 32,
  COUNT = 33,
  WORDS = 36,
}
export const enum SelectionWord {
  ITEMS = 0,
  LENGTH = 1,
  COUNT = 2,
  WORDS = 4,
}
export const enum SignatureWord {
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
export const enum CascadeEventWord {
  REACTION = 0,
  HOLDER = 1,
  COMPONENT = 2,
  WORDS = 3,
}
export const enum HoldersWord {
  SELECTION = 0,
  IDS = 1,
  COUNT = 2,
  WORDS = 3,
}
export const enum ExchangeWord {
  EXTRA = 0,
  TO_SPAWN = 1,
  TO_ADD = 1028,
  TERMS = 2055,
  PAGE = 4112,
  ROWS = 4148,
  ASSIGNMENTS = 4660,
  EVENT = 4916,
  BATCH = 4920,
  WORDS = 9016,
}
export const enum IdRangeWord {
  TOTAL = 0,
  SKIPPED = 1,
  LENGTH = 2,
  IDS = 3,
  WORDS = 515,
}
export const enum TypeCountWord {
  TYPE = 0,
  COUNT = 1,
  WORDS = 2,
}
export const enum TypeCountsWord {
  LENGTH = 0,
  ITEMS = 1,
  WORDS = 2049,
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
  MOVE = 28,
  NARROW = 29,
  WIDEN = 30,
  FROM_SIGNED = 31,
  FROM_UNSIGNED = 32,
  HIGH_BITS = 33,
  LOW_BITS = 34,
  FROM_BITS = 35,
  OWN = 36,
  LOCATE = 37,
  LOOKUP = 38,
  FOUND = 39,
  LOAD = 40,
  FETCH = 41,
  FETCH_COPY = 42,
  NEAR = 43,
  NEXT = 44,
  NEIGHBOUR = 45,
  NEAREST = 46,
  STORE = 47,
  PICK = 48,
  SUM = 49,
  LOWEST = 50,
  HIGHEST = 51,
  EMIT = 52,
}
export const enum RunLimit {
  LANES = 4,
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
  NEAR = 2,
  NEAREST = 3,
  MEMORY = 4,
}
export const enum PairLimit {
  MOST_PAIRS = 16777216,
  SPARE_PAIRS = 4,
}
export const enum InstructionWord {
  NUMBER = 0,
  OP = 2,
  KIND = 3,
  OUT = 4,
  A = 5,
  B = 6,
  C = 7,
  D = 8,
  INDEX = 9,
  OFFSET = 10,
  WORDS = 12,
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
export const enum RecordCellWord {
  PLACE = 0,
  OFFSET = 1,
  KIND = 2,
  AT = 3,
  WORDS = 4,
}
export const enum SearchWord {
  GRID = 0,
  FIRST_CELL = 1,
  CELL_COUNT = 2,
  RECORD_BYTES = 3,
  FILLED = 4,
  RECORDS = 5,
  HITS = 6,
  SLOTS = 7,
  CONDITIONS = 8,
  WORDS = 9,
}
export const enum ProgramWord {
  INPUT_COUNT = 0,
  TOTAL_COUNT = 1,
  PLACE_COUNT = 2,
  OWN_COUNT = 3,
  LOOKUP_COUNT = 4,
  COPY_COUNT = 5,
  SEARCH_COUNT = 6,
  CELL_COUNT = 7,
  LIST_COUNT = 8,
  TUPLE_BYTES = 9,
  PARENTS_FIRST = 10,
  REGISTER_COUNT = 11,
  SETUP_COUNT = 12,
  INSTRUCTION_COUNT = 13,
  INPUTS_AT = 14,
  TOTALS_AT = 15,
  COMPONENTS_AT = 16,
  LOOKUPS_AT = 17,
  COPIES_AT = 18,
  SEARCHES_AT = 19,
  CELLS_AT = 20,
  TABLES_END = 21,
  BASES_AT = 22,
  COPIED_AT = 23,
  FOUND_AT = 24,
  PICKED_AT = 25,
  LENGTHS_AT = 26,
  OUTPUT_AT = 27,
  OUTPUT_ROWS = 28,
  INSTRUCTIONS_AT = 29,
  REGISTERS_AT = 30,
  END = 31,
  WORDS = 32,
}
export const enum KeptOrderWord {
  LENGTH = 0,
  LINK_CHANGES = 1,
  ITEM_COUNT = 2,
  WAVE_COUNT = 3,
  REUSED = 4,
  WORDS = 8,
}
export const enum PairWord {
  A = 0,
  B = 1,
  WORDS = 2,
}
export const enum QuestionWord {
  LOW = 0,
  HIGH = 4,
  REACH = 8,
  COUNT = 9,
  WORDS = 12,
}
export const enum VarintLimit {
  MOST_VARINT_BYTES = 5,
}
export const enum Mark {
  UNMATCHED = 0,
  CHANGED = 1,
  COUNT = 2,
}
export const enum ImportResult {
  DONE = 0,
  MALFORMED = 1,
  OUT_OF_MEMORY = 2,
}
export const enum SectionWord {
  NUMBER = 0,
  COUNT = 1,
  IDS = 2,
  VALUES = 3,
  WORDS = 4,
}
