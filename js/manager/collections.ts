// Components that extend Map, Set or Array. Only the built-in methods are called: an override may count, clamp or
// notify, and its effects are already in the save.

import type { DocumentPath } from '../base/document-path.js';
import type { Class } from '../classes/class-store.js';
import { unwrap } from '../classes/unwrap.js';
import { ancestryOf } from './ancestry.js';

const baseOf = (type: Class): Class | undefined =>
  [Map, Set, Array].find(({ name }) => name === ancestryOf(type).builtIn);

export const isCollection = (type: Class): boolean => baseOf(type) !== undefined;

/** Whether instances hold things that are not properties, as an array's items are. */
export const hasContents = (type: Class): boolean => baseOf(type) === Map || baseOf(type) === Set;

/** An instance with nothing in it. The constructor is not run: it may need arguments, or make what the save has. */
export function blankInstance(type: Class): object {
  const base = baseOf(type);
  return base ? Reflect.construct(base, [], type) : Object.create(type.prototype);
}

/** A Map's pairs or a Set's values. Undefined if they are out of reach, as behind an unknown proxy. */
export function contentsOf(type: Class, component: object): unknown[] | undefined {
  try {
    return [...(baseOf(type) as Class).prototype[Symbol.iterator].call(unwrap(component))];
  } catch {
    return undefined;
  }
}

/** Checks saved contents, and returns the function that puts them in a component in place of what it holds. */
export function parseContents(type: Class, contents: unknown[], path: DocumentPath): (component: object) => void {
  const isMap = baseOf(type) === Map;
  const keys = new Set<unknown>();
  for (const [at, item] of contents.entries()) {
    if (isMap && !(Array.isArray(item) && item.length === 2)) throw path.expected('a [key, value] pair', item, at);
    if (keys.add(isMap ? (item as unknown[])[0] : item).size === at) throw path.error('a duplicate; remove it', at);
  }
  return (component) => {
    const target = unwrap(component);
    const { prototype } = baseOf(type) as Class;
    prototype.clear.call(target);
    for (const item of contents) {
      if (isMap) prototype.set.apply(target, item);
      else prototype.add.call(target, item);
    }
  };
}
