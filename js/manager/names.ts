import { nameClass } from '../base/brand.js';
import { expected, invalid, warnDropped } from '../base/errors.js';
import type { ClassStore } from '../classes/class-store.js';
import { Entity, memberOf } from './entity.js';

/** The manager's `entities`. Writing to it adds and removes entities, as it would in a plain Map. */
export class Names extends Map<string, Entity> {
  readonly #store: ClassStore<Entity>;
  /** Every entity of the manager, with the name that it was last given. */
  readonly #nameOf = new Map<Entity, string | undefined>();
  readonly #changed: (name: string) => void;

  static {
    // It keeps the tag of a Map: Vue calls a Map's methods on the Map itself, where private members are in reach.
    nameClass(Names, "a manager's entities");
  }

  constructor(store: ClassStore<Entity>, changed: (name: string) => void) {
    super();
    this.#changed = changed;
    this.#store = store;
  }

  override set(name: string, entity: Entity): this {
    if (!(entity instanceof Entity)) throw expected('entities.set', 'an Entity', entity);
    const member = memberOf(entity);
    if (!member.world) this.#store.join(member);
    if (!this.#store.holds(member))
      throw invalid(`entities.set: entity ${entity.id} is in another manager; remove it there first`);
    if (this.get(name) === entity) return this;
    this.#unname(entity);
    this.#nameOf.set(entity, name);
    super.set(name, entity);
    this.#changed(name);
    return this;
  }

  override delete(name: string, extra?: unknown): boolean {
    warnDropped('entities.delete', extra);
    const entity = this.get(name);
    if (entity) Names.remove(this, entity);
    return entity !== undefined;
  }

  override clear(): void {
    for (const entity of this.#nameOf.keys()) Names.remove(this, entity);
  }

  // These are static, so that they are no members of the Map that users see.

  /** Adds an entity that is in no manager, and that no name leads to. */
  static addUnnamed(names: Names, entity: Entity): void {
    names.#store.join(memberOf(entity));
    names.#nameOf.set(entity, undefined);
  }

  static remove(names: Names, entity: Entity): void {
    names.#unname(entity);
    if (names.#nameOf.delete(entity)) memberOf(entity).leave();
  }

  #unname(entity: Entity): void {
    const name = this.#nameOf.get(entity) as string;
    // A later entity may have taken the name over.
    if (this.get(name) !== entity) return;
    super.delete(name);
    this.#changed(name);
  }
}
