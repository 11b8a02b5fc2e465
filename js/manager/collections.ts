// Components that extend Map, Set or Array. Only the built-in methods are called: an override may count, clamp or
// notify, and its effects are already in the save.

import type { DocumentPath } from '../base/document-path.js';
import { describe } from '../base/errors.js';
import type { Class } from '../classes/component-class.js';
import { unwrap } from '../classes/unwrap.js';
import { ancestryOf } from './ancestry.js';

const COLLECTION_CLASSES = [Map, Set, Array];

/** Map, Set or Array, if the class extends one of them. */
function baseOf(type: Class): Class | undefined {
  const { builtIn } = ancestryOf(type);
  return COLLECTION_CLASSES.find(({ name }) => name === builtIn);
}

export function isCollection(type: Class): boolean {
  return baseOf(type) !== undefined;
}

/** Whether it extends Map or Set. Their items, unlike an array's, are not properties, and so are saved apart. */
export function hasContents(type: Class): boolean {
  const base = baseOf(type);
  return base === Map || base === Set;
}

/** An instance with nothing in it. The constructor is not run: it may need arguments, or make what the save has. */
export function blankInstance(type: Class): object {
  const base = baseOf(type);
  return base ? Reflect.construct(base, [], type) : Object.create(type.prototype);
}

/** A Map's pairs or a Set's values. Undefined if they are out of reach, as behind an unknown proxy. */
export function contentsOf(type: Class, component: object): unknown[] | undefined {
  try {
    const { prototype } = baseOf(type) as Class;
    return [...prototype[Symbol.iterator].call(unwrap(component))];
  } catch {
    return undefined;
  }
}

/** Checks the decoded contents of a Map or a Set, so that `replaceContents` cannot fail or drop an item. */
export function checkContents(type: Class, contents: unknown[], path: DocumentPath): void {
  const isMap = baseOf(type) === Map;
  const keys = new Set<unknown>();
  for (const [index, item] of contents.entries()) {
    let key = item;
    if (isMap) {
      if (!Array.isArray(item) || item.length !== 2) throw path.expected('a [key, value] pair', item, index);
      key = item[0];
    }
    if (keys.has(key))
      throw path.error(`${describe(key)} is a duplicate of an earlier item; remove one of them`, index);
    keys.add(key);
  }
}

export function replaceContents(type: Class, component: object, contents: unknown[]): void {
  const target = unwrap(component);
  if (baseOf(type) === Map) {
    Map.prototype.clear.call(target);
    for (const [key, value] of contents as unknown[][]) Map.prototype.set.call(target, key, value);
  } else {
    Set.prototype.clear.call(target);
    for (const item of contents) Set.prototype.add.call(target, item);
  }
}
