// Entities that hold an object, and the `eid` and `_entityType` that are written on it.
import { ExchangeWord } from '../../../wasm/abi.js';
import { isReference } from '../../base/data.js';
import { expected, invalid } from '../../base/errors.js';
import { EVERY_OBJECT } from '../../schema/terms.js';
import { destroyWithoutOwnHooks } from './destroy.js';
import type { HookDispatch } from './hooks.js';
import { PendingWrite } from './pending-write.js';
import { listIds } from './selection.js';
import { spawnRefusal } from './spawn.js';
import type { Store } from './store.js';
import { type Type, TypeTable } from './type-table.js';

type Labelled = { eid?: number; _entityType?: string };

/** The type strings that a table may have beyond two for each object. */
const SPARE_TYPES = 64;

/** Undefined if the entity holds no object. */
export function typeOf({ core, types }: Store, id: number): Type | undefined {
  return types.byNumber.get(core.typeOf(id));
}

/** Nothing counts the uses of a type string. Those that are out of use are dropped here, once they are many. */
function addType(store: Store, name: string): Type {
  if (store.types.byName.size > SPARE_TYPES + 2 * store.objectCount) {
    store.types = new TypeTable(Array.from(listIds(store, EVERY_OBJECT), (id) => typeOf(store, id) as Type));
  }
  return store.types.add(name);
}

export function getOrAddType(store: Store, name: string): Type {
  return store.types.find(name) ?? addType(store, name);
}

/** Gives an object to a live entity that has none. It writes nothing on the object, which is left to `relabel`. */
export function giveObject(store: Store, call: string, id: number, name: string, object: object): void {
  const { core } = store;
  const type = getOrAddType(store, name);
  store.stage(call, store.staging.toSpawn, []);
  core.orOutOfMemory(call, core.giveType(id, type.number));
  store.handles.fill(core.handleOf(id), object);
}

export function isWritable(object: object, key: string): boolean {
  for (let owner = object; owner; owner = Object.getPrototypeOf(owner)) {
    const property = Object.getOwnPropertyDescriptor(owner, key);
    if (!property) continue;
    if (!property.writable) return property.set !== undefined;
    if (owner === object) return true;
    break;
  }
  return Object.isExtensible(object);
}

/** Throws unless `eid` and `_entityType` can be written on the object. */
function checkLabels(call: string, object: object): void {
  if (isWritable(object, 'eid') && isWritable(object, '_entityType')) return;
  throw invalid(
    `${call}: the object is frozen, sealed or read-only, so eid and _entityType cannot be written on it; ` +
      'pass a copy that can be changed, such as { ...object }',
  );
}

function checkObject(call: string, type: unknown, object: unknown): void {
  if (typeof type !== 'string') throw expected(call, 'a type string', type);
  if (!isReference(object)) throw expected(call, 'an object', object);
}

/** Throws unless the value can become a registered object. */
export function checkRegistrable(call: string, type: string, object: unknown): void {
  checkObject(call, type, object);
  if (!Object.isExtensible(object)) checkLabels(call, object as object);
}

/** Undoes a spawn whose object threw when it was written on. Throws our own error if we know the cause. */
function unspawnObject(store: Store, call: string, object: object, id: number, write: PendingWrite | undefined): void {
  destroyWithoutOwnHooks(store, id);
  // Once eid is written or its setter has run, the id may be in use somewhere, so it is not taken back.
  const idMayBeKnown = isReference(object) && isWritable(object, 'eid');
  if (!idMayBeKnown && store.lastId === id) {
    store.core.unspawn(id - 1);
    write?.undo();
  }
  checkObject(call, '', object);
  checkLabels(call, object);
}

function objectWrite(store: Store, call: string, name: string, object: object, args: readonly unknown[]): PendingWrite {
  checkObject(call, name, object);
  return new PendingWrite(store, call, args).runFactories(1).stage(store.staging.toSpawn);
}

export function spawnObject(store: Store, call: string, name: string, object: object, parts: unknown[]): number {
  const plain = typeof name === 'string' && store.staging.toSpawn.stageIfPlain(call, parts);
  return spawnStaged(store, call, name, object, plain ? undefined : objectWrite(store, call, name, object, parts));
}

function spawnStaged(
  store: Store,
  call: string,
  name: string,
  object: Labelled,
  write: PendingWrite | undefined,
): number {
  const { handles, core } = store;
  const type = getOrAddType(store, name);
  const id = core.spawn(type.number, type.key);
  if (id === 0) throw spawnRefusal(store, call, write);
  handles.fill(core.exchange[ExchangeWord.EXTRA], object);
  write?.storeJsValues([id]);
  // A setter on the object may reset the world, after which the id is no longer this entity's.
  const { resets } = core;
  try {
    // Whether this is an object that can be written on is found out by writing. Asking first doubles the time of
    // the benchmark's row "remove + create new objects of eight shapes".
    object.eid = id;
    object._entityType = name;
  } catch (error) {
    if (resets === core.resets) unspawnObject(store, call, object, id, write);
    throw error;
  }
  if (write !== undefined && resets === core.resets) write.fireOnAdd([id]);
  return id;
}

/**
 * Writes `eid` and `_entityType` on objects that a restore or a load has registered. In id order, so an
 * object that was created twice ends with its later id. One that has been frozen since keeps what it has.
 */
export function relabel(
  store: Store,
  dispatch: HookDispatch,
  ids: Iterable<number> = listIds(store, EVERY_OBJECT),
): void {
  for (const id of ids) {
    const object = store.handles.objectOf(id);
    const type = typeOf(store, id);
    if (!object || !type || !dispatch.live) continue;
    try {
      Reflect.set(object, 'eid', id);
      Reflect.set(object, '_entityType', type.name);
    } catch (error) {
      dispatch.fail(error);
    }
  }
}
