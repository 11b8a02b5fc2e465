// The accessors behind `@EntityRef()`. A field checks its target when it is read, so destroying a target
// costs the same however many fields point at it.

import { expected } from '../base/errors.js';
import { unwrap } from '../classes/unwrap.js';
import { refKeysOf } from './metadata.js';
import { pathOf, type Reference, type ReferenceIndex, type Target } from './tracker.js';

/** The referenceIndex of the scene that a value is an entity of: null if it is destroyed, undefined if it is no entity. */
type IndexOf = (value: unknown) => ReferenceIndex | null | undefined;

/**
 * Moves one component's `@EntityRef()` fields into a scene's referenceIndex, or out of them. On the way in, what they hold by
 * then is checked as an assignment would be.
 */
type Attach = (referenceIndex: ReferenceIndex | undefined) => void;

/** By unwrapped component. */
const installed = new WeakMap<object, Attach>();

function install(component: object, keys: Set<string | symbol>, referenceIndexOf: IndexOf): Attach {
  /** Those of the component's scene, while it is on an entity. */
  let referenceIndex: ReferenceIndex | undefined;

  const checked = (reference: Reference, value: unknown): Target | null => {
    if (value == null) return null;
    if (referenceIndexOf(value) !== undefined) return value as Target;
    throw expected(pathOf(reference), 'an Entity of a Scene, or null', value);
  };

  const forget = (reference: Reference): void => {
    const id = reference.target?.id as number;
    const others = referenceIndex?.get(id);
    if (others?.delete(reference) && others.size === 0) referenceIndex?.delete(id);
  };

  const assign = (reference: Reference, given: Target | null): void => {
    const target = given?.isDestroyed ? null : given;
    if (target && referenceIndex && referenceIndexOf(target) !== referenceIndex) {
      console.error(`${pathOf(reference)}: entity ${target.id} is in another scene, so it was ignored`);
      return;
    }
    if (given && !target) console.warn(`${pathOf(reference)}: entity ${given.id} is destroyed, so the field is null`);
    forget(reference);
    reference.target = target;
    if (target) referenceIndex?.set(target.id, (referenceIndex.get(target.id) ?? new Set<Reference>()).add(reference));
  };

  const references = Array.from(keys, (key) => {
    const reference: Reference = { component, key, target: null };
    // An `accessor` keeps its value in a private member, which a proxy cannot reach.
    reference.target = checked(reference, Reflect.get(unwrap(component), key));
    return reference;
  });
  for (const reference of references) {
    Object.defineProperty(component, reference.key, {
      enumerable: true,
      configurable: true,
      get: () => {
        if (reference.target?.isDestroyed) reference.target = null;
        return reference.target;
      },
      set: (value: unknown) => assign(reference, checked(reference, value)),
    });
  }
  return (next) => {
    if (!next) references.forEach(forget);
    referenceIndex = next;
    for (const reference of next ? references : []) {
      const { target } = reference;
      reference.target = null;
      assign(reference, target);
    }
  };
}

/** Installs the accessors, the first time. If a field holds what is no entity, it throws and changes nothing. */
export function referencesOf(component: object, referenceIndexOf: IndexOf): Attach | undefined {
  const unwrapped = unwrap(component);
  if (installed.has(unwrapped)) return installed.get(unwrapped);
  const keys = refKeysOf(unwrapped);
  if (keys.size > 0) installed.set(unwrapped, install(component, keys, referenceIndexOf));
  return installed.get(unwrapped);
}
