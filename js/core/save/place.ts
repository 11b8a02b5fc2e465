import { describe, ECS_CODES, EcsError } from '../errors.js';
import { isPlainObject, type PlainObject } from '../schema/data.js';

const SHOWN_STEPS = 12;

/** Where a walk through a document is, for its error messages. Text is made only when there is an error. */
export class Place {
  readonly #call: string;
  readonly #code: EcsError['code'];
  readonly #steps: (string | number)[] = [];
  /** The entity that the walk is in, if any. */
  entity: number | undefined;

  private constructor(call: string, code: EcsError['code']) {
    this.#call = call;
    this.#code = code;
  }

  static reading(call: string): Place {
    return new Place(call, ECS_CODES.INVALID_SAVE);
  }

  static writing(call: string): Place {
    return new Place(call, ECS_CODES.NOT_SERIALIZABLE);
  }

  enter(step: string | number): void {
    this.#steps.push(step);
  }

  leave(): void {
    this.#steps.pop();
  }

  /** `step` leads on from here to the fault. */
  error(problem: string, step?: string | number): EcsError {
    const steps = step === undefined ? this.#steps : [...this.#steps, step];
    const shown = steps
      .slice(0, SHOWN_STEPS)
      .map((each) => (typeof each === 'number' ? `[${each}]` : `.${each.slice(0, 80)}`));
    const path = shown.join('').replace(/^\./, '') + (steps.length > SHOWN_STEPS ? '...' : '');
    const where = [path, this.entity === undefined ? '' : `(entity ${this.entity})`].filter(Boolean).join(' ');
    return new EcsError(this.#code, `${this.#call}: ${where ? `at ${where}: ` : ''}${problem}`);
  }

  expected(wanted: string, value: unknown, step?: string | number): EcsError {
    return this.error(`expected ${wanted}, got ${value === undefined ? 'nothing' : describe(value)}`, step);
  }

  object(value: unknown, step?: string | number): PlainObject {
    if (isPlainObject(value)) return value;
    throw this.expected('an object', value, step);
  }

  integer(value: unknown, least: number, most: number, step: string): number {
    if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most) return value as number;
    throw this.expected(`an integer from ${least} to ${most}`, value, step);
  }
}
