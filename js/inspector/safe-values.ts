// Looking at users' values without running their code: no getter, `toString`, `toJSON` or iterator of theirs is called.

import { isContainer } from '../base/data.js';
import { isObject } from '../base/errors.js';

/** The most characters of a user's string that a line shows. */
const MAX_TEXT_LENGTH = 200;
/** The most values in some data that can be edited as JSON. */
const MAX_JSON_VALUES = 200;

export const shorten = (text: string): string =>
  text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;

/** An own property, unless it is a getter. */
export const ownValue = (object: object, key: string): unknown => Object.getOwnPropertyDescriptor(object, key)?.value;

/** Calls a built-in method or getter on a value. Undefined if the value is not of that class, whatever its realm. */
function tryBuiltIn(prototype: object, key: string, value: object): unknown {
  const property = Object.getOwnPropertyDescriptor(prototype, key) as PropertyDescriptor;
  try {
    return (property.get ?? property.value).call(value);
  } catch {
    return undefined;
  }
}

/** Undefined for what is neither an array nor a typed array. */
function lengthOf(value: object): number | undefined {
  if (Array.isArray(value)) return value.length;
  if (!ArrayBuffer.isView(value)) return undefined;
  return tryBuiltIn(Object.getPrototypeOf(Uint8Array.prototype), 'length', value) as number | undefined;
}

function classNameOf(value: object): string {
  const type = ownValue(Object.getPrototypeOf(value) ?? {}, 'constructor');
  const name = typeof type === 'function' && ownValue(type, 'name');
  return typeof name === 'string' && name ? shorten(name) : 'Object';
}

/** One line about a value. */
export function preview(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(shorten(value));
  if (typeof value === 'function') return 'function';
  if (typeof value === 'bigint') return `${value}n`;
  if (!isObject(value)) return Object.is(value, -0) ? '-0' : String(value);
  const size = lengthOf(value) ?? tryBuiltIn(Map.prototype, 'size', value) ?? tryBuiltIn(Set.prototype, 'size', value);
  const detail = size ?? tryBuiltIn(Date.prototype, 'toISOString', value);
  return detail === undefined ? classNameOf(value) : `${classNameOf(value)}(${detail})`;
}

/** Whether it is an object, or a function that has been given properties. */
export function hasContents(value: unknown): value is object {
  try {
    return isObject(value) || (typeof value === 'function' && Object.keys(value).length > 0);
  } catch {
    return false;
  }
}

/** A property, or an item of a Map or a Set. Those items are never writable. */
export type Entry = { readonly key: string; readonly caption: string; readonly property: PropertyDescriptor };

/** The first few things that an object holds, and at least one more if it has more. */
export function entriesOf(value: object, limit: number): Entry[] {
  const entries: Entry[] = [];
  const pairs = tryBuiltIn(Map.prototype, 'entries', value) as Iterable<unknown[]> | undefined;
  const setItems = tryBuiltIn(Set.prototype, 'entries', value) as Iterable<unknown[]> | undefined;
  for (const [key, item] of pairs ?? setItems ?? []) {
    const position = String(entries.length);
    const entry = { key: `item ${position}`, caption: pairs ? preview(key) : position, property: { value: item } };
    if (entries.push(entry) > limit) return entries;
  }
  const length = lengthOf(value);
  const keys = length === undefined ? Object.keys(value) : Array(Math.min(length, limit + 1)).keys();
  for (const name of keys) {
    const key = String(name);
    const property = Object.getOwnPropertyDescriptor(value, key) ?? {};
    if (entries.push({ key, caption: shorten(key), property }) > limit) break;
  }
  return entries;
}

/**
 * Small data as JSON. Undefined unless parsing that gives the same data again: so nothing in it may be shared, be an
 * instance or be `isOpaque`.
 */
export function exactJson(value: unknown, isOpaque: (object: object) => boolean): string | undefined {
  const seen = new Set<object>();
  let room = MAX_JSON_VALUES;
  const write = (item: unknown): string | undefined => {
    if (room-- <= 0) return undefined;
    if (typeof item === 'string') return item.length > MAX_TEXT_LENGTH ? undefined : JSON.stringify(item);
    if (item === null || typeof item === 'boolean' || Number.isFinite(item)) return preview(item);
    if (!isContainer(item) || isOpaque(item) || seen.has(item)) return undefined;
    seen.add(item);
    const texts: string[] = [];
    for (const { key, property } of entriesOf(item, room)) {
      const text = write(property.value);
      if (text === undefined) return undefined;
      texts.push(Array.isArray(item) ? text : `${JSON.stringify(key)}: ${text}`);
    }
    if (!Array.isArray(item)) return `{${texts.join(', ')}}`;
    return Object.keys(item).length === item.length ? `[${texts.join(', ')}]` : undefined;
  };
  return write(value);
}
