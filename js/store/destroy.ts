import { Limit } from '../../wasm/abi.js';
import { checkList } from '../errors.js';
import { isId } from '../schema/fields.js';
import { Round } from './hooks.js';
import { announceRemoval } from './remove.js';
import type { Store } from './store.js';

function destroyWithHooks(store: Store, round: Round, id: number): boolean {
  const { hooks } = store;
  if (store.slotOf(id) === 0 || hooks.dying.has(id)) return false;
  hooks.dying.add(id);
  round.callAll(hooks.onDestroy, id);
  for (const layout of hooks.onRemove.keys()) {
    if (round.live && store.has(id, layout)) announceRemoval(store, round, id, layout);
  }
  if (!round.live) return true;
  hooks.dying.delete(id);
  hooks.removals.delete(id);
  return store.released(store.core.wasm.destroy(id, 0));
}

export function destroy(store: Store, id: unknown): boolean {
  if (!isId(id)) return false;
  if (!store.hooks.watchDestroy) return store.released(store.core.wasm.destroy(id, 0));
  const round = new Round(store.hooks);
  const destroyed = destroyWithHooks(store, round, id);
  round.finish();
  return destroyed;
}

/** Destroys the entity only if it holds an object. */
export function destroyObject(store: Store, id: unknown): void {
  if (!isId(id)) return;
  if (!store.hooks.watchDestroy) store.released(store.core.wasm.destroy(id, 1));
  else if (store.handles.objects[store.slotOf(id)]) destroy(store, id);
}

function toIdArray(ids: Iterable<unknown>): Uint32Array {
  if (ids instanceof Uint32Array) return ids;
  checkList('destroyMany', 'a list of ids', ids);
  const list: readonly unknown[] = Array.isArray(ids) ? ids : [...ids];
  const array = new Uint32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const id = list[i];
    if (isId(id)) array[i] = id;
  }
  return array;
}

export function destroyMany(store: Store, list: Iterable<unknown>): number {
  const ids = toIdArray(list);
  let destroyed = 0;
  if (store.hooks.watchDestroy) {
    const round = new Round(store.hooks);
    const { lastId } = store;
    // Hooks may change the caller's list, or spawn an entity whose id happens to be on it.
    for (const id of ids.slice()) {
      if (round.live && id <= lastId && destroyWithHooks(store, round, id)) destroyed++;
    }
    round.finish();
    return destroyed;
  }
  const { handles } = store;
  const { wasm, batch } = store.core;
  const holds = handles.objectCount > 0 || handles.held.length > 0;
  for (let at = 0; at < ids.length; at += Limit.BATCH_WORDS) {
    const some = ids.length > Limit.BATCH_WORDS ? ids.subarray(at, at + Limit.BATCH_WORDS) : ids;
    batch.set(some);
    const count = wasm.destroyBatch(some.length);
    if (holds) for (let i = 0; i < count; i++) handles.release(batch[i]);
    destroyed += count;
  }
  store.version++;
  return destroyed;
}
