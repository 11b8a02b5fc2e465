import { Reserved, Signal, Status } from '../../wasm/abi.js';
import { checkInteger, expected, invalid } from '../errors.js';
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

/** As a count to undo registrations from: past any that a registry has. */
const NONE_REGISTERED = 2 ** 29;

/** What `spawnObject` writes on its object. */
interface Labelled {
  eid?: number;
  _entityType?: string;
}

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

/** As `place`, for an entity that holds an object. It does not write on the object. */
export function placeObject(
  store: Store,
  call: string,
  parts: Parts,
  held: Held | undefined,
  name: string,
  object: object,
): void {
  const { handles } = store;
  const type = handles.typeTable.prepare(name);
  handles.setObject(place(store, call, parts, held, type.id), object, type);
}

function announceSpawns(store: Store, parts: Parts, first: number, count: number): void {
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

function isWritable(object: object, key: string): boolean {
  for (let owner = object; owner; owner = Object.getPrototypeOf(owner)) {
    const property = Object.getOwnPropertyDescriptor(owner, key);
    if (!property) continue;
    if (!property.writable) return property.set !== undefined;
    if (owner === object) return true;
    break;
  }
  return Object.isExtensible(object);
}

function unwritable(call: string): Error {
  return invalid(`${call}: cannot write eid and _entityType on a frozen, sealed or read-only object; pass a copy`);
}

export function checkObject(call: string, type: unknown, object: unknown): void {
  if (typeof type !== 'string') throw expected(call, 'a type string', type);
  if (Object(object) !== object) throw expected(call, 'an object', object);
  if (!Object.isExtensible(object) && !isWritable(object as object, '_entityType')) throw unwritable(call);
}

/** Undoes a spawn whose object threw when it was written on, and returns the error to pass on. */
function unspawnObject(
  store: Store,
  call: string,
  object: object,
  id: number,
  registered: number,
  error: unknown,
): unknown {
  store.released(store.core.wasm.destroy(id, 0));
  // Once eid is written or its setter has run, the id may be in use somewhere, so it is not taken back.
  if (isWritable(object, 'eid')) return isWritable(object, '_entityType') ? error : unwritable(call);
  if (store.lastId === id) {
    store.core.wasm.unspawn(id - 1);
    store.unregisterFrom(registered);
  }
  return unwritable(call);
}

/** Cheap, and true of nearly every call. Only an object with just `eid` could take one write and refuse the next. */
function isUsual(type: unknown, object: object): boolean {
  return (
    typeof type === 'string' &&
    typeof object === 'object' &&
    object !== null &&
    ('_entityType' in object || !('eid' in object))
  );
}

/** Writes on the object of the entity that has just been placed, and returns its id. */
function label(store: Store, call: string, type: string, object: Labelled, registered: number): number {
  const id = store.core.signals[Signal.SPAWNED];
  const { epoch } = store.hooks;
  try {
    object.eid = id;
    object._entityType = type;
  } catch (error) {
    throw epoch === store.hooks.epoch ? unspawnObject(store, call, object, id, registered, error) : error;
  }
  return id;
}

/** As `spawnObject`, with no parts, and so with nothing to stage, write or announce. */
export function spawnBareObject(store: Store, call: string, name: string, object: object): number {
  if (!isUsual(name, object)) checkObject(call, name, object);
  const { core, handles } = store;
  const type = handles.typeTable.prepare(name);
  const slot = core.check(core.wasm.spawn(0, type.id));
  if (slot < 0) throw core.exhausted(call, slot);
  handles.setObject(slot, object, type);
  return label(store, call, name, object, NONE_REGISTERED);
}

export function spawnObject(store: Store, call: string, type: string, object: object, parts: Parts): number {
  if (!isUsual(type, object)) checkObject(call, type, object);
  const held = makeHeld(parts);
  const registered = store.registry.count;
  const { epoch } = store.hooks;
  placeObject(store, call, parts, held, type, object);
  const id = label(store, call, type, object, registered);
  if (epoch === store.hooks.epoch) announceSpawns(store, parts, id, 1);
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
