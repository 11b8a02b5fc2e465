import { identityOf } from './brand.js';
import { kindOf } from './data-kinds.js';
import { isObject } from './errors.js';
import { DataHasher } from './hash.js';

/**
 * A stand-in for a value, such that `Object.is` on two of them tells whether the contents have changed. For an object
 * that is data it is a 64-bit hash. Any other value, and any object that `isOpaque`, stands for itself; when such an
 * object is nested in data, its identity is hashed.
 */
export function fingerprint(value: unknown, isOpaque: (object: object) => unknown): unknown {
  if (!isObject(value) || isOpaque(value) || !kindOf(value)) return value;
  return new DataHasher(identityOf, isOpaque).hash(value).toBigInt();
}

/** Compares by `Object.is`. */
export function sameItems(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) {
    if (!Object.is(a[i], b[i])) return false;
  }
  return true;
}
