// Every search of a grid, in random scenes, against brute force. SEED and RUNS choose other scenes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Dice, seedsOf } from '../kernels/dice.js';
import * as brute from './brute-force.js';
import { defineParts, Scene } from './scene.js';

function checkPlaces({ dice, geometry, sides }) {
  const side = dice.pick(sides);
  const [{ grid }, spheres] = [side, side.spheres()];
  for (let i = 0; i < 8; i++) {
    const [point, other] = [geometry.point(spheres), geometry.point(spheres)];
    const reach = geometry.reach(point, spheres);
    const corner = (pick) => Object.fromEntries(geometry.axes.map((axis) => [axis, pick(point[axis], other[axis])]));
    const box = dice.oneIn(6) ? [point, other] : [corner(Math.min), corner(Math.max)];
    assert.deepEqual(grid.within(point, reach), brute.idsOf(brute.within(spheres, point, reach)));
    assert.deepEqual(grid.inBox(...box), brute.idsOf(brute.inBox(spheres, ...box)));
    assert.equal(grid.nearest(point, reach), brute.nearest(spheres, point, reach));
    assert.equal(grid.nearest(other), brute.nearest(spheres, other));
  }
}

/** A failing deepEqual would take minutes to describe lists this long. */
function assertSamePairs(got, wanted) {
  const at = wanted.findIndex((id, i) => got[i] !== id) & ~1;
  assert.ok(at < 0, `a pair is ${got.subarray(at, at + 2)}, not ${wanted.subarray(at, at + 2)}`);
  assert.equal(got.length, wanted.length);
}

function checkPairs({ dice, geometry, sides }) {
  const [first, second] = dice.oneIn(8) ? [sides[0], sides[0]] : dice.shuffled(sides);
  const [ours, theirs] = [first.spheres(), second.spheres()];
  const reach = dice.oneIn(4) ? undefined : geometry.reach(dice.pick(ours), theirs);
  if (dice.oneIn(2)) assertSamePairs(first.grid.pairs(reach), brute.pairs(ours, undefined, reach));
  else assertSamePairs(first.grid.pairsWith(second.grid, reach), brute.pairs(ours, theirs, reach));
}

function checkKernel({ api, world, dice, geometry, sides, vectorOf, Key, Seeker }) {
  const side = dice.pick(sides);
  const [{ grid }, spheres] = [side, side.spheres()];
  world.query(Seeker).includeDisabled().removeAll(Seeker);
  const ids = dice.shuffled([...world.query().ids(), world.spawn()]).slice(0, dice.pick([1, 3, 12, 80]));
  const [byId, sharedReach] = [new Map(spheres.map((sphere) => [sphere.id, sphere])), geometry.reach()];
  const fromThemselves = dice.oneIn(2);
  const seekers = ids.map((id) => {
    const { x, y, z = 0 } = (fromThemselves && byId.get(id)) || geometry.point(spheres);
    const at = { x, y, z };
    const reach = dice.oneIn(2) ? sharedReach : geometry.reach(at, spheres);
    world.add(id, Seeker.with({ at, reach }));
    return { id, at, reach };
  });

  const seek = api.kernel(world.query(Seeker), {}, (_, { at, reach, count, keys, nearest }) => {
    grid.near(vectorOf(at), reach, (_id, _ball, { key }) => {
      count.addAssign(1);
      keys.addAssign(key);
    });
    nearest.assign(grid.nearest(vectorOf(at), reach));
  });
  seek({}, dice.oneIn(3) ? ids : undefined);

  const keyOf = new Map(spheres.map(({ id }) => [id, world.get(id, Key).key]));
  for (const { id, at, reach } of seekers) {
    const found = brute.within(brute.without(spheres, id), at, reach);
    const keys = found.reduce((sum, sphere) => sum + keyOf.get(sphere.id), 0);
    const wanted = { at, reach, count: found.length, keys, nearest: brute.nearest(found, at, reach) };
    assert.deepEqual(world.read(id, Seeker), wanted);
  }
}

const CHECKS = {
  'within, inBox and nearest': checkPlaces,
  'pairs and pairsWith': checkPairs,
  'near and nearest in a kernel': checkKernel,
};

export function testGridsAgainstBruteForce(api, runs) {
  const parts = defineParts(api);
  for (const [i, [searches, check]] of Object.entries(CHECKS).entries()) {
    for (const dimensions of [2, 3]) {
      test(`${searches} find in ${dimensions}D what brute force finds`, () => {
        const world = new api.World({ initialMemory: 2 ** 18 });
        for (const seed of seedsOf(runs)) {
          const dice = new Dice(6 * seed + 2 * i + dimensions);
          try {
            new Scene(api, parts, world, dice, dimensions).play(check);
          } catch (cause) {
            throw new Error(`SEED=${seed} RUNS=1: ${cause.message}`, { cause });
          }
        }
      });
    }
  }
}
