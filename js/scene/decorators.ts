// The decorators only take metadata. Accessors go on the instance, in addComponent, because that is the one
// place that works whether or not the compiler defines class fields.
//
// Compilers call a decorator in one of three ways:
// - legacy: with the class, or with the prototype and a key;
// - standard, and its drafts from 2021-12 on: with a value and a context;
// - the draft of 2018-09: with one descriptor, to which it may add a finisher that gets the class.

import { expected, invalid, isObject, warnOnce } from '../base/errors.js';
import type { Class } from '../classes/class-store.js';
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

interface Descriptor {
  readonly kind?: string;
  readonly key?: unknown;
  readonly placement?: string;
}

/** Gives a component class the name that messages and debug info show, which survives minifying. */
export function ECSComponent(name: string): (type: Class, context?: unknown) => void {
  if (typeof name !== 'string') throw expected('ECSComponent', "a name, as in @ECSComponent('Health')", name);
  const finisher = (type: Class): void => {
    ensureMetadata(type.prototype).name = name;
  };
  return (target: Class | Descriptor): unknown => {
    if (typeof target === 'function' && target.prototype) return finisher(target);
    if ((target as Descriptor | undefined)?.kind === 'class') return { ...target, finisher };
    return warnOnce(`@ECSComponent('${name}') was ignored; put it on a class`);
  };
}

const misplaced = (): Error => invalid('EntityRef: put it on an instance field that is not #private');

function markByContext(context: DraftContext): unknown {
  if (context.static || context.isStatic || context.private || context.isPrivate) throw misplaced();
  // Every version runs the initializer that is returned. Before 2023-11, a field's `addInitializer` is unreliable.
  function init(this: object, value: unknown): unknown {
    ensureMetadata(Object.getPrototypeOf(this)).refKeys.add(context.name);
    return value;
  }
  if (context.kind === 'field') return init;
  if (context.kind === 'accessor') return { init };
  throw misplaced();
}

function mark(target: unknown, context: unknown): unknown {
  if (isObject(context)) return markByContext(context as DraftContext);
  if (!isObject(target)) throw misplaced();
  if (context !== undefined) return void ensureMetadata(target).refKeys.add(context as Key);
  const { kind, key, placement } = target as Descriptor;
  if (kind !== 'field' || placement !== 'own' || (typeof key !== 'string' && typeof key !== 'symbol'))
    throw misplaced();
  return { ...target, finisher: (type: Class): unknown => mark(type.prototype, key) };
}

/**
 * Marks a field that holds an entity of the same scene. From `addComponent` on, it reads `null` once that
 * entity is destroyed. It works as a legacy decorator and as a standard one.
 */
export function EntityRef(): (target: unknown, context: string | symbol | FieldContext) => void;
export function EntityRef(...misuse: unknown[]): (target: unknown, context: unknown) => void {
  if (misuse.length > 0) throw invalid('EntityRef: call it, as in @EntityRef()');
  return mark;
}
