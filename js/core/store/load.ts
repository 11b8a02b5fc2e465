// Spawning the entities of a save, which come with their ids.
import { Reserved } from '../../../wasm/abi.js';
import { destroyWithoutHooks } from './destroy.js';
import type { JsValues } from './handles.js';
import { addType } from './objects.js';
import type { Parts } from './staged-parts.js';
import type { Store } from './store.js';

export interface Loaded {
  readonly id: number;
  /** A ref must be 0, or the id of one of the load's entities. */
  readonly parts: Parts;
  readonly jsValues: JsValues | undefined;
  readonly type: string | undefined;
  readonly object: object | undefined;
}

/** Each batch is stored together. No id may be above `lastId`, or in use. Runs none of the caller's code. */
export function spawnLoaded(store: Store, batches: readonly (readonly Loaded[])[], lastId: number): void {
  const { core, handles } = store;
  const check = (status: number): void => {
    if (status < 0) throw core.exhausted('load', status);
  };
  const count = batches.reduce((sum, batch) => sum + batch.length, 0);
  check(core.beginLoad(lastId, count));
  for (const batch of batches) {
    for (let i = 0; i < batch.length; i++) {
      const { id, parts, jsValues, type: name, object } = batch[i];
      const type = name === undefined ? undefined : (store.types.find(name) ?? addType(store, name));
      store.stage('load', store.staging.toSpawn, parts);
      check(core.spawnLoaded(type?.number ?? Reserved.TYPE_NONE, type?.key ?? 0, id, batch.length - i));
      if (object || jsValues) handles.fill(core.handleOf(id), object, jsValues);
    }
  }
}

/** Undoes `spawnLoaded` in a world whose last id was this one before. */
export function unspawnLoaded(store: Store, lastId: number): void {
  for (let id = store.lastId; id > lastId; id--) destroyWithoutHooks(store, id);
  store.core.unspawn(lastId);
}
