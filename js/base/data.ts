import { isObject } from './errors.js';

export type PlainObject = Record<string, unknown>;

/** How deep data may nest in a document. The encoder stays within it, and it stops a cycle that a migration has made. */
export const MAX_DATA_DEPTH = 500;

/** The remedy for a data field that is given what is not data. */
export const ATTACH = 'make the field an attachment, whose default is a factory such as (): Mesh | null => null';

/** True for a literal from any realm, and for an object with no prototype. */
export function isPlainObject(value: unknown): value is PlainObject {
  if (!isObject(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === null) return true;
  // Another realm's Object.prototype has no keys. A prototype that has some gives values that a copy would lose.
  return Object.getPrototypeOf(prototype) === null && Object.keys(prototype).length === 0;
}

/** A plain object, or an array that is not of a subclass. */
export function isContainer(value: unknown): value is PlainObject {
  return Array.isArray(value) ? Array.isArray(Object.getPrototypeOf(value)) : isPlainObject(value);
}

/** Whether it has the labels that are written on a registered object. */
export function hasLabels(object: object): boolean {
  return 'eid' in object && '_entityType' in object;
}

export function isThenable(value: unknown): boolean {
  return isObject(value) && 'then' in value && typeof value.then === 'function';
}

export function isAsyncFunction(value: unknown): boolean {
  return Object.prototype.toString.call(value) === '[object AsyncFunction]';
}

export function isScalar(value: unknown): boolean {
  const type = typeof value;
  return value == null || type === 'string' || type === 'number' || type === 'boolean';
}

export function isReference(value: unknown): value is object {
  return isObject(value) || typeof value === 'function';
}

/** Assigns, except that `__proto__` is a key like any other. */
export function setOwn(target: object, key: string, value: unknown): void {
  if (key !== '__proto__') (target as PlainObject)[key] = value;
  else Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
}
