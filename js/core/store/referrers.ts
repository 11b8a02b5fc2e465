import { ExchangeWord, Geometry, HoldersBy } from '../../../wasm/abi.js';
import { expected } from '../../base/errors.js';
import type { Field } from '../../schema/fields.js';
import type { Layout } from '../../schema/layout.js';
import type { ComponentRecord } from './record.js';
import { listSelected } from './select.js';
import type { Store } from './store.js';

/** Who points at the id, in id order. Without a component's number, it is by any indexed ref. */
export function listHolders(
  store: Store,
  id: number,
  component: number = HoldersBy.ANY,
  field: number = HoldersBy.ANY,
): Uint32Array {
  const { core } = store;
  const first = core.findHolders(id, component, field) >>> 2;
  const count = core.exchange[ExchangeWord.EXTRA];
  return first === 0 ? listSelected(store, count) : core.u32.slice(first, first + count);
}

/** The id in a ref's cell, even if it is dead. 0 if the entity lacks the component. */
export function storedRef({ core, number }: ComponentRecord, id: number, { offset }: Field): number {
  const columns = core.locate(id, number);
  return columns && core.u32[((columns + offset * Geometry.PAGE_ROWS) >>> 2) + core.exchange[ExchangeWord.EXTRA]];
}

export function referrers(store: Store, id: unknown, layout: Layout, path: unknown): Uint32Array {
  const { name, refs } = layout;
  const field = refs.get(path as string);
  if (path !== undefined && !field) {
    throw expected('referrers', `a ref of ${name} (${[...refs.keys()].join(', ') || 'it has none'})`, path);
  }
  const number = store.numberOf(layout);
  return store.isAlive(id) ? listHolders(store, id, number, field?.index) : new Uint32Array(0);
}
