// Searching a grid from inside a body.
import { Op, ValueType } from '../../../wasm/abi.js';
import { checkFunction, expected, invalid } from '../../base/errors.js';
import type { Value } from '../graph/value.js';
import { checkUnused, inScope } from './branch.js';
import { checkNextRoundReads } from './deferred.js';
import { fieldNodes, idNodeOf } from './id.js';
import { Node, readNumber } from './node.js';
import { asCondition, numberOf } from './operand.js';
import { active, checkSync, counted, type SearchedGrid } from './recording.js';
import { scalarOf } from './scalar.js';
import type { IdNode, NumberNode, RayHitNodes } from './types.js';
import { LoopVariables } from './variable.js';
import { Vector } from './vector.js';

export interface Position {
  /** Three f32. In 2D the last is 0. */
  readonly coordinates: readonly Value[];
  readonly dimensions: number;
}

export function readPosition(call: string, given: unknown): Position {
  if (!(given instanceof Vector)) throw expected(call, 'a vector', given, 'make one with vec2() or vec3()');
  const values = Vector.componentsOf(given).map((component) => readNumber(component).as(ValueType.F32));
  return { coordinates: [...values, values[0].like(0)].slice(0, 3), dimensions: values.length };
}

function readPoint(call: string, grid: SearchedGrid, given: unknown): readonly Value[] {
  const { coordinates, dimensions } = readPosition(call, given);
  if (dimensions === grid.dimensions) return coordinates;
  throw invalid(`${call}: ${grid.label} is in ${grid.dimensions}D; give it a position from vec${grid.dimensions}()`);
}

/** The point and the reach of a search. */
function searchOperands(call: string, grid: SearchedGrid, at: unknown, givenReach: unknown): Value[] {
  const recording = active();
  const { world, scope } = recording;
  if (grid.world !== world)
    throw invalid(`${call}: ${grid.label} is of another world; make one from a query of this world`);
  const coordinates = readPoint(call, grid, at);
  const value = readNumber(givenReach);
  // The least negative f64 would round to -0, which is a reach. Entities outside an If look at nothing.
  const narrow = value.as(ValueType.F32);
  const reach = (value.immediate.constant ?? -1) >= 0 ? narrow : narrow.unless(value.less(0), -1);
  return [...coordinates, scope.condition || scope.isReal ? reach.unless(recording.reached().not(), -1) : reach];
}

/** The grid's number among those that the body searches. */
function gridNumber(grid: SearchedGrid): number {
  const { grids } = active();
  if (!grids.includes(grid)) grids.push(grid);
  return grids.indexOf(grid);
}

/** Calls back with the id and the fields of the neighbour that a loop is at. The loop's scope must be open. */
function callWithNeighbour(grid: SearchedGrid, start: Value, callback: unknown): unknown {
  const recording = active();
  const { scope, neighbourLoop } = recording;
  const fields = grid.filter.bare.map((layout) =>
    fieldNodes(layout, (field) => ({
      scope,
      isForeign: true,
      read: () => recording.neighbourField(start, recording.columnOf(layout, field)),
    })),
  );
  recording.neighbourLoop = start;
  try {
    return (callback as (...nodes: object[]) => unknown)(idNodeOf(recording.neighbourId(start)), ...fields);
  } finally {
    recording.neighbourLoop = neighbourLoop;
  }
}

export function near(grid: SearchedGrid, at: unknown, reach: unknown, body: unknown): void {
  const recording = active();
  checkFunction('near', body);
  if (recording.loop?.isInNear)
    throw invalid(
      'near: it cannot be inside another near; split the work into two kernels, with a field to pass on the result',
    );
  const operands = counted(() => searchOperands('near', grid, at, reach));
  const start = recording.graph.makeNew(Op.NEAR, ValueType.BITS, operands, { grid: gridNumber(grid) });
  const loop = new LoopVariables(start, recording.loop);
  const isUnbroken = loop.carries.add(start.like(-1));
  const isReal = start.and(isUnbroken);
  let counts = start;
  recording.loop = loop;
  try {
    inScope({ condition: undefined, isReal, startsRound: true }, (scope) => {
      const firstRead = recording.readsInLoops.length;
      checkUnused('near', callWithNeighbour(grid, start, body));
      if (scope.broken) {
        counts = isReal;
        loop.carries.setNext(isUnbroken, isUnbroken.and(start.and(scope.broken).not()));
      } else {
        checkNextRoundReads(firstRead);
      }
    });
  } finally {
    recording.loop = loop.outer;
    loop.end(counts);
  }
}

/** Records a test as a loop that starts with this operation, and returns the first member that passes. */
function firstPassing(call: string, grid: SearchedGrid, op: Op, operands: readonly Value[], test: unknown): Value {
  const recording = active();
  const { graph } = recording;
  checkFunction(call, test);
  const start = graph.makeNew(op, ValueType.BITS, operands, { grid: gridNumber(grid) });
  let passes = graph.constant(ValueType.BITS, 0);
  let first: Value;
  try {
    const isOther = recording.neighbourId(start).equal(recording.entityId()).not();
    passes = inScope({ condition: undefined, isReal: start.and(isOther), test: { call } }, () => {
      const returned = checkSync(call, callWithNeighbour(grid, start, test));
      if (returned instanceof Node || typeof returned === 'boolean')
        return asCondition(`the test of ${call}()`, Node.read(returned));
      throw expected(call, 'the test to return a condition', returned);
    });
  } finally {
    // The body may catch the error and go on, so the loop must end either way.
    first = graph.makeNew(Op.END_TEST, ValueType.FIRST, [start, passes]);
  }
  return first;
}

const firstId = (first: Value): IdNode => idNodeOf(first.convert(Op.FIRST_ID, ValueType.BITS));

export function nearest(grid: SearchedGrid, at: unknown, reach: unknown, test: unknown): IdNode {
  const operands = counted(() => searchOperands('nearest', grid, at, reach));
  if (test !== undefined) return firstId(firstPassing('nearest', grid, Op.NEAREST_WHERE, operands, test));
  return firstId(active().graph.make(Op.NEAREST, ValueType.FIRST, operands, { grid: gridNumber(grid) }));
}

export function raycast(grid: SearchedGrid, from: unknown, to: unknown, radius: unknown, test: unknown): RayHitNodes {
  const { graph } = active();
  const operands = counted(() => {
    const [x, y, z, reach] = searchOperands('raycast', grid, from, radius);
    const ends = readPoint('raycast', grid, to);
    return [...[x, y, z].map((start, axis) => graph.make(Op.SEGMENT, ValueType.SEGMENT, [start, ends[axis]])), reach];
  });
  const first =
    test === undefined
      ? graph.make(Op.RAYCAST, ValueType.FIRST, operands, { grid: gridNumber(grid) })
      : firstPassing('raycast', grid, Op.RAYCAST_WHERE, operands, test);
  const distance = scalarOf(numberOf(first.convert(Op.FIRST_DISTANCE, ValueType.F32)));
  return Object.freeze({ id: firstId(first), distance: distance as unknown as NumberNode });
}
