// The terms for what a body uses from outside. The kind of each is fixed when the kernel is made.

import { describe, isObject } from '../../base/errors.js';
import { type Capture, SYNTAX_KEY } from '../../base/syntax.js';
import { internalsOf, World } from '../../core/internal.js';
import { active } from '../../kernel/body/recording.js';
import type { Value } from '../../kernel/graph/value.js';
import { LiveGrid } from '../../kernel/grid/grid.js';
import type { UniformList } from '../../kernel/uniforms/uniforms.js';
import { isPart } from '../../schema/component.js';
import type { ComponentSchema } from '../../schema/types.js';
import { known } from '../values/logic.js';
import { type Constant, constantTerm, toNumber, undefinedTerm } from '../values/primitive.js';
import { describeKey, type Key, refusal, Term } from '../values/term.js';
import { VectorTerm } from '../values/vector.js';
import { PlainVector } from '../vectors.js';
import { CaptureReader } from './capture-reader.js';
import { gridMethod } from './grid.js';
import { LANGUAGE_FUNCTIONS } from './maths.js';
import { noMethod, pickItem } from './objects.js';
import { PACKAGE_FUNCTIONS } from './package.js';
import { unmarkedCallee } from './unmarked.js';
import { withMethod, worldMethod } from './world.js';

const isListOfOthers = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.some((item) => typeof item !== 'number');

/** The terms for all that one body captures. */
export class Captures {
  readonly #terms = new Map<Capture, Term>();
  /** One array that is captured in several places is one uniform. */
  readonly #fixedArrays = new Map<unknown, Term | undefined>();

  /** `helperOf` gives the term for a function that the build step has marked. */
  constructor(
    readonly uniforms: UniformList,
    readonly helperOf: (marked: object) => Term,
  ) {}

  termOf(capture: Capture): Term {
    const term = this.#terms.get(capture) ?? this.#classify(capture, new CaptureReader(capture, this.uniforms));
    this.#terms.set(capture, term);
    return term;
  }

  #classify({ name, isFixed }: Capture, reader: CaptureReader): Term {
    const value = reader.first;
    if (value === null || ['number', 'boolean', 'undefined'].includes(typeof value)) {
      if (isFixed) return constantTerm(value as Constant);
      return typeof value === 'boolean' ? reader.asBoolean() : reader.asNumber();
    }
    const builtin = LANGUAGE_FUNCTIONS.get(value) ?? PACKAGE_FUNCTIONS.get(value);
    // `Number` has members too.
    if (builtin && value !== Number) return builtin;
    if (typeof value === 'function' && SYNTAX_KEY in value) return this.helperOf(reader.unchanging() as object);
    if (value instanceof PlainVector) {
      const axes = new Captured(this, reader);
      return new VectorTerm(Object.keys(value).map((axis) => toNumber(axes.get(axis))));
    }
    if (typeof value === 'bigint' || typeof value === 'symbol')
      throw refusal(`${name} is a ${typeof value}, which a body cannot use; make it a number`);
    return this.#arrayOf(reader) ?? new Captured(this, reader);
  }

  /** Undefined unless it is an array of numbers or a table. */
  #arrayOf(reader: CaptureReader): Term | undefined {
    const { capture, first } = reader;
    if (isListOfOthers(first)) return undefined;
    if (!capture.isFixed) return reader.asArray();
    if (!this.#fixedArrays.has(first)) this.#fixedArrays.set(first, reader.asArray());
    return this.#fixedArrays.get(first);
  }
}

/** Any other object, function or string. */
class Captured extends Term {
  readonly #captures: Captures;
  readonly #reader: CaptureReader;
  readonly #members = new Map<string, Capture>();
  /** What each call checks already. */
  readonly #checks = new Set<'object' | 'length' | 'keys'>();

  constructor(captures: Captures, reader: CaptureReader) {
    super();
    this.#captures = captures;
    this.#reader = reader;
  }

  get description(): string {
    return `${this.#reader.capture.name} (${describe(this.#reader.first)})`;
  }

