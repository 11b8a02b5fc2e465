import { Reserved, Signal, Status } from '../../wasm/abi.js';
import { checkInteger } from '../errors.js';
import type { Held } from './handles.js';
import { Round } from './hooks.js';
import {
  announce,
  fillColumns,
  hasHeld,
  keepHeld,
  makeHeld,
  type Parts,
  refuse,
  stageParts,
  watchedOf,
  writeColumns,
} from './parts.js';
import type { Store } from './store.js';

export const MAX_ID = 2 ** 32 - 1;

/** An id, a link in the index, and the index's two buckets. */
const LEAST_ENTITY_BYTES = 16;

/** Spawns without running any of the caller's code, and returns the slot. */
export function place(store: Store, call: string, parts: Parts, held: Held | undefined, type: number): number {
  const { core } = store;
  const registered = stageParts(store, parts);
  const slot = core.check(core.wasm.spawn(parts.length, type));
  if (slot < 0) throw refuse(store, call, slot, registered);
  writeColumns(store, parts, slot);
  if (held) keepHeld(store, slot, held);
  return slot;
}

export function announceSpawns(store: Store, parts: Parts, first: number, count: number): void {
  const watched = watchedOf(store, parts);
  if (!watched) return;
  const round = new Round(store.hooks);
  const { clock } = store.hooks;
  for (let i = 0; i < count && round.live; i++) announce(store, round, first + i, watched, clock);
  round.finish();
}

export function spawn(store: Store, parts: Parts): number {
  place(store, 'spawn', parts, makeHeld(parts), Reserved.TYPE_NONE);
  const id = store.core.signals[Signal.SPAWNED];
  if (store.hooks.subscriptions > 0) announceSpawns(store, parts, id, 1);
  return id;
}

export function spawnMany(store: Store, count: number, parts: Parts): Uint32Array {
  const call = 'spawnMany';
  const { core } = store;
  checkInteger(call, count, 0, Infinity);
  // What can never fit is refused before memory grows or a factory runs.
  if (count > MAX_ID - store.lastId) throw core.exhausted(call, Status.IDS_EXHAUSTED);
  const rowBytes = parts.reduce((sum, part) => sum + part.layout.rowBytes, LEAST_ENTITY_BYTES);
  if (count * rowBytes > core.maxBytes) throw core.exhausted(call, Status.OUT_OF_MEMORY);
  const held = hasHeld(parts) ? Array.from({ length: count }, () => makeHeld(parts)) : undefined;

  const ids = new Uint32Array(count);
  const first = store.lastId + 1;
  const registered = stageParts(store, parts);
  const status = core.check(core.wasm.spawnMany(parts.length, count));
  if (status < 0) throw refuse(store, call, status, registered);
  fillColumns(store, parts);
  for (let i = 0; i < count; i++) ids[i] = first + i;
  if (held) for (let i = 0; i < count; i++) keepHeld(store, store.slotOf(ids[i]), held[i]);
  announceSpawns(store, parts, first, count);
  return ids;
}
