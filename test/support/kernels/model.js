// What a kernel or a pack should do, found by running its body on scalars for one entity after another.
import { beginTurn, library, nodesOf, numbersOf, Share, scalar, valuesOf } from './scalars.js';

/** By id, the values of each component, or null. */
export const stateOf = (world, components) =>
  new Map(Array.from(world.entities(), (id) => [id, components.map((component) => world.read(id, component))]));

/** A sum, which may be off by what the order of its terms can change. */
export class Sum {
  constructor(terms) {
    this.value = terms.reduce((sum, term) => sum + term, 0);
    this.size = terms.reduce((sum, term) => sum + (Number.isFinite(term) ? Math.abs(term) : 0), 0);
    this.slack = terms.length * Number.EPSILON * this.size;
  }

  allows(value) {
    const mayOverflow = this.size === Infinity;
    return mayOverflow || Object.is(value, this.value) || Math.abs(value - this.value) <= this.slack;
  }
}

const TOTALS = {
  sum: (values) => new Sum(values),
  count: (values) => values.filter(Boolean).length,
  lowest: (values) => Math.min(...values),
  highest: (values) => Math.max(...values),
};

/** Joins what the body returned for each id. `sample` has the shape of those. */
function joined(sample, returns) {
  if (sample === undefined) return undefined;
  if (sample instanceof Share) return TOTALS[sample.total](returns.map(([, share]) => share.value));
  if (sample.constructor !== Object)
    return Uint32Array.from(returns.filter(([, is]) => is.value).map(([id]) => id)).sort();
  const member = (key) => returns.map(([id, object]) => [id, object[key]]);
  return Object.fromEntries(Object.keys(sample).map((key) => [key, joined(sample[key], member(key))]));
}

/** Returns the state that the call leaves, and its result: for a pack, the numbers that it writes. */
export function predict({ world, query, components, defaults, ids, uniforms, standIns }, { bodyFor, packs }) {
  const before = stateOf(world, components);
  const after = new Map(before);
  const stored = (state, id, component) => state.get(id)?.[components.indexOf(component)];
  const sight = {
    has: (id, component) => world.has(id, component),
    valuesOf: (id, component, isNew) => stored(isNew ? after : before, id, component) ?? defaults.get(component),
  };

  function run(id) {
    beginTurn({ id, parent: world.parentOf(id), ...sight });
    const own = components.slice(0, 2).map((each) => nodesOf(each.fields, sight.valuesOf(id, each)));
    const result = bodyFor({ ...library(), ...standIns?.(id) })(
      { u: scalar(uniforms.u), w: scalar(uniforms.w) },
      ...own,
    );
    if (id !== null) after.set(id, [...own.map(valuesOf), ...before.get(id).slice(2)]);
    return [id, result];
  }

  const matching = new Set();
  query.each((id) => matching.add(id));
  const running = [...new Set(ids ?? matching)].filter((id) => matching.has(id));
  if (packs)
    return { state: before, count: running.length, result: running.flatMap((id) => run(id)[1].flatMap(numbersOf)) };

  const depthOf = (id) => (id === null ? 0 : 1 + depthOf(world.parentOf(id)));
  const depths = new Map(running.map((id) => [id, depthOf(id)]));
  running.sort((a, b) => depths.get(a) - depths.get(b));
  return { state: after, result: joined(run(null)[1], running.map(run)) };
}
