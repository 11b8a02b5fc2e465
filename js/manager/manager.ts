import { checkArguments, ONE_EACH } from '../base/arguments.js';
import { brandOpaque } from '../base/brand.js';
import { isPlainObject } from '../base/data.js';
import { expected, failure } from '../base/errors.js';
import type { WorldOption } from '../classes/class-store.js';
import type { Class } from '../classes/component-class.js';
import { World } from '../core/internal.js';
import type { ComponentSchema } from '../schema/types.js';
import { Entity } from './entity.js';
import { EntityMap } from './entity-map.js';
import { ManagerStore } from './manager-store.js';
import { readEntities } from './read.js';
import { writeEntities } from './write.js';

/** A scene can be any value, so a lone argument counts as the options only if it has a World and nothing else. */
function optionsIn(scene: unknown): WorldOption {
  const isOptions = isPlainObject(scene) && Object.keys(scene).join() === 'world' && scene.world instanceof World;
  return isOptions ? scene : {};
}

/** Entities by name, with queries by class and saves. `S` is the type of the scene that it carries. */
// biome-ignore lint/suspicious/noExplicitAny: with no argument, the scene is whatever the caller passed
export class EntityManager<S = any> {
  /** The constructor's first argument. The manager never uses it. */
  scene: S;
  /** The entity named `Player`. */
  playerEntity: Entity | undefined;
  /** The entity named `Player2`. */
  player2Entity: Entity | undefined;
  readonly #store: ManagerStore;

  static {
    brandOpaque(EntityManager, 'an EntityManager');
  }

  /** `{ world }` comes last, so it may be the only argument. */
  constructor(scene?: S, options: WorldOption = optionsIn(scene)) {
    checkArguments('new EntityManager', arguments, 2, 'put all the options in the second');
    this.scene = scene as S;
    this.#store = new ManagerStore(options, (name, entity) => {
      if (name === 'Player') this.playerEntity = entity;
      if (name === 'Player2') this.player2Entity = entity;
    });
  }

  /** The world in which each entity is a registered object, of the type `'ManagerEntity'`. */
  get world(): World {
    return this.#store.world;
  }

  /** By name. `set` adds an entity that was made with `new Entity`; `delete` and `clear` remove. */
  get entities(): Map<string, Entity> {
    return this.#store.byName;
  }

  /** Makes an entity. If the name is taken, the new entity takes it over, and both stay alive. */
  createEntity(name: string): Entity {
    if (arguments.length > 1) checkArguments('createEntity', arguments, 1, 'add components with addComponent()');
    const entity = new Entity(name);
    this.#store.insert(entity);
    EntityMap.giveKey(this.#store.byName, name, entity);
    return entity;
  }

  /** Removes the entity, if it is this manager's. It keeps its class components. */
  removeEntity(entity: Entity | null | undefined): void {
    if (arguments.length > 1) checkArguments('removeEntity', arguments, 1, ONE_EACH);
    if (entity == null) return;
    if (!(entity instanceof Entity))
      throw expected('removeEntity', 'an Entity', entity, 'find one by its name with search()');
    this.#store.remove(entity);
  }

  /** The entity with this name. */
  search(name: string): Entity | undefined;
  /** The entity for each name. */
  search(names: readonly string[]): (Entity | undefined)[];
  /** Either. */
  search(name: string | readonly string[]): Entity | undefined | (Entity | undefined)[] {
    if (arguments.length > 1) checkArguments('search', arguments, 1, 'pass the names in one array');
    return Array.isArray(name) ? name.map((each) => this.#named(each)) : this.#named(name);
  }

  #named(name: unknown): Entity | undefined {
    if (name != null && typeof name !== 'string') throw expected('search', 'a name, or an array of names', name);
    return this.#store.byName.get(name as string);
  }

  /** The entities named `Player` and `Player2`. */
  getPlayers(): [Entity | undefined, Entity | undefined] {
    checkArguments('getPlayers', arguments, 0);
    return [this.search('Player'), this.search('Player2')];
  }

  /** The entities that have a component of each of these exact classes and are not disabled, in id order. */
  with(...classes: Class[]): Entity[] {
    return this.#store.with('with', classes);
  }

  /**
   * All the entities with their class and typed components, and the names that lead to them, as indented JSON.
   *
   * It refuses a subclass of `Entity`, a property that was added to an entity, a key of `entities` that is not a
   * string, and a `playerEntity` or `player2Entity` that was assigned in place of `entities.set('Player', entity)`.
   * `#private` members of a component are found by reading its class's source, so a build that is both transpiled below
   * ES2022 and minified can hide them.
   * @throws `NOT_SERIALIZABLE`, or `COMPONENT_NAME_CONFLICT` if two classes are saved under one name.
   */
  serialize(): string {
    checkArguments('serialize', arguments, 0);
    for (const [property, name] of [
      ['playerEntity', 'Player'],
      ['player2Entity', 'Player2'],
    ] as const) {
      if (this[property] === this.#store.byName.get(name)) continue;
      throw failure(
        'NOT_SERIALIZABLE',
        `serialize: ${property} has been assigned, which would be lost; choose it with entities.set('${name}', entity)`,
      );
    }
    return writeEntities(this.world, this.#store.all(), this.#store.byName);
  }

  /**
   * Replaces the entities with those of a save, keeping their ids. If it fails, the manager is as it was.
   * `classes` also takes the typed components that the world has not registered yet.
   *
   * The entities get new `eid`s, the world's hooks run, and the rest of the world is left alone. The world needs room
   * for the old entities and the new ones at once. Objects and components that were shared stay shared, and `entities`
   * keeps its order.
   *
   * A class that extends `Map` or `Set` and has only a `static deserialize` gets the saved fields there, and is filled
   * with its contents afterwards. One that extends a typed array needs only `static deserialize`, whose data has the
   * items by index.
   *
   * New entities get ids above the highest that has been loaded, so a save with ids near 2^32 − 1 can use them up
   * (`IDS_EXHAUSTED`). To recover, load a save with lower ids into any manager; even `'[]'` will do.
   * @throws `INVALID_SAVE`, saying where.
   */
  deserialize(text: string, classes: Iterable<Class | ComponentSchema>): void {
    checkArguments('deserialize', arguments, 2, 'pass the classes in one array');
    this.#store.replaceAll(readEntities(text, classes));
  }
}
