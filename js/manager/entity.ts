import { checkArguments, ONE_EACH } from '../base/arguments.js';
import { brandOpaque } from '../base/brand.js';
import { expected } from '../base/errors.js';
import { stringifyJson } from '../base/json-text.js';
import { ClassEntity, stateOf } from '../classes/class-entity.js';
import { type Class, classOf } from '../classes/component-class.js';
import { listComponents } from '../classes/component-list.js';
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

/** The world writes the last two. */
const OWN_KEYS: readonly PropertyKey[] = ['name', 'eid', '_entityType'];

/** A name and some components, which are class instances. It works with or without a manager. */
export class Entity extends ClassEntity {
  /** The manager knows the entity by the name that it had when it was added. */
  name: string;

  static {
    brandOpaque(Entity, 'a manager Entity');
  }

  constructor(name: string) {
    if (arguments.length > 1) checkArguments('new Entity', arguments, 1, 'add components with addComponent()');
    if (typeof name !== 'string') throw expected('Entity', 'a name, as a string', name);
    super(restoredId ?? takeId());
    this.name = name;
  }

  /** From one counter that all managers share. The world knows the entity by its `eid`. */
  get id(): number {
    return stateOf(this).id;
  }

  /** Adds a component, replacing any of exactly the same class, and returns the entity. */
  addComponent(component: object): this {
    if (arguments.length > 1) checkArguments('addComponent', arguments, 1, ONE_EACH);
    stateOf(this).set(classOf('addComponent', component), component);
    return this;
  }

  /** Removes the component of this class, if there is one, and returns the entity. */
  removeComponent(type: Class): this {
    if (arguments.length > 1) checkArguments('removeComponent', arguments, 1, ONE_EACH);
    if (stateOf(this).get('removeComponent', type)) stateOf(this).delete(type);
    return this;
  }

  /** The component of exactly this class. It is `undefined` if there is none, which the type does not say. */
  getComponent<T>(type: Class<T>): T {
    if (arguments.length > 1) checkArguments('getComponent', arguments, 1, ONE_EACH);
    return stateOf(this).get('getComponent', type) as T;
  }

  /** Whether it has a component of exactly this class. */
  hasComponent(type: Class): boolean {
    if (arguments.length > 1) checkArguments('hasComponent', arguments, 1, ONE_EACH);
    return stateOf(this).get('hasComponent', type) !== undefined;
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
  const ownKey = Reflect.ownKeys(entity).find((key) => !OWN_KEYS.includes(key));
  if (ownKey !== undefined) throw path.error(`its property ${String(ownKey)} would be lost; keep that in a component`);
  return encoder.encode(id, name, listComponents(stateOf(entity).components));
}

/** An entity with the id that it had in a save, which must have been reserved. */
export function restoreEntity(id: number, name: string): Entity {
  restoredId = id;
  const entity = new Entity(name);
  restoredId = undefined;
  return entity;
}
