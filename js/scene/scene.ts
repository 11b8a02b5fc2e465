// Scene, Entity and Component refer to one another, so they share a file.
import { checkArguments, checkOneId, ONE_EACH } from '../base/arguments.js';
import { brandOpaque, nameClass } from '../base/brand.js';
import { expected, failure, invalid } from '../base/errors.js';
import { ClassEntity, stateOf } from '../classes/class-entity.js';
import type { WorldOption } from '../classes/class-store.js';
import { type Class, checkClass, classOf } from '../classes/component-class.js';
import { isSame } from '../classes/unwrap.js';
import type { World } from '../core/internal.js';
import { nameOf } from './metadata.js';
import { RefFields } from './references.js';
import { detach, ownerOf, SceneStore } from './scene-store.js';
import { type ReferenceIndex, ReferenceTracker } from './tracker.js';

/** The base class of a scene's components. */
export class Component {
  /** The entity that it is on. The scene sets this. */
  entity: Entity | null = null;

  static {
    nameClass(Component, 'a Component instance');
  }
}

type Store = SceneStore<Scene, Entity>;

/** Undefined once the entity is destroyed. */
const storeOf = (entity: Entity): Store | undefined => stateOf(entity).store as Store | undefined;

function referenceIndexOf(value: unknown): ReferenceIndex | null | undefined {
  return value instanceof Entity ? (storeOf(value)?.referenceIndex ?? null) : undefined;
}

/** The new entity's id while `createEntity` runs, and otherwise 0, which is how the constructor refuses other callers. */
let creatingId = 0;

/** An entity of a {@link Scene}, made by `createEntity`. */
export class Entity extends ClassEntity {
  /** Any text. Names need not be unique. */
  name: string;

  static {
    brandOpaque(Entity, 'a scene Entity');
  }

  /** @hidden */
  constructor(name: string) {
    if (creatingId === 0) throw invalid('Entity: only a scene can make its entities; use scene.createEntity(name)');
    super(creatingId);
    creatingId = 0;
    this.name = name;
  }

  /** Counts up from 1 in each scene, and is never reused. The world knows the entity by its `eid`. */
  get id(): number {
    return stateOf(this).id;
  }

  /** `null` once it is destroyed. */
  get scene(): Scene | null {
    return storeOf(this)?.scene ?? null;
  }

  /** True once it is destroyed, by the scene or by its world, unless a `restore` has brought it back. */
  get isDestroyed(): boolean {
    return storeOf(this) === undefined;
  }

  /** Removes the entity and its components. Every `@EntityRef()` to it now reads `null`. */
  destroy(): void {
    if (arguments.length > 0) checkArguments('destroy', arguments, 0);
    storeOf(this)?.remove(this);
  }

  /**
   * Adds a component, replacing any of exactly the same class, and returns it.
   * @throws `ENTITY_NOT_ALIVE`, or `INVALID_ARGUMENT` if the component is on another entity.
   */
  addComponent<T extends Component>(component: T): T {
    if (arguments.length > 1) checkArguments('addComponent', arguments, 1, ONE_EACH);
    const call = 'addComponent';
    const type = classOf(call, component) as Class<Component>;
    if (!(component instanceof Component)) {
      throw expected(call, 'an instance of a class that extends Component', component);
    }
    const store = storeOf(this);
    if (!store) throw failure('ENTITY_NOT_ALIVE', `${call}: entity ${this.id} is destroyed; check isDestroyed first`);
    const state = stateOf(this);
    const replaced = state.get(call, type);
    if (isSame(replaced, component)) {
      state.set(type, component);
      return component;
    }
    const owner = ownerOf(type, component);
    if (owner) {
      const problem = `this ${nameOf(component)} is already on entity ${stateOf(owner).id}`;
      throw invalid(`${call}: ${problem}; remove it there first, or make another`);
    }
    const refFields = RefFields.of(component, referenceIndexOf);
    state.set(type, component);
    if (replaced) detach(replaced);
    component.entity = this;
    refFields?.attach(store.referenceIndex);
    return component;
  }

  /** The component of exactly this class. */
  getComponent<T extends Component>(type: Class<T>): T | null {
    if (arguments.length > 1) checkArguments('getComponent', arguments, 1, ONE_EACH);
    return stateOf(this).get('getComponent', type) ?? null;
  }

