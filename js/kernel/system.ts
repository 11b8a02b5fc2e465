// What `kernel`, `pack` and `grid` share: recording a body over a query, and reading the arguments of a call.

import { isPlainObject, type PlainObject } from '../base/data.js';
import { checkFunction, checkList, expected, invalid, isObject } from '../base/errors.js';
import { select } from '../core/store/select.js';
import { LiveQuery } from '../core/world/query.js';
import { namedNodes, ownFields } from './body/id.js';
import { numberOf } from './body/operand.js';
import { checkSync, Recording, record } from './body/recording.js';
import { scalarOf } from './body/scalar.js';
import type { Routine } from './run/machine.js';

const NO_UNIFORMS = {};

const isList = (value: unknown): boolean => Array.isArray(value) || ArrayBuffer.isView(value);

function checkUniform(call: string, name: string, value: unknown): number {
  if (typeof value === 'number') return value;
  throw expected(`${call}: the uniform ${name}`, 'a number', value);
}

const unknownUniform = (call: string, name: string): Error =>
  invalid(`${call}: there is no uniform "${name}"; give it a default`);

function checkNames(call: string, given: unknown, names: string[]): void {
  if (!isObject(given)) throw expected(call, 'an object of uniforms', given);
  if (isPlainObject(given)) {
    for (const name in given) if (!names.includes(name)) throw unknownUniform(call, name);
  } else if (isList(given) || (Symbol.iterator in given && !names.some((name) => name in given))) {
    throw invalid(`${call}: a list of ids goes after the uniforms; pass {} first`);
  }
}

/** A call's ids as a list. This may run the caller's code, so it comes before they are selected. */
export function readIds(call: string, given: unknown): ArrayLike<unknown> | undefined {
  if (given === undefined || isList(given)) return given as ArrayLike<unknown> | undefined;
  checkList(call, 'a list of ids after the uniforms', given);
  return Array.from(given as Iterable<unknown>);
}

/** Reads a call's uniforms, makes the grids ready, selects the entities that are to run, and returns how many they are. */
export type Prepare = (routine: Routine, uniforms?: unknown, ids?: ArrayLike<unknown>) => number;

/** Apart from `recordBody`, so that the function does not keep the body alive. */
function preparer({ call, store, filter, grids }: Recording, names: string[], defaults: number[]): Prepare {
  return (routine, given = NO_UNIFORMS, ids = undefined) => {
    // Asking for a prototype takes a tenth of a call on a small query.
    if (given !== NO_UNIFORMS) checkNames(call, given, names);
    for (let i = 0, { inputs } = routine; i < names.length; i++) {
      const value = (given as PlainObject)[names[i]];
      // A number that is passed to a function may be boxed, which is garbage.
      if (typeof value === 'number') inputs[i] = value;
      else inputs[i] = value === undefined ? defaults[i] : checkUniform(call, names[i], value);
    }
    for (let i = 0; i < grids.length; i++) grids[i].prepare(call);
    return ids ? routine.selectIds(filter, ids) : select(store, filter);
  };
}

/** Runs the body. `read` gets what that returns, while its nodes can still be used. */
export function recordBody<T>(
  call: string,
  query: unknown,
  uniforms: unknown,
  body: unknown,
  read: (returned: unknown) => T,
): [recording: Recording, results: T, prepare: Prepare] {
  const { store, filter } = LiveQuery.insideOf(call, query);
  if (!isPlainObject(uniforms)) throw expected(call, 'an object of uniforms, or {}', uniforms);
  const names = Object.keys(uniforms);
  const defaults = names.map((name) => checkUniform(call, name, uniforms[name]));
  checkFunction(call, body);
  const recording = new Recording(store, filter, call);
  const results = record(recording, () => {
    const nodes = Object.fromEntries(names.map((name) => [name, scalarOf(numberOf(recording.input(), true))]));
    const named = namedNodes(nodes, (name) => unknownUniform(call, name));
    return read(checkSync(call, (body as (...nodes: object[]) => unknown)(named, ...filter.bare.map(ownFields))));
  });
  return [recording, results, preparer(recording, names, defaults)];
}
