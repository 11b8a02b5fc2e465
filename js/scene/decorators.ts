// The decorators only take notes. Accessors go on the instance, in addComponent, because that is the one
// place that works whether or not the compiler defines class fields.
import type { Class } from '../core/classes/class-store.js';
import { expected, invalid } from '../core/errors.js';

type Key = string | symbol;

/** By prototype. */
const refKeys = new WeakMap<object, Set<Key>>();
const names = new WeakMap<object, string>();

function note(prototype: object, key: Key): void {
  refKeys.set(prototype, (refKeys.get(prototype) ?? new Set<Key>()).add(key));
}

/** The keys of a component's `@EntityRef()` fields, inherited ones included. */
export function refKeysOf(component: object): Set<Key> {
  const keys = new Set<Key>();
  for (let owner = component; owner; owner = Object.getPrototypeOf(owner)) {
    for (const key of refKeys.get(owner) ?? []) keys.add(key);
  }
  return keys;
}

export function nameOf(component: object): string {
  return names.get(component.constructor) ?? component.constructor.name;
}

/** Gives a component class the name that messages and debug info show, which survives minifying. */
export function ECSComponent(name: string): (type: Class, context?: unknown) => void {
  if (typeof name !== 'string') throw expected('ECSComponent', "a name, as in @ECSComponent('Health')", name);
  return (type) => {
    names.set(type, name);
  };
}

interface FieldContext {
  readonly kind: string;
  readonly name: Key;
  readonly static: boolean;
  readonly private: boolean;
  addInitializer(initializer: (this: unknown) => void): void;
}

/**
 * Marks a field that holds an entity of the same scene. From `addComponent` on, it reads `null` once that
 * entity is destroyed. It works as a legacy decorator and as a standard one.
 */
export function EntityRef(): (target: unknown, context: Key | FieldContext) => void;
export function EntityRef(...misuse: unknown[]): (target: unknown, context: Key | FieldContext) => void {
  if (misuse.length > 0) throw invalid('EntityRef: call it, as in @EntityRef()');
  return (target, context) => {
    if (typeof context !== 'object' && typeof target === 'object' && target !== null) {
      note(target, context);
    } else if (
      typeof context === 'object' &&
      /field|accessor/.test(context.kind) &&
      !context.static &&
      !context.private
    ) {
      context.addInitializer(function () {
        note(Object.getPrototypeOf(this), context.name);
      });
    } else {
      throw invalid('EntityRef: put it on an instance field that is not #private');
    }
  };
}
