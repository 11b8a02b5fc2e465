import { COLUMN_KINDS, Reaction } from '../../wasm/abi.js';
import { checkArguments } from '../base/arguments.js';
import { brand, brandOf } from '../base/brand.js';
import { isPlainObject } from '../base/data.js';
import { checkOptions, expected } from '../base/errors.js';
import { isId } from '../base/ids.js';

export type ColumnKind = keyof typeof COLUMN_KINDS;
export type KindName = ColumnKind | 'data' | 'attachment';

/** What `f32()`, `ref()` and the like return. It has a use only in {@link defineComponent}. */
export class Typed<K extends ColumnKind = ColumnKind> {
  // A private member keeps plain data of the same shape from passing for this in the types.
  declare private readonly nominal: never;

  /** @hidden */
  constructor(
    /** @hidden */ readonly kind: K,
    /** @hidden */ readonly initial: number,
    /** @hidden */ readonly reaction: number = Reaction.NONE,
  ) {
    if (typeof initial !== 'number') throw expected(kind, 'a number as the default', initial);
  }
}

brand(Typed, 'a field type such as f32()');

const ONE_DEFAULT = 'a field holds one number; for several, declare a group such as [f32(), f32()]';

/** A 32-bit float field. */
export function f32(initial = 0): Typed<'f32'> {
  checkArguments('f32', arguments, 1, ONE_DEFAULT);
  return new Typed('f32', initial);
}

/** A 64-bit float field, which a bare number also declares. */
export function f64(initial = 0): Typed<'f64'> {
  checkArguments('f64', arguments, 1, ONE_DEFAULT);
  return new Typed('f64', initial);
}

/** A signed 8-bit field. Like every integer field, it wraps as a typed array does. */
export function i8(initial = 0): Typed<'i8'> {
  checkArguments('i8', arguments, 1, ONE_DEFAULT);
  return new Typed('i8', initial);
}

/** An unsigned 8-bit field. */
export function u8(initial = 0): Typed<'u8'> {
  checkArguments('u8', arguments, 1, ONE_DEFAULT);
  return new Typed('u8', initial);
}

/** A signed 16-bit field. */
export function i16(initial = 0): Typed<'i16'> {
  checkArguments('i16', arguments, 1, ONE_DEFAULT);
  return new Typed('i16', initial);
}

/** An unsigned 16-bit field. */
export function u16(initial = 0): Typed<'u16'> {
  checkArguments('u16', arguments, 1, ONE_DEFAULT);
  return new Typed('u16', initial);
}

/** A signed 32-bit field. */
export function i32(initial = 0): Typed<'i32'> {
  checkArguments('i32', arguments, 1, ONE_DEFAULT);
  return new Typed('i32', initial);
}

/** An unsigned 32-bit field. */
export function u32(initial = 0): Typed<'u32'> {
  checkArguments('u32', arguments, 1, ONE_DEFAULT);
  return new Typed('u32', initial);
}

/** The options of {@link ref}. */
export interface RefOptions {
  /**
   * What the death of the target does besides: nothing (`'clear'`), remove the ref's component (`'remove'`), or destroy
   * the ref's entity (`'destroy'`). Any of them indexes the ref, so that `world.referrers` needs no scan.
   *
   * An indexed ref takes about 36 bytes for each entity, and a plain one 4. A cascade runs several times more slowly if
   * the world has an `onDestroy` or `onRemove` hook, or if some component has a `'remove'` ref and also a `'destroy'`
   * ref, a data field or an attachment.
   */
  onDead?: 'clear' | 'remove' | 'destroy';
}

const REACTIONS = new Map<unknown, Reaction>([
  [undefined, Reaction.NONE],
  ['clear', Reaction.CLEAR],
  ['remove', Reaction.REMOVE],
  ['destroy', Reaction.DESTROY],
]);

/** A field that holds an entity id, and reads `null` once that entity is dead. */
export function ref(options?: RefOptions): Typed<'ref'> {
  checkArguments('ref', arguments, 1);
  if (options === undefined) return new Typed('ref', 0);
  if (!isPlainObject(options)) {
    throw expected('ref', 'an options object', options, 'a ref starts as null, and takes only { onDead }');
  }
  checkOptions('ref', options, ['onDead']);
  const reaction = REACTIONS.get(options.onDead);
  if (reaction === undefined) throw expected('ref', "onDead to be 'clear', 'remove' or 'destroy'", options.onDead);
  return new Typed('ref', 0, reaction);
}

