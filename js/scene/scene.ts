// Scene, Entity and Component refer to one another, so they share a file.
import { checkArguments, checkOneId, ONE_EACH } from '../base/arguments.js';
import { brandOpaque, nameClass } from '../base/brand.js';
import { expected, failure, invalid } from '../base/errors.js';
import { ClassStore, ComponentSet } from '../classes/class-store.js';
import { type Class, checkClass, classOf } from '../classes/component-class.js';
import { isSame } from '../classes/unwrap.js';
import { nameOf } from './metadata.js';
import { RefFields } from './references.js';
import { ReferenceIndex, ReferenceTracker } from './tracker.js';

/** The base class of a scene's components. */
export class Component {
  /** The entity that it is on. The scene sets this. */
  entity: Entity | null = null;

  static {
    nameClass(Component, 'a Component instance');
  }
}

/** What a scene shares with its entities. */
interface SceneState {
  readonly scene: Scene;
  readonly store: ClassStore<Entity>;
  readonly referenceIndex: ReferenceIndex;
}

/** Set only while `createEntity` runs, which is how the constructor knows its scene and refuses other callers. */
let creating: SceneState | undefined;

/** An entity of a {@link Scene}, made by `createEntity`. */
export class Entity {
  /** Any text. Names need not be unique. */
  name: string;
  /** Null once it is destroyed, so that keeping it does not keep the scene's memory. */
  #sceneState: SceneState | null;
  readonly #components = new ComponentSet<Entity>(this);

  static {
    brandOpaque(Entity, 'a scene Entity');
  }

  /** @hidden */
  constructor(name: string) {
    if (!creating) throw invalid('Entity: only a scene can make its entities; use scene.createEntity(name)');
    this.#sceneState = creating;
    creating = undefined;
    this.name = name;
    this.#sceneState.store.insert(this.#components);
  }

  static #referenceIndexOf(value: unknown): ReferenceIndex | null | undefined {
    return value instanceof Entity ? (value.#sceneState?.referenceIndex ?? null) : undefined;
  }

  /** Counts up from 1 in each scene, and is never reused. */
  get id(): number {
    return this.#components.eid;
  }

  /** `null` once it is destroyed. */
  get scene(): Scene | null {
    return this.#sceneState?.scene ?? null;
  }

  /** True from `destroy` on. */
  get isDestroyed(): boolean {
    return this.#sceneState === null;
  }

  /** Removes the entity and its components. Every `@EntityRef()` to it now reads `null`. */
  destroy(): void {
    checkArguments('destroy', arguments, 0);
    const sceneState = this.#sceneState;
    this.#sceneState = null;
    this.#components.leaveStore();
    for (const type of this.#components.byClass.keys()) this.removeComponent(type as Class<Component>);
    sceneState?.referenceIndex.byTargetId.delete(this.id);
  }

  /**
   * Adds a component, replacing any of exactly the same class, and returns it.
   * @throws `ENTITY_NOT_ALIVE`, or `INVALID_ARGUMENT` if the component is on another entity.
   */
  addComponent<T extends Component>(component: T): T {
    checkArguments('addComponent', arguments, 1, ONE_EACH);
    const call = 'addComponent';
    const type = classOf(call, component) as Class<Component>;
    if (!(component instanceof Component)) {
      throw expected(call, 'an instance of a class that extends Component', component);
    }
    const sceneState = this.#sceneState;
    if (!sceneState) {
      throw failure('ENTITY_NOT_ALIVE', `${call}: entity ${this.id} is destroyed; check isDestroyed first`);
    }
    const replaced = this.getComponent(type);
    if (isSame(replaced, component)) {
      this.#components.set(type, component);
      return component;
    }
    if (component.entity && isSame(component.entity.getComponent(type), component)) {
      const problem = `this ${nameOf(component)} is already on entity ${component.entity.id}`;
      throw invalid(`${call}: ${problem}; remove it there first, or make another`);
    }
    const refFields = RefFields.of(component, Entity.#referenceIndexOf);
    this.#components.set(type, component);
    if (replaced) Entity.#detach(replaced);
    component.entity = this;
    refFields?.attach(sceneState.referenceIndex);
    return component;
  }

  /** The component of exactly this class. */
  getComponent<T extends Component>(type: Class<T>): T | null {
    checkArguments('getComponent', arguments, 1, ONE_EACH);
    return this.#components.get('getComponent', type) ?? null;
  }

  /** Whether it has a component of exactly this class. */
  hasComponent(type: Class<Component>): boolean {
    checkArguments('hasComponent', arguments, 1, ONE_EACH);
    return this.#components.get('hasComponent', type) !== undefined;
  }

  /** Removes the component of this class, or this very component, and returns it. */
  removeComponent<T extends Component>(which: Class<T> | T): T | null {
    checkArguments('removeComponent', arguments, 1, ONE_EACH);
    const type = (which instanceof Component ? classOf('removeComponent', which) : which) as Class<T>;
    const component = this.#components.get('removeComponent', type);
    if (!component || (which !== type && !isSame(component, which))) return null;
    this.#components.delete(type);
    Entity.#detach(component);
    return component;
  }

  static #detach(component: Component): void {
    component.entity = null;
    RefFields.of(component, Entity.#referenceIndexOf)?.detach();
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
  readonly #sceneState: SceneState = {
    scene: this,
    store: new ClassStore('new Scene'),
    referenceIndex: new ReferenceIndex(),
  };
  /** Each as it was given, which may be in a proxy. */
  readonly #systems = new Map<Matcher, EntitySystem>();
  /** Knows which `@EntityRef()` fields point at each entity. */
  readonly referenceTracker: ReferenceTracker<Component> = new ReferenceTracker(this.#sceneState.referenceIndex);

  static {
    brandOpaque(Scene, 'a Scene');
  }

  /** Makes an entity with no components. */
  createEntity(name: string): Entity {
    checkArguments('createEntity', arguments, 1, 'add components with addComponent()');
    if (typeof name !== 'string') throw expected('createEntity', 'a name, as a string', name);
    creating = this.#sceneState;
    return new Entity(name);
  }

  /** The live entity with this id. */
  findEntityById(id: number | null | undefined): Entity | null {
    checkArguments('findEntityById', arguments, 1, ONE_EACH);
    checkOneId('findEntityById', id);
    return this.#sceneState.store.find(id);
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

  /** Runs each system, on the entities that match when its turn comes. */
  update(dt = 0): void {
    checkArguments('update', arguments, 1);
    if (typeof dt !== 'number') throw expected('update', 'the time step as a number', dt);
    for (const [matcher, system] of [...this.#systems]) {
      system.process(this.#sceneState.store.with('update', matcher()), dt);
    }
  }
}
