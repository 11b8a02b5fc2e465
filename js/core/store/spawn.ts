import { Reserved, Status } from '../../../wasm/abi.js';
import { checkInteger } from '../../base/errors.js';
import { MAX_ID } from '../../base/ids.js';
import { partOf } from '../../schema/component.js';
import { PendingWrite, refusal } from './pending-write.js';
import type { Store } from './store.js';

/** An id, a link in the index, and the index's two buckets. */
const LEAST_ENTITY_BYTES = 16;

export function spawnRefusal(store: Store, call: string, write: PendingWrite | undefined): Error {
  return refusal(store, call, store.lastId === MAX_ID ? Status.IDS_EXHAUSTED : Status.OUT_OF_MEMORY, write);
}

export function spawn(store: Store, args: readonly unknown[]): number {
  const write = store.staging.toSpawn.stageIfPlain('spawn', args)
    ? undefined
    : new PendingWrite(store, 'spawn', args).runFactories(1).stage(store.staging.toSpawn);
  const id = store.core.spawn(Reserved.TYPE_NONE, 0);
  if (id === 0) throw spawnRefusal(store, 'spawn', write);
  write?.storeJsValues([id]).fireOnAdd([id]);
  return id;
}

export function spawnMany(store: Store, count: number, args: readonly unknown[]): Uint32Array {
  const call = 'spawnMany';
  const { core } = store;
  const write = store.staging.toSpawn.stageIfPlain(call, args) ? undefined : new PendingWrite(store, call, args);
  checkInteger(call, count, 0, Infinity);
  // What can never fit is refused before memory grows or a factory runs.
  if (count > MAX_ID - store.lastId) throw core.exhausted(call, Status.IDS_EXHAUSTED);
  let rowBytes = LEAST_ENTITY_BYTES;
  for (const part of write?.parts ?? args) rowBytes += partOf(call, part).layout.rowBytes;
  if (count * rowBytes > core.maxBytes) throw core.exhausted(call, Status.OUT_OF_MEMORY);

  const ids = new Uint32Array(count);
  write?.runFactories(count).stage(store.staging.toSpawn);
  const first = store.lastId + 1;
  const status = core.spawnMany(count);
  if (status < 0) throw refusal(store, call, status, write);
  for (let i = 0; i < count; i++) ids[i] = first + i;
  write?.storeJsValues(ids).fireOnAdd(ids);
  return ids;
}
