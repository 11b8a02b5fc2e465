import { isPlainObject, type PlainObject } from './data.js';
import { describe, type ECS_CODES, type EcsError, failure, isIntegerIn } from './errors.js';

/** Where a walk through a document is, for its error messages. Text is made only when there is an error. */
export class DocumentPath {
  private readonly steps: (string | number)[] = [];
  /** The entity that the walk is in, if any. */
  entity: number | undefined;

  private constructor(
    private readonly call: string,
    private readonly fault: keyof typeof ECS_CODES,
  ) {}

  static reading(call: string): DocumentPath {
    return new DocumentPath(call, 'INVALID_SAVE');
  }

  static writing(call: string): DocumentPath {
    return new DocumentPath(call, 'NOT_SERIALIZABLE');
  }

  enter(step: string | number): void {
    this.steps.push(step);
  }

  leave(): void {
    this.steps.pop();
  }

  /** `step` leads on from here to the fault. */
  error(problem: string, step?: string | number): EcsError {
    const SHOWN_STEPS = 12;
    const steps = step === undefined ? this.steps : [...this.steps, step];
    const shown = steps
      .slice(0, SHOWN_STEPS)
      .map((each) => (typeof each === 'number' ? `[${each}]` : `.${each.slice(0, 80)}`));
    const path = shown.join('').replace(/^\./, '') + (steps.length > SHOWN_STEPS ? '...' : '');
    const where = `${path && ` ${path}`}${this.entity === undefined ? '' : ` (entity ${this.entity})`}`;
    return failure(this.fault, `${this.call}: ${where && `at${where}: `}${problem}`);
  }

  expected(wanted: string, value: unknown, step?: string | number): EcsError {
    return this.error(`expected ${wanted}, got ${value === undefined ? 'nothing' : describe(value)}`, step);
  }

  object(value: unknown, step?: string | number): PlainObject {
    if (isPlainObject(value)) return value;
    throw this.expected('an object', value, step);
  }

  array(value: unknown, step?: string): unknown[] {
    if (Array.isArray(value)) return value;
    throw this.expected('an array', value, step);
  }

  integer(value: unknown, least: number, most: number, step: string): number {
    if (isIntegerIn(value, least, most)) return value;
    throw this.expected(`an integer from ${least} to ${most}`, value, step);
  }
}
