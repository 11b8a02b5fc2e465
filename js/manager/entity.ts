import { checkArguments, ONE_EACH } from '../base/arguments.js';
import { brandOpaque } from '../base/brand.js';
import { expected } from '../base/errors.js';
import { stringifyJson } from '../base/json-text.js';
import { ComponentSet } from '../classes/class-store.js';
import { type Class, classOf } from '../classes/component-class.js';
import { EntityEncoder } from './entity-encoder.js';
import { takeId } from './ids.js';

/** What `Entity.serialize` returns, and one item of the manager's save. */
export interface SavedEntity {
  id: number;
  name: string;
  /** By saved name. */
  // biome-ignore lint/suspicious/noExplicitAny: each class chooses its data
  components: Record<string, any>;
  /** Only from `Entity.serialize`, and only if its components hold an object more than once: those objects. */
  shared?: Record<string, unknown>;
}

/** Set only by `restoreEntity`: the id that the constructor takes in place of a new one. */
let restoredId: number | undefined;

/** Reaches an entity's private components. The class sets it, since only code inside the class can. */
export let componentSetOf: (entity: Entity) => ComponentSet<Entity>;

/** A name and some components, which are class instances. It works with or without a manager. */
export class Entity {
  /** The manager knows the entity by the name that it had when it was added. */
  name: string;
  readonly #id: number;
  readonly #components = new ComponentSet<Entity>(this);

  static {
    brandOpaque(Entity, 'a manager Entity');
    componentSetOf = (entity): ComponentSet<Entity> => entity.#components;
  }

  constructor(name: string) {
    checkArguments('new Entity', arguments, 1, 'add components with addComponent()');
    if (typeof name !== 'string') throw expected('Entity', 'a name, as a string', name);
    this.#id = restoredId ?? takeId();
    this.name = name;
  }

  /** From one counter that all managers share. */
  get id(): number {
    return this.#id;
  }

  /** Adds a component, replacing any of exactly the same class, and returns the entity. */
  addComponent(component: object): this {
    checkArguments('addComponent', arguments, 1, ONE_EACH);
    this.#components.set(classOf('addComponent', component), component);
    return this;
  }

  /** Removes the component of this class, if there is one, and returns the entity. */
  removeComponent(type: Class): this {
    checkArguments('removeComponent', arguments, 1, ONE_EACH);
    if (this.#components.get('removeComponent', type)) this.#components.delete(type);
    return this;
  }

  /** The component of exactly this class. It is `undefined` if there is none, which the type does not say. */
  getComponent<T>(type: Class<T>): T {
    checkArguments('getComponent', arguments, 1, ONE_EACH);
    return this.#components.get('getComponent', type) as T;
  }

  /** Whether it has a component of exactly this class. */
  hasComponent(type: Class): boolean {
    checkArguments('hasComponent', arguments, 1, ONE_EACH);
    return this.#components.get('hasComponent', type) !== undefined;
  }

  /**
   * The entity as data that is safe for JSON.
   * @throws `NOT_SERIALIZABLE`, `COMPONENT_NAME_CONFLICT`
   */
  serialize(): SavedEntity {
    checkArguments('serialize', arguments, 0);
    const encoder = new EntityEncoder();
    const saved = { ...encodeEntity(this, encoder), shared: encoder.finish() };
    return JSON.parse(stringifyJson('serialize', saved));
  }
}

/** Refuses an entity that has more to it than an id, a name and components. */
export function encodeEntity(entity: Entity, encoder: EntityEncoder): object {
  const { id, name } = entity;
  const { path } = encoder;
  path.entity = id;
  if (typeof name !== 'string') throw path.expected('a string', name, 'name');
  if (Object.getPrototypeOf(entity) !== Entity.prototype) {
    throw path.error(`its class ${entity.constructor.name} would be lost; use Entity itself, and add a component`);
  }
  const ownKey = Reflect.ownKeys(entity).find((key) => key !== 'name');
  if (ownKey !== undefined) throw path.error(`its property ${String(ownKey)} would be lost; keep that in a component`);
  return encoder.encode(id, name, componentSetOf(entity).byClass);
}

/** An entity with the id that it had in a save, which must have been reserved. */
export function restoreEntity(id: number, name: string): Entity {
  restoredId = id;
  const entity = new Entity(name);
  restoredId = undefined;
  return entity;
}
