import { Limit, Term as Test } from '../../wasm/abi.js';
import { checkArguments } from '../base/arguments.js';
import { brand } from '../base/brand.js';
import { expected, invalid } from '../base/errors.js';
import { Disabled, layoutOf, layoutsOf } from './component.js';
import type { Layout } from './layout.js';
import type { ComponentSchema } from './types.js';

/** What `not`, `anyOf` and `ofType` return. It has a use only in `world.query`. */
export class Condition {
  declare private readonly nominal: never;

  /** @hidden */
  constructor(
    /** @hidden src/core/query.h says what each test means. */
    readonly test: number,
    /** @hidden Components, or type strings. */
    readonly operands: readonly (Layout | string)[] = [],
  ) {}
}

brand(Condition, 'a query term');

/** What `world.query` takes. */
export type Term = ComponentSchema | Condition;

function onComponents(call: string, test: Test, components: readonly unknown[]): Condition {
  if (components.length === 0) throw invalid(`${call}: it was given no components; pass at least one`);
  return new Condition(test, layoutsOf(call, components));
}

/** A query term: the entity has none of these components. */
export function not(...components: ComponentSchema[]): Condition {
  return onComponents('not', Test.NONE_OF, components);
}

/** A query term: the entity has at least one of these components. With `Disabled`, disabled entities match too. */
export function anyOf(...components: ComponentSchema[]): Condition {
  return onComponents('anyOf', Test.ANY_OF, components);
}

/** A query term: the entity was made by `Entity.create` or `spawnObject` with this type string. */
export function ofType(type: string): Condition {
  checkArguments('ofType', arguments, 1, 'make a query for each type');
  if (typeof type !== 'string') throw expected('ofType', 'a type string', type);
  return new Condition(Test.OF_TYPE, [type]);
}

/** The terms of a query, checked and ready for C. */
export interface Filter {
  /** The components that were given as terms by themselves, in order. Callbacks receive their fields. */
  readonly bare: readonly Layout[];
  /** One for each term. Unless disabled entities match too, the last one is ENABLED. */
  readonly conditions: readonly Condition[];
}

export const EVERYTHING: Filter = { bare: [], conditions: [] };
export const EVERY_OBJECT: Filter = { bare: [], conditions: [new Condition(Test.HAS_OBJECT)] };
/** The entities that have an object, a data field or an attachment. */
export const EVERY_WITH_JS_VALUES: Filter = { bare: [], conditions: [new Condition(Test.HAS_JS_VALUES)] };
const ENABLED = new Condition(Test.ENABLED);

/** The limit that users are told. C's is in words, and is enough for this many terms of one component each. */
const MAX_TERMS = 1000;

function asksForDisabled({ test, operands }: Condition): boolean {
  return test === Test.ANY_OF && operands.includes(layoutOf('query', Disabled));
}

export function filterOf(terms: readonly unknown[]): Filter {
  const bare: Layout[] = [];
  const conditions = terms.map((term) => {
    if (term instanceof Condition) return term;
    const layout = layoutOf('query', term);
    bare.push(layout);
    return new Condition(Test.ANY_OF, [layout]);
  });
  if (!conditions.some(asksForDisabled)) conditions.push(ENABLED);
  // The sum starts with the word that ends the list.
  const words = conditions.reduce((sum, { operands }) => sum + 1 + operands.length, 1);
  if (words > Limit.MAX_TERM_WORDS) {
    throw invalid(`query: there are too many terms; use ${MAX_TERMS} or fewer`);
  }
  return { bare, conditions };
}

/** The same filter, matching disabled entities too. If it already does, it is returned as it is. */
export function withDisabled(filter: Filter): Filter {
  const { bare, conditions } = filter;
  return conditions.at(-1) === ENABLED ? { bare, conditions: conditions.slice(0, -1) } : filter;
}

/** The entities that have a component, disabled ones included. */
export function having(layout: Layout): Filter {
  return withDisabled(filterOf([layout.schema]));
}

function operandKey(operand: Layout | string): string {
  return typeof operand === 'string' ? JSON.stringify(operand) : String(operand.index);
}

function termKey(term: unknown): string {
  if (term instanceof Condition) return `${term.test}:${term.operands.map(operandKey).join(',')}`;
  return operandKey(layoutOf('query', term));
}

/** A text that is equal for lists of the same terms in the same order. */
export function termsKey(terms: readonly unknown[]): string {
  return terms.map(termKey).join(' ');
}
