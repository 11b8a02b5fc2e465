// From recorded steps to the Program of src/kernel/program.h.
import { ColumnWord, Op, ProgramLimit, ProgramWord, Space, StepWord } from '../../wasm/abi.js';
import type { Store } from '../core/store/store.js';
import { type Column, type Recording, type Step, tooLarge, type Value } from './recording.js';

export interface Assembled {
  /** The members of the Program that come before its inputs. */
  readonly header: Uint32Array;
  /** It starts with the columns, whose components are left for `bind`. */
  readonly code: Uint32Array;
  readonly columns: readonly Column[];
}

/** One step that does the work of two, where the second alone uses the first's result. */
function fuse(first: Step, second: Step): Step | undefined {
  const wide = second.op & Op.WIDE;
  if (first.store) return undefined;
  if (second.store && second.op === Op.COPY + wide && first.op < Op.LOAD_INTEGER) {
    return { ...first, store: second.store };
  }
  if (first.op === Op.MUL + wide && second.op === Op.ADD + wide) {
    const addend = second.inputs.filter((input) => input !== first.out);
    // C has a faster loop for a constant as the last factor.
    const factors = first.inputs[0].uniform ? [...first.inputs].reverse() : first.inputs;
    return { ...second, op: Op.ADD_PRODUCT + wide, inputs: [...addend, ...factors] };
  }
  return undefined;
}

function fuseAll(steps: readonly Step[]): Step[] {
  const uses = new Map<Value, number>();
  for (const input of steps.flatMap((step) => step.inputs)) uses.set(input, (uses.get(input) ?? 0) + 1);
  const fused: Step[] = [];
  for (const step of steps) {
    const last = fused.at(-1);
    const joined = last && uses.get(last.out) === 1 && step.inputs.includes(last.out) && fuse(last, step);
    if (joined) fused[fused.length - 1] = joined;
    else fused.push(step);
  }
  return fused;
}

/** Gives each value a place: a constant, a column, or a register that is reused after the value's last use. */
class Places {
  readonly columns: Column[] = [];
  registerCount = 0;
  #constantCount = 0;
  readonly #places = new Map<Value, number>();
  readonly #free: number[] = [];

  ofColumn(column: Column): number {
    if (!this.columns.includes(column)) this.columns.push(column);
    if (this.columns.length > ProgramLimit.MAX_COLUMNS) throw tooLarge('fields', ProgramLimit.MAX_COLUMNS);
    return Space.COLUMN + this.columns.indexOf(column);
  }

  of(value: Value): number {
    if (value.column) return this.ofColumn(value.column);
    const place = this.#places.get(value) ?? (value.uniform ? this.#newConstant() : this.#newRegister());
    this.#places.set(value, place);
    return place;
  }

  #newConstant(): number {
    if (this.#constantCount === ProgramLimit.MAX_CONSTANTS) throw tooLarge('constants', ProgramLimit.MAX_CONSTANTS);
    return Space.CONSTANT + this.#constantCount++;
  }

  #newRegister(): number {
    const place = this.#free.pop() ?? Space.REGISTER + this.registerCount++;
    if (this.registerCount > ProgramLimit.MAX_REGISTERS) throw tooLarge('values at once', ProgramLimit.MAX_REGISTERS);
    return place;
  }

  release(value: Value): void {
    if (!value.column && !value.uniform) this.#free.push(this.of(value));
  }
}

export function assemble(recording: Recording): Assembled {
  const setup = recording.steps.filter((step) => step.out.uniform);
  const steps = [...setup, ...fuseAll(recording.steps.filter((step) => !step.out.uniform))];
  if (steps.length > ProgramLimit.MAX_STEPS) throw tooLarge('steps', ProgramLimit.MAX_STEPS);
  const lastUse = new Map<Value, Step>();
  for (const step of steps) for (const value of [step.out, ...step.inputs]) lastUse.set(value, step);

  const places = new Places();
  for (const input of recording.inputs.keys()) places.of(input);
  const code = steps.flatMap((step) => {
    const words = new Array<number>(StepWord.WORDS).fill(0);
    words[StepWord.OP] = step.op;
    for (const [i, input] of step.inputs.entries()) words[StepWord.INPUTS + i] = places.of(input);
    // The result is placed before the inputs are released, since a conversion cannot work in place.
    words[StepWord.OUT] = places.of(step.out);
    if (step.store) words[StepWord.STORE] = places.ofColumn(step.store);
    for (const value of new Set([...step.inputs, step.out])) if (lastUse.get(value) === step) places.release(value);
    return words;
  });
  const columns = places.columns.flatMap(({ field }) => {
    const words = new Array<number>(ColumnWord.WORDS).fill(0);
    words[ColumnWord.FIELD] = field.index;
    return words;
  });
  const header = new Uint32Array(ProgramWord.INPUTS);
  header[ProgramWord.SETUP_COUNT] = setup.length;
  header[ProgramWord.STEP_COUNT] = steps.length;
  header[ProgramWord.COLUMN_COUNT] = places.columns.length;
  header[ProgramWord.REGISTER_COUNT] = places.registerCount;
  header[ProgramWord.INPUT_COUNT] = recording.inputs.size;
  return { header, code: Uint32Array.from([...columns, ...code]), columns: places.columns };
}

/** Fills in what C now knows each component by. A kernel can be older than that number. */
export function bind({ code, columns }: Assembled, store: Store): void {
  for (let i = 0; i < columns.length; i++)
    code[i * ColumnWord.WORDS + ColumnWord.COMPONENT] = store.numberOf(columns[i].layout);
}
