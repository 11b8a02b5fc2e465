// The accessors behind `@EntityRef()`. A field checks its target when it is read, so destroying a target
// costs the same however many fields point at it.
import { unwrap } from '../core/classes/unwrap.js';
import { expected } from '../core/errors.js';
import { refKeysOf } from './notes.js';
import { pathOf, type Records, type Reference, type Target } from './tracker.js';

/** The records of the scene that a value is an entity of: null if it is destroyed, undefined if it is no entity. */
type RecordsOf = (value: unknown) => Records | null | undefined;

/** By unwrapped component. */
const installed = new WeakMap<object, References>();

/** The `@EntityRef()` fields of one component. */
export class References {
  /** Those of the component's scene, while it is on an entity. */
  #records: Records | undefined;
  readonly #recordsOf: RecordsOf;
  readonly #references: Reference[];

  /** Installs the accessors, the first time. If a field holds what is no entity, it throws and changes nothing. */
  static of(component: object, recordsOf: RecordsOf): References | undefined {
    const unwrapped = unwrap(component);
    if (installed.has(unwrapped)) return installed.get(unwrapped);
    const keys = refKeysOf(unwrapped);
    if (keys.size > 0) installed.set(unwrapped, new References(component, keys, recordsOf));
    return installed.get(unwrapped);
  }

  private constructor(component: object, keys: Set<string | symbol>, recordsOf: RecordsOf) {
    this.#recordsOf = recordsOf;
    this.#references = Array.from(keys, (key) => {
      const reference: Reference = { component, key, target: null };
      // An `accessor` keeps its value in a private member, which a proxy cannot reach.
      reference.target = this.#checked(reference, Reflect.get(unwrap(component), key));
      return reference;
    });
    for (const reference of this.#references) {
      Object.defineProperty(component, reference.key, {
        enumerable: true,
        configurable: true,
        get: () => {
          if (reference.target?.isDestroyed) reference.target = null;
          return reference.target;
        },
        set: (value: unknown) => this.#assign(reference, this.#checked(reference, value)),
      });
    }
  }

  #checked(reference: Reference, value: unknown): Target | null {
    if (value == null) return null;
    if (this.#recordsOf(value) !== undefined) return value as Target;
    throw expected(pathOf(reference), 'an Entity of a Scene, or null', value);
  }

  #assign(reference: Reference, given: Target | null): void {
    const target = given?.isDestroyed ? null : given;
    if (target && this.#records && this.#recordsOf(target) !== this.#records) {
      console.error(`${pathOf(reference)}: entity ${target.id} is in another scene, so the field keeps its value`);
      return;
    }
    if (given && !target) console.warn(`${pathOf(reference)}: entity ${given.id} is destroyed, so the field is null`);
    this.#records?.delete(reference);
    reference.target = target;
    this.#records?.add(reference);
  }

  /** What the fields hold by now is checked as an assignment would be. */
  attach(records: Records): void {
    this.#records = records;
    for (const reference of this.#references) {
      const { target } = reference;
      reference.target = null;
      this.#assign(reference, target);
    }
  }

  detach(): void {
    for (const reference of this.#references) this.#records?.delete(reference);
    this.#records = undefined;
  }
}
