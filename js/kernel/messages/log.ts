// Log. Its messages bring the values of its nodes, and the lines are printed once the call holds no scratch.
import { expected, invalid } from '../../base/errors.js';
import { Node } from '../body/node.js';
import { active, counted, isRecording, type Recording } from '../body/recording.js';
import { AXES, Vector } from '../body/vector.js';
import type { Value } from '../graph/value.js';
import { labelOf } from '../name.js';
import type { Runner } from '../run/runner.js';
import { eachMessage } from './reader.js';
import { addToMessage, type MessageReader } from './sent-value.js';
import { Sites } from './sites.js';
import type { Loggable } from './types.js';

const MAX_LINES = 100;

/** Gives one argument of `console.log`. */
type Item = MessageReader<unknown>;

/** The arguments of one call of `console.log`, or the error that the call ends with. */
export type Line = readonly unknown[] | Error;

const failures = new Sites<(id: number) => Error>();
const formats = new Sites<readonly Item[]>();

/** An object or an array that a plain body logs. */
export class LoggedObject {
  constructor(
    readonly entries: readonly [key: string, value: unknown][],
    readonly isArray: boolean,
  ) {}
}

/** As `addToMessage`, for anything that can be logged. */
function itemFor(given: unknown, values: Value[]): Item {
  if (given instanceof LoggedObject) {
    const items = given.entries.map(([key, value]) => [key, itemFor(value, values)] as const);
    return (sent, first) =>
      given.isArray
        ? items.map(([, item]) => item(sent, first))
        : Object.fromEntries(items.map(([key, item]) => [key, item(sent, first)]));
  }
  if (given === null || ['string', 'number', 'boolean'].includes(typeof given)) return () => given;
  if (given instanceof Vector) {
    const items = Vector.componentsOf(given).map((component) => itemFor(component, values));
    return (sent, first) => Object.fromEntries(items.map((item, i) => [AXES[i], item(sent, first)]));
  }
  if (!(given instanceof Node)) {
    throw expected('Log', 'a string or a node', given, 'list the fields one by one, or use vec2() or vec3()');
  }
  return addToMessage(active(), Node.read(given), values);
}

/**
 * In the body of a kernel or a pack, prints a line for each entity that gets here, with `console.log`, after the call.
 * Lines come by entity id and then in the body's order. A call prints at most 100, and then says how many more it had.
 */
export function Log(...given: Loggable[]): void {
  if (!isRecording()) throw invalid('Log: it is for the body of a kernel or a pack; here, use console.log()');
  const recording = active();
  // It is the one effect that a pack may have.
  if (recording.call !== 'pack' || recording.scope.test)
    recording.checkEffect(recording.location ? 'use console.log()' : 'use Log()');
  const values: Value[] = [];
  const items = given.map((each) => itemFor(each, values));
  const site = counted(() => recording.send('log', values), Math.max(1, values.length));
  formats.of(recording).set(site, items);
}

/** Has the call of a kernel or a pack throw, once it is done, if any entity gets here. */
export function failAfterCall(errorFor: (id: number) => Error): void {
  const recording = active();
  failures.of(recording).set(recording.send('log', []), errorFor);
}

/** Turns the messages of one body's Logs into lines. */
export class Logger {
  readonly #formats: ReadonlyMap<number, readonly Item[]>;
  readonly #failures: ReadonlyMap<number, (id: number) => Error>;
  readonly #label: string;

  /** Undefined for a body that does not log. */
  static of(recording: Recording): Logger | undefined {
    return formats.of(recording).size + failures.of(recording).size > 0 ? new Logger(recording) : undefined;
  }

  private constructor(recording: Recording) {
    this.#formats = formats.of(recording);
    this.#failures = failures.of(recording);
    this.#label = labelOf(recording.call, recording.name);
  }

  /** `list` is from `listMessages`. */
  linesOf(runner: Runner, list: number): Line[] {
    const { f64 } = runner.world.memory;
    const lines: Line[] = [];
    let more = 0;
    let failure: Error | undefined;
    eachMessage(runner, list, (site, first, sender) => {
      failure ??= this.#failures.get(site)?.(sender);
      const items = this.#formats.get(site);
      if (items === undefined) return;
      if (lines.length < MAX_LINES) lines.push(items.map((item) => item(f64, first)));
      else more++;
    });
    if (more > 0) lines.push([`${this.#label}: ${more} more ${more === 1 ? 'line' : 'lines'} logged but not shown`]);
    if (failure) lines.push(failure);
    return lines;
  }
}

/** The console may be the user's own code. */
export function printLines(lines: readonly Line[]): void {
  for (const line of lines) {
    if (line instanceof Error) throw line;
    console.log(...line);
  }
}
