import { describe, invalid, isObject } from './errors.js';

export type PlainObject = Record<string, unknown>;

/** How deep data may nest in a save or a checksum. */
export const MAX_DATA_DEPTH = 500;
export const TOO_DEEP = `data nests more than ${MAX_DATA_DEPTH} deep; flatten it, or refer to the inner parts by id`;

/** The remedy for a data field that is given what is not data. */
export const ATTACH = 'make the field an attachment, whose default is a factory such as (): Mesh | null => null';

/** True for a literal from any realm, and for an object with no prototype. */
export function isPlainObject(value: unknown): value is PlainObject {
  if (!isObject(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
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

/** Changes how `copyData` copies. */
export interface Copier {
  /** The copy of each container so far. Calls that share this map keep the sharing between their values. */
  readonly copies?: Map<object, object>;
  /** The value to put in the copy in place of an object, or undefined to copy the object as usual. */
  substitute(item: object): unknown;
}

/** An array's copy starts with the same items, so that only those that are objects need a second look. */
function startCopy(container: PlainObject): object {
  if (Array.isArray(container)) return container.slice();
  return Object.getPrototypeOf(container) === null ? Object.create(null) : {};
}

/**
 * A deep copy that keeps sharing and cycles. With a `destination`, such as "Bag.items", a value that is not data is
 * refused with an error that names it. Without one, such a value is kept by reference.
 */
export function copyData(value: unknown, destination?: string, copier?: Copier): unknown {
  if (isScalar(value)) return value;
  const copies = copier?.copies ?? new Map<object, object>();
  // A work list in place of recursion, since data may nest deeper than the call stack.
  const unfinished: PlainObject[] = [];

  const copyOf = (item: unknown): unknown => {
    const substitute = isObject(item) ? copier?.substitute(item) : undefined;
    if (substitute !== undefined) return substitute;
    if (!isContainer(item)) {
      if (destination === undefined || isScalar(item)) return item;
      throw invalid(`${destination}: ${describe(item)} is not plain data, so it cannot be copied; ${ATTACH}`);
    }
    let copy = copies.get(item);
    if (!copy) {
      copy = startCopy(item);
      copies.set(item, copy);
      unfinished.push(item);
    }
    return copy;
  };

  const root = copyOf(value);
  while (unfinished.length > 0) {
    const source = unfinished.pop() as PlainObject;
    const copy = copies.get(source) as PlainObject;
    if (Array.isArray(source)) {
      for (let i = 0; i < source.length; i++) {
        if (!isScalar(source[i])) copy[i] = copyOf(source[i]);
      }
    } else {
      for (const key of Object.keys(source)) setOwn(copy, key, copyOf(source[key]));
    }
  }
  return root;
}
