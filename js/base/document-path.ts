import { isPlainObject, type PlainObject } from './data.js';
import type { Step } from './data-kinds.js';
import { describe, type ECS_CODES, type EcsError, failure, isIntegerIn } from './errors.js';

// A damaged document must not make a huge message.
const MAX_SHOWN_STEPS = 12;
const MAX_SHOWN_KEY_LENGTH = 80;

/** As in `entities[2].components`. */
export function formatSteps(steps: readonly Step[]): string {
  let text = '';
  for (const step of steps.slice(0, MAX_SHOWN_STEPS)) {
    if (typeof step === 'number') text += `[${step}]`;
    else text += `${text === '' ? '' : '.'}${step.slice(0, MAX_SHOWN_KEY_LENGTH)}`;
  }
  return steps.length > MAX_SHOWN_STEPS ? `${text}...` : text;
}

/**
 * Tracks where a reader or a writer is in a JSON document, so that its errors can say so. It builds no text until there
 * is an error. The methods that take a `step` report the problem one step further in.
 */
export class DocumentPath {
  private readonly steps: Step[] = [];
  /** The id of the entity that is being read or written, if any. */
  entity: number | undefined;

  private constructor(
    private readonly call: string,
    private readonly code: keyof typeof ECS_CODES,
  ) {}

  static reading(call: string): DocumentPath {
    return new DocumentPath(call, 'INVALID_SAVE');
  }

  static writing(call: string): DocumentPath {
    return new DocumentPath(call, 'NOT_SERIALIZABLE');
  }

  enter(step: Step): void {
    this.steps.push(step);
  }

  leave(): void {
    this.steps.pop();
  }

  error(problem: string, step?: Step | Step[]): EcsError {
    const path = formatSteps(this.steps.concat(step ?? []));
    const entity = this.entity === undefined ? '' : `(entity ${this.entity})`;
    const location = [path, entity].filter((text) => text !== '').join(' ');
    const prefix = location === '' ? this.call : `${this.call}: at ${location}`;
    return failure(this.code, `${prefix}: ${problem}`);
  }

  expected(wanted: string, value: unknown, step?: Step): EcsError {
    return this.error(`expected ${wanted}, got ${value === undefined ? 'nothing' : describe(value)}`, step);
  }

  /** Refuses a document whose `version` is from a later release. */
  checkVersion(version: number, newest: number): void {
    if (version <= newest) return;
    const problem = `version ${version} is newer than ${newest}, the newest that this release can read`;
    throw this.error(`${problem}; update entity-wasm`, 'version');
  }

  object(value: unknown, step?: Step): PlainObject {
    if (isPlainObject(value)) return value;
    throw this.expected('an object', value, step);
  }

  array(value: unknown, step?: string): unknown[] {
    if (Array.isArray(value)) return value;
    throw this.expected('an array', value, step);
  }

  integer(value: unknown, min: number, max: number, step: string): number {
    if (isIntegerIn(value, min, max)) return value;
    throw this.expected(`an integer from ${min} to ${max}`, value, step);
  }
}
