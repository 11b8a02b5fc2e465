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
export const enum ProgramLimit {
  MAX_STEPS = 512,
  MAX_COLUMNS = 128,
  MAX_CONSTANTS = 256,
  MAX_REGISTERS = 64,
}
export const enum Space {
  CONSTANT = 0,
  REGISTER = 256,
  COLUMN = 512,
  INDEX_MASK = 255,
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
export const enum ColumnWord {
  COMPONENT = 0,
  FIELD = 1,
  WORDS = 2,
}
export const enum StepWord {
  OP = 0,
  OUT = 1,
  INPUTS = 2,
  STORE = 5,
  WORDS = 6,
}
export const enum ProgramWord {
  SETUP_COUNT = 0,
  STEP_COUNT = 1,
  COLUMN_COUNT = 2,
  REGISTER_COUNT = 3,
  INPUT_COUNT = 4,
  INPUTS = 6,
  CODE = 518,
  WORDS = 3846,
}
