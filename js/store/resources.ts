import type { PartValues } from '../schema/component.js';
import type { Layout } from '../schema/layout.js';
import { type Held, RESOURCE_SLOT } from './handles.js';
import { columnValue, keepHeld, refuse, stageParts } from './parts.js';
import type { Store } from './store.js';

/** The address of the resource's values, or 0. */
export function findResource(store: Store, layout: Layout): number {
  return store.core.wasm.findResource(store.componentId(layout));
}

export function setResource(store: Store, call: string, part: PartValues, held: Held | undefined): void {
  const { core } = store;
  const registered = stageParts(store, [part]);
  const address = core.check(core.wasm.reserveResource());
  if (address < 0) throw refuse(store, call, address, registered);
  for (const field of part.layout.columns) {
    core.write(field.kind, address + field.offset, 0, columnValue(store, field, part.values[field.index]));
  }
  keepHeld(store, RESOURCE_SLOT, held);
}

export function removeResource(store: Store, layout: Layout): boolean {
  if (!store.core.wasm.removeResource(store.componentId(layout))) return false;
  store.handles.drop(RESOURCE_SLOT, layout);
  store.version++;
  return true;
}
