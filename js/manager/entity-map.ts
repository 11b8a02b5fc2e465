import { checkArguments, ONE_EACH } from '../base/arguments.js';
import { nameClass } from '../base/brand.js';
import { expected, invalid } from '../base/errors.js';
import type { ClassStore } from '../classes/class-store.js';
import { componentSetOf, Entity } from './entity.js';

/** The manager's `entities`. Writing to it adds and removes entities, as it would in a plain Map. */
export class EntityMap extends Map<string, Entity> {
  readonly #store: ClassStore<Entity>;
  /** Every entity of the manager, with the key that it was last set under, if any. */
  readonly #keyOf = new Map<Entity, string | undefined>();
  readonly #onChange: (name: string) => void;

  static {
    // It keeps the tag of a Map: Vue calls a Map's methods on the Map itself, where private members are in reach.
    nameClass(EntityMap, "a manager's entities");
  }

  /** `onChange` is told of each name that has come to lead to another entity, or to none. */
  constructor(store: ClassStore<Entity>, onChange: (name: string) => void) {
    super();
    this.#onChange = onChange;
    this.#store = store;
  }

  override set(name: string, entity: Entity): this {
    checkArguments('entities.set', arguments, 2);
    if (!(entity instanceof Entity)) throw expected('entities.set', 'an Entity', entity);
    const components = componentSetOf(entity);
    if (!components.world) this.#store.insert(components);
    if (!this.#store.contains(components)) {
      throw invalid(`entities.set: entity ${entity.id} is in another manager; remove it there first`);
    }
    if (this.get(name) === entity) return this;
    this.#removeKey(entity);
    this.#keyOf.set(entity, name);
    super.set(name, entity);
    this.#onChange(name);
    return this;
  }

  override delete(name: string): boolean {
    checkArguments('entities.delete', arguments, 1, ONE_EACH);
    const entity = this.get(name);
    if (entity) EntityMap.remove(this, entity);
    return entity !== undefined;
  }

  override clear(): void {
    checkArguments('entities.clear', arguments, 0, 'to remove one entity, use delete(name)');
    for (const entity of this.#keyOf.keys()) EntityMap.remove(this, entity);
  }

  // These are static, so that they do not show as methods of the Map that users see.

  /** Adds an entity that is in no manager, and that no name leads to. */
  static addUnnamed(map: EntityMap, entity: Entity): void {
    map.#store.insert(componentSetOf(entity));
    map.#keyOf.set(entity, undefined);
  }

  static remove(map: EntityMap, entity: Entity): void {
    map.#removeKey(entity);
    if (map.#keyOf.delete(entity)) componentSetOf(entity).leaveStore();
  }

  #removeKey(entity: Entity): void {
    const name = this.#keyOf.get(entity) as string;
    // A later entity may have taken the name over.
    if (this.get(name) !== entity) return;
    super.delete(name);
    this.#onChange(name);
  }
}
