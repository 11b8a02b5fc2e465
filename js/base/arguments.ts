// The checks for a call that is given more than it takes: more arguments, or a list in place of one id.
import { checkList, describe, expected, invalid, isObject } from './errors.js';
import { isId } from './ids.js';

/** Whether these are the index and the list that `forEach` and `map` pass after an item. */
function isIndexAndList(item: unknown, index: unknown, list: unknown): boolean {
  if (list instanceof Set) return Object.is(item, index);
  if (list instanceof Map) return Object.is(list.get(index), item);
  return typeof index === 'number' && isObject(list) && (Array.isArray(list) || ArrayBuffer.isView(list));
}

/** For a call that takes any number: all but an index and a list at the end. */
export function countItems(given: ArrayLike<unknown>): number {
  const { length } = given;
  return length >= 3 && isIndexAndList(given[length - 3], given[length - 2], given[length - 1]) ? length - 2 : length;
}

/** How many arguments the caller meant: all but an index and a list at the end, and those that are undefined there. */
export function countArguments(given: ArrayLike<unknown>): number {
  let count = countItems(given);
  while (count > 0 && given[count - 1] === undefined) count--;
  return count;
}

/** An optional argument. It is undefined if all that is in its position is the index that `forEach` adds. */
export function optionalArgument<T>(given: ArrayLike<T>, position: number): T | undefined {
  return position < countArguments(given) ? given[position] : undefined;
}

/** The remedy for a call that was given several things, and has no form that takes them all. */
export const ONE_EACH = 'make one call for each';

/**
 * Throws if a call has more than `most` arguments. Pass it `arguments`. A hot call tests `arguments.length` itself
 * first, so that the engine need not make that object.
 */
export function checkArguments(call: string, given: ArrayLike<unknown>, most: number, remedy = 'leave it out'): void {
  if (given.length <= most || countArguments(given) <= most) return;
  const taken = ['no arguments', 'one argument'][most] ?? `${most} arguments`;
  throw invalid(`${call}: takes ${taken}, so it cannot use ${describe(given[most])}; ${remedy}`);
}

/** Throws for a list or a query in place of an id. Any other stray value is left to find nothing. */
export function checkOneId(call: string, id: unknown, remedy = ONE_EACH): void {
  if (isObject(id) && Symbol.iterator in id) throw expected(call, 'one id', id, remedy);
}

/** A stray value becomes 0. A Uint32Array is passed on as it is. */
export function toIdArray(call: string, ids: Iterable<unknown>): Uint32Array {
  if (ids instanceof Uint32Array) return ids;
  checkList(call, 'a list of ids', ids);
  const list: readonly unknown[] = Array.isArray(ids) ? ids : [...ids];
  const array = new Uint32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const id = list[i];
    if (isId(id)) array[i] = id;
    else checkOneId(call, id, 'put all the ids in one flat list');
  }
  return array;
}
