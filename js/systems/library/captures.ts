// What a body uses from outside. Its kind is fixed when the kernel is made. Each call reads a number, a boolean or an
// array again, and checks that anything else is still what was recorded.
import { describe, EcsError, failure, invalid, isObject } from '../../base/errors.js';
import { type Capture, SYNTAX_KEY } from '../../base/syntax.js';
import { internalsOf, World } from '../../core/internal.js';
import { numberOf } from '../../kernel/body/operand.js';
import { active } from '../../kernel/body/recording.js';
import { LiveGrid } from '../../kernel/grid/grid.js';
import type { UniformList } from '../../kernel/uniforms/uniforms.js';
import { isPart } from '../../schema/component.js';
import type { ComponentSchema } from '../../schema/types.js';
import { known } from '../values/logic.js';
import { booleanTerm, type Constant, constantTerm, Primitive, standingFor, toNumber } from '../values/primitive.js';
import { type Key, refusal, shown, Term } from '../values/term.js';
import { VectorTerm } from '../values/vector.js';
import { PlainVector } from '../vectors.js';
import { Elements } from './fields.js';
import { gridMethod } from './grid.js';
import { LANGUAGE_FUNCTIONS } from './maths.js';
import { noMethod, pickItem } from './objects.js';
import { PACKAGE_FUNCTIONS } from './package.js';
import { unmarkedCallee } from './unmarked.js';
import { withMethod, worldMethod } from './world.js';

/** What a call passes beside a captured number, which may by then stand for one of these. */
const [IS_NUMBER, IS_NULL, IS_UNDEFINED] = [0, 1, 2];

const isListOfOthers = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.some((item) => typeof item !== 'number');

/** The terms for all that one body captures. */
export class Captures {
  readonly #terms = new Map<Capture, Term>();
  /** One array that is captured in several places is one uniform. */
  readonly #fixedArrays = new Map<unknown, Term>();

  /** `helperOf` gives the term for a function that the build step has marked. */
  constructor(
    readonly uniforms: UniformList,
    readonly helperOf: (marked: object) => Term,
  ) {}

  termOf(capture: Capture): Term {
    const term = this.#terms.get(capture) ?? this.#classify(capture, new Reader(capture, this.uniforms));
    this.#terms.set(capture, term);
    return term;
  }

  #classify({ name, isFixed }: Capture, reader: Reader): Term {
    const value = reader.first;
    if (value === null || ['number', 'boolean', 'undefined'].includes(typeof value)) {
      if (isFixed) return constantTerm(value as Constant);
      return typeof value === 'boolean' ? reader.asBoolean() : reader.asNumber();
    }
    const builtin = LANGUAGE_FUNCTIONS.get(value) ?? PACKAGE_FUNCTIONS.get(value);
    // That one has members too.
    if (builtin && value !== Number) return builtin;
    if (typeof value === 'function' && SYNTAX_KEY in value) return this.helperOf(reader.unchanging() as object);
    if (value instanceof PlainVector) {
      const axes = new Captured(this, reader);
      return new VectorTerm(Object.keys(value).map((axis) => toNumber(axes.get(axis))));
    }
    const array = this.#fixedArrays.get(isFixed && value) ?? (isListOfOthers(value) ? undefined : reader.asArray());
    if (array && isFixed) this.#fixedArrays.set(value, array);
    if (typeof value === 'bigint' || typeof value === 'symbol')
      throw refusal(`${name} is a ${typeof value}, which a body cannot use; make it a number`);
    return array ?? new Captured(this, reader);
  }
}

/** One capture, and what each call does about it. */
class Reader {
  readonly capture: Capture;
  /** Its value when the kernel was made. */
  readonly first: unknown;
  readonly #uniforms: UniformList;
  /** The start of a message. */
  readonly #subject: string;
  #isPinned = false;

  constructor(capture: Capture, uniforms: UniformList) {
    const recording = active();
    this.capture = capture;
    this.#uniforms = uniforms;
    this.#subject = `${recording.call}: ${recording.where()}${capture.name}`;
    this.first = this.#read();
  }

