// Entities that hold an object, and the `eid` and `_entityType` that are written on it.
import { Signal } from '../../wasm/abi.js';
import { expected, invalid } from '../errors.js';
import { EVERY_OBJECT } from '../schema/terms.js';
import type { Held } from './handles.js';
import type { Round } from './hooks.js';
import { makeHeld, type Parts } from './parts.js';
import { listIds } from './select.js';
import { announceSpawns, place } from './spawn.js';
import type { Store } from './store.js';

interface Labelled {
  eid?: number;
  _entityType?: string;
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

// Whether the object can be written on is found out by writing. Asking first costs as much as the whole
// call once a game has more than four shapes of object.
function checkObject(call: string, type: unknown, object: unknown): void {
  if (typeof type !== 'string') throw expected(call, 'a type string', type);
  if (typeof object === 'object' ? object === null : typeof object !== 'function')
    throw expected(call, 'an object', object);
}

/** For a caller that must know before it changes anything. */
export function checkWritable(call: string, type: string, object: unknown): void {
  checkObject(call, type, object);
  if (!Object.isExtensible(object) && !['eid', '_entityType'].every((key) => isWritable(object as object, key)))
    throw unwritable(call);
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
  checkObject(call, name, object);
  const { core, handles } = store;
  const type = handles.typeTable.prepare(name);
  const slot = core.check(core.wasm.spawn(0, type.id));
  if (slot < 0) throw core.exhausted(call, slot);
  handles.setObject(slot, object, type);
  return label(store, call, name, object, store.registry.count);
}

export function spawnObject(store: Store, call: string, type: string, object: object, parts: Parts): number {
  checkObject(call, type, object);
  const held = makeHeld(parts);
  const registered = store.registry.count;
  const { epoch } = store.hooks;
  placeObject(store, call, parts, held, type, object);
  const id = label(store, call, type, object, registered);
  if (epoch === store.hooks.epoch) announceSpawns(store, parts, id, 1);
  return id;
}

/**
 * Writes `eid` and `_entityType` on objects that a restore or a load has registered. In id order, so an
 * object that was created twice ends with its later id. One that has been frozen since keeps what it has.
 */
export function relabel(store: Store, round: Round, ids: Iterable<number> = listIds(store, EVERY_OBJECT)): void {
  const { objects, types } = store.handles;
  for (const id of ids) {
    const slot = store.slotOf(id);
    const object = objects[slot];
    const type = types[slot];
    if (!object || !type || !round.live) continue;
    try {
      Reflect.set(object, 'eid', id);
      Reflect.set(object, '_entityType', type.name);
    } catch (error) {
      round.fail(error);
    }
  }
}
