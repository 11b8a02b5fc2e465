import { brandOpaque } from '../base/brand.js';
import { nameOf } from './metadata.js';

/** What the tracker needs of an entity. */
export interface Target {
  readonly id: number;
  readonly isDestroyed: boolean;
}

/** The state of one `@EntityRef()` field. */
export interface Reference {
  readonly component: object;
  readonly key: string | symbol;
  target: Target | null;
}

export const pathOf = ({ component, key }: Reference): string => `${nameOf(component)}.${String(key)}`;

/** By target id, the references from components that are in a scene. */
export type ReferenceIndex = Map<number, Set<Reference>>;

/** Says which `@EntityRef()` fields point at an entity. `C` is the type of a component. */
export class ReferenceTracker<C extends object> {
  readonly #byTarget: ReferenceIndex;

  static {
    brandOpaque(ReferenceTracker, 'a ReferenceTracker');
  }

  /** @hidden */
  constructor(referenceIndex: ReferenceIndex) {
    this.#byTarget = referenceIndex;
  }

  /** The fields that point at the entity, in components that are on an entity. */
  getReferencesTo(id: number): { component: WeakRef<C>; propertyKey: string }[] {
    return Array.from(this.#byTarget.get(id) ?? [], ({ component, key }) => ({
      component: new WeakRef(component as C),
      propertyKey: key as string,
    }));
  }

  /** Sets all those fields to `null`. Destroying an entity needs no such call. */
  clearReferencesTo(id: number): void {
    for (const reference of this.#byTarget.get(id) ?? []) reference.target = null;
    this.#byTarget.delete(id);
  }

  /** For each entity that is pointed at, the fields that do. For reading: the shape may change. */
  getDebugInfo(): Record<string, unknown> {
    return Object.fromEntries(Array.from(this.#byTarget, ([id, references]) => [id, Array.from(references, pathOf)]));
  }
}
