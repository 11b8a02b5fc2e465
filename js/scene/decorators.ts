// The decorators only record metadata. Accessors go on the instance, in addComponent, because nothing else
// works whether or not the compiler defines class fields.
//
// Compilers call a decorator in one of three ways:
// - legacy: with the class, or with the prototype and a key;
// - standard, and its drafts from 2021-12 on: with a value and a context;
// - the draft of 2018-09: with one descriptor, to which it may add a finisher that gets the class.

import { checkArguments } from '../base/arguments.js';
import { expected, invalid, isObject } from '../base/errors.js';
import type { Class } from '../classes/component-class.js';
import { ensureMetadata, type Key } from './metadata.js';

/** What a standard decorator is told about its field. */
export interface FieldContext {
  readonly kind: string;
  readonly name: string | symbol;
  readonly static: boolean;
  readonly private: boolean;
}

/** The draft of 2021-12 has other names for two members. */
interface DraftContext extends FieldContext {
  readonly isStatic?: boolean;
  readonly isPrivate?: boolean;
}

/** What a decorator is given in the draft of 2018-09. */
interface Descriptor {
  readonly kind?: string;
  readonly key?: unknown;
  readonly placement?: string;
}

/** Gives a component class the name that messages and debug info show, which survives minifying. */
export function ECSComponent(name: string): (type: Class, context?: unknown) => void {
  checkArguments('ECSComponent', arguments, 1);
  if (typeof name !== 'string') throw expected('ECSComponent', "a name, as in @ECSComponent('Health')", name);
  const finisher = (type: Class): void => {
    ensureMetadata(type.prototype).name = name;
  };
  return (target: Class | Descriptor): unknown => {
    if (typeof target === 'function' && target.prototype) return finisher(target);
    if ((target as Descriptor | undefined)?.kind === 'class') return { ...target, finisher };
    throw invalid(`@ECSComponent('${name}'): it cannot decorate this; put it on a class`);
  };
}

function misplaced(): Error {
  return invalid('EntityRef: it cannot decorate this; put it on an instance field that is neither static nor #private');
}

function markRefField(prototype: object, key: Key): void {
  ensureMetadata(prototype).refKeys.add(key);
}

function decorateStandard(context: DraftContext): unknown {
  if (context.static || context.isStatic || context.private || context.isPrivate) throw misplaced();
  // Every version runs the initializer that is returned. Before 2023-11, a field's `addInitializer` is unreliable.
  function init(this: object, value: unknown): unknown {
    markRefField(Object.getPrototypeOf(this), context.name);
    return value;
  }
  if (context.kind === 'field') return init;
  if (context.kind === 'accessor') return { init };
  throw misplaced();
}

function decorateDescriptor(descriptor: Descriptor): unknown {
  const { kind, key, placement } = descriptor;
  const isPublic = typeof key === 'string' || typeof key === 'symbol';
  if (kind !== 'field' || placement !== 'own' || !isPublic) throw misplaced();
  return { ...descriptor, finisher: (type: Class): void => markRefField(type.prototype, key) };
}

function decorateRefField(target: unknown, contextOrKey: unknown): unknown {
  if (isObject(contextOrKey)) return decorateStandard(contextOrKey as DraftContext);
  // A legacy decorator on a static field is given the class, which is a function.
  if (!isObject(target)) throw misplaced();
  if (contextOrKey === undefined) return decorateDescriptor(target);
  markRefField(target, contextOrKey as Key);
  return undefined;
}

/**
 * Marks a field that holds an entity of the same scene. From `addComponent` on, it reads `null` once that
 * entity is destroyed. It works as a legacy decorator and as a standard one.
 *
 * A field checks its target when it is read, so destroying a target costs the same however many fields point at it.
 * Assigning updates the tracker, so where you assign very often, an id in a plain field and `scene.findEntityById` are
 * cheaper. With two copies of the package, the decorators of one work on a `Component` of the other, but a scene
 * refuses the other's objects.
 */
export function EntityRef(): (target: unknown, context: string | symbol | FieldContext) => void;
export function EntityRef(): (target: unknown, context: unknown) => void {
  checkArguments('EntityRef', arguments, 0, 'it must be called, so write @EntityRef()');
  return decorateRefField;
}
