// A program as text, with a line for each instruction: `v5: f32 = add v3 v4`. It is read back from the words that
// cross to C and from it, so it shows what the compiler sees. The recording only supplies the names.
import {
  Builtin,
  InstructionWord,
  LookupWord,
  NeighbourFieldWord,
  Op,
  ProgramWord,
  RecordedProgramWord,
  ValueType,
} from '../../../wasm/abi.js';
import type { Recording } from '../body/recording.js';

const TYPE_NAMES: Record<ValueType, string> = {
  [ValueType.NONE]: 'none',
  [ValueType.F64]: 'f64',
  [ValueType.F32]: 'f32',
  [ValueType.BITS]: 'bits',
  [ValueType.LOCATION]: 'location',
};

const OP_NAMES: Record<Op, string> = {
  [Op.NONE]: 'none',
  [Op.CONSTANT]: 'constant',
  [Op.INPUT]: 'input',
  [Op.ADD]: 'add',
  [Op.SUB]: 'sub',
  [Op.MUL]: 'mul',
  [Op.DIV]: 'div',
  [Op.MIN]: 'min',
  [Op.MAX]: 'max',
  [Op.AT_MOST]: 'at_most',
  [Op.AT_LEAST]: 'at_least',
  [Op.NEGATE]: 'negate',
  [Op.ABS]: 'abs',
  [Op.SQRT]: 'sqrt',
  [Op.FLOOR]: 'floor',
  [Op.CEIL]: 'ceil',
  [Op.TRUNCATE]: 'truncate',
  [Op.ROUND]: 'round',
  [Op.EQUAL]: 'equal',
  [Op.LESS]: 'less',
  [Op.LESS_EQUAL]: 'less_equal',
  [Op.AND]: 'and',
  [Op.OR]: 'or',
  [Op.XOR]: 'xor',
  [Op.NOT]: 'not',
  [Op.SHIFT_LEFT]: 'shift_left',
  [Op.SHIFT_RIGHT]: 'shift_right',
  [Op.SHIFT_SIGNED]: 'shift_signed',
  [Op.SELECT]: 'select',
  [Op.NARROW]: 'narrow',
  [Op.WIDEN]: 'widen',
  [Op.FROM_SIGNED]: 'from_signed',
  [Op.FROM_UNSIGNED]: 'from_unsigned',
  [Op.HIGH_BITS]: 'high_bits',
  [Op.LOW_BITS]: 'low_bits',
  [Op.FROM_BITS]: 'from_bits',
  [Op.LOAD]: 'load',
  [Op.LOCATE]: 'locate',
  [Op.LOCATE_PARENT]: 'locate_parent',
  [Op.FOUND]: 'found',
  [Op.FETCH]: 'fetch',
  [Op.NEAR]: 'near',
  [Op.NEIGHBOUR]: 'neighbour',
  [Op.CARRIED]: 'carried',
  [Op.CARRY]: 'carry',
  [Op.END]: 'end',
  [Op.AFTER]: 'after',
  [Op.NEAREST]: 'nearest',
  [Op.LOOKUP]: 'lookup',
  [Op.FETCH_COPY]: 'fetch_copy',
  [Op.NEIGHBOUR_FIELD]: 'neighbour_field',
  [Op.STORE]: 'store',
  [Op.PICK]: 'pick',
  [Op.SUM]: 'sum',
  [Op.LOWEST]: 'lowest',
  [Op.HIGHEST]: 'highest',
  [Op.PACK]: 'pack',
};

class ProgramText {
  readonly #words: Uint32Array;
  readonly #doubles: Float64Array;
  readonly #recording: Recording;
  /** The word at which instruction 0 starts. */
  readonly #start: number;

  constructor(words: Uint32Array, recording: Recording, start: number) {
    this.#words = words;
    this.#doubles = new Float64Array(words.buffer, 0, words.length >>> 1);
    this.#recording = recording;
    this.#start = start;
  }

  /** The instructions from `first` up to `end`, with those in a loop indented. `note` adds a comment to a line. */
  lines(first: number, end: number, note: (id: number) => string = () => ''): string[] {
    const lines: string[] = [];
    let depth = 0;
    for (let id = first; id < end; id++) {
      const op: Op = this.#words[this.#wordOf(id) + InstructionWord.OP];
      if (op === Op.END) depth--;
      lines.push('  '.repeat(depth) + this.#instruction(id, op) + note(id));
      if (op === Op.NEAR) depth++;
    }
    return lines;
  }

  #wordOf(id: number): number {
    return this.#start + id * InstructionWord.WORDS;
  }

