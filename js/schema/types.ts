// The types that are inferred from a schema. Nothing here exists at run time.
import type { KindName, Typed } from './fields.js';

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
  /** The kind of each field. */
  readonly fields: { readonly [K in keyof S]: KindOf<S[K]> };
  /**
   * A part with these values, and defaults for the rest. Data is copied.
   * @throws `INVALID_ARGUMENT` for a value of the wrong kind, or an unknown key in an object literal.
   */
  with(values: Input<S>): Part;
}

export type ShapeOf<C> = C extends { readonly [brand]: infer S } ? S : never;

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

type Values<S> = { -readonly [K in keyof S]: ValueOf<S[K]> };

export type Input<S> = [keyof S] extends [never] ? Record<string, never> : Partial<Values<S>>;

/**
 * A live view of one component of one entity, as in `Fields<typeof Position>`: reading a field reads the
 * world and assigning writes it. It prints and stringifies as its values. It throws `COMPONENT_MISSING`
 * while the component is off, and `ENTITY_NOT_ALIVE` after a destroy or a reset.
 */
export type Fields<C extends ComponentSchema = ComponentSchema> = Values<ShapeOf<C>>;

interface Arrays {
  f64: Float64Array;
  f32: Float32Array;
  i32: Int32Array;
  u32: Uint32Array;
  i16: Int16Array;
  u16: Uint16Array;
  i8: Int8Array;
  u8: Uint8Array;
  bool: Uint8Array;
}

export type Columns<S> = {
  readonly [K in keyof S as KindOf<S[K]> extends 'ref' | 'data' | 'attachment' ? never : K]: Arrays[KindOf<S[K]> &
    keyof Arrays];
};

/** The schemas of the bare components among some terms. */
export type Shapes<T extends readonly unknown[]> = T extends readonly [infer First, ...infer Rest]
  ? First extends Part
    ? [ShapeOf<First>, ...Shapes<Rest>]
    : Shapes<Rest>
  : T extends readonly []
    ? []
    : ShapeOf<ComponentSchema>[];

export type FieldsOfEach<L extends unknown[]> = { [K in keyof L]: Values<L[K]> };
export type ColumnsOfEach<L extends unknown[]> = { [K in keyof L]: Columns<L[K]> };
