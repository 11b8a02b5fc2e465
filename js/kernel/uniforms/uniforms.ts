// Reading the uniforms of a call.
import { isPlainObject, type PlainObject } from '../../base/data.js';
import { expected, invalid, isObject } from '../../base/errors.js';
import { isId } from '../../base/ids.js';
import type { Internals } from '../../core/internal.js';
import { type ArrayNode, arrayNode } from '../body/array.js';
import { namedNodes } from '../body/id.js';
import { isRecording, type Recording } from '../body/recording.js';
import { ArrayList } from './array-list.js';
import type { ArrayDefault } from './array-uniform.js';
import { declareArray, declareScalar, type ScalarUniform, scalarNode, watchingBooleans } from './declared.js';

const NO_UNIFORMS = {};

/** A body's uniforms. The scalars among them are the first inputs of its program. */
export class UniformList {
  readonly #world: Internals;
  readonly #call: string;
  readonly #names: string[];
  readonly #scalars: ScalarUniform[] = [];
  readonly #idInputs: number[];
  readonly #arrayDefaults: ArrayDefault[] = [];
  /** Only while the body is recorded. */
  #captured: { readonly name: string; readonly first: unknown; readonly number: number }[] = [];
  readonly #readers: ((inputs: Float64Array) => void)[] = [];
  /** Set once the body has been recorded, if there are any. */
  #arrays: ArrayList | undefined;
  /** Calls share their inputs and ids, so this notices one that starts while another reads its uniforms. */
  #reads = 0;

  constructor(world: Internals, call: string, defaults: unknown) {
    if (!isPlainObject(defaults)) throw expected(call, 'an object of uniforms with their defaults, or {}', defaults);
    this.#world = world;
    this.#call = call;
    this.#names = Object.keys(defaults);
    for (const [name, given] of Object.entries(defaults)) {
      const arrayClass = declareArray(world, `${call}: the uniform ${name}`, given);
      if (arrayClass) this.#arrayDefaults.push({ name, arrayClass, initial: given });
      else this.#scalars.push(declareScalar(call, name, given));
    }
    this.#idInputs = this.#scalars.flatMap(({ sort }, input) => (sort === 'id' ? [input] : []));
  }

  /** Adds the inputs to a recording that has none yet, and returns the object of nodes that its body receives. */
  nodesIn(recording: Recording): object {
    const byName = new Map<string, object>();
    for (const uniform of this.#scalars) byName.set(uniform.name, scalarNode(recording, uniform));
    for (const { name, arrayClass } of this.#arrayDefaults) {
      byName.set(name, arrayNode(recording, { name, kind: arrayClass.kind, isClamped: arrayClass.isClamped }));
    }
    const nodes = Object.fromEntries(this.#names.map((name) => [name, byName.get(name)]));
    return namedNodes(watchingBooleans(nodes, this.#scalars), (name) => this.#unknown(name));
  }

  /** Has each call run a function, which may set inputs that were added to the recording, and may run the caller's code. */
  onRead(reader: (inputs: Float64Array) => void): void {
    this.#readers.push(reader);
  }

  /** Adds an array that each call gets from `read`. Gives its node, or undefined if `first` is no array or table. */
  captureArray(recording: Recording, name: string, first: unknown, read: () => unknown): ArrayNode | undefined {
    const arrayClass = declareArray(this.#world, `${this.#call}: ${name}`, first);
    if (!arrayClass) return undefined;
    // A body and its helper each have a getter of their own for one variable, so each has its own uniform.
    const earlier = this.#captured.find((each) => each.name === name && each.first === first);
    this.#captured.push({ name, first, number: recording.arrays.length });
    this.#arrayDefaults.push({ name: recording.where() + name, arrayClass, initial: undefined, read });
    return arrayNode(recording, {
      name,
      kind: arrayClass.kind,
      isClamped: arrayClass.isClamped,
      sameAs: earlier?.number,
    });
  }

  /** For when the body has ended: lets the runners of its recording reach each call's arrays. */
  connectArrays(recording: Recording): void {
    this.#captured = [];
    if (this.#arrayDefaults.length === 0) return;
    this.#arrays = new ArrayList(recording, this.#arrayDefaults);
    recording.passedArrays = this.#arrays;
  }

  /**
   * Sets the inputs and takes the arrays from what a call was given. This may run the caller's code, and none may run
   * between it and the run. The call must end with `release`, even if this throws.
   */
  read(given: unknown, inputs: Float64Array): void {
    if (isRecording()) {
      throw invalid(
        `${this.#call}: called in a body, it would run only once, now; call one after the other, or share a function between their bodies`,
      );
    }
    const reads = ++this.#reads;
    if (given !== undefined) this.#checkNames(given);
    const values = (given ?? NO_UNIFORMS) as PlainObject;
    const scalars = this.#scalars;
    for (let i = 0; i < scalars.length; i++) {
      const uniform = scalars[i];
      const value = values[uniform.name];
      // A number that is passed to a function may be boxed, and test/process/garbage.test.js allows a call no garbage.
      if (typeof value === 'number' && uniform.sort === 'number') inputs[i] = value;
      else if (value === undefined) inputs[i] = uniform.initial;
      else inputs[i] = this.#inputFor(uniform, value);
    }
    for (let i = 0; i < this.#readers.length; i++) this.#readers[i](inputs);
    this.#arrays?.take(values);
    if (reads !== this.#reads) {
      throw invalid(
        `${this.#call}: a getter among its uniforms called it again; work out the uniforms before the call`,
      );
    }
    if (this.#idInputs.length > 0) this.#clearDeadIds(inputs);
    this.#arrays?.check();
  }

  /** Lets go of the call's arrays and tables. */
  release(): void {
    this.#arrays?.release();
  }

  /** For a boolean or an id. Throws for a value of the wrong sort. */
  #inputFor({ name, sort }: ScalarUniform, value: unknown): number {
    if (sort === 'boolean' && typeof value === 'boolean') return value ? 1 : 0;
    if (sort === 'id' && (typeof value === 'number' || value === null)) return isId(value) ? value : 0;
    const wanted = { number: 'a number', boolean: 'true or false', id: 'an entity id or null' }[sort];
    throw expected(`${this.#call}: the uniform ${name}`, wanted, value);
  }

  /** An id that no entity has yet must not be stored, since it would come to stand for one. */
  #clearDeadIds(inputs: Float64Array): void {
    for (let i = 0; i < this.#idInputs.length; i++) {
      const input = this.#idInputs[i];
      if (!this.#world.isAlive(inputs[input])) inputs[input] = 0;
    }
  }

  #checkNames(given: unknown): void {
    if (!isObject(given)) throw expected(this.#call, 'an object of uniforms', given);
    // V8 reads the constructor much more quickly than the prototype, as the benchmark's row "call" shows.
    if (given.constructor === Object || isPlainObject(given)) {
      for (const name in given) if (!this.#names.includes(name) && isPlainObject(given)) throw this.#unknown(name);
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
