// The objects and arrays that a body makes. They exist only while it is recorded, as a cell for each member.
import { Node } from '../../kernel/body/node.js';
import type { Operand } from '../../kernel/body/operand.js';
import { scalarOf } from '../../kernel/body/scalar.js';
import type { Value } from '../../kernel/graph/value.js';
import { Cell } from '../control/cell.js';
import { merge } from '../control/choice.js';
import { throwUnless, when } from '../control/regions.js';
import { known, or } from '../values/logic.js';
import { constantTerm, undefinedTerm } from '../values/primitive.js';
import { describeKey, type Key, refusal, Term } from '../values/term.js';

/** Each entity works out every item to take one. */
const MOST_PICKED_ITEMS = 32;

/** By item, the condition that a number is its index. */
function matchesOf(list: Term, index: Operand): Value[] {
  const { length } = list;
  if (length === undefined || length > MOST_PICKED_ITEMS) {
    throw refusal(
      `${list.description} cannot take an index that differs by entity; use an array of numbers or a typed array from outside the body, or a list of up to ${MOST_PICKED_ITEMS} items`,
    );
  }
  return Array.from({ length }, (_, i) => Node.read(scalarOf(index).equal(i)).value);
}

/** The item of a short list at an index that differs by entity. */
export function pickItem(list: Term, index: Operand): Term {
  return matchesOf(list, index).reduce<Term>(
    (rest, matches, i) => merge(matches, list.get(String(i)), rest),
    undefinedTerm(),
  );
}

export function setPickedItem(list: Term, index: Operand, value: Term): void {
  const matches = matchesOf(list, index);
  throwUnless(
    matches.reduce(or, known(false)),
    'INVALID_ARGUMENT',
    `assigned an item that ${list.description} does not have; check the index`,
  );
  for (const [i, isItem] of matches.entries()) when(isItem, () => list.set(String(i), value));
}

export function noMethod(list: Term, key: string): Error {
  return refusal(`a body cannot use "${key}" of ${list.description}; use its length and [i], with a for loop`);
}

export class Literal extends Term {
  readonly #cells: ReadonlyMap<string, Cell>;

  constructor(
    entries: Iterable<readonly [string, Term]>,
    readonly isArray = false,
  ) {
    super();
    this.#cells = new Map(Array.from(entries, ([key, term]) => [key, new Cell(`the member "${key}"`, term)]));
  }

  get description(): string {
    return this.isArray ? 'an array' : 'an object';
  }

  override get length(): number | undefined {
    return this.isArray ? this.#cells.size : undefined;
  }

  override keys(): readonly string[] {
    return [...this.#cells.keys()];
  }

  override get(key: Key): Term {
    if (typeof key !== 'string') return pickItem(this, key);
    if (this.isArray && key === 'length') return constantTerm(this.length);
    if (this.isArray && key in Array.prototype) throw noMethod(this, key);
    return this.#cells.get(key)?.read() ?? undefinedTerm();
  }

  override set(key: Key, value: Term): void {
    if (typeof key !== 'string') {
      setPickedItem(this, key, value);
      return;
    }
    const cell = this.#cells.get(key);
    if (!cell)
      throw refusal(
        `${this.description} in a body cannot gain ${describeKey(key)}; give that a first value where it is made`,
      );
    cell.write(value);
  }
}

export const listOf = (items: readonly Term[]): Literal =>
  new Literal(
    items.map((item, i) => [String(i), item]),
    true,
  );
