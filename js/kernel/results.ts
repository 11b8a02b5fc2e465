// What a kernel's body returns, and what each call then gives for it.
import { Op, ProgramWord, RunLimit, Slice } from '../../wasm/abi.js';
import { expected } from '../core/errors.js';
import { isPlainObject, type PlainObject, setOwn } from '../core/schema/data.js';
import { Chain } from './body/branch.js';
import { Node } from './body/node.js';
import { checkScope } from './body/recording.js';
import { Total } from './body/scalar.js';
import type { Value } from './graph/value.js';
import type { Routine } from './run/routine.js';

/** By list, the ids of the call that is running. Calls cannot nest, so all kernels share them. */
const gathered: { ids: Uint32Array; count: number }[] = [];

/** One member of what is returned, or all of it. */
interface Member {
  readonly key: string | undefined;
  readonly isList: boolean;
  /** Its place among the lists, or among the totals. */
  readonly index: number;
}

export class Returned {
  readonly lists: Value[] = [];
  readonly totals: Total[] = [];
  private readonly members: Member[];
  private readonly isObject: boolean;
  private readonly numbers: Float64Array;

  constructor(returned: unknown) {
    this.isObject = isPlainObject(returned);
    if (this.isObject) this.members = Object.entries(returned as object).map(([key, value]) => this.add(key, value));
    // An arrow function that is one If returns that.
    else this.members = returned === undefined || returned instanceof Chain ? [] : [this.add(undefined, returned)];
    this.numbers = new Float64Array(this.totals.length);
  }

  private add(key: string | undefined, given: unknown): Member {
    if (given instanceof Total) {
      checkScope(given.scope);
      return { key, isList: false, index: this.totals.push(given) - 1 };
    }
    const operand = given instanceof Node ? Node.read(given) : undefined;
    if (operand?.sort === 'condition') return { key, isList: true, index: this.lists.push(operand.value) - 1 };
    const wanted =
      key === undefined
        ? 'the body to return a condition, a total, an object of those or nothing'
        : `"${key}" to be a condition or a total`;
    throw expected('kernel', wanted, given, 'to get values out, use pack()');
  }

  /** Runs a routine that has begun, to its end. */
  collect(routine: Routine): unknown {
    const { members } = this;
    for (let i = 0; i < this.lists.length; i++) {
      gathered[i] ??= { ids: new Uint32Array(0), count: 0 };
      gathered[i].count = 0;
    }
    for (let done = false; !done; ) {
      done = routine.resume() === Slice.DONE;
      for (let i = 0; i < this.lists.length; i++) takeList(routine, i);
    }
    // Sorting a list may overwrite the run.
    for (let i = 0; i < this.totals.length; i++) this.takeTotal(routine, i);
    if (!this.isObject) return members.length > 0 ? this.valueOf(routine, members[0]) : undefined;
    const object: PlainObject = {};
    for (let i = 0; i < members.length; i++)
      setOwn(object, members[i].key as string, this.valueOf(routine, members[i]));
    return object;
  }

  private valueOf({ machine }: Routine, { isList, index }: Member): unknown {
    return isList ? machine.sorted(gathered[index].ids, gathered[index].count) : this.numbers[index];
  }

  private takeTotal(routine: Routine, index: number): void {
    const { f64 } = routine.machine.core;
    const { op } = this.totals[index];
    const first = (routine.addressOf(ProgramWord.TOTALS_AT) >>> 3) + index * RunLimit.WAYS;
    let total = f64[first];
    for (let at = first + 1; at < first + RunLimit.WAYS; at++) {
      total = op === Op.SUM ? total + f64[at] : op === Op.LOWEST ? Math.min(total, f64[at]) : Math.max(total, f64[at]);
    }
    this.numbers[index] = total;
  }
}

/** Moves one list's ids out of the run's output. */
function takeList(routine: Routine, index: number): void {
  const { u32 } = routine.machine.core;
  const list = gathered[index];
  const lengthAt = (routine.addressOf(ProgramWord.LENGTHS_AT) >>> 2) + index;
  const first = (routine.addressOf(ProgramWord.OUTPUT_AT) >>> 2) + index * routine.header[ProgramWord.OUTPUT_ROWS];
  const length = u32[lengthAt];
  if (list.count + length > list.ids.length) {
    const ids = new Uint32Array(2 * (list.count + length));
    ids.set(list.ids);
    list.ids = ids;
  }
  for (let i = 0, { ids, count } = list; i < length; i++) ids[count + i] = u32[first + i];
  list.count += length;
  u32[lengthAt] = 0;
}
