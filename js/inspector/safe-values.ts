// Reads users' values without running their code: no getter, `toString`, `toJSON` or iterator of theirs is called.

import { isObject } from '../base/errors.js';
import { shorten } from './format.js';

/** An own property, unless it is a getter. */
export function ownValue(object: object, key: string): unknown {
  return Object.getOwnPropertyDescriptor(object, key)?.value;
}

/** Calls a built-in method or getter on a value. Undefined if the value is not of that class, whatever its realm. */
export function tryBuiltIn(prototype: object, key: string, value: object): unknown {
  const property = Object.getOwnPropertyDescriptor(prototype, key) as PropertyDescriptor;
  try {
    return (property.get ?? property.value).call(value);
  } catch {
    return undefined;
  }
}

/** Undefined for what is neither an array nor a typed array. */
export function lengthOf(value: object): number | undefined {
  if (Array.isArray(value)) return value.length;
  if (!ArrayBuffer.isView(value)) return undefined;
  return tryBuiltIn(Object.getPrototypeOf(Uint8Array.prototype), 'length', value) as number | undefined;
}

export function classNameOf(value: object): string {
  const type = ownValue(Object.getPrototypeOf(value) ?? {}, 'constructor');
  const name = typeof type === 'function' && ownValue(type, 'name');
  return typeof name === 'string' && name ? shorten(name) : 'Object';
}

/** A value in a few words, such as `"text"`, `Vector3` or `Array(5)`. */
export function preview(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(shorten(value));
  if (typeof value === 'function') return 'function';
  if (typeof value === 'bigint') return `${value}n`;
  if (!isObject(value)) return Object.is(value, -0) ? '-0' : String(value);
  const size = lengthOf(value) ?? tryBuiltIn(Map.prototype, 'size', value) ?? tryBuiltIn(Set.prototype, 'size', value);
  const detail = size ?? tryBuiltIn(Date.prototype, 'toISOString', value);
  return detail === undefined ? classNameOf(value) : `${classNameOf(value)}(${detail})`;
}
