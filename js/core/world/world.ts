import { Family, Reserved } from '../../../wasm/abi.js';
import { checkArguments, checkOneId, countItems, ONE_EACH, optionalArgument } from '../../base/arguments.js';
import { brandOpaque } from '../../base/brand.js';
import { checkFunction, expected, invalid, notAlive } from '../../base/errors.js';
import { isId, type MaybeId } from '../../base/ids.js';
import { Disabled, layoutOf, layoutsOf } from '../../schema/component.js';
import type { ComponentRegistry } from '../../schema/registry.js';
import { EVERYTHING, filterOf, type Term, termsKey } from '../../schema/terms.js';
import type { ComponentSchema, Input, LiveFields, Part, ShapeOf, Values } from '../../schema/types.js';
import { add, setResource } from '../store/add.js';
import { checksum } from '../store/checksum.js';
import { cursorOn, withCursor } from '../store/cursor.js';
import { destroy, destroyMany } from '../store/destroy.js';
import { isDisabled, listFamily, parentOf, setParent } from '../store/hierarchy.js';
import { spawnObject } from '../store/objects.js';
import { PendingWrite } from '../store/pending-write.js';
import { referrers } from '../store/referrers.js';
import { remove, removeEach, removeWithoutHooks } from '../store/remove.js';
import { clear } from '../store/reset.js';
import { listIds } from '../store/selection.js';
import { absent, set } from '../store/set.js';
import { spawn, spawnMany } from '../store/spawn.js';
import type { Store } from '../store/store.js';
import { fieldsAt, valuesAt } from '../views/fields.js';
import { IdWalk } from '../views/walk.js';
import { createStore, type WorldConfig } from './config.js';
import { LiveQuery, type Query } from './query.js';
import { restoreSnapshot, type Snapshot, takeSnapshot } from './snapshot.js';

/** Type strings are unlimited, so the cache of queries for them must not be. */
const MAX_CACHED_QUERIES = 4096;

// V8 folds a property that is written once into a constant. It cannot do so for a #private one, with which the
// benchmark's row "add + remove a tag" takes a tenth to a fifth longer.
const STORE = Symbol();

// What to call in place of a method that was given more than it takes.
const USE_DESTROY_MANY = 'to destroy some entities, pass a list or a query to destroyMany()';
const USE_EACH = 'for many entities, use query.each()';
const USE_ADD_ALL = 'for many entities, use query.addAll()';
const USE_REMOVE_ALL = 'for many entities, use query.removeAll()';
const USE_QUERY = 'for some of the entities, use world.query()';

/** What `get` gives for anything but an id. It is apart so that `get` stays small enough for V8 to inline. */
function getWithoutId(id: unknown): null {
  checkOneId('get', id, USE_EACH);
  return null;
}

// A public call that writes ends with `afterWrite`. The store's own functions cannot do that for it, because a kernel's
// commands and a network message use them midway through a change.

function addAndNotify(store: Store, call: string, id: number, parts: readonly unknown[]): void {
  add(store, call, id, parts);
  store.hooks.afterWrite?.(id);
}

function destroyAndNotify(store: Store, ids: Iterable<unknown>): number {
  const count = destroyMany(store, ids);
  store.hooks.afterWrite?.();
  return count;
}

/** The way in for the rest of the core. It throws unless it is given a World. */
export let storeOf: (call: string, world: World) => Store;

/**
 * Entities and their components, in a WebAssembly memory of their own. Drop a world to free it.
 *
 * A question or a removal about something absent gives `null`, `false` or an empty list; a write to it
 * throws. A call that is refused, for its arguments or for memory, has changed nothing.
 */
export class World {
  declare private readonly [STORE]: Store;
  readonly #queries = new Map<string, LiveQuery>();

  static {
    storeOf = (call, world): Store => {
      if (world instanceof World) return world[STORE];
      throw expected(call, 'a World', world);
    };
  }

  /** @throws `WASM_UNAVAILABLE`, or `OUT_OF_MEMORY` when too many worlds are alive. */
  constructor(config: WorldConfig = {}) {
    checkArguments('new World', arguments, 1, 'put all the options in one object');
    Object.defineProperty(this, STORE, { value: createStore(config) });
  }

  /** The components that have been written to this world. Questions, queries and hooks register none. */
  get components(): ComponentRegistry {
    return this[STORE].registry;
  }

  /** How many entities are alive, disabled ones included. */
  get count(): number {
    return this[STORE].count;
  }

