import { checkArguments, ONE_EACH } from '../base/arguments.js';
import { nameClass } from '../base/brand.js';
import { expected, invalid } from '../base/errors.js';
import { stateOf } from '../classes/class-entity.js';
import type { ClassStore } from '../classes/class-store.js';
import { Entity } from './entity.js';

/** The manager's `entities`. Writing to it adds and removes entities, as it would in a plain Map. */
export class EntityMap extends Map<string, Entity> {
  readonly #store: ClassStore<Entity>;
  readonly #onChange: (name: string, entity: Entity | undefined) => void;

  static {
    // It keeps the tag of a Map: Vue calls a Map's methods on the Map itself, where private members are in reach.
    nameClass(EntityMap, "a manager's entities");
  }

  /** `onChange` is told of each name that has come to lead to another entity, or to none. */
  constructor(store: ClassStore<Entity>, onChange: (name: string, entity: Entity | undefined) => void) {
    super();
    this.#onChange = onChange;
    this.#store = store;
  }

  override set(name: string, entity: Entity): this {
    if (arguments.length > 2) checkArguments('entities.set', arguments, 2);
    if (!(entity instanceof Entity)) throw expected('entities.set', 'an Entity', entity);
    const { store } = stateOf(entity);
    if (store && store !== this.#store) {
      throw invalid(`entities.set: entity ${entity.id} is in another manager; remove it there first`);
    }
    if (this.get(name) === entity) return this;
    if (store) this.#removeKey(entity);
    else this.#store.insert(entity);
    this.#setKey(name, entity);
    return this;
  }

  override delete(name: string): boolean {
    if (arguments.length > 1) checkArguments('entities.delete', arguments, 1, ONE_EACH);
    const entity = this.get(name);
    if (entity) this.#store.remove(entity);
    return entity !== undefined;
  }

  override clear(): void {
    checkArguments('entities.clear', arguments, 0, 'to remove one entity, use delete(name)');
    this.#store.removeMany(this.#store.all());
  }

  // These are static, so that they do not show as methods of the Map that users see.

  /** For an entity that is in the store, and has no key. */
  static giveKey(map: EntityMap, name: string, entity: Entity): void {
    map.#setKey(name, entity);
  }

  /** For an entity that has left the store. */
  static forget(map: EntityMap, entity: Entity): void {
    map.#removeKey(entity);
  }

  #setKey(name: string, entity: Entity): void {
    stateOf(entity).key = name;
    super.set(name, entity);
    this.#onChange(name, entity);
  }

  #removeKey(entity: Entity): void {
    const name = stateOf(entity).key as string;
    // A later entity may have taken the name over.
    if (this.get(name) !== entity) return;
    super.delete(name);
    this.#onChange(name, undefined);
  }
}
