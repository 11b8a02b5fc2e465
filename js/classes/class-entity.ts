// What the entities of a scene and of a manager have in common.
import { type Class, checkClass } from './component-class.js';
import { type ComponentList, findComponent, replaceComponent } from './component-list.js';

/** What an entity tells its store, which lists entities by class. */
export interface EntityStore {
  noteAdded(state: EntityState, type: Class): void;
  noteRemoved(state: EntityState, type: Class): void;
}

/** The private state of one entity. */
export class EntityState {
  components: ComponentList = undefined;
  /** Undefined while it is in none, so that keeping the entity does not keep a world. */
  store: EntityStore | undefined = undefined;
  /** Its id in the store's world. The entity's own `eid` is only a label, which any world may overwrite. */
  eid = 0;
  /** Its position in the store's roster. */
  slot = 0;
  /** In a manager, the key that it was last set under. Another entity may have taken that over. */
  key: string | undefined = undefined;

  constructor(readonly id: number) {}

  /** Throws unless `type` is a class. */
  get<T>(call: string, type: Class<T>): T | undefined {
    const component = findComponent(this.components, type);
    if (component === undefined) checkClass(call, type);
    return component as T | undefined;
  }

  set(type: Class, component: object): void {
    if (findComponent(this.components, type) === undefined) {
      this.components = { type, component, next: this.components };
      this.store?.noteAdded(this, type);
    } else {
      this.components = replaceComponent(this.components, type, component);
    }
  }

  /** It must have the class. */
  delete(type: Class): void {
    this.components = replaceComponent(this.components, type, undefined);
    this.store?.noteRemoved(this, type);
  }
}

/** Reaches an entity's private state. The class sets these, since only code inside the class can. */
export let stateOf: (entity: ClassEntity) => EntityState;
export let isClassEntity: (object: object) => object is ClassEntity;

/** The base of both classes that are named Entity. */
export abstract class ClassEntity {
  /** Its id in the world of its scene or manager, or 0 while it is in none. */
  readonly eid: number = 0;
  /** @hidden The world writes its type string here. */
  protected readonly _entityType: string | undefined = undefined;
  readonly #state: EntityState;

  static {
    stateOf = (entity): EntityState => entity.#state;
    isClassEntity = (object): object is ClassEntity => #state in object;
  }

  /** @hidden */
  protected constructor(id: number) {
    this.#state = new EntityState(id);
  }
}

export function writeEid(entity: ClassEntity, eid: number): void {
  try {
    (entity as { eid: number }).eid = eid;
  } catch {
    // Like any registered object, one that has been frozen keeps the label that it has.
  }
}
