// The types that are inferred from a schema. Nothing here exists at run time.
import type { COLUMN_KINDS } from '../../wasm/abi.js';
import type { ColumnKind, KindName, Typed } from './fields.js';

declare const brand: unique symbol;

/** A component with values, made by `with`. A bare component is a part too, with its defaults. */
export interface Part {
  /** @hidden */
  readonly [brand]: unknown;
}

/** What {@link defineComponent} returns. One component serves any number of worlds. */
// biome-ignore lint/suspicious/noExplicitAny: with no argument, this stands for every component
export interface ComponentSchema<S = any> extends Part {
  /** @hidden */
  readonly [brand]: S;
  /** Unique within a world. Saves go by it. */
  readonly name: string;
  /** The kind of each field. A group has its own shape here. */
  readonly fields: { readonly [K in keyof S]: IsGroup<S[K]> extends true ? GroupKinds<S[K]> : KindOf<S[K]> };
  /**
   * A part with these values, and defaults for the rest. Data is copied. From a class instance, such as a `Vector3`, or
   * a registered object, it takes the keys that it knows and ignores the rest.
   * @throws `INVALID_ARGUMENT` for a value of the wrong kind, or an unknown key in an object literal.
   */
  with(values: Input<S>): Part;
}

/** The fields that a component was declared with. */
export type ShapeOf<C> = C extends { readonly [brand]: infer S } ? S : never;

// Below, `0 extends 1 & F` is true only when F is `any`, and `[F] extends [...]` keeps a union from being split.

/** The kind of a field, from the type of its default. */
export type KindOf<F> = 0 extends 1 & F
  ? KindName
  : [F] extends [Typed<infer K>]
    ? K
    : [F] extends [number]
      ? 'f64'
      : [F] extends [boolean]
        ? 'bool'
        : [F] extends [() => unknown]
          ? 'attachment'
          : 'data';

/** What a field holds, from the type of its default. */
type ValueOf<F> = 0 extends 1 & F
  ? F
  : F extends Typed<infer K>
    ? K extends 'ref'
      ? number | null
      : number
    : F extends () => infer Made
      ? Made
      : F extends boolean
        ? boolean
        : F;

/** What a group may have as a field. */
export type Leaf = Typed | number | boolean;
type Nest<L> = L | readonly Nest<L>[] | { readonly [key: string]: Nest<L> };

/** Whether a default is a group: it is made of leaves alone, and at least one is `f32()` or the like. */
export type IsGroup<F> = 0 extends 1 & F
  ? false
  : [F] extends [Typed | Nest<number | boolean>]
    ? false
    : [F] extends [Nest<Leaf>]
      ? true
      : false;

/** A live view of a group that was declared as an array. */
export interface FieldList<T> extends Iterable<T> {
  [index: number]: T;
  readonly length: number;
}

type GroupKinds<F> = F extends Leaf ? KindOf<F> : { readonly [K in keyof F]: GroupKinds<F[K]> };
type GroupValues<F> = F extends Leaf ? ValueOf<F> : { -readonly [K in keyof F]: GroupValues<F[K]> };

type GroupFields<F> = F extends Leaf
  ? ValueOf<F>
  : F extends readonly (infer Item)[]
    ? FieldList<GroupFields<Item>>
    : { -readonly [K in keyof F]: GroupFields<F[K]> };

type GroupInput<F> = F extends Leaf
  ? ValueOf<F>
  : F extends readonly (infer Item)[]
    ? { readonly [index: number]: GroupInput<Item> | undefined }
    : { [K in keyof F]?: GroupInput<F[K]> };

/** {@link Fields}, for a schema in place of a component. */
export type FieldsOf<S> = { -readonly [K in keyof S]: IsGroup<S[K]> extends true ? GroupFields<S[K]> : ValueOf<S[K]> };

/** What `with` and `set` take for a schema: any of its values. */
export type Input<S> = [keyof S] extends [never]
  ? Record<string, never>
  : { -readonly [K in keyof S]?: IsGroup<S[K]> extends true ? GroupInput<S[K]> : ValueOf<S[K]> };

/**
 * A live view of one component of one entity, as in `Fields<typeof Position>`: reading a field reads the
 * world and assigning writes it. It prints, stringifies and compares as its values; for a copy, use `world.read`.
 * It throws `COMPONENT_MISSING` while the component is off, and `ENTITY_NOT_ALIVE` after a destroy or a reset.
 */
export type Fields<C extends ComponentSchema = ComponentSchema> = FieldsOf<ShapeOf<C>>;

/** The methods that {@link Fields} have at run time. It is a class so that the type of a spread leaves them out. */
export declare class FieldMethods<V> {
  /** The values as a plain object. Data and attachments are not copied. */
  toJSON(): V;
}

/** What `get` and `each` give: {@link Fields}, with `toJSON`. */
export type LiveFields<C extends ComponentSchema = ComponentSchema> = Fields<C> & FieldMethods<Values<C>>;

/** A plain copy of one component, as `world.read` gives it: `Values<typeof Position>`. */
export type Values<C extends ComponentSchema = ComponentSchema> = ValuesOf<ShapeOf<C>>;

/** {@link Values}, for a schema in place of a component. */
export type ValuesOf<S> = { -readonly [K in keyof S]: IsGroup<S[K]> extends true ? GroupValues<S[K]> : ValueOf<S[K]> };

/** The key, if it names a group, a number or a boolean. Only those reach `chunks` and kernels. */
export type NumericKey<S, K extends keyof S> = [S[K]] extends [Typed<'ref'>]
  ? never
  : IsGroup<S[K]> extends true
    ? K
    : KindOf<S[K]> extends 'data' | 'attachment'
      ? never
      : K;

type ArrayOf<K> = K extends Exclude<ColumnKind, 'ref'> ? (typeof COLUMN_KINDS)[K]['Array']['prototype'] : undefined;

type ColumnOf<F> = 0 extends 1 & F
  ? NonNullable<ArrayOf<ColumnKind>>
  : F extends Leaf
    ? ArrayOf<KindOf<F>>
    : F extends readonly unknown[]
      ? { readonly [K in keyof F]: ColumnOf<F[K]> }
      : Columns<F>;

/** What `chunks` gives for a schema: a typed array for each number and boolean field. */
export type Columns<S> = { readonly [K in keyof S as NumericKey<S, K>]: ColumnOf<S[K]> };

/** The schemas of the bare components among some terms. */
export type Shapes<T extends readonly unknown[]> = T extends readonly [infer First, ...infer Rest]
  ? First extends Part
    ? [ShapeOf<First>, ...Shapes<Rest>]
    : Shapes<Rest>
  : T extends readonly []
    ? []
    : ShapeOf<ComponentSchema>[];

export type FieldsOfEach<L extends unknown[]> = { [K in keyof L]: FieldsOf<L[K]> & FieldMethods<ValuesOf<L[K]>> };
export type ColumnsOfEach<L extends unknown[]> = { [K in keyof L]: Columns<L[K]> };

type BodyKey<S, K extends keyof S> =
  IsGroup<S[K]> extends true ? K : 0 extends 1 & S[K] ? K : KindOf<S[K]> extends 'data' | 'attachment' ? never : K;

/** The number, boolean and ref fields of a schema, as a plain body gets them. */
export type BodyFields<S> = { [K in keyof S as BodyKey<S, K>]: FieldsOf<S>[K] };

export type BodyFieldsOfEach<L extends unknown[]> = { [K in keyof L]: BodyFields<L[K]> };
export type NeighbourFieldsOfEach<L extends unknown[]> = { [K in keyof L]: Readonly<BodyFields<L[K]>> };
