// What an object shows when it is unfolded. None of the user's getters or iterators is called.

import { isObject } from '../base/errors.js';
import { builtInProperties } from './built-in-properties.js';
import { shorten } from './format.js';
import { lengthOf, preview, tryBuiltIn } from './safe-values.js';

/** Whether it is an object, or a function that has been given properties. */
export function hasContents(value: unknown): value is object {
  try {
    return isObject(value) || (typeof value === 'function' && Object.keys(value).length > 0);
  } catch {
    return false;
  }
}

/** A property, or an item of a Map or a Set. Those items are never writable. */
type Entry = { readonly key: string; readonly caption: string; readonly property: PropertyDescriptor };

/** The items of a Map or a Set, up to `count`. Undefined for any other object. */
function collectionEntries(value: object, count: number): Entry[] | undefined {
  const mapItems = tryBuiltIn(Map.prototype, 'entries', value) as Iterable<unknown[]> | undefined;
  const setItems = tryBuiltIn(Set.prototype, 'entries', value) as Iterable<unknown[]> | undefined;
  const items = mapItems ?? setItems;
  if (!items) return undefined;
  const entries: Entry[] = [];
  for (const [key, item] of items) {
    if (entries.length === count) break;
    const index = String(entries.length);
    entries.push({ key: `item ${index}`, caption: mapItems ? preview(key) : index, property: { value: item } });
  }
  return entries;
}

/** The own properties of an object or the items of an array, up to `count`. */
function propertyEntries(value: object, count: number): Entry[] {
  const length = lengthOf(value);
  // Listing the keys of a long array would take long.
  const keys =
    length === undefined
      ? Object.keys(value).slice(0, count)
      : Array.from({ length: Math.min(length, count) }, (_, index) => String(index));
  return keys.map((key) => ({
    key,
    caption: shorten(key),
    property: Object.getOwnPropertyDescriptor(value, key) ?? {},
  }));
}

/** An array has none, since its preview gives its length. */
function builtInEntries(value: object): Entry[] {
  if (lengthOf(value) !== undefined) return [];
  return Array.from(builtInProperties(value), ([key, property]) => ({ key, caption: key, property }));
}

/** The first `limit` things that an object holds, and one more if it has more. */
export function entriesOf(value: object, limit: number): Entry[] {
  const count = limit + 1;
  const first = collectionEntries(value, count) ?? builtInEntries(value);
  return [...first, ...propertyEntries(value, count)].slice(0, count);
}
