import { Kind } from '../../wasm/abi.js';
import { expected, invalid } from '../errors.js';
import { copyData } from './data.js';

/** By Kind. */
export const KIND_NAMES = [
  'f64',
  'f32',
  'i32',
  'u32',
  'i16',
  'u16',
  'i8',
  'u8',
  'bool',
  'ref',
  'data',
  'attachment',
] as const;

export type KindName = (typeof KIND_NAMES)[number];

/** What `f32()`, `ref()` and the like return. It has a use only in {@link defineComponent}. */
export class Typed<K extends KindName = KindName> {
  /** @hidden */
  readonly kind: K;
  /** @hidden */
  readonly initial: number;
  // A private member keeps plain data of the same shape from passing for this in the types.
  declare private readonly nominal: never;

  /** @hidden */
  constructor(kind: K, initial: number) {
    if (typeof initial !== 'number') throw expected(kind, 'a number as the default', initial);
    this.kind = kind;
    this.initial = initial;
  }
}

/** A 32-bit float field. */
export const f32 = (initial = 0): Typed<'f32'> => new Typed('f32', initial);
/** A 64-bit float field, which a bare number also declares. */
export const f64 = (initial = 0): Typed<'f64'> => new Typed('f64', initial);
/** A signed 8-bit field. Like every integer field, it wraps as a typed array does. */
export const i8 = (initial = 0): Typed<'i8'> => new Typed('i8', initial);
/** An unsigned 8-bit field. */
export const u8 = (initial = 0): Typed<'u8'> => new Typed('u8', initial);
/** A signed 16-bit field. */
export const i16 = (initial = 0): Typed<'i16'> => new Typed('i16', initial);
/** An unsigned 16-bit field. */
export const u16 = (initial = 0): Typed<'u16'> => new Typed('u16', initial);
/** A signed 32-bit field. */
export const i32 = (initial = 0): Typed<'i32'> => new Typed('i32', initial);
/** An unsigned 32-bit field. */
export const u32 = (initial = 0): Typed<'u32'> => new Typed('u32', initial);
/** A field that holds an entity id, and reads `null` once that entity is dead. */
export const ref = (): Typed<'ref'> => new Typed('ref', 0);

const MARKERS: readonly unknown[] = [f32, f64, i8, u8, i16, u16, i32, u32, ref];

export interface Field {
  readonly name: string;
  /** `Component.field`, for messages. */
  readonly path: string;
  readonly index: number;
  readonly kind: Kind;
  /** In stored form: see `storedValue`. Undefined for an attachment. */
  readonly initial: unknown;
  readonly factory: (() => unknown) | undefined;
  /** With a column: the bytes before it in a row. Without: its place among the values held in JS. */
  offset: number;
}

export function parseField(component: string, name: string, index: number, declared: unknown): Field {
  const path = `${component}.${name}`;
  if (name === '__proto__' || name === 'toJSON') throw invalid(`${path}: that name is reserved; choose another`);
  if (MARKERS.includes(declared)) throw invalid(`${path}: call the field type, as in f32(0) or ref()`);
  if (declared === undefined) throw expected(path, 'a default (null will do)', declared);
  const field = (kind: Kind, initial: unknown, factory?: () => unknown): Field => {
    return { name, path, index, kind, initial, factory, offset: 0 };
  };
  if (declared instanceof Typed) return field(KIND_NAMES.indexOf(declared.kind), declared.initial);
  if (typeof declared === 'number') return field(Kind.F64, declared);
  if (typeof declared === 'boolean') return field(Kind.BOOL, +declared);
  if (typeof declared === 'function') return field(Kind.ATTACHMENT, undefined, declared as () => unknown);
  return field(Kind.DATA, copyData(declared, path));
}

/** True for what could be an entity id. Anything else is a miss, never another entity's id. */
export function isId(id: unknown): id is number {
  return typeof id === 'number' && id >>> 0 === id;
}

/** Checks a value's kind. A boolean is stored as 0 or 1, and no entity as 0. */
export function storedValue(field: Field, value: unknown): unknown {
  const { kind, path } = field;
  if (kind < Kind.BOOL) {
    if (typeof value !== 'number') throw expected(path, 'a number', value);
  } else if (kind === Kind.BOOL) {
    if (typeof value !== 'boolean') throw expected(path, 'true or false', value);
    return +value;
  } else if (kind === Kind.REF) {
    if (typeof value !== 'number' && value !== null) throw expected(path, 'an entity id or null', value);
    return isId(value) ? value : 0;
  } else if (kind === Kind.DATA && typeof value !== 'string' && typeof value !== 'object') {
    // A default of null says nothing about what the field is for, so it may hold these too.
    if (field.initial === null && (typeof value === 'number' || typeof value === 'boolean')) return value;
    throw expected(path, 'a string, an array, an object or null', value);
  }
  return value;
}
