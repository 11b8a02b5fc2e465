// `kernel`, `pack` and `grid`, for bodies in plain JavaScript.
import type { Query } from '../core/internal.js';
import type { Vec2Node, Vec3Node } from '../kernel/body/types.js';
import { gridWith } from '../kernel/grid/grid.js';
import type { Grid, GridOptions } from '../kernel/grid/types.js';
import { type Kernel, kernelWith } from '../kernel/kernel.js';
import type { KernelOptions } from '../kernel/name.js';
import { type Packer, packWith } from '../kernel/pack.js';
import type { UniformDefault } from '../kernel/uniforms/types.js';
import type { Term } from '../schema/terms.js';
import type { BodyFieldsOfEach, Shapes } from '../schema/types.js';
import { plain } from './evaluator/front-end.js';
import type { BodyResult, CallResult, Packable, PackResult, Point2, Point3, UniformValues } from './types.js';

/**
 * Makes a system that is compiled to wasm SIMD. `body` starts with `'use kernel'`, and says what happens to one entity. It
 * receives the uniforms, and the number, boolean and ref fields of each bare component of the query.
 *
 * Call the result to run it on the entities that match. If the body returns a boolean, the call returns the ids for which
 * that is true, in id order; for a total, a number; and for an object of those, an object of the same shape.
 *
 * Each variable from outside that the body reads must exist when the kernel is made and at each call, even if the body
 * does not reach it. A call throws if one has changed its kind, or if a grid, component, world or helper that the body
 * uses has been replaced. One that starts as `null` or `undefined` can become only a number or an id, and an empty array
 * can gain only numbers. In V8, a fraction that is read through an outside object makes 16 bytes of garbage in each call.
 *
 * Two arrays may not overlap if one is written, and a column from `chunks` can only be read. A plain array counts as a
 * `Float64Array`, and arrays of BigInt or of 16-bit floats are refused. An object or an array that is written in the body
 * keeps its keys and its length.
 *
 * Commands make no garbage, unless they set off a hook or have data fields or attachments. Those cost what the ordinary
 * call does, and any `onDestroy` or `onRemove` hook has that effect on every `destroy`.
 * @throws `INVALID_ARGUMENT`, with the file and the line, for what a body cannot do; and if the build step has not seen it.
 */
export function kernel<T extends readonly Term[], U extends Record<keyof U, UniformDefault>, R extends BodyResult>(
  query: Query<T>,
  uniforms: U,
  body: (uniforms: UniformValues<U>, ...components: BodyFieldsOfEach<Shapes<T>>) => R,
  options?: KernelOptions,
): Kernel<U, CallResult<R>>;
export function kernel(): unknown {
  return kernelWith(plain, arguments);
}

/**
 * Makes a function that fills a typed array with the values that `body` lists, for each entity in turn. Entities come in
 * the order of `each`, unless the body gives a {@link PackResult} with `sortBy`. It writes no field.
 * The function throws `INVALID_ARGUMENT`, and writes nothing, if the array is too short or cannot hold an id.
 *
 * With `where` or `sortBy` it needs memory for the values and a key of every entity that it runs on, and 4 bytes more for
 * each, or 28 with `sortBy`.
 */
export function pack<T extends readonly Term[], U extends Record<keyof U, UniformDefault>>(
  query: Query<T>,
  uniforms: U,
  body: (uniforms: UniformValues<U>, ...components: BodyFieldsOfEach<Shapes<T>>) => readonly Packable[] | PackResult,
  options?: KernelOptions,
): Packer<U>;
export function pack(): unknown {
  return packWith(plain, arguments);
}

/**
 * Makes an index of the entities that match a query. `body` starts with `'use kernel'`. It receives the fields of each bare
 * component, and returns the entity's position as `at` and, if it has one, its `radius`. If `at` has a `z`, the grid is in 3D.
 * An entity whose position is not finite is left out. A negative or NaN radius is 0.
 */
export function grid<T extends readonly Term[]>(
  query: Query<T>,
  options: GridOptions,
  body: (...components: BodyFieldsOfEach<Shapes<T>>) => { readonly at: Point3; readonly radius?: number },
): Grid<T, Vec3Node>;
/** The same, in 2D. */
export function grid<T extends readonly Term[]>(
  query: Query<T>,
  options: GridOptions,
  body: (...components: BodyFieldsOfEach<Shapes<T>>) => { readonly at: Point2; readonly radius?: number },
): Grid<T, Vec2Node>;
export function grid(): unknown {
  return gridWith(plain, arguments);
}
