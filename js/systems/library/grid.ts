// The searches of a grid that a body may call.

import { near, nearest, raycast } from '../../kernel/body/near.js';
import { active, type SearchedGrid } from '../../kernel/body/recording.js';
import { scalarOf } from '../../kernel/body/scalar.js';
import { RAY_OPTIONS } from '../../kernel/grid/grid.js';
import { merge } from '../control/choice.js';
import {
  booleanTerm,
  constantTerm,
  isUndefined,
  numberNode,
  termOfNode,
  undefinedTerm,
  withDefault,
} from '../values/primitive.js';
import { Builtin, refusal, type Term } from '../values/term.js';
import { pointOf } from '../values/vector.js';
import { Fields } from './fields.js';
import { Literal } from './objects.js';

const NEIGHBOUR = { readOnly: 'to change a neighbour, assign the fields that world.get(id, C) gives' };

function callWithNeighbour(grid: SearchedGrid, callback: Term, id: unknown, nodes: readonly object[]): Term {
  const fields = grid.filter.bare.map((layout, i) => new Fields(layout.root, () => nodes[i], NEIGHBOUR));
  return callback.call([termOfNode(id), ...fields]);
}

function testFor(grid: SearchedGrid, test: Term): unknown {
  if (isUndefined(test)) return undefined;
  return (id: unknown, ...nodes: object[]) =>
    scalarOf(booleanTerm(callWithNeighbour(grid, test, id, nodes).isTruthy()).operand);
}

function castRay(grid: SearchedGrid, from: Term, to: Term, options: Term): Term {
  const keys = isUndefined(options) ? [] : options.keys();
  const unknown = keys.find((key) => !RAY_OPTIONS.includes(key));
  if (unknown !== undefined) throw refusal(`raycast() has no option "${unknown}"; the options are radius and where`);
  const [radius, where] = RAY_OPTIONS.map((key) => (keys.includes(key) ? options.get(key) : undefinedTerm()));
  const [start, end] = [from, to].map((point) => pointOf(point, grid.dimensions).node);
  const hit = raycast(grid, start, end, numberNode(withDefault(radius, 0)), testFor(grid, where));
  const id = termOfNode(hit.id);
  return merge(
    id.isTruthy(),
    new Literal([
      ['id', id],
      ['distance', termOfNode(hit.distance)],
    ]),
    constantTerm(null),
  );
}

function forEachNear(grid: SearchedGrid, at: Term, reach: Term, callback: Term): Term {
  near(grid, pointOf(at, grid.dimensions).node, numberNode(reach), (id: unknown, ...nodes: object[]) => {
    const { location } = active();
    callWithNeighbour(grid, callback, id, nodes);
    active().location = location;
  });
  return undefinedTerm();
}

function findNearest(grid: SearchedGrid, at: Term, reach: Term, test: Term): Term {
  return termOfNode(
    nearest(grid, pointOf(at, grid.dimensions).node, numberNode(withDefault(reach, Infinity)), testFor(grid, test)),
  );
}

const SEARCHES = new Map([
  ['near', forEachNear],
  ['nearest', findNearest],
  ['raycast', castRay],
]);

export function gridMethod(grid: SearchedGrid, name: string): Builtin {
  const search = SEARCHES.get(name);
  if (!search) throw refusal(`a body cannot call ${name}() of a grid; it can call near, nearest and raycast`);
  return new Builtin(
    name,
    (first = undefinedTerm(), second = undefinedTerm(), third = undefinedTerm()) => search(grid, first, second, third),
    [0, 3],
  );
}
