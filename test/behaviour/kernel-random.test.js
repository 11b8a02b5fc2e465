import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32 } from 'entity-wasm';
import { If, kernel, random } from 'entity-wasm/kernel';
import { Frozen, smallWorld } from '../support/helpers.js';

const Drawn = defineComponent('Drawn', { first: 0, second: 0, narrow: f32(3), wide: 3 });
const COUNT = 16_384;

/** Returns the function that gives, for a seed, two draws for each of `count` entities. */
function drawer(count) {
  const world = smallWorld();
  world.spawnMany(count, Drawn);
  const query = world.query(Drawn);
  const draw = kernel(query, { seed: 0 }, ({ seed }, { first, second }) => {
    first.assign(random(seed));
    second.assign(random(seed));
  });
  return (seed) => {
    const draws = [[], []];
    draw({ seed });
    query.each((id, { first, second }) => {
      [draws[0][id - 1], draws[1][id - 1]] = [first, second];
    });
    return draws;
  };
}

/** Pairs must fill a 16 by 16 grid as evenly as chance would: chi-squared within five deviations of its mean. */
function assertIndependent(xs, ys, what) {
  const cells = new Array(256).fill(0);
  for (const [i, y] of ys.entries()) cells[16 * Math.floor(16 * xs[i]) + Math.floor(16 * y)]++;
  const mean = ys.length / 256;
  const chiSquared = cells.reduce((sum, count) => sum + (count - mean) ** 2 / mean, 0);
  assert.ok(Math.abs(chiSquared - 255) < 5 * Math.sqrt(2 * 255), `${what}: ${chiSquared}`);
}

test('random is an f32 in [0, 1), whatever the seed', () => {
  const draw = drawer(2000);
  for (const seed of [0, -0, 1, -1, 0.5, 2 ** 53, 1e300, 5e-324, Infinity, NaN]) {
    const numbers = draw(seed).flat();
    assert.ok(
      numbers.every((number) => number >= 0 && number < 1 && Math.fround(number) === number),
      `${seed}`,
    );
    assert.ok(new Set(numbers).size > 3990, `${seed}`);
  }
});

test('random is uniform, in its low bits too', () => {
  const [numbers] = drawer(COUNT)(1);
  const bitsFrom = (place) => numbers.map((number) => (number * 2 ** place) % 1);
  for (const place of [4, 8, 12, 16, 19]) assertIndependent(numbers, bitsFrom(place), `bit ${place}`);
});

test('random is independent from one entity to another', () => {
  const [numbers] = drawer(COUNT)(0);
  for (const gap of [1, 2, 3, 4, 16, 256, 1024, 4096]) assertIndependent(numbers, numbers.slice(gap), `gap ${gap}`);
});

test('random is independent from one seed to another, also for the entity next door', () => {
  const draw = drawer(COUNT);
  for (const [a, b] of [
    [0, 1],
    [1, 2],
    [1, -1],
    [1000, 1001],
    [0.25, 0.5],
    [1, 1 + Number.EPSILON],
    [7, 7 + 2 ** 32],
  ]) {
    const [[xs], [ys]] = [draw(a), draw(b)];
    assertIndependent(xs, ys, `${a} and ${b}`);
    assertIndependent(xs, ys.slice(1), `${a}, and ${b} for the next id`);
    assertIndependent(ys, xs.slice(1), `${b}, and ${a} for the next id`);
  }
});

test('random is independent from one call in a body to the next', () => {
  const draw = drawer(COUNT);
  const [first, second] = draw(1);
  assertIndependent(first, second, 'one entity');
  assertIndependent(second, first.slice(1), 'the next id');
  assertIndependent(second, draw(2)[0], 'the next seed');
});

test("one entity's numbers are independent from frame to frame", () => {
  const draw = drawer(1);
  const numbers = Array.from({ length: 5000 }, (_, frame) => draw(frame)[0][0]);
  assertIndependent(numbers, numbers.slice(1), 'the next frame');
});

test('random follows from the seed, the id and the ordinal, and not from the world or the kernel', () => {
  const [first, second] = drawer(50)(3);
  const world = smallWorld();
  for (let i = 0; i < 50; i++) world.spawn(Drawn, ...(i % 3 ? [] : [Frozen]));
  world.destroyMany([1, 2, 20]);
  const draw = kernel(world.query(Drawn), {}, (_, drawn) => {
    If(drawn.wide.equal(3), () => drawn.first.assign(random(drawn.narrow)));
    drawn.second.assign(random(drawn.wide));
  });
  draw();
  draw();
  assert.deepEqual(
    Array.from(world.entities(), (id) => [world.get(id, Drawn).first, world.get(id, Drawn).second]),
    Array.from(world.entities(), (id) => [first[id - 1], second[id - 1]]),
  );
});

test('every NaN is the same seed, since engines differ in the NaNs that they make', () => {
  const world = smallWorld();
  const id = world.spawn(Drawn.with({ narrow: 0, wide: 0 }));
  const seeds = [
    () => NaN,
    ({ wide }) => wide.div(0),
    ({ wide }) => wide.div(0).negate(),
    ({ narrow }) => narrow.div(0).abs(),
  ];
  const numbers = seeds.map((seedOf) => {
    kernel(world.query(Drawn), {}, (_, drawn) => drawn.first.assign(random(seedOf(drawn))))();
    return world.get(id, Drawn).first;
  });
  assert.equal(new Set(numbers).size, 1);
});
