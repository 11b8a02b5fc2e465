// Turning what a plain body returns into what the chain's would. Entities may have reached different `return`s.
import type { PlainObject } from '../../base/data.js';
import { nodeOf } from '../../kernel/body/id.js';
import { scalarOf } from '../../kernel/body/scalar.js';
import { Choice, mapSides, merge, sidesOf } from '../control/choice.js';
import { Literal } from '../library/objects.js';
import { TotalTerm } from '../library/package.js';
import { never } from '../values/logic.js';
import {
  booleanTerm,
  constantOf,
  constantTerm,
  isUndefined,
  kindsOf,
  numberNode,
  Primitive,
  undefinedTerm,
} from '../values/primitive.js';
import { itemsOf, refusal, type Term } from '../values/term.js';
import { pointOf, VectorTerm } from '../values/vector.js';

const truthOf = (term: Term): unknown => scalarOf(booleanTerm(term.isTruthy()).operand);

/** By kind of total, what an entity that returns nothing gives: a number that changes nothing. */
const IDENTITIES = { sum: 0, lowest: Infinity, highest: -Infinity };

const isFalsyConstant = (side: Term): boolean => constantOf(side) !== undefined && !constantOf(side)?.value;

function totalOf(term: Term, { kind }: TotalTerm): unknown {
  const share = mapSides(term, (side) => {
    if (side instanceof TotalTerm && side.kind === kind) return side.share;
    if (isUndefined(side)) return constantTerm(IDENTITIES[kind]);
    throw refusal(
      `the body returns ${kind}() in one place and ${side.description} in another; return the same kind of total, or nothing`,
    );
  });
  return numberNode(share as Term)[kind]();
}

/** A list or a total. */
function resultOf(term: Term, key?: string): unknown {
  const sides = sidesOf(term);
  const total = sides.find((side) => side instanceof TotalTerm);
  if (total) return totalOf(term, total);
  const isCondition = (side: Term): boolean =>
    isFalsyConstant(side) || (side instanceof Primitive && !never(kindsOf(side.operand)[0]));
  if (sides.every(isCondition) && typeof constantOf(term)?.value !== 'number') return truthOf(term);
  throw refusal(
    `the body returns ${term.description}${key === undefined ? '' : ` as "${key}"`}; return a boolean to list entities, a total such as sum(x), or an object of those, and use pack() for other values`,
  );
}

/** A member of each side, or `absent` for a side that has none. */
const memberOf = (term: Term, key: string, absent: Term): Term =>
  mapSides(term, (side) => (side instanceof Literal && side.has(key) ? side.get(key) : absent)) as Term;

const isObjectLiteral = (side: Term): boolean => side instanceof Literal && !side.isArray;

/** The keys of all the object literals that the body may return. Undefined unless it returns only those, or nothing. */
function keysOf(term: Term): string[] | undefined {
  const sides = sidesOf(term).filter((side) => !isUndefined(side));
  return sides.length > 0 && sides.every(isObjectLiteral)
    ? [...new Set(sides.flatMap((side) => side.keys()))]
    : undefined;
}

function kernelResult(term: Term): unknown {
  if (isUndefined(term)) return undefined;
  const keys = keysOf(term);
  return keys
    ? Object.fromEntries(keys.map((key) => [key, resultOf(memberOf(term, key, undefinedTerm()), key)]))
    : resultOf(term);
}

function flatten(term: Term): Term[] {
  if (term instanceof Primitive) return [term];
  if (term instanceof VectorTerm) return term.keys().map((axis) => term.get(axis));
  if (!(term instanceof Choice)) {
    if (term.length === undefined)
      throw refusal(`a pack cannot take ${term.description}; list its numbers, or use vec2() or vec3()`);
    return itemsOf(term).flatMap(flatten);
  }
  const [a, b] = [flatten(term.whenTrue), flatten(term.whenFalse)];
  if (a.length === b.length) return a.map((item, i) => merge(term.test, item, b[i]));
  throw refusal(
    `the body gives ${a.length} values in one place and ${b.length} in another; give each entity the same number`,
  );
}

function packedValues(term: Term): unknown[] {
  if (sidesOf(term).some((side) => side.length === undefined)) {
    throw refusal(
      `the body of a pack must always give an array of values, and not ${term.description}; to leave entities out, return { values, where }`,
    );
  }
  return flatten(term).map(({ operand }) => nodeOf(operand));
}

function packResult(term: Term): unknown {
  const keys = keysOf(term);
  if (!keys) return packedValues(term);
  const readers: Record<string, () => unknown> = {
    values: () => packedValues(memberOf(term, 'values', undefinedTerm())),
    where: () => truthOf(memberOf(term, 'where', constantTerm(true))),
    sortBy: () => numberNode(memberOf(term, 'sortBy', undefinedTerm())),
  };
  return withMembers(keys, readers);
}

/** A key that has no reader is kept, for the chain to refuse. */
const withMembers = (keys: readonly string[], readers: Record<string, () => unknown>): PlainObject =>
  Object.fromEntries(keys.map((key) => [key, Object.hasOwn(readers, key) ? readers[key]() : null]));

function gridResult(term: Term): unknown {
  const keys = keysOf(term);
  if (!keys) throw refusal(`the body of a grid must return { at } or { at, radius }, and not ${term.description}`);
  const at = memberOf(term, 'at', undefinedTerm());
  if (at instanceof Primitive)
    throw refusal(`the grid's "at" is ${at.description}; give a vector, or anything with x and y`);
  return withMembers(keys, {
    at: () => pointOf(at, sidesOf(at).some((side) => !(side instanceof Primitive) && side.has('z')) ? 3 : 2).node,
    radius: () => numberNode(memberOf(term, 'radius', constantTerm(0))),
  });
}

/** By the public call that the body was given to. */
export const RESULT_READERS: Readonly<Record<string, (term: Term) => unknown>> = {
  kernel: kernelResult,
  pack: packResult,
  grid: gridResult,
};
