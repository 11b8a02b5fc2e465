// What each call does about one capture: it reads a number, a boolean or an array again, and checks anything else.
import { describe, EcsError, failure, invalid } from '../../base/errors.js';
import type { Capture } from '../../base/syntax.js';
import { numberOf } from '../../kernel/body/operand.js';
import { active } from '../../kernel/body/recording.js';
import type { UniformList } from '../../kernel/uniforms/uniforms.js';
import { known } from '../values/logic.js';
import { booleanTerm, Primitive, standingFor } from '../values/primitive.js';
import type { Term } from '../values/term.js';
import { Elements } from './fields.js';

/** What a call passes beside a captured number, which may by then stand for one of these. */
const [IS_NUMBER, IS_NULL, IS_UNDEFINED] = [0, 1, 2];

export class CaptureReader {
  readonly capture: Capture;
  /** Its value when the kernel was made. */
  readonly first: unknown;
  readonly #uniforms: UniformList;
  /** The start of a message. */
  readonly #subject: string;
  #isChecked = false;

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
    if (!this.capture.isFixed && !this.#isChecked) this.require((now) => now === this.first);
    this.#isChecked = true;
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