  /**
   * Makes an entity and returns its id. Ids count up from 1 and repeat only after a reset. Two parts for one component
   * merge, and the values that the later one gives win.
   * @throws `OUT_OF_MEMORY`, `MEMORY_PINNED`, `IDS_EXHAUSTED`
   */
  spawn(...parts: Part[]): number {
    const id = spawn(this[STORE], parts);
    this[STORE].hooks.afterWrite?.(id);
    return id;
  }

  /** Makes `count` entities with the same parts, all or none, and returns their consecutive ids. */
  spawnMany(count: number, ...parts: Part[]): Uint32Array {
    const ids = spawnMany(this[STORE], count, parts);
    this[STORE].hooks.afterWrite?.();
    return ids;
  }

  /** Makes an entity that holds `object`, and writes `eid` and `_entityType` on the object. */
  spawnObject(type: string, object: object, ...parts: Part[]): number {
    const isFromForEach = parts.length === 2 && countItems([object, ...parts]) === 1;
    const id = spawnObject(this[STORE], 'spawnObject', type, object, isFromForEach ? [] : parts);
    this[STORE].hooks.afterWrite?.(id);
    return id;
  }

  /** The object that the entity holds. */
  // biome-ignore lint/suspicious/noExplicitAny: as Entity.get
  object<T = any>(id: MaybeId): T | null {
    if (arguments.length > 1) checkArguments('object', arguments, 1, ONE_EACH);
    checkOneId('object', id);
    return this[STORE].handles.objectOf(id) as T | null;
  }

  /**
   * Destroys an entity; its children become roots, and refs to it do as their `onDead` says. False if it is dead or
   * already being destroyed.
   */
  destroy(id: MaybeId): boolean {
    if (arguments.length > 1) checkArguments('destroy', arguments, 1, USE_DESTROY_MANY);
    checkOneId('destroy', id, USE_DESTROY_MANY);
    const wasAlive = destroy(this[STORE], id, false);
    this[STORE].hooks.afterWrite?.();
    return wasAlive;
  }

  /** Destroys an entity and its descendants, children first, and returns how many. */
  destroyTree(id: MaybeId): number {
    const remedy = 'make one call for each root, or pass all the ids to destroyMany()';
    checkArguments('destroyTree', arguments, 1, remedy);
    checkOneId('destroyTree', id, remedy);
    return destroyAndNotify(this[STORE], listFamily(this[STORE], id, Family.TREE));
  }

  /** Destroys those of the ids that are alive, and returns how many. Fastest with a `Uint32Array`. */
  destroyMany(ids: Iterable<MaybeId>): number {
    checkArguments('destroyMany', arguments, 1, 'put all the ids in one list');
    return destroyAndNotify(this[STORE], ids);
  }

  /**
   * Destroys every entity, with hooks. Resources and the id counter stay. An entity that a hook spawns meanwhile
   * survives, as it does in every call that destroys many.
   */
  destroyAll(): void {
    checkArguments('destroyAll', arguments, 0, USE_DESTROY_MANY);
    destroyAndNotify(this[STORE], this.entities());
  }

  /**
   * Resets the world: no entities, no resources, and ids from 1 again. Of the hooks, only `onReset` runs.
   * @throws `WORLD_BUSY` under `chunks`.
   */
  clear(): void {
    checkArguments('clear', arguments, 0, USE_DESTROY_MANY);
    clear(this[STORE]);
  }

  /** False for any single value that is not the id of a live entity, whatever its type. */
  isAlive(id: MaybeId): boolean {
    if (arguments.length > 1) checkArguments('isAlive', arguments, 1, ONE_EACH);
    checkOneId('isAlive', id);
    return this[STORE].isAlive(id);
  }

  /** A copy of all the ids, in id order, disabled ones included. */
  entities(): Uint32Array {
    checkArguments('entities', arguments, 0, USE_QUERY);
    return listIds(this[STORE], EVERYTHING);
  }

  /** Calls back for each of `entities()` that is still alive when reached. */
  each(callback: (id: number) => void): void {
    checkArguments('each', arguments, 1, USE_QUERY);
    checkFunction('each', callback);
    new IdWalk(this[STORE], EVERYTHING).visitAll(callback);
  }

  /**
   * Adds components. One that is already there is reset to its part's values, with no hook.
   * @throws `ENTITY_NOT_ALIVE`
   */
  add(id: number, ...parts: Part[]): void {
    checkOneId('add', id, USE_ADD_ALL);
    addAndNotify(this[STORE], 'add', id, parts);
  }

