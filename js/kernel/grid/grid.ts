import { ValueType } from '../../../wasm/abi.js';
import { checkArguments, optionalArgument } from '../../base/arguments.js';
import { brandOpaque } from '../../base/brand.js';
import { isPlainObject } from '../../base/data.js';
import { checkFunction, checkOptions, expected, invalid } from '../../base/errors.js';
import type { Query } from '../../core/internal.js';
import type { Term } from '../../schema/terms.js';
import type { Shapes } from '../../schema/types.js';
import { near, nearest, readPosition } from '../body/near.js';
import { readNumber } from '../body/node.js';
import { isRecording } from '../body/recording.js';
import type { IdNode, NodesOfEach, Numeric, ReadNodesOfEach, Vec2Node, Vec3Node } from '../body/types.js';
import { recordBody } from '../system.js';
import { gridLabel } from './label.js';
import { type Coordinates, SpatialIndex, type Sphere } from './spatial-index.js';

/** Cells and their inverses must stay well within an f32. */
const LARGEST_CELL = 1e30;

/** A position for a grid whose `at` is a `V`. Any object with these properties will do, such as a component's fields. */
export type Point<V> = V extends Vec3Node
  ? { readonly x: number; readonly y: number; readonly z: number }
  : { readonly x: number; readonly y: number };

/**
 * An index of entities by position. It answers from the positions and radii of its last `update()`, and leaves out the
 * entities that do not match its query any more. Before the first update, and after a reset until the next, it
 * throws `GRID_STALE`.
 *
 * Two things are within reach if the distance between them is at most the reach plus their radii. A negative or NaN
 * reach finds nothing. Lists are copies, in id order.
 */
// biome-ignore lint/suspicious/noExplicitAny: with no arguments, this stands for every grid
export interface Grid<T extends readonly Term[] = any[], V extends Vec2Node | Vec3Node = any> {
  /**
   * Reads the positions and radii of the entities that match. Call it in each frame, before that frame uses the grid.
   * @throws `OUT_OF_MEMORY` or `MEMORY_PINNED`, and then the grid is as it was.
   */
  update(): void;
  /** The entities that are within reach of a point. */
  within(point: Point<V>, reach: number): Uint32Array;
  /** The entities whose circles or spheres touch the box that has these two opposite corners. */
  inBox(corner: Point<V>, opposite: Point<V>): Uint32Array;
  /** In a body, the nearest entity other than the one that is running, or `noEntity`. */
  nearest(at: V, reach?: Numeric): IdNode;
  /** The entity whose distance less its radius is least. Ties go to the lower id. By default it looks everywhere. */
  nearest(point: Point<V>, reach?: number): number | null;
  /**
   * Each two entities that are within reach of each other, as `a, b, a, b, …`, sorted by `a` and then `b`. `a` is the
   * lower id. The default reach is 0, which finds those that touch.
   * @throws `OUT_OF_MEMORY` for more than 2^24 pairs.
   */
  pairs(reach?: number): Uint32Array;
  /** As `pairs`, with each `a` from this grid and each `b` from the other. No entity pairs with itself. */
  // biome-ignore lint/suspicious/noExplicitAny: the other grid may have any query
  pairsWith(other: Grid<any, V>, reach?: number): Uint32Array;
  /**
   * In a body, runs `body` for each other entity that is within reach of `at`. It gets the neighbour's id, and the
   * fields of the bare components of the grid's query, as they were when the kernel's call began.
   */
  near(at: V, reach: Numeric, body: (id: IdNode, ...components: ReadNodesOfEach<Shapes<T>>) => void): void;
  /**
   * Frees the grid's memory at once, as dropping it does in time. After this, its other methods and the kernels that use
   * it throw `INVALID_ARGUMENT`.
   */
  dispose(): void;
}

export interface GridOptions {
  /** About the usual reach, or for `pairs` the usual diameter. It affects speed, and never who is found. */
  readonly cell: number;
  /** What errors call the grid. Without it, they give its query. */
  readonly name?: string;
}

function readSphere(returned: unknown): Sphere {
  if (!isPlainObject(returned)) throw expected('grid', 'the body to return { at } or { at, radius }', returned);
  const { at, radius: givenRadius = 0, ...others } = returned;
  for (const key in others) throw expected('grid', 'the body to return only at and radius', key);
  const { coordinates, dimensions } = readPosition('grid: at', at);
  const radius = readNumber(givenRadius).as(ValueType.F32);
  // This is 0 if they are all finite, and otherwise NaN, which leaves the entity out.
  const zero = coordinates.map((number) => number.mul(0)).reduce((sum, term) => sum.add(term));
  return { tuple: [...coordinates, radius.unless(radius.greater(0).not(), 0).add(zero)], dimensions };
}

/** The reach of a call that has more than `most` arguments: undefined if it is the index that `map` passes. */
function reachAmong(call: string, given: ArrayLike<unknown>, most: number): unknown {
  checkArguments(call, given, most);
  return optionalArgument(given, most - 1);
}

class LiveGrid {
  readonly #index: SpatialIndex;

  constructor(index: SpatialIndex) {
    this.#index = index;
  }

