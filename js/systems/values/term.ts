// A term is what an expression of a plain body stands for while it is recorded. Each kind of term supports some of what
// JavaScript can do to a value, and refuses the rest.
import { invalid } from '../../base/errors.js';
import type { Compound } from '../../base/syntax.js';
import type { Operand } from '../../kernel/body/operand.js';
import type { Value } from '../../kernel/graph/value.js';
import { known } from './logic.js';

/** The error gets its file and line on its way out of the evaluator. */
export const refusal = (problem: string): Error => invalid(`kernel: ${problem}`);

/** A name, or a number that differs by entity. A constant index is a name. */
export type Key = string | Operand;

export abstract class Term {
  /** What a message calls it, such as "a vector". */
  abstract get description(): string;

  isTruthy(): Value {
    return known(true);
  }

  isNullish(): Value {
    return known(false);
  }

  /** Only a primitive has one. */
  get operand(): Operand {
    throw refusal(`expected a number, a boolean or an id, got ${this.description}; use one of its members or methods`);
  }

  get(key: Key): Term {
    throw refusal(`a body cannot read ${describeKey(key)} of ${this.description}`);
  }

  set(key: Key, _value: Term): void {
    throw refusal(
      `a body cannot assign ${describeKey(key)} of ${this.description}; keep the value in a variable or a field`,
    );
  }

  /** Whether what is assigned to its members lands only when the call ends. */
  get defers(): boolean {
    return false;
  }

  /** Records a compound assignment that works on what the member holds when it lands. False if this is not such a one. */
  accumulate(_key: Key, _operator: Compound['operator'], _value: Term): boolean {
    return false;
  }

  call(_args: readonly Term[]): Term {
    throw refusal(`${this.description} is not a function`);
  }

  /** For a list whose length is known now. */
  get length(): number | undefined {
    return undefined;
  }

  /** The members that a spread copies. */
  keys(): readonly string[] {
    throw refusal(`a body cannot list the members of ${this.description}; name each one that it needs`);
  }

  has(key: string): boolean {
    return this.keys().includes(key);
  }

  /** For a component, a part or the like, which the body has from outside. `wanted` completes "expected ...". */
  outerValue(wanted: string): unknown {
    throw refusal(`expected ${wanted} from outside the body, got ${this.description}`);
  }
}

export const describeKey = (key: Key): string =>
  typeof key === 'string' ? `"${key}"` : 'a member by a computed index';

/** The items of a list, for a spread or the like. */
export function itemsOf(list: Term): Term[] {
  const { length } = list;
  if (length === undefined) {
    throw refusal(
      `expected a list whose length is known when the kernel is made, got ${list.description}; go through it with a loop`,
    );
  }
  return Array.from({ length }, (_, i) => list.get(String(i)));
}

/** How many arguments a function needs, and how many it may have. */
export type Arity = readonly [least: number, most: number];

const argumentsText = (count: number): string => `${count} ${count === 1 ? 'argument' : 'arguments'}`;

/** A function of the package or of the language. */
export class Builtin extends Term {
  constructor(
    readonly name: string,
    readonly run: (...args: Term[]) => Term,
    readonly arity: Arity = [0, Infinity],
  ) {
    super();
  }

  get description(): string {
    return `the function ${this.name}`;
  }

  override call(args: readonly Term[]): Term {
    const [least, most] = this.arity;
    const { length } = args;
    if (length < least) throw refusal(`${this.name}() needs ${argumentsText(least)}, but got ${length}; pass the rest`);
    if (length > most)
      throw refusal(`${this.name}() takes ${argumentsText(most)}, but got ${length}; leave out the rest`);
    return this.run(...args);
  }
}

/** The result of something that happens only when the call ends. It can be dropped, and nothing else. */
export class DeferredResult extends Term {
  constructor(readonly origin: string) {
    super();
  }

  #refuse(): never {
    throw refusal(
      `the result of ${this.origin} cannot be used, since that happens only when the call ends; make it a statement of its own`,
    );
  }

  /** Every other use is refused with a description, so this gives them all the true cause. */
  get description(): string {
    return this.#refuse();
  }

  override isTruthy(): Value {
    return this.#refuse();
  }

  override isNullish(): Value {
    return this.#refuse();
  }
}
