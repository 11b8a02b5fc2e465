import { type Class, classOf, Member } from '../core/classes/class-store.js';
import { expected, failure } from '../core/errors.js';
import { Place } from '../core/save/place.js';
import { MAX_ID } from '../core/schema/fields.js';
import { encodeComponents, SavedNames } from './components.js';

/** What `Entity.serialize` returns, and one item of the manager's save. */
export interface SavedEntity {
  id: number;
  name: string;
  /** By saved name. */
  // biome-ignore lint/suspicious/noExplicitAny: each class chooses its data
  components: Record<string, any>;
}

let nextId = 1;
/** While not 0, the id that the constructor takes in place of a new one. */
let savedId = 0;

export let memberOf: (entity: Entity) => Member<Entity>;

/** A name and some components, which are class instances. It works with or without a manager. */
export class Entity {
  /** The manager knows the entity by the name that it had when it was added. */
  name: string;
  readonly #id: number;
  readonly #member = new Member<Entity>(this);

  static {
    memberOf = (entity): Member<Entity> => entity.#member;
  }

  constructor(name: string) {
    if (typeof name !== 'string') throw expected('Entity', 'a name', name);
    const id = savedId || nextId;
    if (id > MAX_ID) throw failure('IDS_EXHAUSTED', 'Entity: ids end at 2^32 - 1; load a save with lower ids');
    nextId = Math.max(nextId, id + 1);
    this.#id = id;
    this.name = name;
  }

  /** From one counter that all managers share. */
  get id(): number {
    return this.#id;
  }

  /** Adds a component, replacing any of exactly the same class, and returns the entity. */
  addComponent(component: object): this {
    this.#member.set(classOf('addComponent', component), component);
    return this;
  }

  /** Removes the component of this class, if there is one, and returns the entity. */
  removeComponent(type: Class): this {
    if (this.#member.get('removeComponent', type)) this.#member.delete(type);
    return this;
  }

  /** The component of exactly this class. It is `undefined` if there is none, which the type does not say. */
  getComponent<T>(type: Class<T>): T {
    return this.#member.get('getComponent', type) as T;
  }

  /** Whether it has a component of exactly this class. */
  hasComponent(type: Class): boolean {
    return this.#member.get('hasComponent', type) !== undefined;
  }

  /**
   * The entity as data that is safe for JSON.
   * @throws `NOT_SERIALIZABLE`, `COMPONENT_NAME_CONFLICT`
   */
  serialize(): SavedEntity {
    return encodeEntity(this, new SavedNames('serialize'));
  }
}

export function encodeEntity(entity: Entity, names: SavedNames): SavedEntity {
  const { id, name } = entity;
  const place = Place.writing('serialize');
  place.entity = id;
  if (typeof name !== 'string') throw place.expected('a string', name, 'name');
  return { id, name, components: encodeComponents(memberOf(entity).components, names, place) };
}

/** An entity with the id that it had in a save. The counter rises past it. */
export function restoreEntity(id: number, name: string): Entity {
  savedId = id;
  const entity = new Entity(name);
  savedId = 0;
  return entity;
}
