import { ExchangeWord, Limit, Reserved } from '../../../wasm/abi.js';
import { checkList, warnOnce } from '../errors.js';
import { isId } from '../schema/fields.js';
import { Round } from './hooks.js';
import { announceRemoval } from './remove.js';
import type { Store } from './store.js';

/** Runs no hooks. Returns whether there was such an entity. */
export function destroyNow({ core, handles }: Store, id: number, onlyObjects: boolean): boolean {
  const handle = core.destroy(id, onlyObjects) - 1;
  if (handle > Reserved.HANDLE_NONE) handles.release(handle);
  return handle >= 0;
}

/** Whether destroying has to go an entity at a time. */
function isWatched({ hooks }: Store): boolean {
  return hooks.onDestroy.size > 0 || hooks.watched.size > 0 || hooks.depth > 0;
}

function destroyWithHooks(store: Store, ids: Iterable<number>): number {
  const { hooks, lastId } = store;
  const round = new Round(hooks);
  let destroyed = 0;
  for (const id of ids) {
    // A hook may have spawned an entity whose id happens to be on the list.
    if (!round.live || id > lastId || !store.isAlive(id) || hooks.dying.has(id)) continue;
    destroyed++;
    hooks.dying.add(id);
    round.callAll(hooks.onDestroy, id);
    for (const record of hooks.watched) {
      if (round.live && store.has(id, record.layout)) announceRemoval(store, round, id, record);
    }
    if (!round.live) break;
    hooks.dying.delete(id);
    hooks.removals.delete(id);
    destroyNow(store, id, false);
  }
  round.finish();
  return destroyed;
}

function missed(id: unknown): false {
  if (Array.isArray(id) || ArrayBuffer.isView(id))
    warnOnce('destroy: a list is no id, so nothing was destroyed; use destroyMany');
  return false;
}

/** With `onlyObjects`, an entity that holds no object is left alone. */
export function destroy(store: Store, id: unknown, onlyObjects: boolean): boolean {
  if (!isId(id)) return onlyObjects ? false : missed(id);
  if (!isWatched(store)) return destroyNow(store, id, onlyObjects);
  return (!onlyObjects || store.handles.objectOf(id) !== null) && destroyWithHooks(store, [id]) > 0;
}

function toIdArray(ids: Iterable<unknown>): Uint32Array {
  if (ids instanceof Uint32Array) return ids;
  checkList('destroyMany', 'a list of ids', ids);
  const list: readonly unknown[] = Array.isArray(ids) ? ids : [...ids];
  const array = new Uint32Array(list.length);
  for (let i = 0; i < list.length; i++) array[i] = isId(list[i]) ? (list[i] as number) : 0;
  return array;
}

export function destroyMany(store: Store, list: Iterable<unknown>): number {
  const ids = toIdArray(list);
  // A copy, since hooks may change the caller's list.
  if (isWatched(store)) return destroyWithHooks(store, ids.slice());
  const { core, handles } = store;
  const { batch, exchange } = core;
  let destroyed = 0;
  for (let at = 0; at < ids.length; at += Limit.BATCH_WORDS) {
    const some = ids.length > Limit.BATCH_WORDS ? ids.subarray(at, at + Limit.BATCH_WORDS) : ids;
    batch.set(some);
    destroyed += core.destroyBatch(some.length);
    for (let i = 0; i < exchange[ExchangeWord.EXTRA]; i++) handles.release(batch[i]);
  }
  return destroyed;
}
