// C sums what it stores (src/core/checksum.h). This adds the facts that are in JavaScript.

import { Reserved } from '../../../wasm/abi.js';
import { failure } from '../errors.js';
import { isContainer, MAX_DATA_DEPTH, type PlainObject } from '../schema/data.js';
import type { Field } from '../schema/fields.js';
import { DataHasher, Hash, keyOf } from '../schema/hash.js';
import { EVERY_HOLDER } from '../schema/terms.js';
import { typeOf } from './objects.js';
import { holderFinder, warnUntracked } from './registered.js';
import { listIds } from './select.js';
import type { Store } from './store.js';

type FieldHasher = (id: number, field: Field, value: unknown) => Hash;

/** A restore does not rewind what is inside a registered object or an instance, so that must not count. */
function fieldHasher(store: Store): FieldHasher {
  const holderOf = holderFinder(store);
  let current: Field;
  const nameOf = (opaque: object): string => {
    const holder = holderOf(opaque);
    if (!holder) warnUntracked(current, opaque);
    return `${holder ?? ''}`;
  };
  const hasher = new DataHasher(nameOf, (value): value is PlainObject => isContainer(value) && !holderOf(value));
  return (id, field, value) => {
    current = field;
    return hasher.hash(value, Math.imul(id, 0x9e3779b9) ^ field.key);
  };
}

function sumData({ core, handles }: Store, hashField: FieldHasher, id: number): void {
  const data: [Field, unknown][] = [];
  for (let record = handles.heldBy(id); record; record = record.next) {
    if (record.layout.local) continue;
    for (const field of record.layout.held) if (field.kind === 'data') data.push([field, record.values[field.index]]);
  }
  // The hash of cyclic data depends on where it is entered first, so the order must follow from ids and names.
  for (const [field, value] of data.sort(([a], [b]) => a.key - b.key)) {
    const { high, low, height } = hashField(id, field, value);
    if (height > MAX_DATA_DEPTH + 1 && height !== Infinity) {
      throw failure('NOT_SERIALIZABLE', `checksum: ${field.path} nests more than ${MAX_DATA_DEPTH} deep; flatten it`);
    }
    core.sumFact(id, field.key, high, low);
  }
}

export function checksum(store: Store): string {
  const { core } = store;
  const typeKey = keyOf('', 'type');
  const hashField = fieldHasher(store);
  core.sumStore();
  sumData(store, hashField, Reserved.WORLD_ID);
  for (const id of listIds(store, EVERY_HOLDER)) {
    const type = typeOf(store, id);
    const hash = type && new Hash().text(type.name);
    if (hash) core.sumFact(id, typeKey, hash.high, hash.low);
    sumData(store, hashField, id);
  }
  return [true, false].map((high) => (core.sumHalf(high) >>> 0).toString(16).padStart(8, '0')).join('');
}