  #require(check: 'object' | 'length' | 'keys', test: (now: unknown) => boolean): void {
    if (!this.#checks.has(check)) this.#reader.require(test);
    this.#checks.add(check);
  }

  #refuseString(): void {
    if (typeof this.#reader.first !== 'string') return;
    throw refusal(
      `${this.#reader.capture.name} is a string, which a body can only log; use a number or a boolean in its place`,
    );
  }

  override get operand(): never {
    this.#refuseString();
    throw refusal(`expected a number, a boolean or an id, got ${this.description}`);
  }

  override isTruthy(): Value {
    this.#refuseString();
    if (!this.#reader.capture.isFixed) this.#require('object', (now) => Object(now) === now);
    return known(true);
  }

  override isNullish(): Value {
    this.isTruthy();
    return known(false);
  }

  override outerValue(): unknown {
    return this.#reader.unchanging();
  }

  override get length(): number | undefined {
    const { first } = this.#reader;
    if (!Array.isArray(first)) return undefined;
    const { length } = first;
    this.#require('length', (now) => Array.isArray(now) && now.length === length);
    return length;
  }

  override has(key: string): boolean {
    return key in Object(this.#reader.first);
  }

  override keys(): readonly string[] {
    this.#refuseString();
    const keys = Object.keys(this.#reader.first as object);
    this.#require('keys', (now) => isObject(now) && hasOnlyKeys(now, keys));
    return keys;
  }

  /** The methods of the package's own objects. */
  #method(key: string): Term | undefined {
    const { first } = this.#reader;
    if (first instanceof World) {
      if (internalsOf('kernel', this.#reader.unchanging() as World) === active().world)
        return worldMethod(key, this.#captures.uniforms);
      throw refusal(
        `${this.#reader.capture.name} is another world than that of the query; pass what the body needs from it as uniforms`,
      );
    }
    if (first instanceof LiveGrid) {
      const index = LiveGrid.indexOf(this.#reader.unchanging() as LiveGrid);
      index.checkOpen(key);
      return gridMethod(index, key);
    }
    if (Array.isArray(first)) throw noMethod(this, key);
    return key === 'with' && isPart(first as object)
      ? withMethod(this.#reader.unchanging() as ComponentSchema)
      : undefined;
  }

  override get(key: Key): Term {
    this.#refuseString();
    if (typeof key !== 'string') return pickItem(this, key);
    const { first, capture } = this.#reader;
    if (Array.isArray(first) && !(key in first) && !isIndexBelow(key, this.length as number)) return undefinedTerm();
    const member = Reflect.get(first as object, key);
    const method = typeof member === 'function' && !(SYNTAX_KEY in member) ? this.#method(key) : undefined;
    if (method) return method;
    if (!this.#members.has(key)) {
      const { writable } = Object.getOwnPropertyDescriptor(first, key) ?? {};
      const read = (): unknown => (capture.read() as Record<string, unknown>)[key];
      this.#members.set(key, { name: `${capture.name}.${key}`, read, isFixed: capture.isFixed && writable === false });
    }
    return this.#captures.termOf(this.#members.get(key) as Capture);
  }

  override set(key: Key): void {
    throw refusal(
      `a body cannot assign ${describeKey(key)} of ${this.#reader.capture.name}, which is from outside; assign a field or an element of an array of numbers, or return a total`,
    );
  }

  override call(args: readonly Term[]): Term {
    const builtin = LANGUAGE_FUNCTIONS.get(this.#reader.unchanging());
    if (builtin) return builtin.call(args);
    throw refusal(unmarkedCallee(this.#reader.capture.name, this.#reader.first));
  }
}

const isIndexBelow = (key: string, length: number): boolean => /^\d+$/.test(key) && Number(key) < length;

/** Unlike a comparison of Object.keys, this makes no garbage in a call. */
function hasOnlyKeys(object: object, keys: readonly string[]): boolean {
  let count = 0;
  for (const key in object) if (Object.hasOwn(object, key) && keys[count++] !== key) return false;
  return count === keys.length;
}
