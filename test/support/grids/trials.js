// The kernels' random trials, with two grids for their programs to search.
import { Dice } from '../dice.js';
import { randomProgram } from '../kernels/programs.js';
import { trialsFor, withProgram } from '../kernels/trials.js';
import * as brute from './brute-force.js';
import { standIn } from './stand-in.js';

/** What each grid's body returns, from nodes or from plain values. */
const SHAPES = {
  flat: { vector: 'vec2', sphereOf: (a, { at }) => ({ at: { x: at.x, y: at.y }, radius: a.f32 }) },
  deep: { vector: 'vec3', sphereOf: (_, { far }) => ({ at: far, radius: 0 }) },
};

export function gridTrialsFor(api) {
  const trialOf = trialsFor(api);
  const tags = [api.defineComponent('Flat', {}), api.defineComponent('Deep', {})];
  const Observer = api.defineComponent('Observer', { rank: 0 });

  /** No order is promised, but src/kernel/grid/probe.h gives every search of a grid the same one. So it is asked for. */
  function inGridOrder(world, grid, origin, spheres) {
    const observers = spheres.map((_, rank) => world.spawn(Observer.with({ rank })));
    const ids = new Uint32Array(spheres.length);
    api.pack(world.query(Observer), {}, (_, { rank }) => {
      const [count, chosen] = [api.float(0).toVar(), api.noEntity.toVar()];
      grid.near(origin(), Infinity, (id) => {
        api.If(count.equal(rank), () => chosen.assign(id));
        count.addAssign(1);
      });
      return [chosen];
    })(ids, {}, observers);
    world.destroyMany(observers);
    return spheres.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  }

  function searchedIn({ world, named: { A, B, Skipped } }, dice, { vector, sphereOf }, tag) {
    // The model is slow, so the more entities run, the fewer neighbours they get.
    const ids = dice.shuffled(world.entities()).slice(0, Math.min(dice.pick([4, 15, 40]), 2000 / world.count + 1));
    for (const id of ids) world.add(id, tag);
    // With a member that does not run, sums are in the order of `near`. pair-trials.js has the other case.
    world.spawn(A, B, Skipped, tag);
    const query = world.query(A, B, tag);
    const grid = api.grid(query, { cell: dice.pick([0.2, 3, 100]) }, (a, b) => {
      const { at, radius } = sphereOf(a, b);
      return { at: api[vector](at), radius };
    });
    grid.update();
    const updated = Array.from(query, (id) => ({ id, ...sphereOf(world.read(id, A), world.read(id, B)) }));
    if (dice.oneIn(3)) world.remove(dice.pick(ids), tag);
    const staying = updated.filter(({ id }) => world.has(id, tag));
    const spheres = brute.spheresOf(staying.map(({ at, ...rest }) => ({ ...at, ...rest })));
    return { grid, spheres, inNearOrder: inGridOrder(world, grid, () => api[vector](0), spheres) };
  }

  return (seed) => {
    const [trial, dice] = [trialOf(seed), new Dice(~seed)];
    const [flat, deep] = Object.values(SHAPES).map((shape, i) => searchedIn(trial, dice, shape, tags[i]));
    const components = [trial.named.A, trial.named.B];
    return {
      ...withProgram(trial, randomProgram(dice, trial.program.packs, trial.named, true)),
      // With so few, the records of neighbours are filled as they are found.
      ids: dice.oneIn(5) ? dice.shuffled(trial.query).slice(0, 2) : trial.ids,
      grids: { flat: flat.grid, deep: deep.grid },
      standIns: (id) => ({ flat: standIn(flat, components, id), deep: standIn(deep, components, id) }),
    };
  };
}
