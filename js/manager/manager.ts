import { checkArguments, ONE_EACH } from '../base/arguments.js';
import { brandOpaque } from '../base/brand.js';
import { expected, failure } from '../base/errors.js';
import { ClassStore } from '../classes/class-store.js';
import type { Class } from '../classes/component-class.js';
import { Entity } from './entity.js';
import { EntityMap } from './entity-map.js';
import { readEntities } from './read.js';
import { writeEntities } from './write.js';

/** Entities by name, with queries by class and saves. `S` is the type of the scene that it carries. */
// biome-ignore lint/suspicious/noExplicitAny: with no argument, the scene is whatever the caller passed
export class EntityManager<S = any> {
  /** Whatever the constructor was given. The manager never uses it. */
  scene: S;
  /** The entity named `Player`. */
  playerEntity: Entity | undefined;
  /** The entity named `Player2`. */
  player2Entity: Entity | undefined;
  readonly #store = new ClassStore<Entity>('new EntityManager');
  readonly #entities: EntityMap = new EntityMap(this.#store, (name) => {
    if (name === 'Player') this.playerEntity = this.#entities.get(name);
    if (name === 'Player2') this.player2Entity = this.#entities.get(name);
  });

  static {
    brandOpaque(EntityManager, 'an EntityManager');
  }

  constructor(scene?: S) {
    checkArguments('new EntityManager', arguments, 1);
    this.scene = scene as S;
  }

  /** By name. `set` adds an entity that was made with `new Entity`; `delete` and `clear` remove. */
  get entities(): Map<string, Entity> {
    return this.#entities;
  }

  /** Makes an entity. If the name is taken, the new entity takes it over, and both stay alive. */
  createEntity(name: string): Entity {
    checkArguments('createEntity', arguments, 1, 'add components with addComponent()');
    const entity = new Entity(name);
    this.#entities.set(name, entity);
    return entity;
  }

  /** Removes the entity, if it is this manager's. It keeps its components. */
  removeEntity(entity: Entity | null | undefined): void {
    checkArguments('removeEntity', arguments, 1, ONE_EACH);
    if (entity == null) return;
    if (!(entity instanceof Entity))
      throw expected('removeEntity', 'an Entity', entity, 'find one by its name with search()');
    EntityMap.remove(this.#entities, entity);
  }

  /** The entity with this name. */
  search(name: string): Entity | undefined;
  /** The entity for each name. */
  search(names: readonly string[]): (Entity | undefined)[];
  /** Either. */
  search(name: string | readonly string[]): Entity | undefined | (Entity | undefined)[] {
    checkArguments('search', arguments, 1, 'pass the names in one array');
    return Array.isArray(name) ? name.map((each) => this.#named(each)) : this.#named(name);
  }

  #named(name: unknown): Entity | undefined {
    if (name != null && typeof name !== 'string') throw expected('search', 'a name, or an array of names', name);
    return this.#entities.get(name as string);
  }

  /** The entities named `Player` and `Player2`. */
  getPlayers(): [Entity | undefined, Entity | undefined] {
    checkArguments('getPlayers', arguments, 0);
    return [this.search('Player'), this.search('Player2')];
  }

  /** The entities that have a component of each of these exact classes, in id order. */
  with(...classes: Class[]): Entity[] {
    return this.#store.with('with', classes).sort((a, b) => a.id - b.id);
  }

  /**
   * All the entities, and the names that lead to them, as indented JSON.
   * @throws `NOT_SERIALIZABLE`, or `COMPONENT_NAME_CONFLICT` if two classes are saved under one name.
   */
  serialize(): string {
    checkArguments('serialize', arguments, 0);
    for (const [property, name] of [
      ['playerEntity', 'Player'],
      ['player2Entity', 'Player2'],
    ] as const) {
      if (this[property] === this.#entities.get(name)) continue;
      throw failure(
        'NOT_SERIALIZABLE',
        `serialize: ${property} has been assigned, which would be lost; choose it with entities.set('${name}', entity)`,
      );
    }
    return writeEntities(this.with(), this.#entities);
  }

  /**
   * Replaces the entities with those of a save, keeping their ids. If it fails, nothing has changed.
   * @throws `INVALID_SAVE`, saying where.
   */
  deserialize(text: string, classes: Iterable<Class>): void {
    checkArguments('deserialize', arguments, 2, 'pass the classes in one array');
    const { entities, keys } = readEntities(text, classes);
    this.#entities.clear();
    for (const entity of entities.values()) EntityMap.addUnnamed(this.#entities, entity);
    for (const [id, key] of keys) this.#entities.set(key, entities.get(id) as Entity);
  }
}
