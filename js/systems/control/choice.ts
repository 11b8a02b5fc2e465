// A term that is one thing for some entities and another for the rest, such as a component or null.
import type { Compound } from '../../base/syntax.js';
import { choose, type Operand } from '../../kernel/body/operand.js';
import type { Value } from '../../kernel/graph/value.js';
import { always, either, never, not } from '../values/logic.js';
import { mergePrimitives, Primitive, undefinedTerm } from '../values/primitive.js';
import { describeKey, type Key, Term } from '../values/term.js';
import { VectorTerm } from '../values/vector.js';
import { branch, throwUnless } from './regions.js';

/** What is done to it is done to each side, for the entities that have that side. */
export class Choice extends Term {
  constructor(
    readonly test: Value,
    readonly whenTrue: Term,
    readonly whenFalse: Term,
  ) {
    super();
  }

  get description(): string {
    return `${this.whenTrue.description} or ${this.whenFalse.description}`;
  }

  override isTruthy(): Value {
    return either(this.test, this.whenTrue.isTruthy(), this.whenFalse.isTruthy());
  }

  override isNullish(): Value {
    return either(this.test, this.whenTrue.isNullish(), this.whenFalse.isNullish());
  }

  /** A primitive has no members, so that side is a mistake. */
  #onEachSide(action: string, run: (side: Term) => Term): Term {
    const { test, whenTrue, whenFalse } = this;
    if (!(whenTrue instanceof Primitive || whenFalse instanceof Primitive)) {
      return branchFor(
        test,
        () => run(whenTrue),
        () => run(whenFalse),
      );
    }
    const [isObject, object, other] =
      whenFalse instanceof Primitive ? [test, whenTrue, whenFalse] : [not(test), whenFalse, whenTrue];
    throwUnless(
      isObject,
      'COMPONENT_MISSING',
      `tried to ${action} ${other.description}; test for that first, or use ?.`,
    );
    return run(object);
  }

  override get(key: Key): Term {
    return this.#onEachSide(`read ${describeKey(key)} of`, (side) => side.get(key));
  }

  override set(key: Key, value: Term): void {
    this.#onEachSide(`assign ${describeKey(key)} of`, (side) => {
      side.set(key, value);
      return value;
    });
  }

  override get defers(): boolean {
    return this.whenTrue.defers || this.whenFalse.defers;
  }

  /** `otherwise` is for a side that does not accumulate. */
  accumulateEach(key: Key, operator: Compound['operator'], value: Term, otherwise: (side: Term) => void): void {
    this.#onEachSide(`assign ${describeKey(key)} of`, (side) => {
      if (side instanceof Choice) side.accumulateEach(key, operator, value, otherwise);
      else if (!side.accumulate(key, operator, value)) otherwise(side);
      return value;
    });
  }

  override call(args: readonly Term[]): Term {
    return this.#onEachSide('call', (side) => side.call(args));
  }

  get #objects(): Term[] {
    return [this.whenTrue, this.whenFalse].filter((side) => !(side instanceof Primitive));
  }

  override get length(): number | undefined {
    const [first, second = first] = this.#objects;
    return first.length === second.length ? first.length : undefined;
  }

  override keys(): readonly string[] {
    const [first, second] = [this.whenTrue, this.whenFalse];
    const [a, b] = this.#objects.length === 2 ? [first.keys(), second.keys()] : [this.#objects[0].keys()];
    return !b || (a.length === b.length && a.every((key) => b.includes(key))) ? a : super.keys();
  }
}

/** `test ? a : b`, for terms that have been worked out. */
export function merge(test: Value, a: Term, b: Term): Term {
  if (always(test) || a === b) return a;
  if (never(test)) return b;
  if (a instanceof Primitive && b instanceof Primitive) return mergePrimitives(test, a, b);
  if (a instanceof VectorTerm && b instanceof VectorTerm && a.components.length === b.components.length) {
    return new VectorTerm(a.components.map((component, i): Operand => choose(test, component, b.components[i])));
  }
  return new Choice(test, a, b);
}

/** `test ? a() : b()`, where either may have effects. */
export function branchFor(test: Value, a: () => Term, b: () => Term): Term {
  let first: Term = undefinedTerm();
  let second = first;
  branch(
    test,
    () => {
      first = a();
    },
    () => {
      second = b();
    },
  );
  return merge(test, first, second);
}

/** Calls back once for each way that the choices among the items can go, in a branch for the entities that go that way. */
export function forEachCase<T>(items: readonly (T | Term)[], run: (items: readonly (T | Term)[]) => void): void {
  const at = items.findIndex((item) => item instanceof Choice);
  if (at < 0) {
    run(items);
    return;
  }
  const { test, whenTrue, whenFalse } = items[at] as Choice;
  const withSide = (side: Term): (T | Term)[] => items.map((item, i) => (i === at ? side : item));
  branch(
    test,
    () => forEachCase(withSide(whenTrue), run),
    () => forEachCase(withSide(whenFalse), run),
  );
}

/** The term with each side of its choices replaced. A side that becomes undefined is one that cannot occur, and is left out. */
export function mapSides(term: Term, change: (side: Term) => Term | undefined): Term | undefined {
  if (!(term instanceof Choice)) return change(term);
  const [a, b] = [mapSides(term.whenTrue, change), mapSides(term.whenFalse, change)];
  return a && b ? merge(term.test, a, b) : (a ?? b);
}

/** The term, for the entities where a test of it holds. */
export const narrowed = (term: Term, test: (side: Term) => Value): Term =>
  mapSides(term, (side) => (never(test(side)) ? undefined : side)) ?? term;

export const sidesOf = (term: Term): Term[] =>
  term instanceof Choice ? [...sidesOf(term.whenTrue), ...sidesOf(term.whenFalse)] : [term];
