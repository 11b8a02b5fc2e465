import { Limit, Status } from '../../wasm/abi.js';
import { ECS_CODES, EcsError, expected, notAlive } from '../errors.js';
import type { Store } from './store.js';

export function setParent(store: Store, child: number, parent: number | null): void {
  const call = 'setParent';
  const { core } = store;
  const childSlot = store.slotOf(child);
  const parentSlot = store.slotOf(parent);
  if (childSlot === 0) throw notAlive(call, child);
  if (parent === undefined) throw expected(call, 'a parent id or null', parent);
  if (parentSlot === 0 && parent !== null) throw notAlive(call, parent);
  const status = core.check(core.wasm.setParent(childSlot, parentSlot));
  if (status === Status.CYCLE) {
    throw new EcsError(
      ECS_CODES.HIERARCHY_CYCLE,
      `${call}: entity ${parent} is ${child} or is under it; detach it first with setParent(${parent}, null)`,
    );
  }
  if (status < 0) throw core.exhausted(call, status);
  store.version++;
}

export function parentOf(store: Store, id: unknown): number | null {
  const slot = store.slotOf(id);
  return (slot && store.core.wasm.parentAt(slot) >>> 0) || null;
}

/** An entity's children in the order attached, or its whole tree with children before their parents. */
export function listFamily(store: Store, id: unknown, wholeTree: boolean): Uint32Array {
  const { wasm, batch } = store.core;
  const slot = store.slotOf(id);
  const ids: number[] = [];
  for (let more = slot !== 0; more; ) {
    const count = wasm.listFamily(slot, ids.at(-1) ?? 0, +wholeTree);
    for (let i = 0; i < count; i++) ids.push(batch[i]);
    more = count === Limit.BATCH_WORDS;
  }
  return new Uint32Array(ids);
}
