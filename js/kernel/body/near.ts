// Searching a grid from inside a body.
import { Op, ValueType } from '../../../wasm/abi.js';
import { checkFunction, expected, invalid } from '../../base/errors.js';
import type { Value } from '../graph/value.js';
import { runScope } from './branch.js';
import { fieldNodes, idNodeOf } from './id.js';
import { readNumber } from './node.js';
import { active, counted, type SearchedGrid } from './recording.js';
import type { IdNode } from './types.js';
import { NearLoop } from './variable.js';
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

/** The operands of OP_NEAR and OP_NEAREST. */
function searchOperands(call: string, grid: SearchedGrid, at: unknown, givenReach: unknown): Value[] {
  const { world, scope } = active();
  if (grid.world !== world)
    throw invalid(`${call}: ${grid.label} is of another world; make one from a query of this world`);
  const { coordinates, dimensions } = readPosition(call, at);
  if (dimensions !== grid.dimensions) {
    throw invalid(`${call}: ${grid.label} is in ${grid.dimensions}D; give it a position from vec${grid.dimensions}()`);
  }
  const value = readNumber(givenReach);
  // The least negative f64 would round to -0, which is a reach. Entities outside an If look at nothing.
  const reach = value.as(ValueType.F32).unless(value.less(0), -1);
  return [...coordinates, scope.condition ? reach.unless(scope.condition.not(), -1) : reach];
}

/** The grid's number among those that the body searches. */
function gridNumber(grid: SearchedGrid): number {
  const { grids } = active();
  if (!grids.includes(grid)) grids.push(grid);
  return grids.indexOf(grid);
}

export function near(grid: SearchedGrid, at: unknown, reach: unknown, body: unknown): void {
  const recording = active();
  checkFunction('near', body);
  if (recording.loop)
    throw invalid(
      'near: it cannot be inside another near; split the work into two kernels, with a field to pass on the result',
    );
  const operands = counted(() => searchOperands('near', grid, at, reach));
  const loop = new NearLoop(gridNumber(grid), operands);
  recording.loop = loop;
  try {
    runScope('near', undefined, () => {
      const { scope } = recording;
      const fields = grid.filter.bare.map((layout) =>
        fieldNodes(layout, (field) => ({
          scope,
          isForeign: true,
          read: () => recording.neighbourField(loop, recording.columnOf(layout, field)),
        })),
      );
      return (body as (...nodes: object[]) => unknown)(idNodeOf(recording.neighbourId() as Value), ...fields);
    });
  } finally {
    recording.loop = undefined;
    loop.end();
  }
}

export function nearest(grid: SearchedGrid, at: unknown, reach: unknown): IdNode {
  const operands = counted(() => searchOperands('nearest', grid, at, reach));
  return idNodeOf(active().graph.make(Op.NEAREST, ValueType.BITS, operands, { grid: gridNumber(grid) }));
}
