import { type Class, ClassStore } from '../core/classes/class-store.js';
import { expected, invalid } from '../core/errors.js';
import { stringifyJson } from '../core/save/json.js';
import { SavedNames } from './components.js';
import { Entity, encodeEntity } from './entity.js';
import { Names } from './names.js';
import { readEntities } from './read.js';

/** Entities by name, with queries by class and saves. `S` is the type of the scene that it carries. */
// biome-ignore lint/suspicious/noExplicitAny: with no argument, the scene is whatever the caller passed
export class EntityManager<S = any> {
  /** Whatever the constructor was given. The manager never uses it. */
  scene: S;
  /** The entity named `Player`. */
  playerEntity: Entity | undefined;
  /** The entity named `Player2`. */
  player2Entity: Entity | undefined;
  readonly #store = new ClassStore<Entity>();
  readonly #names: Names = new Names(this.#store, (name) => {
    if (name === 'Player') this.playerEntity = this.#names.get(name);
    if (name === 'Player2') this.player2Entity = this.#names.get(name);
  });

  constructor(scene?: S) {
    this.scene = scene as S;
  }

  /** By name. `set` adds an entity that was made with `new Entity`; `delete` and `clear` remove. */
  get entities(): Map<string, Entity> {
    return this.#names;
  }

  /** Makes an entity. If the name is taken, the new entity takes it over, and both stay alive. */
  createEntity(name: string): Entity {
    const entity = new Entity(name);
    this.#names.set(name, entity);
    return entity;
  }

  /** Removes the entity, if it is this manager's. It keeps its components. */
  removeEntity(entity: Entity | null | undefined): void {
    if (entity == null) return;
    if (!(entity instanceof Entity)) throw expected('removeEntity', 'an Entity (find it with search)', entity);
    Names.remove(this.#names, entity);
  }

  /** The entity with this name. */
  search(name: string): Entity | undefined;
  /** The entity for each name. */
  search(names: readonly string[]): (Entity | undefined)[];
  /** Either. */
  search(name: string | readonly string[]): Entity | undefined | (Entity | undefined)[];
  search(name: string | readonly string[]): Entity | undefined | (Entity | undefined)[] {
    return Array.isArray(name) ? name.map((each) => this.#names.get(each)) : this.#names.get(name as string);
  }

  /** The entities named `Player` and `Player2`. */
  getPlayers(): [Entity | undefined, Entity | undefined] {
    return [this.search('Player'), this.search('Player2')];
  }

  /** The entities that have a component of each of these exact classes, in id order. */
  with(...classes: Class[]): Entity[] {
    return this.#store.with('with', classes).sort((a, b) => a.id - b.id);
  }

  /**
   * All the entities as indented JSON, in id order.
   * @throws `NOT_SERIALIZABLE`, or `COMPONENT_NAME_CONFLICT` if two classes are saved under one name.
   */
  serialize(): string {
    const names = new SavedNames('serialize');
    const saved = this.with().map((entity, i, all) => {
      if (all[i - 1]?.id === entity.id) throw invalid(`serialize: two entities have the id ${entity.id}; remove one`);
      return encodeEntity(entity, names);
    });
    return stringifyJson('serialize', saved, 2);
  }

  /**
   * Replaces the entities with those of a save, keeping their ids. If it fails, nothing has changed.
   * @throws `INVALID_SAVE`, saying where.
   */
  deserialize(text: string, classes: Iterable<Class>): void {
    const entities = readEntities(text, classes);
    this.#names.clear();
    for (const entity of entities) this.#names.set(entity.name, entity);
  }
}
