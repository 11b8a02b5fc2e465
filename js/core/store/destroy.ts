import { ExchangeWord, Limit, Reaction, Reserved } from '../../../wasm/abi.js';
import { checkList, warnOnce } from '../../base/errors.js';
import { isId } from '../../base/ids.js';
import { HookDispatch } from './hooks.js';
import { listHolders, storedRef } from './referrers.js';
import { fireOnRemove, removeWithHooks } from './remove.js';
import type { Store } from './store.js';

/** Runs no hooks, and follows no refs. Returns whether there was such an entity. */
export function destroyNow({ core, handles }: Store, id: number, onlyObjects: boolean): boolean {
  const handle = core.destroy(id, onlyObjects) - 1;
  if (handle > Reserved.HANDLE_NONE) handles.release(handle);
  return handle >= 0;
}

/** Lets go of the handles that C has listed, and returns how many there were. */
function releaseListed({ core: { batch, exchange }, handles }: Store): number {
  const count = exchange[ExchangeWord.EXTRA];
  for (let i = 0; i < count; i++) handles.release(batch[i]);
  return count;
}

/** Has C follow the refs to the dead. */
function cascade(store: Store): void {
  do store.core.cascade();
  while (releaseListed(store) === Limit.BATCH_WORDS);
}

/** Whether destroying has to go an entity at a time. */
function isWatched({ hooks, stepwise }: Store): boolean {
  return hooks.onDestroy.size > 0 || hooks.watched.size > 0 || hooks.depth > 0 || stepwise;
}

/** The dead that refs pointed at, in order of death, each with the holders of those. */
type Dead = [number, Uint32Array][];

/** Runs none of the entity's own hooks. */
function finishDestroy(store: Store, dead: Dead, id: number): void {
  store.hooks.dying.delete(id);
  store.hooks.removals.delete(id);
  const holders = store.linked.length > 0 ? listHolders(store, id) : undefined;
  if (holders?.length) dead.push([id, holders]);
  destroyNow(store, id, false);
}

/** Returns whether the entity was there to destroy. */
function destroyWithHooks1(store: Store, dispatch: HookDispatch, dead: Dead, id: number): boolean {
  const { hooks } = store;
  if (!dispatch.live || !store.isAlive(id) || hooks.dying.has(id)) return false;
  hooks.dying.add(id);
  dispatch.callAll(hooks.onDestroy, id);
  for (const record of hooks.watched) {
    if (dispatch.live && store.has(id, record.layout)) fireOnRemove(store, dispatch, id, record);
  }
  if (dispatch.live) finishDestroy(store, dead, id);
  return true;
}

/** Follows the refs to the dead, and then throws the first error of a hook. */
function finishRound(store: Store, dispatch: HookDispatch, dead: Dead): void {
  for (const [target, holders] of dead) {
    for (const holder of holders) {
      for (const record of store.linked) {
        for (const field of record.layout.refs.values()) {
          // A cell keeps a dead id until it is written, so this finds whether a hook has pointed it elsewhere.
          if (storedRef(record, holder, field) !== target) continue;
          if (field.reaction === Reaction.REMOVE) removeWithHooks(store, dispatch, holder, record);
          if (field.reaction === Reaction.DESTROY) destroyWithHooks1(store, dispatch, dead, holder);
        }
      }
    }
  }
  dispatch.finish();
}

function destroyWithHooks(store: Store, ids: Iterable<number>): number {
  const { lastId } = store;
  const dispatch = new HookDispatch(store.hooks);
  const dead: Dead = [];
  let destroyed = 0;
  // A hook may have spawned an entity whose id happens to be on the list.
  for (const id of ids) if (id <= lastId && destroyWithHooks1(store, dispatch, dead, id)) destroyed++;
  finishRound(store, dispatch, dead);
  return destroyed;
}

/** For an entity that no hook has been told of. Those who point at it react as usual. */
export function destroyWithoutHooks(store: Store, id: number): void {
  const dead: Dead = [];
  finishDestroy(store, dead, id);
  finishRound(store, new HookDispatch(store.hooks), dead);
}

function missed(id: unknown): false {
  if (Array.isArray(id) || ArrayBuffer.isView(id))
    warnOnce('destroy: a list is no id, so it was ignored; use destroyMany()');
  return false;
}

/** With `onlyObjects`, an entity that holds no object is left alone. */
export function destroy(store: Store, id: unknown, onlyObjects: boolean): boolean {
  if (!isId(id)) return onlyObjects ? false : missed(id);
  if (isWatched(store))
    return (!onlyObjects || store.handles.objectOf(id) !== null) && destroyWithHooks(store, [id]) > 0;
  const destroyed = destroyNow(store, id, onlyObjects);
  if (store.linked.length > 0) cascade(store);
  return destroyed;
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
  const { core } = store;
  let destroyed = 0;
  for (let at = 0; at < ids.length; at += Limit.BATCH_WORDS) {
    const some = ids.length > Limit.BATCH_WORDS ? ids.subarray(at, at + Limit.BATCH_WORDS) : ids;
    core.batch.set(some);
    destroyed += core.destroyBatch(some.length);
    releaseListed(store);
  }
  if (store.linked.length > 0) cascade(store);
  return destroyed;
}
