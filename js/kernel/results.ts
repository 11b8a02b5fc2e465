// What a kernel's body returns, and what each call then gives for it.
import { Op, ProgramWord, RunLimit, Slice } from '../../wasm/abi.js';
import { isPlainObject, type PlainObject, setOwn } from '../base/data.js';
import { expected } from '../base/errors.js';
import type { Core } from '../core/wasm/core.js';
import { Chain } from './body/branch.js';
import { Node } from './body/node.js';
import { checkScope } from './body/recording.js';
import { Total } from './body/scalar.js';
import type { Value } from './graph/value.js';
import type { Routine } from './run/machine.js';

/** By list, the ids of the call that is running. Calls cannot nest, so all kernels share them. */
const gathered: { ids: Uint32Array; count: number }[] = [];

/** One member of what is returned, or all of it. */
interface Member {
  readonly key: string;
  readonly isList: boolean;
  /** Its place among the lists, or among the totals. */
  readonly index: number;
}

interface Returned {
  readonly lists: Value[];
  readonly totals: Total[];
  /** An object's members, or the one result, or nothing. */
  readonly shape: Member[] | Member | undefined;
}

export function readReturned(returned: unknown): Returned {
  const lists: Value[] = [];
  const totals: Total[] = [];
  const read = ([key, given]: [string, unknown]): Member => {
    if (given instanceof Total) {
      checkScope(given.scope);
      return { key, isList: false, index: totals.push(given) - 1 };
    }
    const operand = given instanceof Node ? Node.read(given) : undefined;
    if (operand?.sort === 'condition') return { key, isList: true, index: lists.push(operand.value) - 1 };
    const wanted = `the body to return a condition or a total${key && ` as "${key}"`}`;
    throw expected('kernel', wanted, given, 'for other values, use pack()');
  };
  // An arrow function that is one If returns that.
  if (returned === undefined || returned instanceof Chain) return { lists, totals, shape: undefined };
  return { lists, totals, shape: isPlainObject(returned) ? Object.entries(returned).map(read) : read(['', returned]) };
}

/** Returns the function that takes a run which has begun to its end, and gives its results. */
export function collector(core: Core, routine: Routine, { lists, totals, shape }: Returned): (run: number) => unknown {
  const { header, resume, sorted } = routine;
  const numbers = new Float64Array(totals.length);
  for (let i = 0; i < lists.length; i++) gathered[i] ??= { ids: new Uint32Array(0), count: 0 };

  /** Moves one list's ids out of the run's output. */
  const takeList = (run: number, index: number): void => {
    const { u32 } = core;
    const list = gathered[index];
    const lengthAt = ((run + header[ProgramWord.LENGTHS_AT]) >>> 2) + index;
    const first = ((run + header[ProgramWord.OUTPUT_AT]) >>> 2) + index * header[ProgramWord.OUTPUT_ROWS];
    const length = u32[lengthAt];
    if (list.count + length > list.ids.length) {
      const ids = new Uint32Array(2 * (list.count + length));
      ids.set(list.ids);
      list.ids = ids;
    }
    for (let i = 0, { ids, count } = list; i < length; i++) ids[count + i] = u32[first + i];
    list.count += length;
    u32[lengthAt] = 0;
  };

  const takeTotal = (run: number, index: number): void => {
    const { f64 } = core;
    const { op } = totals[index];
    const first = ((run + header[ProgramWord.TOTALS_AT]) >>> 3) + index * RunLimit.LANES;
    let total = f64[first];
    for (let at = first + 1; at < first + RunLimit.LANES; at++) {
      total = op === Op.SUM ? total + f64[at] : op === Op.LOWEST ? Math.min(total, f64[at]) : Math.max(total, f64[at]);
    }
    numbers[index] = total;
  };

  const resultOf = ({ isList, index }: Member): unknown =>
    isList ? sorted(gathered[index].ids, gathered[index].count) : numbers[index];

  return (run) => {
    for (let i = 0; i < lists.length; i++) gathered[i].count = 0;
    for (let done = false; !done; ) {
      done = resume(run) === Slice.DONE;
      for (let i = 0; i < lists.length; i++) takeList(run, i);
    }
    // Sorting a list may overwrite the run.
    for (let i = 0; i < totals.length; i++) takeTotal(run, i);
    if (!Array.isArray(shape)) return shape && resultOf(shape);
    const object: PlainObject = {};
    for (let i = 0; i < shape.length; i++) setOwn(object, shape[i].key, resultOf(shape[i]));
    return object;
  };
}
