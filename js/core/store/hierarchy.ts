import { Limit, Status } from '../../../wasm/abi.js';
import { expected, failure, notAlive } from '../errors.js';
import { isId } from '../schema/fields.js';
import type { Store } from './store.js';

export function setParent(store: Store, child: number, parent: number | null): void {
  const call = 'setParent';
  if (!store.isAlive(child)) throw notAlive(call, child);
  if (parent === undefined) throw expected(call, 'a parent id or null', parent);
  if (parent !== null && !store.isAlive(parent)) throw notAlive(call, parent);
  const status = store.core.setParent(child, parent ?? 0);
  if (status === Status.CYCLE) {
    throw failure(
      'HIERARCHY_CYCLE',
      `${call}: entity ${parent} is ${child} or is under it; detach it first with setParent(${parent}, null)`,
    );
  }
  if (status < 0) throw store.core.exhausted(call, status);
}

export function parentOf({ core }: Store, id: unknown): number | null {
  return (isId(id) && core.parentOf(id)) || null;
}

export function isDisabled({ core }: Store, id: unknown): boolean {
  return isId(id) && core.isDisabled(id);
}

/** An entity's children in the order attached, or its whole tree with children before their parents. */
export function listFamily({ core }: Store, id: unknown, wholeTree: boolean): Uint32Array {
  const ids: number[] = [];
  for (let more = isId(id); more; ) {
    const count = core.listFamily(id as number, ids.at(-1) ?? 0, wholeTree);
    for (let i = 0; i < count; i++) ids.push(core.batch[i]);
    more = count === Limit.BATCH_WORDS;
  }
  return new Uint32Array(ids);
}
