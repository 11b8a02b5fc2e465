// A batch is many changes whose hooks must wait until all its values are in, as those of a network message must.
// It makes its additions with no hooks, and leaves to its end whatever has to run hooks first.
import { Reserved, Status } from '../../../wasm/abi.js';
import { invalid } from '../../base/errors.js';
import type { Layout } from '../../schema/layout.js';
import { destroyMany } from './destroy.js';
import { HookDispatch } from './hooks.js';
import { fireOnAdd, PendingWrite, refusal } from './pending-write.js';
import { addOrMove } from './relocation.js';
import { removeWithHooks } from './remove.js';
import type { Store } from './store.js';

/** Some entities that gain or lose one component. */
export interface ComponentChange {
  readonly layout: Layout;
  readonly ids: Uint32Array;
}

export interface BatchEnd {
  /** These two are still to be done. */
  readonly removals: readonly ComponentChange[];
  readonly destroyed: Uint32Array;
  /** These have been done, and are owed their `onAdd`. */
  readonly additions: readonly ComponentChange[];
}

/**
 * Spawns entities with no components, so none of the user's code runs. `keep` then does whatever else they need. If it
 * returns false for lack of memory, this throws and leaves no trace of them.
 */
export function spawnEmpty(store: Store, call: string, count: number, keep: () => boolean): void {
  const { core, lastId } = store;
  store.stage(call, store.staging.toSpawn, []);
  const status = core.spawnMany(count);
  if (status !== Status.OK) throw core.exhausted(call, status);
  if (keep()) return;
  core.unspawn(lastId);
  throw core.exhausted(call, Status.OUT_OF_MEMORY);
}

/**
 * Gives a component with its defaults to live entities that lack it, or to WORLD_ID alone. It runs factories, but no
 * hooks.
 */
export function addDefaults(store: Store, call: string, ids: Uint32Array | readonly number[], layout: Layout): void {
  if (ids.length === 0) return;
  const write = new PendingWrite(store, call, [layout.schema]).runFactories(ids.length);
  if (write.hasJsValues && ids.some((id: number) => id !== Reserved.WORLD_ID && !store.isAlive(id))) {
    throw invalid(
      `${call}: a factory of ${layout.name} has destroyed an entity that was to get the component; ` +
        'have the factory only make its value, and destroy entities elsewhere',
    );
  }
  addOneByOne(store, call, ids, write);
}

/**
 * Adds the one part of a write to live entities that lack it, all or none. Unlike `addAll`, it lets those that were
 * spawned with little or nothing move to pages of their own kinds.
 */
export function addOneByOne(store: Store, call: string, ids: ArrayLike<number>, write: PendingWrite): void {
  write.stage(store.staging.toAdd);
  for (let i = 0; i < ids.length; i++) {
    const status = addOrMove(store, ids[i]);
    if (status >= 0) continue;
    for (let k = 0; k < i; k++) store.core.remove(ids[k], store.numberOf(write.parts[0].layout));
    throw refusal(store, call, status, write);
  }
  write.storeJsValues(ids);
}

/**
 * Makes the removals and then the destroys, with their hooks, and then runs `onAdd`. It needs no memory. The first
 * error of a hook is thrown once all is done.
 */
export function finishBatch(store: Store, { removals, destroyed, additions }: BatchEnd): void {
  const dispatch = new HookDispatch(store.hooks);
  const startedAt = store.hooks.clock;
  for (const { layout, ids } of removals) {
    if (!dispatch.live) break;
    const record = store.recordOf(layout);
    for (const id of ids) removeWithHooks(store, dispatch, id, record);
  }
  try {
    if (dispatch.live) destroyMany(store, destroyed);
  } catch (error) {
    dispatch.fail(error);
  }
  for (const { layout, ids } of additions) {
    const gained = [store.recordOf(layout)];
    fireOnAdd(store, dispatch, ids, () => gained, startedAt);
  }
  dispatch.finish();
}