  /** For the calls that do their work at once. */
  #outsideBody(call: string): SpatialIndex {
    if (isRecording()) throw invalid(`${call}: in a body it would run only once, now; use near() or nearest() there`);
    this.#index.checkOpen(call);
    return this.#index;
  }

  /** This may run the caller's code, so it comes before the index is opened. */
  #readPoint(call: string, given: unknown): Coordinates {
    const isFlat = this.#index.dimensions === 2;
    const point = Object(given) as Record<string, unknown>;
    const { x, y } = point;
    const z = isFlat ? 0 : point.z;
    if (typeof x === 'number' && typeof y === 'number' && typeof z === 'number') return { x, y, z };
    throw expected(call, `a point with the numbers ${isFlat ? 'x and y' : 'x, y and z'}`, given);
  }

  update(): void {
    checkArguments('update', arguments, 0, 'it reads every entity that matches');
    this.#outsideBody('update').update();
  }

  within(at: unknown, givenReach: unknown): Uint32Array {
    const reach = arguments.length > 2 ? reachAmong('within', arguments, 2) : givenReach;
    const index = this.#outsideBody('within');
    const point = this.#readPoint('within', at);
    return index.within('within', point, point, reach);
  }

  inBox(corner: unknown, opposite: unknown): Uint32Array {
    if (arguments.length > 2) checkArguments('inBox', arguments, 2);
    const index = this.#outsideBody('inBox');
    const a = this.#readPoint('inBox', corner);
    const b = this.#readPoint('inBox', opposite);
    const low = { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), z: Math.min(a.z, b.z) };
    const high = { x: Math.max(a.x, b.x), y: Math.max(a.y, b.y), z: Math.max(a.z, b.z) };
    return index.within('inBox', low, high, 0);
  }

  nearest(at: unknown, givenReach?: unknown): IdNode | number | null {
    let reach = arguments.length > 2 ? reachAmong('nearest', arguments, 2) : givenReach;
    if (reach === undefined) reach = Infinity;
    const index = this.#index;
    index.checkOpen('nearest');
    if (isRecording()) return nearest(index, at, reach);
    const point = this.#readPoint('nearest', at);
    return index.nearest(point, reach);
  }

  pairs(reach: unknown = 0): Uint32Array {
    checkArguments('pairs', arguments, 1);
    return this.#outsideBody('pairs').pairs('pairs', reach);
  }

  pairsWith(other: unknown, givenReach?: unknown): Uint32Array {
    const call = 'pairsWith';
    let reach = arguments.length > 2 ? reachAmong(call, arguments, 2) : givenReach;
    if (reach === undefined) reach = 0;
    const index = this.#outsideBody(call);
    if (!(other instanceof LiveGrid)) throw expected(call, 'a grid', other);
    const second = other.#index;
    if (second.world !== index.world || second.dimensions !== index.dimensions) {
      throw invalid(
        `${call}: ${index.label} cannot be compared with ${second.label}; use two of one world, that are both 2D or both 3D`,
      );
    }
    return index.pairs(call, reach, second);
  }

  near(at: unknown, reach: unknown, body: unknown): void {
    checkArguments('near', arguments, 3);
    this.#index.checkOpen('near');
    if (!isRecording()) throw invalid('near: it is only for the body of a kernel; outside one, use within()');
    near(this.#index, at, reach, body);
  }

  dispose(): void {
    checkArguments('dispose', arguments, 0);
    if (isRecording()) throw invalid('dispose: in a body it would run only once, now; call it outside the body');
    this.#index.dispose();
  }
}
brandOpaque(LiveGrid, 'a grid');

/**
 * Makes an index of the entities that match a query. `body` runs once, now, as a kernel's does. It receives the fields
 * of each bare component, and returns the entity's position as `at` and, if it has one, its `radius`.
 * An entity whose position is not finite is left out. A negative or NaN radius is 0.
 */
export function grid<T extends readonly Term[]>(
  query: Query<T>,
  options: GridOptions,
  body: (...components: NodesOfEach<Shapes<T>>) => { readonly at: Vec3Node; readonly radius?: Numeric },
): Grid<T, Vec3Node>;
/** The same, in 2D. */
export function grid<T extends readonly Term[]>(
  query: Query<T>,
  options: GridOptions,
  body: (...components: NodesOfEach<Shapes<T>>) => { readonly at: Vec2Node; readonly radius?: Numeric },
): Grid<T, Vec2Node>;
export function grid(query: unknown, options: GridOptions, body: unknown): unknown {
  checkArguments('grid', arguments, 3);
  checkOptions('grid', options, ['cell', 'name']);
  const { cell, name } = options;
  if (name !== undefined && typeof name !== 'string') throw expected('grid', 'name to be a string', name);
  if (!Number.isFinite(cell) || cell <= 0)
    throw expected('grid', 'cell to be a finite number above 0', cell, 'use about the usual reach');
  checkFunction('grid', body);
  const size = Math.min(Math.max(cell, 1 / LARGEST_CELL), LARGEST_CELL);
  const withoutUniforms = (_: unknown, ...fields: unknown[]): unknown =>
    (body as (...all: unknown[]) => unknown)(...fields);
  const { recording, returned } = recordBody('grid', query, {}, withoutUniforms, readSphere);
  return new LiveGrid(new SpatialIndex(recording, returned, size, gridLabel(name, recording.filter)));
}
