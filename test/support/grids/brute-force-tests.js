// Every search of a grid, in random scenes, against brute force. SEED and RUNS choose other scenes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Dice, seedsOf } from '../dice.js';
import * as brute from './brute-force.js';
import { Geometry } from './geometry.js';
import { kernelCheck, randomLimit } from './kernel-checks.js';
import { defineParts, Scene } from './scene.js';
import { WideGeometry } from './wide-geometry.js';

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

/** `search` gets a test. It must ask about `ranked` in order until one passes. Returns its result, and that one. */
function searchWithTest({ world, dice, Key }, ranked, search) {
  const [limit, asked] = [randomLimit(dice), []];
  const passes = (id) => world.get(id, Key).key < limit;
  const got = search((id) => {
    asked.push(id);
    return passes(id);
  });
  const first = ranked.findIndex(({ id }) => passes(id));
  assert.deepEqual(Uint32Array.from(asked), brute.idsOf(first < 0 ? ranked : ranked.slice(0, first + 1)));
  return [got, ranked[first] ?? null];
}

function checkRankings(scene) {
  const { dice, geometry, sides } = scene;
  const side = dice.pick(sides);
  const [{ grid }, spheres] = [side, side.spheres()];
  const searchCount = geometry.searchCount();
  for (let i = 0; i < searchCount; i++) {
    const point = geometry.point(spheres);
    const reach = dice.oneIn(3) ? undefined : geometry.reach(point, spheres);
    assert.equal(grid.nearest(point, reach), brute.nearest(spheres, point, reach));
    // Brute force is slow to sort thousands, so only some of a long run of searches are ranked.
    if (dice.below(searchCount) >= 30) continue;
    const ranked = brute.nearestFirst(spheres, point, reach);
    const count = dice.pick([0, 1, 2, 5, 17, 100, ranked.length, Infinity]);
    assert.deepEqual(grid.nearestMany(point, count, reach), brute.idsOf(ranked.slice(0, count)));
    const [got, wanted] = searchWithTest(scene, ranked, (passes) => grid.nearest(point, reach, passes));
    assert.equal(got, wanted?.id ?? null);
  }
}

function checkRays(scene) {
  const { dice, geometry, sides } = scene;
  const side = dice.pick(sides);
  const [{ grid }, spheres] = [side, side.spheres()];
  for (let i = geometry.searchCount(); i > 0; i--) {
    const from = geometry.point(spheres);
    const { to, radius } = geometry.ray(from, spheres);
    const hits = brute.hits(spheres, from, to, radius);
    assert.deepEqual(grid.raycast(from, to, radius === 0 ? undefined : { radius }), hits[0] ?? null);
    const [got, wanted] = searchWithTest(scene, hits, (where) => grid.raycast(from, to, { radius, where }));
    assert.deepEqual(got, wanted);
  }
}

const CHECKS = {
  'within, inBox and nearest': checkPlaces,
  'pairs and pairsWith': checkPairs,
  'nearestMany, and nearest with a test': checkRankings,
  rays: checkRays,
  'near in a kernel': kernelCheck('near'),
  'nearest in a kernel': kernelCheck('nearest'),
  'rays in a kernel': kernelCheck('raycast'),
};

/** The searches of one check go on from those of another, in a grid that may have changed its method by then. */
function checkWideScene(scene) {
  const searches = [checkRankings, checkRays, kernelCheck('nearest'), kernelCheck('raycast')];
  for (const check of [...scene.dice.shuffled(searches).slice(0, 2), checkPlaces]) check(scene);
}

/** `runs` is the number of small scenes for each test, and `wideRuns` that of the large ones. */
export function testGridsAgainstBruteForce(api, runs, wideRuns) {
  const parts = defineParts(api);
  const cases = [
    ...Object.entries(CHECKS).map(([searches, check]) => [searches, check, Geometry, runs]),
    ['hundreds of searches from far away', checkWideScene, WideGeometry, wideRuns],
  ];
  for (const [i, [searches, check, SceneGeometry, count]] of cases.entries()) {
    for (const dimensions of [2, 3]) {
      test(`${searches}: the same in ${dimensions}D as brute force`, () => {
        const world = new api.World({ initialMemory: 2 ** 18 });
        for (const seed of seedsOf(count)) {
          const dice = new Dice(2 * (cases.length * seed + i) + dimensions);
          try {
            new Scene(api, parts, world, dice, new SceneGeometry(dice, dimensions)).play(check);
          } catch (cause) {
            throw new Error(`SEED=${seed} RUNS=1: ${cause.message}`, { cause });
          }
        }
      });
    }
  }
}
