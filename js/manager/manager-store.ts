import { stateOf } from '../classes/class-entity.js';
import { ClassStore, type WorldOption } from '../classes/class-store.js';
import type { Class } from '../classes/component-class.js';
import type { KeptInstance } from '../core/internal.js';
import type { Entity } from './entity.js';
import { EntityMap } from './entity-map.js';
import { ENTITY_TYPE } from './format.js';
import type { LoadedSave } from './read.js';
import { loadWorldPart } from './world-part.js';

/** A manager's entities, and the names that lead to them. */
export class ManagerStore extends ClassStore<Entity> {
  readonly byName: EntityMap;

  constructor(options: WorldOption, onNameChange: (name: string, entity: Entity | undefined) => void) {
    super('new EntityManager', ENTITY_TYPE, options);
    this.byName = new EntityMap(this, onNameChange);
  }

  /** The new entities come in before the old ones go, so that a world with no room for them leaves the old ones. */
  replaceAll(save: LoadedSave): void {
    const old = this.all();
    this.#insertAll(save);
    try {
      this.removeMany(old);
    } finally {
      for (const [id, key] of save.keys) {
        const entity = save.entities.get(id) as Entity;
        // A hook may have destroyed it.
        if (stateOf(entity).store === this) this.byName.set(key, entity);
      }
    }
  }

  /** All or none. */
  #insertAll({ entities, worldPart, components }: LoadedSave): void {
    try {
      if (worldPart !== undefined) loadWorldPart(this.world, worldPart, entities, components);
      // One that has had an eid, and is not registered, has been destroyed by a hook.
      for (const entity of entities.values()) if (entity.eid === 0 || this.isRegistered(entity)) this.insert(entity);
    } catch (error) {
      const registered = [...entities.values()].filter((entity) => this.isRegistered(entity));
      this.world.destroyMany(registered.map(({ eid }) => eid));
      throw error;
    }
  }

  protected override onLeft(entity: Entity): void {
    EntityMap.forget(this.byName, entity);
  }

  protected override captureOwn(): () => void {
    const names = [...this.byName.keys()];
    const named = [...this.byName.values()];
    return () => {
      for (let i = 0; i < names.length; i++) EntityMap.giveKey(this.byName, names[i], named[i]);
    };
  }

  protected override describe(type: Class, instance: object): KeptInstance {
    const name: unknown = Object.getOwnPropertyDescriptor(type, 'componentName')?.value;
    return { name: typeof name === 'string' ? name : undefined, instance, references: new Map() };
  }
}
