import { COLUMN_KINDS, Reaction } from '../../wasm/abi.js';
import { brand } from '../base/brand.js';
import { isPlainObject } from '../base/data.js';
import { checkOptions, expected, warnDropped } from '../base/errors.js';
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

/** The options of {@link ref}. */
export interface RefOptions {
  /**
   * What the death of the target does besides: nothing (`'clear'`), remove the ref's component (`'remove'`), or destroy
   * the ref's entity (`'destroy'`). Any of them indexes the ref, so that `world.referrers` needs no scan.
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
  if (!isPlainObject(options)) {
    warnDropped('ref', options, 'it starts as null, and its options are an object');
    return new Typed('ref', 0);
  }
  checkOptions('ref', options, ['onDead']);
  const reaction = REACTIONS.get(options.onDead);
  if (reaction === undefined) throw expected('ref', "onDead to be 'clear', 'remove' or 'destroy'", options.onDead);
  return new Typed('ref', 0, reaction);
}

/** By kind, the function that declares it. A kind that C has and this lacks does not compile. */
export const DECLARERS: Record<Exclude<ColumnKind, 'bool'>, unknown> = { f32, f64, i8, u8, i16, u16, i32, u32, ref };

/** A default such as `0 as number | null` promises the compiler more than its kind can hold. */
function mismatch(path: string, wanted: string, value: unknown): Error {
  const remedy = 'a field has the kind of its default; for any kind, use null as number | null';
  return expected(path, wanted, value, value === undefined ? undefined : remedy);
}

/** One value of a component: a member of the component itself, or a leaf of a group. */
export class Field {
  /** How C and typed arrays know the kind. Undefined for data and attachments, which JavaScript holds. */
  readonly column: (typeof COLUMN_KINDS)[ColumnKind] | undefined = COLUMN_KINDS[this.kind as ColumnKind];
  /** The bytes of one of its cells, as a power of two. */
  readonly cellShift = 31 - Math.clz32(this.column?.Array.BYTES_PER_ELEMENT ?? 1);
  /** Whether it takes any number, and only numbers. */
  readonly isNumber = this.column !== undefined && this.kind !== 'bool' && this.kind !== 'ref';
  /** Its place among the component's columns, or among its held fields. */
  index = 0;
  /** The bytes before its column in a row. C decides that, when a world first defines the component. */
  declare offset: number;

  constructor(
    readonly name: string,
    /** `Component.group.field`, for messages, and a hash of the same. */
    readonly path: string,
    readonly key: number,
    readonly kind: KindName,
    /** The default, as `stored` would give it. For an attachment, the factory. */
    readonly initial: unknown,
    /** For a ref, what its `onDead` says. */
    readonly reaction: number = Reaction.NONE,
  ) {}

  /** Checks a value's kind. A boolean is stored as 0 or 1, and no entity as 0. */
  stored(value: unknown): unknown {
    const { kind, path } = this;
    if (this.isNumber) {
      if (typeof value !== 'number') throw mismatch(path, 'a number', value);
    } else if (kind === 'bool') {
      if (typeof value !== 'boolean') throw mismatch(path, 'true or false', value);
      return +value;
    } else if (kind === 'ref') {
      if (typeof value !== 'number' && value !== null) throw expected(path, 'an entity id or null', value);
      return isId(value) ? value : 0;
    } else if (kind === 'data' && typeof value !== 'string' && typeof value !== 'object') {
      // A default of null says nothing about what the field is for, so it may hold these too.
      if (this.initial === null && (typeof value === 'number' || typeof value === 'boolean')) return value;
      throw mismatch(path, 'a string, an array, an object or null', value);
    }
    return value;
  }
}

/** The least and the most that a number field can hold. Undefined for a float. */
export function rangeOf({ kind, cellShift }: Field): [number, number] | undefined {
  // The name of a number's kind starts with f for a float, i for a signed integer and u for an unsigned one.
  const count = 256 ** (1 << cellShift);
  return kind[0] === 'f' ? undefined : kind[0] === 'i' ? [-count / 2, count / 2 - 1] : [0, count - 1];
}