  /** Whether it has a component of exactly this class. */
  hasComponent(type: Class<Component>): boolean {
    if (arguments.length > 1) checkArguments('hasComponent', arguments, 1, ONE_EACH);
    return stateOf(this).get('hasComponent', type) !== undefined;
  }

  /** Removes the component of this class, or this very component, and returns it. */
  removeComponent<T extends Component>(which: Class<T> | T): T | null {
    if (arguments.length > 1) checkArguments('removeComponent', arguments, 1, ONE_EACH);
    const type = (which instanceof Component ? classOf('removeComponent', which) : which) as Class<T>;
    const component = stateOf(this).get('removeComponent', type);
    if (!component || (which !== type && !isSame(component, which))) return null;
    stateOf(this).delete(type);
    detach(component);
    return component;
  }
}

/**
 * Gives a system's classes. It is a function because reactive proxies hand those out unwrapped, so it is the same
 * whether or not the system is behind a proxy, and can serve as the system's identity.
 */
type Matcher = () => readonly Class[];

const MATCHER = Symbol('matcher');

/** The base class of a scene's systems. */
export abstract class EntitySystem {
  static {
    nameClass(EntitySystem, 'an EntitySystem');
  }

  /** The system gets the entities that have all these classes. With none, it gets every entity. */
  constructor(...classes: Class<Component>[]) {
    for (const type of classes) checkClass('EntitySystem', type);
    Object.defineProperty(this, MATCHER, { value: (): readonly Class[] => classes });
  }

  /** Called by each `scene.update`, with a new list in id order. */
  abstract process(entities: readonly Entity[], dt: number): void;
}

/** Entities with class components, and the systems that run on them. */
export class Scene {
  readonly #store: Store;
  /** Each as it was given, which may be in a proxy. */
  readonly #systems = new Map<Matcher, EntitySystem>();
  /** Knows which `@EntityRef()` fields point at each entity. */
  readonly referenceTracker: ReferenceTracker<Component>;

  static {
    brandOpaque(Scene, 'a Scene');
  }

  constructor(options: WorldOption = {}) {
    checkArguments('new Scene', arguments, 1, 'put all the options in one object');
    this.#store = new SceneStore<Scene, Entity>(this, options);
    this.referenceTracker = new ReferenceTracker(this.#store.referenceIndex);
  }

  /** The world in which each entity is a registered object, of the type `'SceneEntity'`. */
  get world(): World {
    return this.#store.world;
  }

  /** Makes an entity with no components. */
  createEntity(name: string): Entity {
    if (arguments.length > 1) checkArguments('createEntity', arguments, 1, 'add components with addComponent()');
    if (typeof name !== 'string') throw expected('createEntity', 'a name, as a string', name);
    creatingId = this.#store.lastId + 1;
    const entity = new Entity(name);
    this.#store.insert(entity);
    return entity;
  }

  /** Destroys all its entities, and no others of its world. The systems stay. */
  clear(): void {
    checkArguments('clear', arguments, 0, 'to destroy one entity, use entity.destroy()');
    this.#store.removeMany(this.#store.all());
  }

  /** The live entity with this id. */
  findEntityById(id: number | null | undefined): Entity | null {
    if (arguments.length > 1) checkArguments('findEntityById', arguments, 1, ONE_EACH);
    checkOneId('findEntityById', id);
    return this.#store.byId.get(id as number) ?? null;
  }

  /** Adds a system, to run after the others, and returns it. Adding it again changes nothing. */
  addSystem<T extends EntitySystem>(system: T): T {
    checkArguments('addSystem', arguments, 1, ONE_EACH);
    const matcher: Matcher | undefined = Object(system)[MATCHER];
    if (!matcher) throw expected('addSystem', 'an instance of a class that extends EntitySystem', system);
    if (typeof system.process !== 'function') {
      throw invalid(
        `addSystem: ${system.constructor.name} has no process(entities, dt); define that method in its class`,
      );
    }
    if (!this.#systems.has(matcher)) this.#systems.set(matcher, system);
    return system;
  }

  /** Runs each system, on the entities that match and are not disabled when its turn comes. */
  update(dt = 0): void {
    checkArguments('update', arguments, 1);
    if (typeof dt !== 'number') throw expected('update', 'the time step as a number', dt);
    for (const [matcher, system] of [...this.#systems]) {
      system.process(this.#store.with('update', matcher()), dt);
    }
  }
}
