// C sums what it stores (src/core/checksum.h). This adds the facts that are in JavaScript.

import { Reserved } from '../../../wasm/abi.js';
import { ECS_CODES, EcsError } from '../errors.js';
import { MAX_DATA_DEPTH } from '../schema/data.js';
import { DataHasher, keyOf } from '../schema/hash.js';
import { EVERY_HANDLE } from '../schema/terms.js';
import type { Held } from './handles.js';
import { typeOf } from './objects.js';
import { listIds } from './select.js';
import type { Store } from './store.js';

function sumData({ core, handles }: Store, hasher: DataHasher, id: number): void {
  const records: Held[] = [];
  for (let record = handles.heldBy(id); record; record = record.next) records.push(record);
  const data = records.flatMap(({ layout, values }) =>
    layout.held.filter(({ kind }) => kind === 'data').map((field) => ({ field, value: values[field.index] })),
  );
  // The hash of cyclic data depends on where it is entered first, so the order must follow from names.
  for (const { field, value } of data.sort((a, b) => a.field.key - b.field.key)) {
    const { high, low, height } = hasher.hash(value, Math.imul(id, 0x9e3779b9) ^ field.key);
    if (height > MAX_DATA_DEPTH + 1 && height !== Infinity) {
      const message = `checksum: ${field.path} nests more than ${MAX_DATA_DEPTH} deep; flatten it`;
      throw new EcsError(ECS_CODES.NOT_SERIALIZABLE, message);
    }
    core.sumFact(id, field.key, high, low);
  }
}

export function checksum(store: Store): string {
  const { core } = store;
  const typeKey = keyOf('', 'type');
  // A class instance in a data field is as opaque as an attachment.
  const hasher = new DataHasher(() => '');
  core.sumStore();
  sumData(store, hasher, Reserved.WORLD_ID);
  for (const id of listIds(store, EVERY_HANDLE)) {
    const type = typeOf(store, id);
    if (type) {
      const { high, low } = hasher.hash(type.name);
      core.sumFact(id, typeKey, high, low);
    }
    if (store.handles.heldBy(id)) sumData(store, hasher, id);
  }
  return [true, false].map((high) => (core.sumHalf(high) >>> 0).toString(16).padStart(8, '0')).join('');
}
