// What `kernel`, `pack` and `grid` share: recording a body over a query, and reading the arguments of a call.
import { checkFunction, checkList, expected, invalid } from '../core/errors.js';
import { isPlainObject, type PlainObject } from '../core/schema/data.js';
import type { Filter } from '../core/schema/terms.js';
import { select } from '../core/store/select.js';
import { LiveQuery } from '../core/world/query.js';
import { namedNodes, ownFields } from './body/id.js';
import { numberOf } from './body/operand.js';
import { Recording, record, type Searched } from './body/recording.js';
import { scalarOf } from './body/scalar.js';
import { Machine } from './run/machine.js';

const NO_UNIFORMS = {};

const isList = (value: unknown): boolean => Array.isArray(value) || ArrayBuffer.isView(value);

export class System {
  readonly machine: Machine;
  readonly filter: Filter;
  private readonly names: string[];
  private readonly defaults: number[];
  /** Those that the body searches. */
  private grids: readonly Searched[] = [];

  constructor(
    private readonly call: 'kernel' | 'pack' | 'grid',
    query: unknown,
    uniforms: unknown,
  ) {
    const { store, filter } = LiveQuery.insideOf(call, query);
    if (!isPlainObject(uniforms)) throw expected(call, 'an object of uniforms with their defaults, or {}', uniforms);
    this.filter = filter;
    this.names = Object.keys(uniforms);
    this.defaults = this.names.map((name) => this.checkUniform(name, uniforms[name]));
    this.machine = new Machine(store);
  }

  private checkUniform(name: string, value: unknown): number {
    if (typeof value === 'number') return value;
    throw expected(`${this.call}: the uniform ${name}`, 'a number', value);
  }

  private unknownUniform(name: string): Error {
    const { call } = this;
    return invalid(
      `${call}: there is no uniform "${name}"; declare it, with a default, in ${call}()'s second argument`,
    );
  }

  /** Runs the body. `read` gets what that returns, while its nodes can still be used. */
  record<T>(body: unknown, read: (returned: unknown) => T): { recording: Recording; results: T } {
    const { call, filter } = this;
    checkFunction(call, body);
    const recording = new Recording(this.machine.store, filter.bare, call);
    this.grids = recording.grids;
    const results = record(recording, () => {
      const nodes = Object.fromEntries(this.names.map((name) => [name, scalarOf(numberOf(recording.input(), true))]));
      const uniforms = namedNodes(nodes, (name) => this.unknownUniform(name));
      const returned = (body as (...nodes: object[]) => unknown)(uniforms, ...filter.bare.map(ownFields));
      if (returned instanceof Promise) throw invalid(`${call}: the body runs once, now; it cannot be async`);
      return read(returned);
    });
    return { recording, results };
  }

  /** Fills the start of `inputs` from a call's argument. */
  readUniforms(given: unknown = NO_UNIFORMS, inputs: Float64Array): void {
    const { call, names, defaults } = this;
    if (typeof given !== 'object' || given === null) throw expected(call, 'an object of uniforms', given);
    if (isPlainObject(given)) {
      for (const name in given) if (!names.includes(name)) throw this.unknownUniform(name);
    } else if (isList(given) || (Symbol.iterator in given && !names.some((name) => name in given))) {
      throw invalid(`${call}: the list of ids goes after the uniforms; pass {} first`);
    }
    for (let i = 0; i < names.length; i++) {
      const value = (given as PlainObject)[names[i]];
      // A number that is passed to a function may be boxed, which is garbage.
      if (typeof value === 'number') inputs[i] = value;
      else inputs[i] = value === undefined ? defaults[i] : this.checkUniform(names[i], value);
    }
  }

  /** A call's ids as a list. This may run the caller's code, so it comes before `select`. */
  readIds(given: unknown): ArrayLike<unknown> | undefined {
    if (given === undefined || isList(given)) return given as ArrayLike<unknown> | undefined;
    checkList(this.call, 'a list of ids after the uniforms', given);
    return Array.from(given as Iterable<unknown>);
  }

  /** Makes the grids ready, selects the entities that are to run, and returns how many they are. */
  select(ids: ArrayLike<unknown> | undefined): number {
    for (let i = 0; i < this.grids.length; i++) this.grids[i].prepare(this.call);
    return ids ? this.machine.selectIds(this.filter, ids) : select(this.machine.store, this.filter);
  }
}