/** The function that declares each kind. Its type makes the build fail if C gains a kind that has none. */
export const DECLARERS: Record<Exclude<ColumnKind, 'bool'>, unknown> = { f32, f64, i8, u8, i16, u16, i32, u32, ref };

/** A default such as `0 as number | null` tells the compiler that a field takes more than its kind can hold. */
const KIND_REMEDY =
  'a field takes only the kind of its default; for null or several kinds, declare it as null as number | null';

const NODE_REMEDY = 'for a part with nodes, give Spawn() or Add() a pair, as in [Position, { x: p.x }]';

/** One value of a component: a member of the component itself, or a leaf of a group. */
export class Field {
  /** How C and typed arrays know the kind. Undefined for data and attachments, which are JavaScript values. */
  readonly column: (typeof COLUMN_KINDS)[ColumnKind] | undefined = COLUMN_KINDS[this.kind as ColumnKind];
  /** The base-2 logarithm of the bytes in one of its cells. */
  readonly cellShift = Math.round(Math.log2(this.column?.Array.BYTES_PER_ELEMENT ?? 1));
  /** Whether it takes any number, and only numbers. */
  readonly isNumber = this.column !== undefined && this.kind !== 'bool' && this.kind !== 'ref';
  /** Its index in its layout's `columns`, or in its `jsFields`. */
  index = 0;
  /** The bytes before its column in a row. C decides that, when a world first defines the component. */
  declare offset: number;

  constructor(
    readonly name: string,
    /** `Component.group.field`, for messages. */
    readonly path: string,
    /** A hash of the names in the path. */
    readonly key: number,
    readonly kind: KindName,
    /** The default, as `stored` would give it. For an attachment, the factory. */
    readonly initial: unknown,
    /** For a ref, what its `onDead` says. */
    readonly reaction: number = Reaction.NONE,
  ) {}

  /** Whether a value is of the field's kind. It does not look inside data, or at the range of a number. */
  accepts(value: unknown): boolean {
    if (this.isNumber) return typeof value === 'number';
    if (this.kind === 'bool') return typeof value === 'boolean';
    if (this.kind === 'ref') return typeof value === 'number' || value === null;
    if (this.kind === 'attachment' || typeof value === 'string' || typeof value === 'object') return true;
    // A default of null says nothing about what a data field is for, so it may hold these too.
    return this.initial === null && (typeof value === 'number' || typeof value === 'boolean');
  }

  /** What it accepts, in words that complete "expected ...". */
  get expectation(): string {
    if (this.isNumber) return 'a number';
    if (this.kind === 'bool') return 'true or false';
    return this.kind === 'ref' ? 'an entity id or null' : 'a string, an array, an object or null';
  }

  /** The value as it is stored: a boolean as 0 or 1, and no entity as 0. Throws unless the field accepts it. */
  stored(value: unknown): unknown {
    if (!this.accepts(value)) throw this.wrongKind(value);
    if (this.kind === 'bool') return value ? 1 : 0;
    if (this.kind === 'ref') return isId(value) ? value : 0;
    return value;
  }

  private wrongKind(value: unknown): Error {
    if (brandOf(value) === 'a kernel node') return expected(this.path, this.expectation, value, NODE_REMEDY);
    const mayBeDeclaredWrongly = this.kind !== 'ref' && value !== undefined;
    return expected(this.path, this.expectation, value, mayBeDeclaredWrongly ? KIND_REMEDY : undefined);
  }
}

/** Both bounds are included. */
interface IntegerRange {
  readonly min: number;
  readonly max: number;
}

const INTEGER_RANGES: Partial<Record<KindName, IntegerRange>> = {
  i8: { min: -(2 ** 7), max: 2 ** 7 - 1 },
  u8: { min: 0, max: 2 ** 8 - 1 },
  i16: { min: -(2 ** 15), max: 2 ** 15 - 1 },
  u16: { min: 0, max: 2 ** 16 - 1 },
  i32: { min: -(2 ** 31), max: 2 ** 31 - 1 },
  u32: { min: 0, max: 2 ** 32 - 1 },
};

/** What an integer field can hold. Undefined for any other field. */
export function rangeOf({ kind }: Field): IntegerRange | undefined {
  return INTEGER_RANGES[kind];
}