  /**
   * Writes the given fields and leaves the others. Data is copied.
   * @throws `ENTITY_NOT_ALIVE`, `COMPONENT_MISSING`
   */
  set<C extends ComponentSchema>(id: number, component: C, values: Input<ShapeOf<C>>): void;
  set(id: number, component: ComponentSchema, values: unknown): void {
    if (arguments.length > 3) checkArguments('set', arguments, 3, 'put all the values in one object');
    checkOneId('set', id, USE_EACH);
    const layout = layoutOf('set', component);
    if (!isId(id)) throw notAlive('set', id);
    set(this[STORE], id, layout, layout.root, values);
    this[STORE].hooks.afterWrite?.(id);
  }

  /** Removes components, in order, and returns whether any of them was there. */
  remove(id: MaybeId, component: ComponentSchema, ...more: ComponentSchema[]): boolean;
  /** @hidden The arguments that `forEach` adds. */
  remove(id: MaybeId, component: ComponentSchema, index?: number, list?: unknown): boolean;
  remove(id: MaybeId, component: ComponentSchema, ...more: unknown[]): boolean {
    checkOneId('remove', id, USE_REMOVE_ALL);
    const wasThere =
      more.length > 0
        ? removeEach(this[STORE], [id], layoutsOf('remove', [component, ...more]))
        : remove(this[STORE], id, layoutOf('remove', component));
    if (wasThere) this[STORE].hooks.afterWrite?.(id as number);
    return wasThere;
  }

  /** Whether the entity is alive and has all these components. */
  has(id: MaybeId, component: ComponentSchema, ...more: ComponentSchema[]): boolean;
  /** @hidden The arguments that `every` and `some` add. */
  has(id: MaybeId, component: ComponentSchema, index?: number, list?: unknown): boolean;
  has(id: MaybeId, component: ComponentSchema, ...more: unknown[]): boolean {
    checkOneId('has', id, USE_QUERY);
    if (more.length > 0) return layoutsOf('has', [component, ...more]).every((layout) => this[STORE].has(id, layout));
    return this[STORE].has(id, layoutOf('has', component));
  }

  /** The entity's components in the order of registration, then {@link Disabled} if it has that tag. */
  componentsOf(id: MaybeId): ComponentSchema[] {
    checkArguments('componentsOf', arguments, 1, ONE_EACH);
    checkOneId('componentsOf', id);
    return [...this.components.schemas(), Disabled].filter((component) => this.has(id, component));
  }

  /** A live view of the component. It may be kept for as long as the entity lives. */
  get<C extends ComponentSchema>(id: MaybeId, component: C): LiveFields<C> | null;
  get(id: MaybeId, component: ComponentSchema): object | null {
    if (arguments.length > 2) checkArguments('get', arguments, 2, ONE_EACH);
    const layout = layoutOf('get', component);
    return isId(id) ? fieldsAt(cursorOn(this[STORE], id, layout), layout) : getWithoutId(id);
  }

  /** A plain copy of the component, to spread, compare or post. Data is copied, and attachments are not. */
  read<C extends ComponentSchema>(id: MaybeId, component: C): Values<C> | null;
  read(id: MaybeId, component: ComponentSchema): object | null {
    if (arguments.length > 2) checkArguments('read', arguments, 2, ONE_EACH);
    checkOneId('read', id, USE_EACH);
    const layout = layoutOf('read', component);
    return isId(id) ? withCursor(this[STORE], id, layout, valuesAt) : null;
  }

  /**
   * As `get`, but first adds the component with its defaults if it is not there.
   * @throws `ENTITY_NOT_ALIVE`, or `COMPONENT_MISSING` if an `onAdd` hook removes it again.
   */
  getOrAdd<C extends ComponentSchema>(id: number, component: C): LiveFields<C>;
  getOrAdd(id: number, component: ComponentSchema): object {
    const call = 'getOrAdd';
    if (arguments.length > 2) checkArguments(call, arguments, 2, 'to give values, use add(id, Component.with(values))');
    checkOneId(call, id, USE_ADD_ALL);
    const store = this[STORE];
    const { resets } = store.core;
    if (!store.has(id, layoutOf(call, component))) addAndNotify(store, call, id, [component]);
    if (resets !== store.core.resets) throw notAlive(call, id);
    const fields = this.get(id, component);
    if (fields === null) throw absent(store, call, id, layoutOf(call, component));
    return fields;
  }

