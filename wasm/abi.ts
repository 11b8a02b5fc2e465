// Generated from src/ by build.sh.
export const enum Geometry {
  PAGE_SHIFT = 10,
  PAGE_ROWS = 1024,
  ROW_MASK = 1023,
  MASK_WORDS = 32,
}
export const enum MemorySize {
  WASM_PAGE_BYTES = 65536,
  LEAST_WASM_PAGES = 4,
  MOST_WASM_PAGES = 32768,
  STACK_BYTES = 32768,
}
export const enum Status {
  OK = 1,
  WASTEFUL = 2,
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
export const enum Action {
  SPAWN = 0,
  ADD = 1,
  REMOVE = 2,
  DESTROY = 3,
}
export const enum CommandHeader {
  TEMPLATE_NUMBER_BITS = 16,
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
  CHILD_OF = 6,
  POINTING_AT = 7,
  ENABLED = 8,
}
export const enum TermBits {
  SHIFT = 4,
}
export const enum OrderLimit {
  MOST_PIECE_WORDS = 1424,
}
export const enum OrderResult {
  DONE = 0,
  MALFORMED = 1,
  OUT_OF_MEMORY = 2,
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
  FOLLOWS_REFS = 5,
  WORDS = 6,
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
export const enum CommandWord {
  HEADER = 0,
  UNUSED = 1,
  VALUES = 2,
  WORDS = 2,
}
export const enum CommandTemplateWord {
  ACTION = 0,
  IS_PLAIN = 1,
  VALUE_COUNT = 2,
  PART_COUNT = 3,
  INPUT_COUNT = 4,
  WORDS = 6,
}
export const enum CommandTableWord {
  MAY_MOVE = 0,
  TEMPLATE_COUNT = 1,
  OFFSETS = 2,
  WORDS = 2,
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
  WORDS = 4920,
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
export const enum ValueType {
  NONE = 0,
  F64 = 1,
  F32 = 2,
  BITS = 3,
  LOCATION = 4,
  ARRAY = 5,
  SEGMENT = 6,
  FIRST = 7,
}
export const enum Op {
  NONE = 0,
  CONSTANT = 1,
  INPUT = 2,
  ARRAY = 3,
  LENGTH = 4,
  ELEMENT = 5,
  ADD = 6,
  SUB = 7,
  MUL = 8,
  DIV = 9,
  MIN = 10,
  MAX = 11,
  AT_MOST = 12,
  AT_LEAST = 13,
  NEGATE = 14,
  ABS = 15,
  SQRT = 16,
  FLOOR = 17,
  CEIL = 18,
  TRUNCATE = 19,
  ROUND = 20,
  EQUAL = 21,
  LESS = 22,
  LESS_EQUAL = 23,
  AND = 24,
  OR = 25,
  XOR = 26,
  NOT = 27,
  SHIFT_LEFT = 28,
  SHIFT_RIGHT = 29,
  SHIFT_SIGNED = 30,
  BELOW = 31,
  SELECT = 32,
  MASK = 33,
  REMAINDER = 34,
  NARROW = 35,
  WIDEN = 36,
  FROM_SIGNED = 37,
  FROM_UNSIGNED = 38,
  TO_SIGNED = 39,
  HIGH_BITS = 40,
  LOW_BITS = 41,
  FROM_BITS = 42,
  SEGMENT = 43,
  LOAD = 44,
  LOCATE = 45,
  LOCATE_PARENT = 46,
  FOUND = 47,
  FETCH = 48,
  NEAREST = 49,
  RAYCAST = 50,
  FIRST_ID = 51,
  FIRST_DISTANCE = 52,
  NEAR = 53,
  NEAREST_WHERE = 54,
  RAYCAST_WHERE = 55,
  NEIGHBOUR = 56,
  CARRIED = 57,
  CARRY = 58,
  END = 59,
  AFTER = 60,
  END_TEST = 61,
  LOOP = 62,
  REPEAT_IF = 63,
  LOOKUP = 64,
  FETCH_COPY = 65,
  NEIGHBOUR_FIELD = 66,
  SKIP_UNLESS = 67,
  END_SKIP = 68,
  MEMBER_FIELD = 69,
  NEAR_LATER = 70,
  WITHIN = 71,
  THEIR_SUM = 72,
  PAIR_SUM = 73,
  STORE = 74,
  PICK = 75,
  SUM = 76,
  LOWEST = 77,
  HIGHEST = 78,
  PACK = 79,
  WRITE = 80,
  MESSAGE_VALUE = 81,
  SEND = 82,
  SET_THEIR_SUM = 83,
  SET_OWN_SUM = 84,
}
export const enum MessageBits {
  COUNT_SHIFT = 16,
}
export const enum Builtin {
  ENTITY_COMPONENT_SLOT = 0,
  ID_COLUMN = 0,
  PARENT_COMPONENT_SLOT = 2147483647,
}
export const enum RoutineKind {
  WHOLE = 0,
  PAIRS = 1,
  SUMMED = 2,
  ROUTINES = 3,
}
export const enum CrewLimit {
  MOST_THREADS = 32,
}
export const enum SphereWidth {
  FLAT_POINT = 2,
  WHOLE = 4,
}
export const enum SearchKind {
  NEAREST = 0,
  RAY = 1,
}
export const enum PairLimit {
  MOST_PAIRS = 16777216,
}
export const enum Backend {
  WASM = 0,
  INTERPRETER = 1,
}
export const enum WriteOp {
  ASSIGN = 0,
  ADD = 1,
  SUB = 2,
  MUL = 3,
  DIV = 4,
  MIN = 5,
  MAX = 6,
  BIT_OR = 7,
}
export const enum WriteBits {
  IS_NARROW = 8,
  IS_CLAMPED = 16,
  IS_WHOLE = 32,
  IS_TO_ARRAY = 64,
  KIND_SHIFT = 7,
  NUMBER_SHIFT = 11,
}
export const enum InstructionWord {
  OP = 0,
  TYPE = 1,
  OPERANDS = 2,
  IMMEDIATE = 6,
  WORDS = 8,
}
export const enum RecordedColumnWord {
  COMPONENT_SLOT = 0,
  KIND = 1,
  WORDS = 2,
}
export const enum RecordedProgramWord {
  INSTRUCTION_COUNT = 0,
  COLUMN_COUNT = 1,
  OWN_COMPONENT_COUNT = 2,
  GRID_COUNT = 3,
  WORDS = 4,
}
export const enum LookupWord {
  COMPONENT_SLOT = 0,
  REF_COLUMN = 1,
  WORDS = 2,
}
export const enum NeighbourFieldWord {
  COLUMN = 0,
  OFFSET = 1,
  WORDS = 2,
}
export const enum RoutineWord {
  BODY_START = 0,
  INSTRUCTION_COUNT = 1,
  REGISTER_COUNT = 2,
  INSTRUCTIONS_AT = 3,
  REGISTERS_AT = 4,
  WORDS = 5,
}
export const enum ProgramWord {
  OWN_COMPONENT_COUNT = 0,
  COLUMN_COUNT = 1,
  LOOKUP_COUNT = 2,
  COPY_COUNT = 3,
  GRID_COUNT = 4,
  NEIGHBOUR_FIELD_COUNT = 5,
  PARENTS_FIRST = 6,
  WRITES_REFS = 7,
  LIST_COUNT = 8,
  TOTAL_COUNT = 9,
  TUPLE_BYTES = 10,
  HAS_RECORDS = 11,
  MESSAGE_VALUE_COUNT = 12,
  LOOP_DEPTH = 13,
  PAIRING = 14,
  ROUTINES = 21,
  COLUMNS_AT = 36,
  LOOKUPS_AT = 37,
  COPIES_AT = 38,
  GRID_USES_AT = 39,
  NEIGHBOUR_FIELDS_AT = 40,
  SUMS_AT = 41,
  TOTALS_AT = 42,
  BYTES = 43,
  WORDS = 44,
}
export const enum EmittedModuleWord {
  LENGTH = 0,
  BYTES = 1,
  WORDS = 2,
}
export const enum PairListWord {
  COUNT = 0,
  PAIRS = 1,
  WORDS = 2,
}
export const enum QuestionWord {
  FROM = 0,
  REACH = 3,
  TO = 4,
  LAST_DISTANCE = 7,
  WORDS = 8,
}
export const enum RankedWord {
  ID = 0,
  DISTANCE = 1,
  WORDS = 2,
}
export const enum RankingWord {
  COUNT = 0,
  ITEMS = 1,
  IS_WHOLE = 2,
  WORDS = 3,
}
export const enum WithinBatchWord {
  IDS = 0,
  COUNT = 1,
  NEXT_MEMBER = 2,
  SPANS = 4,
  FOUND = 3108,
  SPARE = 7204,
  WORDS = 11300,
}
export const enum ArrayArgumentWord {
  CELLS = 0,
  LENGTH = 1,
  WORDS = 2,
}
export const enum JobWord {
  PROGRAM = 0,
  STORE = 1,
  ARGUMENTS = 2,
  COPIES = 6,
  NEIGHBOURS = 7,
  STAGING = 8,
  BAND_LENGTH = 9,
  WINDOW_LENGTH = 10,
  OWN_SUMS = 11,
  EARLIER_SUMS = 12,
  OUTPUT = 13,
  OUTPUT_CAPACITY = 14,
  SLICE_LENGTHS = 15,
  SLICE_TOTALS = 16,
  SLICE_RECORDS = 17,
  IS_SHARED = 18,
  HEAP_LOCK = 19,
  ENTITY_COUNT = 20,
  NEXT_SLICE = 21,
  SLICE_COUNT = 22,
  SLICES = 23,
  WORDS = 311,
}
export const enum MessageWord {
  HEADER = 0,
  SENDER = 1,
  VALUES = 2,
  WORDS = 2,
}
export const enum MessageListWord {
  COUNT = 0,
  BYTES = 1,
  MESSAGES = 2,
  WORDS = 3,
}
export const enum HelpersWord {
  COUNT = 0,
  STACKS = 1,
  CONTEXTS = 2,
  WORDS = 3,
}
export const enum KeptOrderWord {
  BYTES = 0,
  HIERARCHY = 1,
  RESETS = 2,
  PAGE_COUNT = 3,
  SLOT_COUNT = 4,
  WAVE_COUNT = 5,
  WORDS = 8,
}
export const enum RunWord {
  SELECTION = 0,
  ENTITY_COUNT = 1,
  CONTEXT = 2,
  HELPERS = 3,
  TOTALS = 6,
  LIST_LENGTHS = 7,
  TUPLE_COUNT = 8,
  KEEPS_TUPLES = 9,
  RECORDS = 10,
  MESSAGE_COUNT = 16,
  HAS_LOST_RECORDS = 17,
  NEW_ORDER = 18,
  LIST_END = 19,
  SLICER = 20,
  JOB = 31,
  WORDS = 342,
}
export const enum VarintLimit {
  MOST_VARINT_BYTES = 5,
}
export const enum Mark {
  UNMATCHED = 0,
  CHANGED = 1,
  COUNT = 2,
}
export const enum ShapeComponent {
  EVERY_ENTITY = 2147483647,
}
export const enum SectionWord {
  NUMBER = 0,
  COUNT = 1,
  IDS = 2,
  VALUES = 3,
  WORDS = 4,
}
