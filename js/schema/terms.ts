import { HoldersBy, Limit, Term as Test } from '../../wasm/abi.js';
import { checkArguments, checkOneId, ONE_EACH } from '../base/arguments.js';
import { brand } from '../base/brand.js';
import { expected, invalid } from '../base/errors.js';
import { isId, type MaybeId } from '../base/ids.js';
import { Disabled, layoutOf, layoutsOf } from './component.js';
import type { Layout } from './layout.js';
import type { ComponentSchema } from './types.js';

type Operand = Layout | string | number;

/** What `not`, `anyOf`, `ofType`, `childOf` and `pointingAt` return. It has a use only in `world.query`. */
export class Condition {
  declare private readonly nominal: never;

  /** @hidden */
  constructor(
    /** @hidden src/core/query.h says what each test means. */
    readonly test: number,
    /** @hidden Components, type strings, or numbers that C takes as they are. */
    readonly operands: readonly Operand[] = [],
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

/** What is not an id gives 0, which no entity has. */
function linkedId(call: string, id: unknown): number {
  checkOneId(call, id, 'make a query for each');
  return isId(id) ? id : 0;
}

/** A query term: the entity is a child of this one. Its cost follows the number of those. */
export function childOf(parent: MaybeId): Condition {
  checkArguments('childOf', arguments, 1, 'make a query for each parent');
  return new Condition(Test.CHILD_OF, [linkedId('childOf', parent)]);
}

/** What C knows a ref by, or with no path any ref of the component. */
export function refIndexOf(call: string, { name, refs }: Layout, path: unknown): number {
  const field = refs.get(path as string);
  if (path !== undefined && !field) {
    const paths = [...refs.keys()].join(', ') || 'it has none';
    throw expected(call, `the path of one of the refs of ${name} (${paths})`, path);
  }
  return field?.index ?? HoldersBy.ANY_FIELD;
}

/**
 * A query term: the entity has this component, and its ref at `path` points at `target`. With no path, any of its refs may.
 * For a ref with `onDead`, its cost follows the number of those entities.
 * @throws `INVALID_ARGUMENT` if the component has no ref, or `path` is not that of one.
 */
export function pointingAt(target: MaybeId, component: ComponentSchema, path?: string): Condition {
  checkArguments('pointingAt', arguments, 3, ONE_EACH);
  const layout = layoutOf('pointingAt', component);
  if (layout.refs.size === 0)
    throw invalid(`pointingAt: ${layout.name} has no ref() field; pass the component that has the link`);
  return new Condition(Test.POINTING_AT, [
    linkedId('pointingAt', target),
    layout,
    refIndexOf('pointingAt', layout, path),
  ]);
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

/** The size of a filter in the form that C reads: a word for each test and each operand, and one that ends the list. */
export function termWordCount({ conditions }: Filter): number {
  return conditions.reduce((count, { operands }) => count + 1 + operands.length, 1);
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
  const filter = { bare, conditions };
  if (termWordCount(filter) > Limit.MAX_TERM_WORDS) {
    throw invalid(`query: there are too many terms; use ${MAX_TERMS} or fewer`);
  }
  return filter;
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

function operandKey(operand: Operand): string {
  if (typeof operand === 'string') return JSON.stringify(operand);
  return String(typeof operand === 'number' ? operand : operand.index);
}

function termKey(term: unknown): string {
  if (term instanceof Condition) return `${term.test}:${term.operands.map(operandKey).join(',')}`;
  return operandKey(layoutOf('query', term));
}

/** A text that is equal for lists of the same terms in the same order. */
export function termsKey(terms: readonly unknown[]): string {
  return terms.map(termKey).join(' ');
}