  /**
   * Makes `child` a child of `parent`, or a root for `null`. `index` is its position among the children, and is clamped.
   * Without one it goes last, or stays where it is if this is its parent already.
   * @throws `ENTITY_NOT_ALIVE`, `HIERARCHY_CYCLE`
   */
  setParent(child: number, parent: number | null, index?: number): void {
    const hasMore = arguments.length > 3;
    if (hasMore) checkArguments('setParent', arguments, 3);
    checkOneId('setParent', child);
    checkOneId('setParent', parent, 'an entity has one parent');
    setParent(this[STORE], child, parent, hasMore ? optionalArgument(arguments, 2) : index);
    this[STORE].hooks.afterWrite?.(child);
  }

  /** `null` for a root. */
  parentOf(id: MaybeId): number | null {
    checkArguments('parentOf', arguments, 1, ONE_EACH);
    checkOneId('parentOf', id);
    return parentOf(this[STORE], id);
  }

  /** A copy of the children's ids, in their order. */
  childrenOf(id: MaybeId): Uint32Array {
    checkArguments('childrenOf', arguments, 1, ONE_EACH);
    checkOneId('childrenOf', id);
    return listFamily(this[STORE], id, Family.CHILDREN);
  }

  /** The parent first, and the root last. */
  ancestorsOf(id: MaybeId): Uint32Array {
    checkArguments('ancestorsOf', arguments, 1, ONE_EACH);
    checkOneId('ancestorsOf', id);
    return listFamily(this[STORE], id, Family.ANCESTORS);
  }

  /** Depth first, each before its children. */
  descendantsOf(id: MaybeId): Uint32Array {
    checkArguments('descendantsOf', arguments, 1, ONE_EACH);
    checkOneId('descendantsOf', id);
    return listFamily(this[STORE], id, Family.DESCENDANTS);
  }

  /**
   * The entities whose component points at `id`, by the ref at `path` or by any of its refs. They are in id order,
   * disabled ones included. For a ref with `onDead` this costs what it returns; for a plain one it scans the column.
   * @throws `INVALID_ARGUMENT` if `path` is not that of a ref, such as `'owner'` or `'holding.0'`.
   */
  referrers(id: MaybeId, component: ComponentSchema, path?: string): Uint32Array {
    const hasMore = arguments.length > 3;
    if (hasMore) checkArguments('referrers', arguments, 3, ONE_EACH);
    checkOneId('referrers', id);
    return referrers(
      this[STORE],
      id,
      layoutOf('referrers', component),
      hasMore ? optionalArgument(arguments, 2) : path,
    );
  }

  /**
   * Adds {@link Disabled} to this entity, so that queries skip it and its descendants.
   * @throws `ENTITY_NOT_ALIVE`
   */
  disable(id: number): void {
    const remedy = 'for many entities, use query.addAll(Disabled)';
    checkArguments('disable', arguments, 1, remedy);
    checkOneId('disable', id, remedy);
    addAndNotify(this[STORE], 'disable', id, [Disabled]);
  }

  /** Removes the entity's own {@link Disabled}, if it has one. An ancestor's still applies. */
  enable(id: MaybeId): void {
    const remedy = 'for many entities, use query.includeDisabled().removeAll(Disabled)';
    checkArguments('enable', arguments, 1, remedy);
    checkOneId('enable', id, remedy);
    this.remove(id, Disabled);
  }

  /** Whether the entity or an ancestor has {@link Disabled}. Constant time. */
  isDisabled(id: MaybeId): boolean {
    checkArguments('isDisabled', arguments, 1, ONE_EACH);
    checkOneId('isDisabled', id);
    return isDisabled(this[STORE], id);
  }

  /** Sets the world's own value of a component, replacing any earlier one. No hook runs. */
  setResource(part: Part): void {
    checkArguments('setResource', arguments, 1, 'pass one Component.with(values)');
    const write = new PendingWrite(this[STORE], 'setResource', [part]);
    if (write.parts[0].layout.schema === Disabled)
      throw invalid('setResource: Disabled applies to entities, and cannot be a resource; define a tag of your own');
    setResource(this[STORE], 'setResource', write.runFactories(1));
    this[STORE].hooks.afterWrite?.(Reserved.WORLD_ID);
  }

  /** A live view of the resource. */
  getResource<C extends ComponentSchema>(component: C): LiveFields<C> | null;
  getResource(component: ComponentSchema): object | null {
    checkArguments('getResource', arguments, 1, ONE_EACH);
    return withCursor(this[STORE], Reserved.WORLD_ID, layoutOf('getResource', component), fieldsAt);
  }