  #instruction(id: number, op: Op): string {
    const at = this.#wordOf(id);
    const type: ValueType = this.#words[at + InstructionWord.TYPE];
    const operands = this.#words.subarray(at + InstructionWord.OPERANDS, at + InstructionWord.IMMEDIATE);
    const parts = [
      OP_NAMES[op],
      this.#immediate(op, at + InstructionWord.IMMEDIATE),
      ...Array.from(operands, (operand) => (operand === 0 ? '' : `v${operand}`)),
    ];
    const operation = parts.filter((part) => part !== '').join(' ');
    if (type !== ValueType.NONE) return `v${id}: ${TYPE_NAMES[type]} = ${operation}`;
    // OP_AFTER names a loop's end.
    return op === Op.END ? `v${id} = ${operation}` : operation;
  }

  #immediate(op: Op, at: number): string {
    const number = this.#words[at];
    switch (op) {
      case Op.CONSTANT:
        return Object.is(this.#doubles[at / 2], -0) ? '-0' : String(this.#doubles[at / 2]);
      case Op.INPUT:
        return `"${this.#recording.inputNames[number]}"`;
      case Op.SHIFT_LEFT:
      case Op.SHIFT_RIGHT:
      case Op.SHIFT_SIGNED:
      case Op.PICK:
      case Op.SUM:
      case Op.LOWEST:
      case Op.HIGHEST:
      case Op.PACK:
        return `#${number}`;
      case Op.NEAR:
      case Op.NEAREST:
        return `grid${number}`;
      case Op.LOAD:
      case Op.FETCH:
      case Op.NEIGHBOUR:
      case Op.STORE:
        return this.#column(number);
      case Op.LOCATE:
      case Op.LOCATE_PARENT:
        return this.#componentSlot(number);
      case Op.LOOKUP:
        return this.#lookup(this.#table(ProgramWord.LOOKUPS_AT).subarray(number * LookupWord.WORDS));
      case Op.FETCH_COPY:
        return this.#column(this.#table(ProgramWord.COPIES_AT)[number]);
      case Op.NEIGHBOUR_FIELD: {
        const fields = this.#table(ProgramWord.NEIGHBOUR_FIELDS_AT);
        return this.#column(fields[number * NeighbourFieldWord.WORDS + NeighbourFieldWord.COLUMN]);
      }
      default:
        return '';
    }
  }

  /** Only a compiled program has tables. */
  #table(start: ProgramWord): Uint32Array {
    return this.#words.subarray(this.#words[start] / 4);
  }

  #lookup(lookup: Uint32Array): string {
    const ref = lookup[LookupWord.REF_COLUMN];
    const target = ref === Builtin.ID_COLUMN ? 'parent' : this.#column(ref);
    return `${this.#componentSlot(lookup[LookupWord.COMPONENT_SLOT])} of ${target}`;
  }

  #componentSlot(number: number): string {
    return this.#recording.componentSlots.find((slot) => slot.number === number)?.layout.name ?? 'entity';
  }

  #column(number: number): string {
    for (const { layout, firstColumn } of this.#recording.componentSlots) {
      const field = layout.columns[number - firstColumn];
      if (field) return field.path;
    }
    return 'id';
  }
}

export function recordedText(recorded: Uint32Array, recording: Recording): string {
  const text = new ProgramText(recorded, recording, RecordedProgramWord.WORDS);
  return text.lines(1, recorded[RecordedProgramWord.INSTRUCTION_COUNT]).join('\n');
}

/** It shows the setup apart from the body, and each value's register. */
export function compiledText(program: Uint32Array, recording: Recording): string {
  const text = new ProgramText(program, recording, program[ProgramWord.INSTRUCTIONS_AT] / 4);
  const registers = program.subarray(program[ProgramWord.REGISTERS_AT] / 4);
  const register = (id: number): string => (registers[id] === 0 ? '' : ` ; r${registers[id]}`);
  const section = (first: number, end: number): string[] => text.lines(first, end, register).map((line) => `  ${line}`);
  return [
    'setup:',
    ...section(1, program[ProgramWord.BODY_START]),
    program[ProgramWord.PARENTS_FIRST] ? 'for each entity, parents first:' : 'for each entity:',
    ...section(program[ProgramWord.BODY_START], program[ProgramWord.INSTRUCTION_COUNT]),
  ].join('\n');
}
