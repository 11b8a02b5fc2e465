import { describe, invalid } from '../errors.js';

export type PlainObject = Record<string, unknown>;

/** How deep data may nest in a save or a checksum. */
export const MAX_DATA_DEPTH = 500;

/** True for a literal from any realm, and for an object with no prototype. */
export function isPlainObject(value: unknown): value is PlainObject {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A plain object, or an array that is not of a subclass. */
export function isContainer(value: unknown): value is PlainObject {
  return Array.isArray(value) ? Array.isArray(Object.getPrototypeOf(value)) : isPlainObject(value);
}

function isScalar(value: unknown): boolean {
  const type = typeof value;
  return value == null || type === 'string' || type === 'number' || type === 'boolean';
}

/** Assigns, except that `__proto__` is a key like any other. */
export function setOwn(target: object, key: string, value: unknown): void {
  if (key !== '__proto__') (target as PlainObject)[key] = value;
  else Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
}

/**
 * A deep copy that keeps sharing and cycles, also across the calls that share `copies`. What is not data
 * is refused if `place` says where the value is going, and otherwise kept by reference.
 */
export function copyData(value: unknown, place?: string, copies?: Map<object, object>): unknown {
  if (isScalar(value)) return value;
  const known = copies ?? new Map<object, object>();
  const unfilled: PlainObject[] = [];
  const copyOf = (item: unknown): unknown => {
    if (!isContainer(item)) {
      if (place === undefined || isScalar(item)) return item;
      throw invalid(`${place}: ${describe(item)} cannot be copied as data; give the field a factory, () => value`);
    }
    let copy = known.get(item);
    if (!copy) {
      copy = (Array.isArray(item) ? item.slice() : Object.getPrototypeOf(item) ? {} : Object.create(null)) as object;
      known.set(item, copy);
      unfilled.push(item);
    }
    return copy;
  };
  const root = copyOf(value);
  for (let source = unfilled.pop(); source; source = unfilled.pop()) {
    const copy = known.get(source) as PlainObject;
    if (!Array.isArray(source)) for (const key of Object.keys(source)) setOwn(copy, key, copyOf(source[key]));
    else for (let i = 0; i < source.length; i++) if (!isScalar(source[i])) copy[i] = copyOf(source[i]);
  }
  return root;
}