  /** Returns whether there was one. */
  removeResource(component: ComponentSchema): boolean {
    checkArguments('removeResource', arguments, 1, ONE_EACH);
    const wasThere = removeWithoutHooks(this[STORE], Reserved.WORLD_ID, layoutOf('removeResource', component));
    this[STORE].hooks.afterWrite?.(Reserved.WORLD_ID);
    return wasThere;
  }

  /**
   * Calls back when an entity gains the component, once all the values of that call are in.
   * Like every hook, it may change the world, and this returns the function that unsubscribes it.
   *
   * If a hook removes the component again, the `onAdd` hooks that have not yet run for it are skipped. If a hook resets
   * the world, all the hooks that were waiting to run are skipped.
   */
  onAdd(component: ComponentSchema, callback: (id: number) => void): () => void {
    checkArguments('onAdd', arguments, 2, 'pass one component and one callback');
    return this[STORE].recordOf(layoutOf('onAdd', component)).onAdd.subscribe('onAdd', callback);
  }

  /**
   * Calls back before the component is removed or its entity destroyed, while it can still be read. Once these hooks
   * have begun, the component is removed even if a hook adds it back.
   */
  onRemove(component: ComponentSchema, callback: (id: number) => void): () => void {
    checkArguments('onRemove', arguments, 2, 'pass one component and one callback');
    return this[STORE].recordOf(layoutOf('onRemove', component)).onRemove.subscribe('onRemove', callback);
  }

  /**
   * Calls back before an entity is destroyed, and before its `onRemove` hooks. While an entity is being destroyed,
   * destroying it again returns `false`, and adding to it throws.
   */
  onDestroy(callback: (id: number) => void): () => void {
    checkArguments('onDestroy', arguments, 1, 'pass only the callback');
    return this[STORE].hooks.onDestroy.subscribe('onDestroy', callback);
  }

  /** Calls back after `clear`, `restore`, `importState` and a replacing `load`, which run no other hook. */
  onReset(callback: () => void): () => void {
    checkArguments('onReset', arguments, 1, 'pass only the callback');
    return this[STORE].hooks.onReset.subscribe('onReset', callback);
  }

  /** The query for entities that meet all the terms. The same terms give the same query. */
  query<T extends Term[]>(...terms: T): Query<T> {
    const queries = this.#queries;
    const key = termsKey(terms);
    let query = queries.get(key);
    if (!query) {
      query = new LiveQuery(this[STORE], filterOf(terms));
      if (queries.size >= MAX_CACHED_QUERIES) {
        // Dropping a query that is in use is harmless: it holds no state.
        for (const old of [...queries.keys()].slice(MAX_CACHED_QUERIES / 2)) queries.delete(old);
      }
      queries.set(key, query);
    }
    return query as unknown as Query<T>;
  }

  /**
   * Copies the world's state. Pass a snapshot that is no longer needed to overwrite and return it.
   * @throws `WORLD_BUSY` in a hook.
   * @throws `NOT_SERIALIZABLE` if a data field holds something that is not data.
   */
  snapshot(reuse?: Snapshot): Snapshot {
    checkArguments('snapshot', arguments, 1);
    return takeSnapshot(this[STORE], reuse);
  }

  /**
   * Resets the world to a snapshot, the id counter and storage order included. Attachments and registered
   * objects come back by reference, with their contents as they are now. A snapshot can be restored again.
   *
   * An entity that is alive both before and after keeps the local components that it has now, and one that comes back
   * has those of the snapshot. An entity that only has the same id as one in the snapshot is another entity. A ref in a
   * kept local component or resource becomes `null` unless its target is alive both before and after, and no `onDead`
   * runs.
   * @throws `WORLD_BUSY` under `chunks`.
   * @throws `OUT_OF_MEMORY` if the local components do not fit beside the snapshot's state.
   */
  restore(snapshot: Snapshot): void {
    checkArguments('restore', arguments, 1);
    restoreSnapshot(this[STORE], snapshot);
  }

  /**
   * 16 hex digits that cover all state but local components, attachments and the contents of registered objects. Equal
   * worlds give equal checksums on every tested engine, within one version of the package.
   * @throws `NOT_SERIALIZABLE` if a data field holds something that is not data.
   */
  checksum(): string {
    checkArguments('checksum', arguments, 0);
    return checksum(this[STORE]);
  }

  /**
   * The bytes of wasm memory that hold the world's state, those that grids, tables, watchers and senders hold, and the
   * size of that memory.
   */
  stats(): { usedBytes: number; externalBytes: number; reservedBytes: number } {
    checkArguments('stats', arguments, 0);
    return this[STORE].stats();
  }
}

brandOpaque(World, 'a World');
