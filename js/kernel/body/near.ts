// Searching a grid from inside a body.
import { Kind, Op } from '../../../wasm/abi.js';
import { checkFunction, expected, invalid } from '../../base/errors.js';
import { BITS, type Value } from '../graph/value.js';
import { runScope } from './branch.js';
import { fieldNodes, idNodeOf } from './id.js';
import { readNumber } from './node.js';
import { active, counted, type Searched } from './recording.js';
import type { IdNode } from './types.js';
import { NearLoop } from './variable.js';
import { Vector } from './vector.js';

/** A vector as the three f32 of a sphere's position, and how many of them it had. */
export function positionOf(call: string, given: unknown): [position: Value[], dimensions: number] {
  if (!(given instanceof Vector)) throw expected(call, 'a vector', given, 'use vec2() or vec3()');
  const values = Vector.componentsOf(given).map((component) => readNumber(component).as(Kind.F32));
  return [[...values, values[0].like(0)].slice(0, 3), values.length];
}

/** The grid's place among those that the body searches, and the operands of OP_NEAR. */
function aim(call: string, grid: Searched, at: unknown, given: unknown): [search: number, operands: Value[]] {
  const { store, grids, scope } = active();
  if (grid.store !== store) throw invalid(`${call}: the grid is of another world; use one of this world`);
  const [position, dimensions] = positionOf(call, at);
  if (dimensions !== grid.dimensions) {
    throw invalid(`${call}: the grid is in ${grid.dimensions}D; use a vec${grid.dimensions}`);
  }
  const value = readNumber(given);
  // The least negative f64 would round to -0, which is a reach. Entities outside an If look at nothing.
  const reach = value.as(Kind.F32).unless(value.less(0), -1);
  if (!grids.includes(grid)) grids.push(grid);
  return [grids.indexOf(grid), [...position, scope.condition ? reach.unless(scope.condition.not(), -1) : reach]];
}

export function near(grid: Searched, at: unknown, reach: unknown, body: unknown): void {
  const recording = active();
  checkFunction('near', body);
  if (recording.loop) throw invalid('near: it cannot be inside another near; use two kernels');
  const loop = counted(() => new NearLoop(...aim('near', grid, at, reach)));
  recording.loop = loop;
  try {
    runScope('near', undefined, () => {
      const { scope } = recording;
      const fields = grid.filter.bare.map((layout) =>
        fieldNodes(layout, (field) => ({
          scope,
          isForeign: true,
          read: () => recording.neighbourField({ place: recording.placeOf(layout), field }),
        })),
      );
      return (body as (...nodes: object[]) => unknown)(idNodeOf(recording.neighbourId() as Value), ...fields);
    });
  } finally {
    recording.loop = undefined;
    loop.end();
  }
}

export function nearest(grid: Searched, at: unknown, reach: unknown): IdNode {
  const [index, operands] = counted(() => aim('nearest', grid, at, reach));
  return idNodeOf(active().graph.make(Op.NEAREST, BITS, operands, { index }));
}
