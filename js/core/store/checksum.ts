// C sums what it stores (src/core/checksum.h). This adds the facts that are in JavaScript.

import { Reserved } from '../../../wasm/abi.js';
import { failure } from '../errors.js';
import { MAX_DATA_DEPTH } from '../schema/data.js';
import type { Field } from '../schema/fields.js';
import { DataHasher, keyOf } from '../schema/hash.js';
import { EVERY_HOLDER } from '../schema/terms.js';
import { typeOf } from './objects.js';
import { listIds } from './select.js';
import type { Store } from './store.js';

function sumData({ core, handles }: Store, hasher: DataHasher, id: number): void {
  const data: [Field, unknown][] = [];
  for (let record = handles.heldBy(id); record; record = record.next) {
    for (const field of record.layout.held) if (field.kind === 'data') data.push([field, record.values[field.index]]);
  }
  // The hash of cyclic data depends on where it is entered first, so the order must follow from ids and names.
  for (const [{ key, path }, value] of data.sort(([a], [b]) => a.key - b.key)) {
    const { high, low, height } = hasher.hash(value, Math.imul(id, 0x9e3779b9) ^ key);
    if (height > MAX_DATA_DEPTH + 1 && height !== Infinity) {
      throw failure('NOT_SERIALIZABLE', `checksum: ${path} nests more than ${MAX_DATA_DEPTH} deep; flatten it`);
    }
    core.sumFact(id, key, high, low);
  }
}

export function checksum(store: Store): string {
  const { core } = store;
  const typeKey = keyOf('', 'type');
  // A class instance in a data field is as opaque as an attachment.
  const hasher = new DataHasher(() => '');
  core.sumStore();
  sumData(store, hasher, Reserved.WORLD_ID);
  for (const id of listIds(store, EVERY_HOLDER)) {
    const type = typeOf(store, id);
    const hash = type && hasher.hash(type.name);
    if (hash) core.sumFact(id, typeKey, hash.high, hash.low);
    sumData(store, hasher, id);
  }
  return [true, false].map((high) => (core.sumHalf(high) >>> 0).toString(16).padStart(8, '0')).join('');
}
