// C sums what it stores (src/core/checksum.h). This adds the facts that are in JavaScript.

import { Reserved } from '../../../wasm/abi.js';
import { DataHasher, Hash, keyOf } from '../../base/hash.js';
import type { Field } from '../../schema/fields.js';
import { EVERY_WITH_JS_VALUES } from '../../schema/terms.js';
import { objectIdFinder, refuseInField } from './object-ids.js';
import { typeOf } from './objects.js';
import { listIds } from './selection.js';
import type { Store } from './store.js';

export function checksum(store: Store): string {
  const { core, handles } = store;
  const idOfObject = objectIdFinder(store);
  // A restore does not rewind what is inside a registered object, so that must not count.
  const hasher = new DataHasher((object) => `${idOfObject(object)}`, idOfObject);

  const sumData = (id: number): void => {
    const data: [Field, unknown][] = [];
    for (let entry = handles.jsValuesOf(id); entry; entry = entry.next) {
      if (entry.layout.local) continue;
      for (const field of entry.layout.jsFields)
        if (field.kind === 'data') data.push([field, entry.values[field.index]]);
    }
    // The hash of shared data depends on where it is met first, so the order must follow from ids and names.
    for (const [field, value] of data.sort(([a], [b]) => a.key - b.key)) {
      const refuse = refuseInField('checksum', field, () => id);
      const { high, low } = hasher.hash(value, Math.imul(id, 0x9e3779b9) ^ field.key, refuse);
      core.sumFact(id, field.key, high, low);
    }
  };

  const typeKey = keyOf('', 'type');
  core.sumStore();
  sumData(Reserved.WORLD_ID);
  for (const id of listIds(store, EVERY_WITH_JS_VALUES)) {
    const type = typeOf(store, id);
    const hash = type && new Hash().text(type.name);
    if (hash) core.sumFact(id, typeKey, hash.high, hash.low);
    sumData(id);
  }
  return [true, false].map((high) => (core.sumHalf(high) >>> 0).toString(16).padStart(8, '0')).join('');
}
