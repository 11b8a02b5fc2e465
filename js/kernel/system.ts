// What `kernel`, `pack` and `grid` share: recording a body over a query, and reading the uniforms of a call.
import { isPlainObject, type PlainObject } from '../base/data.js';
import { checkFunction, expected, invalid, isObject } from '../base/errors.js';
import { openQuery } from '../core/internal.js';
import { guarded } from './body/guard.js';
import { namedNodes, ownFields } from './body/id.js';
import { numberOf } from './body/operand.js';
import { checkSync, isRecording, Recording, record } from './body/recording.js';
import { scalarOf } from './body/scalar.js';

const NO_UNIFORMS = {};

/** A body's uniforms, which are the first inputs of its program. */
class UniformTable {
  readonly #call: string;
  readonly #names: string[];
  readonly #defaults: number[];
  /** Calls share their inputs and ids, so this notices one that starts while another reads its uniforms. */
  #reads = 0;

  constructor(call: string, defaults: unknown) {
    if (!isPlainObject(defaults)) throw expected(call, 'an object of uniforms with their defaults, or {}', defaults);
    this.#call = call;
    this.#names = Object.keys(defaults);
    this.#defaults = this.#names.map((name) => this.#checkNumber(name, defaults[name]));
  }

  /** Adds the inputs to a recording that has none yet, and returns the object of nodes that its body receives. */
  nodesIn(recording: Recording): object {
    const nodes = this.#names.map((name) => [
      name,
      scalarOf(numberOf(recording.input(recording.addInput(name)), true)),
    ]);
    return namedNodes(Object.fromEntries(nodes), (name) => this.#unknown(name));
  }

  /** Sets the inputs from what a call was given. This may run the caller's code. */
  read(given: unknown, inputs: Float64Array): void {
    if (isRecording()) {
      throw invalid(
        `${this.#call}: called in a body, it would run only once, now; call one after the other, or share a function between their bodies`,
      );
    }
    const reads = ++this.#reads;
    if (given !== undefined) this.#checkNames(given);
    const values = (given ?? NO_UNIFORMS) as PlainObject;
    const names = this.#names;
    for (let i = 0; i < names.length; i++) {
      const value = values[names[i]];
      // A number that is passed to a function may be boxed, which is garbage.
      if (typeof value === 'number') inputs[i] = value;
      else inputs[i] = value === undefined ? this.#defaults[i] : this.#checkNumber(names[i], value);
    }
    if (reads !== this.#reads) {
      throw invalid(
        `${this.#call}: a getter among its uniforms called it again; work out the uniforms before the call`,
      );
    }
  }

  #checkNumber(name: string, value: unknown): number {
    if (typeof value === 'number') return value;
    throw expected(`${this.#call}: the uniform ${name}`, 'a number', value);
  }

  #checkNames(given: unknown): void {
    if (!isObject(given)) throw expected(this.#call, 'an object of uniforms', given);
    if (isPlainObject(given)) {
      for (const name in given) if (!this.#names.includes(name)) throw this.#unknown(name);
    } else if (this.#looksLikeIds(given)) {
      throw invalid(`${this.#call}: got a list where the uniforms go; pass {} first, and then the list of ids`);
    }
  }

  #looksLikeIds(given: object): boolean {
    if (Array.isArray(given) || ArrayBuffer.isView(given)) return true;
    return Symbol.iterator in given && !this.#names.some((name) => name in given);
  }

  #unknown(name: string): Error {
    return invalid(
      `${this.#call}: there is no uniform "${name}"; declare it, with a default, in the second argument of ${this.#call}()`,
    );
  }
}

interface RecordedBody<T> {
  readonly recording: Recording;
  readonly uniforms: UniformTable;
  readonly returned: T;
}

/** Runs the body. `readReturned` gets what that returns, while its nodes can still be used. */
export function recordBody<T>(
  call: string,
  query: unknown,
  defaults: unknown,
  body: unknown,
  readReturned: (returned: unknown) => T,
): RecordedBody<T> {
  const { world, filter } = openQuery(call, query);
  const uniforms = new UniformTable(call, defaults);
  checkFunction(call, body);
  const recording = new Recording(world, filter, call);
  const run = (): T => {
    const nodes = [uniforms.nodesIn(recording), ...filter.bare.map(ownFields)];
    return readReturned(checkSync(call, (body as (...nodes: object[]) => unknown)(...nodes)));
  };
  const returned = record(recording, () => guarded(recording, run));
  return { recording, uniforms, returned };
}
