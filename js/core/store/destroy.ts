// Destroying entities. C runs the cascade that follows, and hands back each step that has hooks or JavaScript values.

import { CascadeEventWord, ExchangeWord, Limit, Reaction, Reserved } from '../../../wasm/abi.js';
import { toIdArray } from '../../base/arguments.js';
import { isId } from '../../base/ids.js';
import { HookDispatch } from './hooks.js';
import type { ComponentRecord } from './record.js';
import { fireOnRemove, removeWithHooks, removeWithoutHooks } from './remove.js';
import type { Store } from './store.js';

/** Runs no hooks and no cascade. Returns whether there was such an entity. */
export function destroyWithoutHooks({ core, handles }: Store, id: number, onlyObjects = false, depth = 0): boolean {
  const handle = core.destroy(id, onlyObjects, depth) - 1;
  if (handle > Reserved.HANDLE_NONE) handles.releaseDestroyed(handle);
  return handle >= 0;
}

/** Whether a hook could see a destroy, or is running now. */
export function involvesHooks({ hooks }: Store): boolean {
  return hooks.onDestroy.size > 0 || hooks.withOnRemove.size > 0 || hooks.depth > 0;
}

/** The last step of a destroy, after the entity's hooks. */
function finishDestroy(store: Store, id: number): void {
  const { hooks } = store;
  hooks.endRemovals(id);
  destroyWithoutHooks(store, id, false, hooks.depth);
}

/** Runs no cascade. Returns whether the entity was there to destroy. */
function destroyWithHooks(store: Store, dispatch: HookDispatch, id: number): boolean {
  const { hooks } = store;
  if (!dispatch.live || !store.isAlive(id) || hooks.dying.includes(id)) return false;
  hooks.dying.push(id);
  dispatch.callAll(hooks.onDestroy, id);
  for (const record of hooks.withOnRemove) {
    if (!dispatch.live) break;
    // `has` would throw for a hook on a definition whose name has since been registered to another.
    const { number } = store.getOrCreateRecord(record.layout);
    if (store.core.locate(id, number) !== 0) fireOnRemove(store, dispatch, id, record);
  }
  if (!dispatch.live) return true;
  hooks.dying.pop();
  finishDestroy(store, id);
  return true;
}

/** Has C run the cascade, and carries out the events that it yields. With a dispatch, that is every step. */
export function drainCascade(store: Store, dispatch?: HookDispatch): void {
  const { core, hooks, cascading } = store;
  while (dispatch?.live !== false && core.cascade(hooks.depth, dispatch !== undefined)) {
    const holder = core.exchange[ExchangeWord.EVENT + CascadeEventWord.HOLDER] >>> 0;
    if (core.exchange[ExchangeWord.EVENT + CascadeEventWord.REACTION] === Reaction.DESTROY) {
      if (dispatch) destroyWithHooks(store, dispatch, holder);
      else destroyWithoutHooks(store, holder);
    } else {
      const record = cascading.get(core.exchange[ExchangeWord.EVENT + CascadeEventWord.COMPONENT]) as ComponentRecord;
      if (dispatch) removeWithHooks(store, dispatch, holder, record);
      else removeWithoutHooks(store, holder, record.layout);
    }
  }
}

/** Returns how many were there to destroy. The first error of a hook is thrown once the cascade is over. */
function destroyEachWithHooks(store: Store, ids: Iterable<number>): number {
  const { lastId } = store;
  const dispatch = new HookDispatch(store.hooks);
  let destroyed = 0;
  // A hook may have spawned an entity whose id happens to be on the list.
  for (const id of ids) if (id <= lastId && destroyWithHooks(store, dispatch, id)) destroyed++;
  drainCascade(store, dispatch);
  dispatch.finish();
  return destroyed;
}

/** For an entity that no hook has been told of. Those who point at it react as usual. */
export function destroyWithoutOwnHooks(store: Store, id: number): void {
  const dispatch = new HookDispatch(store.hooks);
  finishDestroy(store, id);
  drainCascade(store, dispatch);
  dispatch.finish();
}

/** With `onlyObjects`, an entity that holds no object is left alone. */
export function destroy(store: Store, id: unknown, onlyObjects: boolean): boolean {
  if (!isId(id)) return false;
  if (involvesHooks(store)) {
    return (!onlyObjects || store.handles.objectOf(id) !== null) && destroyEachWithHooks(store, [id]) > 0;
  }
  const destroyed = destroyWithoutHooks(store, id, onlyObjects);
  if (store.cascading.size > 0) drainCascade(store);
  return destroyed;
}

/** For at most BATCH_IDS ids. Runs no hooks and no cascade, and returns how many were alive. */
function destroyBatch({ core, handles }: Store, ids: Uint32Array): number {
  const list = core.takeScratch('destroyMany', ids.byteLength);
  try {
    const { u32 } = core;
    const first = list >>> 2;
    u32.set(ids, first);
    const destroyed = core.destroyMany(list, ids.length);
    const handleCount = core.exchange[ExchangeWord.EXTRA];
    for (let i = 0; i < handleCount; i++) handles.releaseDestroyed(u32[first + i]);
    return destroyed;
  } finally {
    core.freeScratch(list);
  }
}

export function destroyMany(store: Store, list: Iterable<unknown>): number {
  const ids = toIdArray('destroyMany', list);
  // A copy, since hooks may change the caller's list.
  if (involvesHooks(store)) return destroyEachWithHooks(store, ids.slice());
  let destroyed = 0;
  for (let at = 0; at < ids.length; at += Limit.BATCH_IDS) {
    destroyed += destroyBatch(store, ids.length > Limit.BATCH_IDS ? ids.subarray(at, at + Limit.BATCH_IDS) : ids);
  }
  if (store.cascading.size > 0) drainCascade(store);
  return destroyed;
}
