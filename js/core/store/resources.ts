import { Reserved } from '../../../wasm/abi.js';
import type { Layout } from '../schema/layout.js';
import type { Store } from './store.js';
import { refusal, type Write } from './write.js';

/** The write has one part, and has made its held values. */
export function setResource(store: Store, call: string, write: Write): void {
  write.stage();
  const status = store.core.setResource();
  if (status < 0) throw refusal(store, call, status, write);
  write.keep([Reserved.WORLD_ID]);
}

export function removeResource(store: Store, layout: Layout): boolean {
  if (!store.core.removeResource(store.numberOf(layout))) return false;
  if (layout.held.length > 0) store.handles.drop(Reserved.WORLD_ID, layout);
  return true;
}
