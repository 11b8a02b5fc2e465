import { type ClassEntity, isClassEntity, stateOf } from '../classes/class-entity.js';
import { ClassStore, type WorldOption } from '../classes/class-store.js';
import type { Class } from '../classes/component-class.js';
import { findComponent } from '../classes/component-list.js';
import { isSame, unwrap } from '../classes/unwrap.js';
import type { KeptInstance } from '../core/internal.js';
import { givenNameOf } from './metadata.js';
import { RefFields } from './references.js';
import { ReferenceIndex } from './tracker.js';

/** What the store needs of a component. */
interface Attachable {
  entity: ClassEntity | null;
}

/** For when a component has left its entity. */
export function detach(component: Attachable): void {
  RefFields.installedOn(component)?.detach();
  try {
    component.entity = null;
  } catch {
    // It has been frozen since it was added, which must not stop the world midway through a change.
  }
}

/** The entity that has the component. Its `entity` alone does not say so, since that may have been copied. */
export function ownerOf(type: Class, component: Attachable): ClassEntity | undefined {
  const { entity } = component;
  return entity && isClassEntity(entity) && isSame(findComponent(stateOf(entity).components, type), component)
    ? entity
    : undefined;
}

/** A scene's entities, and the references between them. `S` is the type of the scene. */
export class SceneStore<S, E extends ClassEntity> extends ClassStore<E> {
  readonly referenceIndex = new ReferenceIndex();
  readonly byId = new Map<number, E>();
  /** A restore does not rewind it, since it does not rewind the ids that components have stored. */
  lastId = 0;
  /** The entity whose own `destroy` is running. */
  #destroying: E | undefined;

  constructor(
    readonly scene: S,
    options: WorldOption,
  ) {
    super('new Scene', 'SceneEntity', options);
  }

  protected override admit(entity: E, eid: number): void {
    const { id } = stateOf(entity);
    super.admit(entity, eid);
    this.byId.set(id, entity);
    this.lastId = Math.max(this.lastId, id);
  }

  override remove(entity: E): void {
    this.#destroying = entity;
    try {
      super.remove(entity);
    } finally {
      this.#destroying = undefined;
    }
  }

  protected override onLeft(entity: E): void {
    const state = stateOf(entity);
    const { components } = state;
    state.components = undefined;
    this.byId.delete(state.id);
    this.referenceIndex.byTargetId.delete(state.id);
    // A write through a reactive proxy may run the user's code, which is safe only if the world is in no larger change.
    const mayNotify = entity === this.#destroying;
    for (let node = components; node !== undefined; node = node.next) {
      const component = node.component as Attachable;
      detach(mayNotify ? component : unwrap(component));
    }
  }

  protected override captureOwn(entities: readonly E[]): () => void {
    const restoreTargets = this.referenceIndex.capture();
    return () => {
      for (const entity of entities) {
        for (let node = stateOf(entity).components; node !== undefined; node = node.next) {
          this.#reattach(entity, node.type, unwrap(node.component as Attachable));
        }
      }
      restoreTargets();
    };
  }

  #reattach(entity: E, type: Class, component: Attachable): void {
    // It may have moved to a scene of another world since the snapshot.
    const owner = ownerOf(type, component);
    if (owner && owner !== entity) stateOf(owner).delete(type);
    Reflect.set(component, 'entity', entity);
    RefFields.installedOn(component)?.attachEmpty(this.referenceIndex);
  }

  protected override describe(_: Class, instance: object): KeptInstance {
    const references = RefFields.installedOn(instance)?.targets() ?? new Map();
    return { name: givenNameOf(instance), instance, references };
  }
}
