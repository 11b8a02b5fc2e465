import { describe, invalid } from './errors.js';

export type PlainObject = Record<string, unknown>;

/** How deep data may nest in a save or a checksum. */
export const MAX_DATA_DEPTH = 500;
export const TOO_DEEP = `data nests more than ${MAX_DATA_DEPTH} deep; flatten it`;

/** The remedy for a data field that is given what is not data. */
export const ATTACH = 'keep it in an attachment, whose default is a factory such as (): Mesh | null => null';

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

export function isThenable(value: unknown): boolean {
  return typeof value === 'object' && value !== null && 'then' in value && typeof value.then === 'function';
}

export function isScalar(value: unknown): boolean {
  const type = typeof value;
  return value == null || type === 'string' || type === 'number' || type === 'boolean';
}

/** Assigns, except that `__proto__` is a key like any other. */
export function setOwn(target: object, key: string, value: unknown): void {
  if (key !== '__proto__') (target as PlainObject)[key] = value;
  else Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
}

/** Changes how `copyData` copies. */
export interface Copier {
  /** By original, the copies so far. Calls that share it keep the sharing between their values. */
  readonly copies?: Map<object, object>;
  /** What takes an object's place in the copy. Undefined leaves the object to the usual rules. */
  substitute(item: object): unknown;
}

/**
 * A deep copy that keeps sharing and cycles. What is not data is refused if `destination` says where the value is going,
 * and otherwise kept by reference.
 */
export function copyData(value: unknown, destination?: string, copier?: Copier): unknown {
  if (isScalar(value)) return value;
  const known = copier?.copies ?? new Map<object, object>();
  const unfilled: PlainObject[] = [];
  const copyOf = (item: unknown): unknown => {
    const substitute = typeof item === 'object' && item !== null ? copier?.substitute(item) : undefined;
    if (substitute !== undefined) return substitute;
    if (!isContainer(item)) {
      if (destination === undefined || isScalar(item)) return item;
      throw invalid(`${destination}: ${describe(item)} is not plain data; ${ATTACH}`);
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
