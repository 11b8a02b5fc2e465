// biome-ignore-all lint/suspicious/noExplicitAny: the legacy singleton is untyped, and its callers rely on that

import { checkArguments, countItems } from '../base/arguments.js';
import { brandOf } from '../base/brand.js';
import { checkFunction, checkInteger, expected, isObject } from '../base/errors.js';
import { MAX_ID, type MaybeId } from '../base/ids.js';
import { isPart } from '../schema/component.js';
import type { Part } from '../schema/types.js';
import { destroy } from './store/destroy.js';
import { spawnObject } from './store/objects.js';
import type { Store } from './store/store.js';
import { ObjectWalk } from './views/object-walk.js';
import { ObjectMap } from './world/object-map.js';
import { storeOf, World } from './world/world.js';

/** The members of {@link Entity}. */
export interface EntityRegistry {
  /**
   * Registers an object, writes `eid` and `_entityType` on it, and returns its id. Parts give it components.
   *
   * If no further argument is a part, they are all ignored. If a setter for `eid` or `_entityType` throws, its error
   * reaches the caller and no entity is made, but the id is used up, since the object may be carrying it. The same
   * holds if the object takes `eid` and refuses `_entityType`.
   * @throws `INVALID_ARGUMENT` if the object is frozen.
   */
  create(type: string, object: any, ...parts: Part[]): number;
  /** The object with this id. Anything but a live id, of whatever type, gives `null`. */
  get(id: MaybeId): any;
  /** The same, with a type for the object. */
  get<T = any>(id: MaybeId): T | null;
  /** Whether `get` would find an object. */
  has(id: MaybeId): boolean;
  /** Destroys the entity, if it holds an object. Its children stay alive. */
  remove(id: MaybeId): void;
  /** Empties the whole world and starts ids from 1 again. `onRemove` hooks do not run. */
  clear(): void;
  /** How many entities hold an object. */
  readonly count: number;
  /** The id that the next entity gets. It can be raised; a lower value throws `INVALID_ARGUMENT`. */
  _nextId: number;
  /** A live view of the objects by id, which iterates in id order. */
  readonly _registry: ReadonlyMap<number, any>;
  /** Calls back, in id order, for each object of this type that is not disabled. */
  each<T = any>(type: string, callback: (object: T, id: number) => void): void;
  /** Calls back before an entity that holds an object is destroyed. Returns the function that unsubscribes. */
  onRemove<T = any>(callback: (object: T, id: number) => void): () => void;
  /** The world that holds these entities. */
  readonly world: World;
}

// Made on first use, so that importing cannot fail. V8 folds a property that is written once into a constant, as it does
// not a variable, which takes a tenth or more off the benchmark's row "get, 500 alive".
const shared = {} as { world: World; store: Store; registry: ObjectMap; walk: ObjectWalk };

function started(): typeof shared {
  if (shared.store) return shared;
  shared.world = new World();
  shared.store = storeOf('Entity', shared.world);
  shared.registry = new ObjectMap(shared.store);
  shared.walk = new ObjectWalk(shared.store);
  return shared;
}

const objectOf = (id: unknown): object | null => (shared.store ?? started().store).handles.objectOf(id);

const NO_PARTS: unknown[] = [];

/**
 * The legacy `create` ignores whatever follows the object. So does this one, unless something of the package's is
 * there, by itself or at the head of a list.
 */
function partsAmong(object: unknown, args: unknown[]): unknown[] {
  if (isObject(args[0]) && isPart(args[0])) return args;
  const meant = args.slice(0, countItems([object, ...args]) - 1);
  return meant.some((arg) => brandOf(Array.isArray(arg) ? arg[0] : arg) !== undefined) ? args : [];
}

// As in the legacy singleton, `get`, `has`, `remove` and `clear` take any arguments, and a list is just a miss.
const methods: Omit<EntityRegistry, keyof typeof accessors> = {
  create(type, object, ...parts) {
    const store = shared.store ?? started().store;
    // If `parts` were passed on when it is empty, it would be garbage wherever V8 does not inline all of the spawn.
    const given = parts.length === 0 ? NO_PARTS : partsAmong(object, parts);
    const id = spawnObject(store, 'Entity.create', type, object, given);
    store.hooks.afterWrite?.(id);
    return id;
  },
  get<T>(id: MaybeId) {
    return objectOf(id) as T | null;
  },
  has(id) {
    return objectOf(id) !== null;
  },
  remove(id) {
    const store = shared.store ?? started().store;
    destroy(store, id, true);
    store.hooks.afterWrite?.();
  },
  clear() {
    started().world.clear();
  },
  each<T>(type: string, callback: (object: T, id: number) => void) {
    checkArguments('Entity.each', arguments, 2);
    if (typeof type !== 'string') throw expected('Entity.each', 'a type string', type);
    checkFunction('Entity.each', callback);
    started().walk.each(type, callback as (object: object, id: number) => void);
  },
  onRemove<T>(callback: (object: T, id: number) => void) {
    checkArguments('Entity.onRemove', arguments, 1, 'pass only the callback');
    checkFunction('Entity.onRemove', callback);
    return started().world.onDestroy((id) => {
      const object = objectOf(id);
      if (object) callback(object as T, id);
    });
  },
};

// Apart from the methods, because V8 stores a literal that has accessors as a dictionary. In Node, the benchmark's row
// "get, 500 alive" would take two thirds longer.
const accessors = {
  get count(): number {
    return started().store.objectCount;
  },
  get _nextId(): number {
    return started().store.lastId + 1;
  },
  set _nextId(id: number) {
    const { store } = started();
    checkInteger(
      'Entity._nextId (it can only be raised, since ids must not repeat; clear() starts them again)',
      id,
      store.lastId + 1,
      MAX_ID + 1,
    );
    store.lastId = id - 1;
  },
  get _registry(): ObjectMap {
    return started().registry;
  },
  get world(): World {
    return started().world;
  },
};

/** What JSON makes of the legacy singleton, whose Map has no keys. */
const toJSON = (): object => ({ _nextId: accessors._nextId, _registry: {}, count: accessors.count });

/**
 * A drop-in for the legacy singleton: objects by id. It sees only the entities that hold an object.
 * See {@link EntityRegistry} for its members.
 */
export const Entity = Object.defineProperties(methods, {
  ...Object.getOwnPropertyDescriptors(accessors),
  toJSON: { value: toJSON, writable: true, configurable: true },
}) as EntityRegistry;