  #read(): unknown {
    try {
      return this.capture.read();
    } catch (cause) {
      if (cause instanceof EcsError) throw cause;
      const problem = `could not be read (${cause instanceof Error ? cause.message : describe(cause)})`;
      const remedy = 'it must exist when the kernel is made and at each call, even where the body would not reach it';
      throw failure('INVALID_ARGUMENT', `${this.#subject} ${problem}; ${remedy}`, { cause });
    }
  }

  #changed(now: unknown): Error {
    const [before, after] = [describe(this.first), describe(now)];
    const change =
      before === after
        ? 'has been replaced, or has other keys or another length, since the kernel was made'
        : `was ${before} when the kernel was made, and is now ${after}`;
    return invalid(`${this.#subject} ${change}; keep it as it was, or make the kernel again`);
  }

  /** Has each call check that it passes a test. */
  require(test: (now: unknown) => boolean): void {
    this.#uniforms.onRead(() => {
      const now = this.#read();
      if (!test(now)) throw this.#changed(now);
    });
  }

  /** Its value, which must never be replaced. */
  unchanging(): unknown {
    if (!this.capture.isFixed && !this.#isPinned) this.require((now) => now === this.first);
    this.#isPinned = true;
    return this.first;
  }

  asBoolean(): Term {
    const recording = active();
    const input = recording.addInput(this.capture.name);
    this.#uniforms.onRead((inputs) => {
      const now = this.#read();
      if (typeof now !== 'boolean') throw this.#changed(now);
      inputs[input] = now ? 1 : 0;
    });
    return booleanTerm(recording.input(input).equal(1));
  }

  asNumber(): Term {
    const recording = active();
    const { name } = this.capture;
    const [input, kindInput] = [recording.addInput(name), recording.addInput(`the kind of ${name}`)];
    this.#uniforms.onRead((inputs) => {
      const now = this.#read();
      if (typeof now !== 'number' && now !== null && now !== undefined) throw this.#changed(now);
      inputs[input] = Number(now);
      inputs[kindInput] = now === null ? IS_NULL : now === undefined ? IS_UNDEFINED : IS_NUMBER;
    });
    const kind = recording.input(kindInput);
    return new Primitive(
      standingFor(numberOf(recording.input(input), true), [
        known(false),
        kind.equal(IS_NULL),
        kind.equal(IS_UNDEFINED),
      ]),
    );
  }

  /** Undefined unless it is an array or a table. */
  asArray(): Term | undefined {
    const { name } = this.capture;
    const node = this.#uniforms.captureArray(active(), name, this.first, () => this.#read());
    return node && new Elements(name, node);
  }
}

/** Any other object, function or string. */
class Captured extends Term {
  readonly #captures: Captures;
  readonly #reader: Reader;
  readonly #members = new Map<string, Capture>();
  /** What each call checks already. */
  readonly #checks = new Set<'object' | 'length' | 'keys'>();

  constructor(captures: Captures, reader: Reader) {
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

  override isTruthy(): ReturnType<Term['isTruthy']> {
    this.#refuseString();
    if (!this.#reader.capture.isFixed) this.#require('object', (now) => Object(now) === now);
    return known(true);
  }

  override isNullish(): ReturnType<Term['isTruthy']> {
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
    if (Array.isArray(first) && !(key in first) && !isIndexBelow(key, this.length as number))
      return constantTerm(undefined);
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
      `a body cannot assign ${shown(key)} of ${this.#reader.capture.name}, which is from outside; assign a field or an element of an array of numbers, or return a total`,
    );
  }

  override call(args: readonly Term[]): Term {
    const builtin = LANGUAGE_FUNCTIONS.get(this.#reader.unchanging());
    if (builtin) return builtin.call(args);
    throw refusal(unmarkedCallee(this.#reader.capture.name, this.#reader.first));
  }
}

const isIndexBelow = (key: string, length: number): boolean => /^\d+$/.test(key) && Number(key) < length;

/** Unlike a comparison of Object.keys, this makes no garbage. */
function hasOnlyKeys(object: object, keys: readonly string[]): boolean {
  let count = 0;
  for (const key in object) if (Object.hasOwn(object, key) && keys[count++] !== key) return false;
  return count === keys.length;
}
