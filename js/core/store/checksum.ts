// C sums what it stores (src/core/checksum.h). This adds the facts that are in JavaScript.

import { Reserved } from '../../../wasm/abi.js';
import { ECS_CODES, EcsError } from '../errors.js';
import { isContainer, MAX_DATA_DEPTH } from '../schema/data.js';
import type { Field } from '../schema/fields.js';
import { DataHasher, keyOf } from '../schema/hash.js';
import { EVERY_HOLDER } from '../schema/terms.js';
import { typeOf } from './objects.js';
import { listIds } from './select.js';
import type { Store } from './store.js';

function sumValue({ core }: Store, hasher: DataHasher, id: number, field: Field, value: unknown): void {
  const { high, low, height } = hasher.hash(value, Math.imul(id, 0x9e3779b9) ^ field.key);
  if (height > MAX_DATA_DEPTH + 1 && height !== Infinity) {
    const message = `checksum: ${field.path} nests more than ${MAX_DATA_DEPTH} deep; flatten it`;
    throw new EcsError(ECS_CODES.NOT_SERIALIZABLE, message);
  }
  core.sumFact(id, field.key, high, low);
}

function sumData(store: Store, hasher: DataHasher, id: number): void {
  const containers: { field: Field; value: unknown }[] = [];
  for (let record = store.handles.heldBy(id); record; record = record.next) {
    for (const field of record.layout.held) {
      if (field.kind !== 'data') continue;
      const value = record.values[field.index];
      if (isContainer(value)) containers.push({ field, value });
      else sumValue(store, hasher, id, field, value);
    }
  }
  // The hash of cyclic data depends on where it is entered first, so the order must follow from ids and names.
  if (containers.length > 1) containers.sort((a, b) => a.field.key - b.field.key);
  for (const { field, value } of containers) sumValue(store, hasher, id, field, value);
}

export function checksum(store: Store): string {
  const { core } = store;
  const typeKey = keyOf('', 'type');
  // A class instance in a data field is as opaque as an attachment.
  const hasher = new DataHasher(() => '');
  const hasObjects = store.objectCount > 0;
  core.sumStore();
  sumData(store, hasher, Reserved.WORLD_ID);
  for (const id of listIds(store, EVERY_HOLDER)) {
    const type = hasObjects && typeOf(store, id);
    if (type) {
      const { high, low } = hasher.hash(type.name);
      core.sumFact(id, typeKey, high, low);
    }
    sumData(store, hasher, id);
  }
  return [true, false].map((high) => (core.sumHalf(high) >>> 0).toString(16).padStart(8, '0')).join('');
}
