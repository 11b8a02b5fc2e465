import type { ClassStore } from '../core/classes/class-store.js';
import { expected, invalid } from '../core/errors.js';
import { Entity, memberOf } from './entity.js';

/** The manager's `entities`. Writing to it adds and removes entities, as it would in a plain Map. */
export class Names extends Map<string, Entity> {
  readonly #store: ClassStore<Entity>;
  readonly #nameOf = new Map<Entity, string>();
  readonly #changed: (name: string) => void;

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

  override delete(name: string): boolean {
    const entity = this.get(name);
    if (entity) Names.remove(this, entity);
    return entity !== undefined;
  }

  override clear(): void {
    for (const entity of this.#nameOf.keys()) Names.remove(this, entity);
  }

  /** Static, so that it is no member of the Map that users see. */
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
