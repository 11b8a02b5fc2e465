// Takes a wasm module apart, as far as text.js needs. The numbers are those of the specification.

const [TYPE_SECTION, FUNCTION_SECTION, CODE_SECTION] = [1, 3, 10];
const [MISC, VECTOR] = [0xfc00, 0xfd00];

/**
 * What follows each range of instructions. A `fixed` byte is nearly always the same, as an alignment or a block's type
 * is. A count stands for so many bytes.
 */
const OPERANDS = [
  [0x00, 0x01],
  [0x02, 0x04, 'fixed'],
  [0x05, 0x05],
  [0x0b, 0x0b],
  [0x0c, 0x0d, 'number'],
  [0x0e, 0x0e, 'labels'],
  [0x0f, 0x0f],
  [0x10, 0x10, 'number'],
  [0x11, 0x11, 'number', 'fixed'],
  [0x1a, 0x1b],
  [0x20, 0x22, 'local'],
  [0x23, 0x24, 'number'],
  [0x28, 0x3e, 'fixed', 'number'],
  [0x3f, 0x40, 'fixed'],
  [0x41, 0x42, 'number'],
  [0x43, 0x43, 4],
  [0x44, 0x44, 8],
  [0x45, 0xc4],
  [MISC, MISC + 7],
  [MISC + 8, MISC + 8, 'number', 'fixed'],
  [MISC + 9, MISC + 9, 'number'],
  [MISC + 10, MISC + 10, 'fixed', 'fixed'],
  [MISC + 11, MISC + 11, 'fixed'],
  [VECTOR, VECTOR + 11, 'fixed', 'number'],
  [VECTOR + 12, VECTOR + 13, 16],
  [VECTOR + 14, VECTOR + 20],
  [VECTOR + 21, VECTOR + 34, 'number'],
  [VECTOR + 35, VECTOR + 83],
  [VECTOR + 84, VECTOR + 91, 'fixed', 'number', 'number'],
  [VECTOR + 92, VECTOR + 93, 'fixed', 'number'],
  [VECTOR + 94, VECTOR + 255],
];

/** The bytes of an unsigned number: seven bits to each, with the top bit set on all but the last. */
export const bytesOf = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...bytesOf(number >>> 7)]);

class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at >= this.bytes.length;
  }

  take(count) {
    this.at += count;
    return this.bytes.slice(this.at - count, this.at);
  }

  number() {
    const [byte] = this.take(1);
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  list(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }

  sized() {
    return this.take(this.number());
  }
}

function readOperand(reader, kind) {
  const start = reader.at;
  if (kind === 'labels') reader.list(() => reader.number());
  const value = typeof kind === 'number' ? reader.take(kind) : reader.number();
  return { kind, value, bytes: reader.bytes.slice(start, reader.at) };
}

function readInstruction(reader) {
  const start = reader.at;
  const [first] = reader.take(1);
  const code = first << 8 >= MISC ? (first << 8) + reader.number() : first;
  const opcode = reader.bytes.slice(start, reader.at);
  const range = OPERANDS.find(([low, high]) => code >= low && code <= high);
  if (!range) throw new Error(`the instruction 0x${code.toString(16)} is new; add it to scripts/lib/wasm.js`);
  return { opcode, operands: range.slice(2).map((kind) => readOperand(reader, kind)) };
}

/** `types` has the type of each local, the parameters first. */
function readFunction(reader, parameters) {
  const locals = reader.list(() => new Array(reader.number()).fill(reader.take(1)[0])).flat();
  const instructions = [];
  while (!reader.done) instructions.push(readInstruction(reader));
  return { parameterCount: parameters.length, types: [...parameters, ...locals], instructions };
}

/** A module's functions, and its bytes before and after them. Those before end with the id of the code section. */
export function readModule(bytes) {
  const reader = new Reader([...bytes]);
  const sections = new Map();
  reader.take(8);
  let before;
  while (!sections.has(CODE_SECTION)) {
    const id = reader.number();
    before = reader.bytes.slice(0, reader.at);
    sections.set(id, new Reader(reader.sized()));
  }
  const [types, declared, code] = [TYPE_SECTION, FUNCTION_SECTION, CODE_SECTION].map((id) => sections.get(id));
  const signatures = types.list(() => ({ form: types.take(1), parameters: types.sized(), results: types.sized() }));
  const parameters = declared.list(() => signatures[declared.number()].parameters);
  const functions = code.list((_, i) => readFunction(new Reader(code.sized()), parameters[i]));
  return { before, functions, after: reader.bytes.slice(reader.at) };
}
