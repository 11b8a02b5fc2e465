import { QuestionWord, ValueType } from '../../../wasm/abi.js';
import { checkArguments, countArguments, optionalArgument } from '../../base/arguments.js';
import { brandOpaque } from '../../base/brand.js';
import { isPlainObject, type PlainObject } from '../../base/data.js';
import { checkFunction, checkOptions, expected, invalid } from '../../base/errors.js';
import type { Query } from '../../core/internal.js';
import type { Term } from '../../schema/terms.js';
import type { Shapes } from '../../schema/types.js';
import { near, nearest, raycast, readPosition } from '../body/near.js';
import { readNumber } from '../body/node.js';
import { isRecording } from '../body/recording.js';
import type { IdNode, NodesOfEach, Numeric, RayHitNodes, Vec2Node, Vec3Node } from '../body/types.js';
import { chain, type FrontEnd, recordBody } from '../record-body.js';
import { gridLabel } from './label.js';
import { Question, readReach } from './question.js';
import { castRay, findNearest, listNearest, type RayHit, type Test } from './ranking.js';
import { SpatialIndex, type Sphere } from './spatial-index.js';
import type { Grid, GridOptions } from './types.js';

/** Cells and their inverses must stay well within an f32. */
const LARGEST_CELL = 1e30;

function readSphere(returned: unknown): Sphere {
  if (!isPlainObject(returned)) throw expected('grid', 'the body to return { at } or { at, radius }', returned);
  const { at, radius: givenRadius = 0, ...others } = returned;
  for (const key in others) throw expected('grid', 'the body to return only at and radius', key);
  const { coordinates, dimensions } = readPosition('grid: at', at);
  const radius = readNumber(givenRadius).as(ValueType.F32);
  // This is 0 if they are all finite, and otherwise NaN, which leaves the entity out.
  const zero = coordinates.map((number) => number.mul(0)).reduce((sum, term) => sum.add(term));
  if (dimensions === 2 && givenRadius === 0) return { tuple: [coordinates[0], coordinates[1].add(zero)], dimensions };
  return { tuple: [...coordinates, radius.unless(radius.greater(0).not(), 0).add(zero)], dimensions };
}

/** The reach of a call that has more than `most` arguments: undefined if it is the index that `map` passes. */
function reachAmong(call: string, given: ArrayLike<unknown>, most: number): unknown {
  checkArguments(call, given, most);
  return optionalArgument(given, most - 1);
}

function readTest(call: string, test: unknown): Test | undefined {
  if (test !== undefined) checkFunction(call, test);
  return test as Test | undefined;
}

const NO_OPTIONS = {};
export const RAY_OPTIONS = ['radius', 'where'];

export class LiveGrid {
  readonly #index: SpatialIndex;

  constructor(index: SpatialIndex) {
    this.#index = index;
  }

  static indexOf(grid: LiveGrid): SpatialIndex {
    return grid.#index;
  }

  /** For the calls that do their work at once. */
  #outsideBody(call: string): SpatialIndex {
    if (isRecording())
      throw invalid(`${call}: in a body it would run only once, now; use near(), nearest() or raycast() there`);
    this.#index.checkOpen(call);
    return this.#index;
  }

  #ask(call: string, from: unknown, reach: unknown): Question {
    return Question.take(call).readPoint(QuestionWord.FROM, from, this.#index.dimensions).readReach(reach);
  }

  update(): void {
    if (arguments.length > 0) checkArguments('update', arguments, 0, 'it reads every entity that matches');
    this.#outsideBody('update').update();
  }

  within(at: unknown, givenReach: unknown): Uint32Array {
    const reach = arguments.length > 2 ? reachAmong('within', arguments, 2) : givenReach;
    const index = this.#outsideBody('within');
    const question = this.#ask('within', at, reach);
    return question.answered(index.within(question.shrinkToPoint()));
  }

  inBox(corner: unknown, opposite: unknown): Uint32Array {
    if (arguments.length > 2) checkArguments('inBox', arguments, 2);
    const index = this.#outsideBody('inBox');
    const question = this.#ask('inBox', corner, 0).readPoint(QuestionWord.TO, opposite, index.dimensions);
    return question.answered(index.within(question));
  }

  nearest(at: unknown, givenReach?: unknown, givenTest?: unknown): IdNode | number | null {
    const call = 'nearest';
    if (arguments.length > 3) checkArguments(call, arguments, 3);
    // Where the test goes, `map` passes its list.
    const count = typeof givenTest === 'object' || arguments.length > 3 ? countArguments(arguments) : 3;
    const reach = count < 2 || givenReach === undefined ? Infinity : givenReach;
    const test = readTest(call, count < 3 ? undefined : givenTest);
    const index = this.#index;
    index.checkOpen(call);
    if (isRecording()) return nearest(index, at, reach, test);
    const question = this.#ask(call, at, reach);
    return question.answered(findNearest(index, question, test));
  }

  nearestMany(at: unknown, count: unknown, givenReach?: unknown): Uint32Array {
    const call = 'nearestMany';
    const reach = arguments.length > 3 ? reachAmong(call, arguments, 3) : givenReach;
    const index = this.#outsideBody(call);
    if (typeof count !== 'number' || count < 0 || Math.floor(count) !== count) {
      throw expected(call, 'a whole number of 0 or more, or Infinity, for the count', count);
    }
    const question = this.#ask(call, at, reach === undefined ? Infinity : reach);
    return question.answered(listNearest(index, question, count));
  }

  raycast(start: unknown, end: unknown, givenOptions?: unknown): RayHitNodes | RayHit | null {
    const call = 'raycast';
    if (arguments.length > 3) checkArguments(call, arguments, 3);
    const options = arguments.length > 3 ? optionalArgument(arguments, 2) : givenOptions;
    if (options !== undefined) checkOptions(call, options, RAY_OPTIONS);
    const settings = (options ?? NO_OPTIONS) as PlainObject;
    const test = readTest(call, settings.where);
    const index = this.#index;
    index.checkOpen(call);
    if (isRecording()) return raycast(index, start, end, settings.radius === undefined ? 0 : settings.radius, test);
    const question = this.#ask(call, start, 0).readRadius(settings).readPoint(QuestionWord.TO, end, index.dimensions);
    return question.answered(castRay(index, question, test));
  }

  pairs(reach: unknown = 0): Uint32Array {
    checkArguments('pairs', arguments, 1);
    return this.#outsideBody('pairs').pairs('pairs', readReach('pairs', reach));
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
    return index.pairs(call, readReach(call, reach), second);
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
export function grid(): unknown {
  return gridWith(chain, arguments);
}

export function gridWith(frontEnd: FrontEnd, given: IArguments): unknown {
  checkArguments('grid', given, 3);
  const [query, options, body] = given;
  checkOptions('grid', options, ['cell', 'name']);
  const { cell, name } = options as GridOptions;
  if (name !== undefined && typeof name !== 'string') throw expected('grid', 'name to be a string', name);
  if (!Number.isFinite(cell) || cell <= 0)
    throw expected('grid', 'cell to be a finite number above 0', cell, 'use about the usual reach');
  const size = Math.min(Math.max(cell, 1 / LARGEST_CELL), LARGEST_CELL);
  const { recording, uniforms, returned } = recordBody('grid', { frontEnd, query, defaults: {}, body }, readSphere);
  return new LiveGrid(new SpatialIndex(recording, uniforms, returned, size, gridLabel(name, recording.filter)));
}
