// C sums what it stores (src/checksum.h). This adds the facts that are in JS, and names the others.
import { Kind } from '../../wasm/abi.js';
import { Disabled, layoutOf } from '../schema/component.js';
import { RESOURCE_SLOT } from '../store/handles.js';
import type { Store } from '../store/store.js';
import { resourceCursor } from './cursor.js';
import { Hash } from './hash.js';

/** Keys come from names, never from ids, so that the order of registration does not matter. */
const keys = new WeakMap<object, number>();

function keyOf(owner: object, ...names: string[]): number {
  const key = keys.get(owner) ?? new Hash(names).low;
  keys.set(owner, key);
  return key;
}

const KEY_OF_TYPE = 2;

function sumComponents(store: Store): void {
  const { wasm } = store.core;
  for (const schema of [Disabled, ...store.registry.schemas()]) {
    const layout = layoutOf('checksum', schema);
    const component = store.componentId(layout);
    // The built-in tag has a key that a user's component of the same name cannot share.
    const key = keyOf(layout, schema === Disabled ? '' : layout.name);
    wasm.sumField(component, 0, Kind.DATA, key);
    for (const field of layout.columns) {
      wasm.sumField(component, field.offset, field.kind, keyOf(field, layout.name, field.name));
    }
    const resource = resourceCursor(store, layout);
    if (!resource) continue;
    const summed = layout.fields.filter((field) => field.kind !== Kind.ATTACHMENT);
    const values = summed.map((field) => [field.name, resource.read(field)]);
    const { high, low } = new Hash(Object.fromEntries(values), layout.name);
    wasm.sumFact(0, key, high, low);
  }
}

function sumHandles({ core: { wasm }, handles: { types, held } }: Store): void {
  for (let slot = 0; slot < types.length; slot++) {
    const type = types[slot];
    if (!type) continue;
    const { high, low } = new Hash(type.name);
    wasm.sumFact(wasm.idAt(slot), KEY_OF_TYPE, high, low);
  }
  for (let slot = RESOURCE_SLOT + 1; slot < held.length; slot++) {
    for (let record = held[slot]; record; record = record.next) {
      for (const field of record.layout.held) {
        if (field.kind !== Kind.DATA) continue;
        const { high, low } = new Hash(record.values[field.offset], field.path);
        wasm.sumFact(wasm.idAt(slot), keyOf(field, record.layout.name, field.name), high, low);
      }
    }
  }
}

export function checksum(store: Store): string {
  const { core } = store;
  core.wasm.sumEntities();
  sumComponents(store);
  sumHandles(store);
  core.wasm.takeSum();
  const hex = (word: number): string => (word >>> 0).toString(16).padStart(8, '0');
  return hex(core.batch[1]) + hex(core.batch[0]);
}
