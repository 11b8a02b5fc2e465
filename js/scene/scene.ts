// Scene, Entity and Component refer to one another, so they share a file.
import { type Class, ClassStore, checkClass, classOf, Member } from '../core/classes/class-store.js';
import { expected, failure, invalid } from '../core/errors.js';
import { nameOf } from './decorators.js';
import { References } from './references.js';
import { Records, ReferenceTracker } from './tracker.js';

/** The base class of a scene's components. */
export class Component {
  /** The entity that it is on. The scene sets this. */
  entity: Entity | null = null;
}

interface Home {
  readonly scene: Scene;
  readonly store: ClassStore<Entity>;
  readonly records: Records;
}

/** Set only while a scene is making an entity. */
let creating: Home | undefined;

/** An entity of a {@link Scene}, made by `createEntity`. */
export class Entity {
  /** Any text. Names need not be unique. */
  name: string;
  readonly #home: Home;
  readonly #member = new Member<Entity>(this);

  /** @hidden */
  constructor(name: string) {
    if (!creating) throw invalid('Entity: use scene.createEntity(name)');
    this.#home = creating;
    creating = undefined;
    this.name = name;
    this.#home.store.join(this.#member);
  }

  static #recordsOf(value: unknown): Records | undefined {
    return value instanceof Entity ? value.#home.records : undefined;
  }

  /** Counts up from 1 in each scene, and is never reused. */
  get id(): number {
    return this.#member.eid;
  }

  /** `null` once it is destroyed. */
  get scene(): Scene | null {
    return this.isDestroyed ? null : this.#home.scene;
  }

  /** True from `destroy` on. */
  get isDestroyed(): boolean {
    return this.#member.world === null;
  }

  /** Removes the entity and its components. Every `@EntityRef()` to it now reads `null`. */
  destroy(): void {
    this.#member.leave();
    for (const type of this.#member.components.keys()) this.removeComponent(type as Class<Component>);
    this.#home.records.byTarget.delete(this.id);
  }

  /**
   * Adds a component, replacing any of exactly the same class, and returns it.
   * @throws `ENTITY_NOT_ALIVE`, or `INVALID_ARGUMENT` if the component is on another entity.
   */
  addComponent<T extends Component>(component: T): T {
    const call = 'addComponent';
    const type = classOf(call, component) as Class<Component>;
    if (!(component instanceof Component)) throw expected(call, 'a class that extends Component', component);
    if (this.isDestroyed) {
      throw failure('ENTITY_NOT_ALIVE', `${call}: entity ${this.id} is destroyed; check isDestroyed first`);
    }
    const replaced = this.getComponent(type);
    if (replaced === component) return component;
    if (component.entity?.getComponent(type) === component) {
      throw invalid(
        `${call}: this ${nameOf(component)} is on entity ${component.entity.id}; remove it there, or make another`,
      );
    }
    const references = References.of(component, Entity.#recordsOf);
    this.#member.set(type, component);
    if (replaced) Entity.#detach(replaced);
    component.entity = this;
    references?.attach(this.#home.records);
    return component;
  }

  /** The component of exactly this class. */
  getComponent<T extends Component>(type: Class<T>): T | null {
    return this.#member.get('getComponent', type) ?? null;
  }

  /** Whether it has a component of exactly this class. */
  hasComponent(type: Class<Component>): boolean {
    return this.#member.get('hasComponent', type) !== undefined;
  }

  /** Removes the component of this class, or this very component, and returns it. */
  removeComponent<T extends Component>(which: Class<T> | T): T | null {
    const type = (which instanceof Component ? classOf('removeComponent', which) : which) as Class<T>;
    const component = this.#member.get('removeComponent', type);
    if (!component || (which !== type && which !== component)) return null;
    this.#member.delete(type);
    Entity.#detach(component);
    return component;
  }

  static #detach(component: Component): void {
    component.entity = null;
    References.of(component, Entity.#recordsOf)?.detach();
  }
}

const classesOf = new WeakMap<EntitySystem, readonly Class[]>();

/** The base class of a scene's systems. */
export abstract class EntitySystem {
  /** The system gets the entities that have all these classes. With none, it gets every entity. */
  constructor(...classes: Class<Component>[]) {
    for (const type of classes) checkClass('EntitySystem', type);
    classesOf.set(this, classes);
  }

  /** Called by each `scene.update`, with a new list in id order. */
  abstract process(entities: readonly Entity[], dt: number): void;
}

/** Entities with class components, and the systems that run on them. */
export class Scene {
  readonly #home: Home = { scene: this, store: new ClassStore(), records: new Records() };
  readonly #systems = new Set<EntitySystem>();
  /** Knows which `@EntityRef()` fields point at each entity. */
  readonly referenceTracker: ReferenceTracker<Component> = new ReferenceTracker(this.#home.records);

  /** Makes an entity with no components. */
  createEntity(name: string): Entity {
    if (typeof name !== 'string') throw expected('createEntity', 'a name', name);
    creating = this.#home;
    return new Entity(name);
  }

  /** The live entity with this id. */
  findEntityById(id: number | null | undefined): Entity | null {
    return this.#home.store.find(id);
  }

  /** Adds a system, to run after the others, and returns it. Adding it again changes nothing. */
  addSystem<T extends EntitySystem>(system: T): T {
    if (!classesOf.has(system) || typeof system.process !== 'function') {
      throw expected('addSystem', 'an instance of an EntitySystem that has process()', system);
    }
    this.#systems.add(system);
    return system;
  }

  /** Runs each system, on the entities that match when its turn comes. */
  update(dt = 0): void {
    if (typeof dt !== 'number') throw expected('update', 'a number', dt);
    for (const system of [...this.#systems]) {
      system.process(this.#home.store.with('update', classesOf.get(system) as readonly Class[]), dt);
    }
  }
}
