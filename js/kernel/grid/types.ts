// The public types of grids. Nothing here exists at run time.
import type { Term } from '../../schema/terms.js';
import type { NeighbourFieldsOfEach, Shapes } from '../../schema/types.js';
import type { IdNode, Logical, Numeric, RayHitNodes, ReadNodesOfEach, Vec2Node, Vec3Node } from '../body/types.js';
import type { RayHit } from './ranking.js';

/** A position for a grid whose `at` is a `V`. Any object with these properties will do, such as a component's fields. */
export type Point<V> = V extends Vec3Node
  ? { readonly x: number; readonly y: number; readonly z: number }
  : { readonly x: number; readonly y: number };

/** In a chain, which entities a search may find. It gets what the callback of `near` gets, and assigns nothing outside it. */
export type NeighbourTest<T extends readonly Term[]> = (
  id: IdNode,
  ...components: ReadNodesOfEach<Shapes<T>>
) => Logical;

/** Gets an entity that a search has met. Only in a plain body does it also get the fields of the grid's bare components. */
export type NeighbourCallback<T extends readonly Term[], R> = (
  id: number,
  ...components: NeighbourFieldsOfEach<Shapes<T>>
) => R;

export interface RayOptions<T extends readonly Term[] = []> {
  /** The radius of a circle or sphere that is swept along the ray. The default is 0. */
  readonly radius?: number;
  /** Is called for each entity that the ray touches, in order, until one passes. */
  readonly where?: NeighbourCallback<T, unknown>;
}

/** As {@link RayOptions}, in a chain. */
export interface RayNodeOptions<T extends readonly Term[]> {
  readonly radius?: Numeric;
  readonly where?: NeighbourTest<T>;
}

/**
 * An index of entities by position. It answers from the positions and radii of its last `update()`, and leaves out the
 * entities that do not match its query any more. Before the first update, and after a reset until the next, it
 * throws `GRID_STALE`.
 *
 * Two things are within reach if the distance between them is at most the reach plus their radii. A negative or NaN
 * reach finds nothing. Lists are copies, in id order unless a method says otherwise. The exact test is
 * `dx² + dy² + dz² <= (reach + (ra + rb))²`, with each step in f32.
 *
 * A grid takes about 55 bytes of the world's memory for each entity, which a reset frees until the next update.
 * `update`, `pairs`, `pairsWith` and a kernel that searches it need about 25 more while they run, besides 16 for each
 * pair and a copy of the neighbours' fields. With over about 130,000 entities, a kernel also copies its own fields if
 * there is room. The other searches need no memory. To make room for other grids and for watchers, a world may move an
 * unused grid out of its memory. The next use brings it back unchanged, or throws `OUT_OF_MEMORY` or `MEMORY_PINNED`.
 *
 * After entities have been destroyed or have gained or lost components, the next kernel or list of pairs first passes
 * once over the grid, to leave out those that no longer match. `update` and a kernel that searches a grid make no garbage.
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
  /** In a chain, the nearest entity that passes the test, other than the one that is running, or `noEntity`. */
  nearest(at: V, reach?: Numeric, test?: NeighbourTest<T>): IdNode;
  /** @hidden The arguments that `map` passes. */
  nearest(point: Point<V>, index: number, list: readonly unknown[]): number | null;
  /**
   * The entity whose distance less its radius is least. Ties go to the lower id. By default it looks everywhere.
   * `test` is called for each entity, nearest first, until one passes. In a body, the search passes over the entity that is running.
   * Outside a body the test may change the world, and an entity that has stopped matching is then skipped.
   *
   * The time follows the distance to what is found, or the logarithm of the number of entities if that is far.
   */
  nearest(point: Point<V>, reach?: number, test?: NeighbourCallback<T, unknown>): number | null;
  /** Up to `count` entities, in the order of `nearest`. */
  nearestMany(point: Point<V>, count: number, reach?: number): Uint32Array;
  /** In a chain, the first entity that the segment touches, other than the one that is running. */
  raycast(from: V, to: V, options?: RayNodeOptions<T>): RayHitNodes;
  /**
   * The first entity that the segment touches. The distance is 0 if it starts inside. Ties go to the lower id.
   * It finds nothing if `radius` is negative or NaN, or if an end is not finite. Its time follows the cells that it crosses.
   */
  raycast(from: Point<V>, to: Point<V>, options?: RayOptions<T>): RayHit | null;
  /**
   * Each two entities that are within reach of each other, as `a, b, a, b, …`, sorted by `a` and then `b`. `a` is the
   * lower id. The default reach is 0, which finds those that touch.
   * @throws `OUT_OF_MEMORY` for more than 2^24 pairs.
   */
  pairs(reach?: number): Uint32Array;
  /**
   * As `pairs`, with each `a` from this grid and each `b` from the other. No entity pairs with itself. Two entities that
   * are each in both grids are listed twice, once in each order.
   */
  // biome-ignore lint/suspicious/noExplicitAny: the other grid may have any query
  pairsWith(other: Grid<any, V>, reach?: number): Uint32Array;
  /**
   * In a body, runs `body` for each other entity that is within reach of `at`. It gets the neighbour's id, and the
   * fields of the bare components of the grid's query, as they were when the kernel's call began.
   *
   * It is quickest when the kernel runs on all of the grid's entities before they move, each looks from its own position
   * with the same reach, and their radii are equal. If `body` then only adds to and subtracts from variables or float
   * fields, each pair is worked out once for both entities, which takes about 8 bytes an entity for each f32 sum. These
   * prevent that:
   *
   * - an `if`, an earlier `return` or a loop around the `near`;
   * - a use of the world, a search, a loop, a write to an array or a chain's `Break` in `body`;
   * - a crowd of over about 500 that is only a few cells across.
   */
  near(at: Point<V>, reach: number, body: NeighbourCallback<T, void>): void;
  /** The same, in a chain. */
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
