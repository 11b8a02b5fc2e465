import { Limit, Term as Test } from '../../wasm/abi.js';
import { brand } from '../base/brand.js';
import { expected, invalid } from '../base/errors.js';
import { Disabled, layoutOf } from './component.js';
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
  if (components.length === 0) throw invalid(`${call}: pass at least one component`);
  const layouts = components.map((component) => layoutOf(call, component));
  return new Condition(test, layouts);
}

/** A query term: the entity has none of these components. */
export function not(...components: ComponentSchema[]): Condition {
  return onComponents('not', Test.NONE_OF, components);
}

/** A query term: the entity has at least one of these components. */
export function anyOf(...components: ComponentSchema[]): Condition {
  return onComponents('anyOf', Test.ANY_OF, components);
}

/** A query term: the entity was made by `Entity.create` or `spawnObject` with this type string. */
export function ofType(type: string): Condition;
export function ofType(type: string, ...more: unknown[]): Condition {
  if (typeof type !== 'string') throw expected('ofType', 'a type string', type);
  if (typeof more[0] === 'string') throw invalid('ofType: more than one type; make a query for each');
  return new Condition(Test.OF_TYPE, [type]);
}

/** The terms of a query, sorted out. */
export interface Filter {
  /** The components that callbacks receive, in order. */
  readonly bare: readonly Layout[];
  readonly conditions: readonly Condition[];
}

export const EVERYTHING: Filter = { bare: [], conditions: [] };
export const EVERY_OBJECT: Filter = { bare: [], conditions: [new Condition(Test.HAS_OBJECT)] };
/** The entities that have an object, a data field or an attachment. */
export const EVERY_WITH_JS_VALUES: Filter = { bare: [], conditions: [new Condition(Test.HAS_JS_VALUES)] };
const ENABLED = new Condition(Test.ENABLED);

export function filterOf(terms: readonly unknown[]): Filter {
  const bare: Layout[] = [];
  const conditions = terms.map((term) => {
    if (term instanceof Condition) return term;
    bare.push(layoutOf('query', term));
    return new Condition(Test.ANY_OF, bare.slice(-1));
  });
  if (!terms.includes(Disabled)) conditions.push(ENABLED);
  const words = conditions.reduce((sum, { operands }) => sum + 1 + operands.length, 1);
  if (words > Limit.MAX_TERM_WORDS) throw invalid('query: more than 1000 terms; use fewer');
  return { bare, conditions };
}

/** The filter that also matches disabled entities, which is this very one if it already does. */
export function withDisabled(filter: Filter): Filter {
  const { bare, conditions } = filter;
  return conditions.at(-1) === ENABLED ? { bare, conditions: conditions.slice(0, -1) } : filter;
}

/** The entities that have a component, disabled ones included. */
export const having = (layout: Layout): Filter => withDisabled(filterOf([layout.schema]));

/** Equal for lists of the same terms in the same order. */
export function termsKey(terms: readonly unknown[]): string {
  const nameOf = (item: Layout | string): unknown => (typeof item === 'string' ? JSON.stringify(item) : item.index);
  const keyOf = (term: unknown): unknown =>
    term instanceof Condition ? `${term.test}:${term.operands.map(nameOf)}` : layoutOf('query', term).index;
  return terms.map(keyOf).join(' ');
}
