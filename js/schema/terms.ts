import { Limit, TermsWord } from '../../wasm/abi.js';
import { expected, invalid } from '../errors.js';
import { Disabled, layoutOf } from './component.js';
import type { Layout } from './layout.js';
import type { ComponentSchema } from './types.js';

/** Holds where an entity has any of the components or, negated, none. */
interface Clause {
  readonly negated: boolean;
  readonly layouts: readonly Layout[];
}

/** What `not`, `anyOf` and `ofType` return. It has a use only in `world.query`. */
export class Condition {
  /** @hidden */
  readonly test: Clause | string;
  declare private readonly nominal: never;

  /** @hidden */
  constructor(test: Clause | string) {
    this.test = test;
  }
}

export type Term = ComponentSchema | Condition;

function clauseOf(call: string, negated: boolean, components: readonly unknown[]): Condition {
  if (components.length === 0) throw invalid(`${call}: give it at least one component`);
  return new Condition({ negated, layouts: components.map((component) => layoutOf(call, component)) });
}

/** A query term: the entity has none of these components. */
export function not(...components: ComponentSchema[]): Condition {
  return clauseOf('not', true, components);
}

/** A query term: the entity has at least one of these components. */
export function anyOf(...components: ComponentSchema[]): Condition {
  return clauseOf('anyOf', false, components);
}

/** A query term: the entity was made by `Entity.create` or `spawnObject` with this type string. */
export function ofType(type: string): Condition;
export function ofType(type: string, ...more: unknown[]): Condition {
  if (typeof type !== 'string') throw expected('ofType', 'a type string', type);
  if (typeof more[0] === 'string') throw invalid('ofType: it takes one type; make a query for each');
  return new Condition(type);
}

/** The terms of a query, sorted out. */
export interface Filter {
  /** The components that callbacks receive, in order. */
  readonly bare: readonly Layout[];
  readonly clauses: readonly Clause[];
  /** `true` is any type: the entities that hold an object. */
  readonly type: string | boolean;
  readonly withDisabled: boolean;
}

export const EVERYTHING: Filter = { bare: [], clauses: [], type: false, withDisabled: true };
export const EVERY_OBJECT: Filter = { bare: [], clauses: [], type: true, withDisabled: true };

export function filterOf(terms: readonly unknown[], withDisabled = terms.includes(Disabled)): Filter {
  const bare: Layout[] = [];
  const clauses: Clause[] = [];
  let type: string | false = false;
  for (const term of terms) {
    if (!(term instanceof Condition)) {
      const layout = layoutOf('query', term);
      bare.push(layout);
      clauses.push({ negated: false, layouts: [layout] });
    } else if (typeof term.test !== 'string') {
      clauses.push(term.test);
    } else {
      // No entity has two types, and no entity has any of no components.
      if (type !== false && type !== term.test) clauses.push({ negated: false, layouts: [] });
      type = term.test;
    }
  }
  const words = clauses.reduce((sum, clause) => sum + 1 + clause.layouts.length, TermsWord.CLAUSES);
  if (words > Limit.MAX_TERM_WORDS) throw invalid('query: too many terms; use 1000 or fewer');
  return { bare, clauses, type, withDisabled };
}

/** Equal for lists of the same terms in the same order. */
export function termsKey(terms: readonly unknown[]): string {
  let key = '';
  for (const term of terms) {
    if (!(term instanceof Condition)) key += `${layoutOf('query', term).index} `;
    else if (typeof term.test === 'string') key += JSON.stringify(term.test);
    else key += `${term.test.negated ? '!' : '|'}${term.test.layouts.map((layout) => layout.index)} `;
  }
  return key;
}
