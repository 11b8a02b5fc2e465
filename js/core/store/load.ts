// Making the entities of a save or a state, which come with their ids.
import { Reserved } from '../../../wasm/abi.js';
import type { Layout } from '../../schema/layout.js';
import { addWithoutHooks } from './add.js';
import { destroyWithoutHooks } from './destroy.js';
import type { JsValues } from './handles.js';
import { getOrAddType, giveObject } from './objects.js';
import { PendingWrite } from './pending-write.js';
import type { Parts } from './staged-parts.js';
import { spawnInStorageOrder } from './storage-order.js';
import type { Store } from './store.js';

export interface Loaded {
  readonly id: number;
  /** A ref must be 0, or the id of one of the load's entities. */
  readonly parts: Parts;
  readonly jsValues: JsValues | undefined;
  readonly type: string | undefined;
  readonly object: object | undefined;
}

/** Makes the description of a load's entity when it is needed, so that a large load need not hold them all. */
export type LoadedAt = (index: number) => Loaded;

/** Each batch of indices is stored together. No id may be above `lastId`, or in use. Runs none of the caller's code. */
export function spawnLoaded(
  store: Store,
  batches: readonly (readonly number[])[],
  loadedAt: LoadedAt,
  lastId: number,
): void {
  const { core, handles } = store;
  const check = (status: number): void => {
    if (status < 0) throw core.exhausted('load', status);
  };
  const count = batches.reduce((sum, batch) => sum + batch.length, 0);
  check(core.beginLoad(lastId, count));
  for (const batch of batches) {
    for (let i = 0; i < batch.length; i++) {
      const { id, parts, jsValues, type: name, object } = loadedAt(batch[i]);
      const type = name === undefined ? undefined : getOrAddType(store, name);
      store.stage('load', store.staging.toSpawn, parts);
      check(core.spawnLoaded(type?.number ?? Reserved.TYPE_NONE, type?.key ?? 0, id, batch.length - i));
      if (object || jsValues) handles.fill(core.handleOf(id), object, jsValues);
    }
  }
}

/**
 * Spawns the entities in an empty world, in the rows that a storage order gives them. It returns false unless the order
 * lists exactly these entities, and the world is then good only to be replaced. Runs none of the caller's code.
 */
export function spawnLoadedInOrder(
  store: Store,
  ids: readonly number[],
  loadedAt: LoadedAt,
  lastId: number,
  order: Uint32Array,
): boolean {
  const { core, handles } = store;
  if (!spawnInStorageOrder(store, 'load', order, lastId)) return false;
  if (store.count !== ids.length || !ids.every((id) => core.isAlive(id))) return false;
  for (let index = 0; index < ids.length; index++) {
    const { id, parts, jsValues, type, object } = loadedAt(index);
    if (type !== undefined) giveObject(store, 'load', id, type, object as object);
    store.stage('load', store.staging.toAdd, parts);
    const status = core.add(id);
    if (status < 0) throw core.exhausted('load', status);
    if (jsValues) handles.fill(core.handleOf(id), undefined, jsValues);
  }
  return true;
}

/**
 * Runs a component's factories for some entities, or for WORLD_ID alone, and returns the function that gives it to them
 * with its defaults. That runs none of the caller's code, so it can be called in a world that is half made.
 */
export function prepareAdd(store: Store, call: string, ids: ArrayLike<number>, layout: Layout): () => void {
  const write = new PendingWrite(store, call, [layout.schema]).runFactories(ids.length);
  return () => void addWithoutHooks(store, call, ids, write);
}

/** Undoes `spawnLoaded` in a world whose last id was this one before. */
export function unspawnLoaded(store: Store, lastId: number): void {
  for (let id = store.lastId; id > lastId; id--) destroyWithoutHooks(store, id);
  store.core.unspawn(lastId);
}
