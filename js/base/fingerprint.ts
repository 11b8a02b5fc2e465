import { identityOf } from './brand.js';
import { isContainer, type PlainObject } from './data.js';
import { DataHasher } from './hash.js';

/**
 * What to keep of some data, so that `Object.is` can tell later whether its contents have changed. For an array or a
 * plain object that is a hash of 64 bits. Any other value, and any that `isOpaque`, stands for itself.
 * Inside data, such a value is known by `nameOf`.
 */
export function fingerprint(value: unknown, isOpaque: (object: object) => unknown, nameOf = identityOf): unknown {
  const isData = (item: unknown): item is PlainObject => isContainer(item) && !isOpaque(item);
  if (!isData(value)) return value;
  const { high, low } = new DataHasher(nameOf, isData).hash(value);
  return (BigInt(high) << 32n) + BigInt(low);
}

export function sameItems(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return a.length === b.length;
}
