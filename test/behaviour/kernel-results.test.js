import assert from 'node:assert/strict';
import { test } from 'node:test';
import { not } from 'entity-wasm';
import { float, kernel } from 'entity-wasm/kernel';
import { Frozen, Health, Position, smallWorld } from '../support/helpers.js';

const totalsOf = (x) => ({ sum: x.sum(), lowest: x.lowest(), highest: x.highest(), count: x.greaterThan(0).count() });

function totalsFor(numbers) {
  const world = smallWorld();
  for (const x of numbers) world.spawn(Position.with({ x }));
  return kernel(world.query(Position), {}, (_, { x }) => totalsOf(x))();
}

test('totals of no entities are 0, Infinity and -Infinity, whatever the last call gave', () => {
  const none = { sum: 0, lowest: Infinity, highest: -Infinity, count: 0 };
  const world = smallWorld();
  const measure = kernel(world.query(Position), {}, (_, { x }) => totalsOf(x));
  assert.deepEqual(measure(), none);
  const id = world.spawn(Position.with({ x: 2 }));
  assert.deepEqual(measure(), { sum: 2, lowest: 2, highest: 2, count: 1 });
  assert.deepEqual(measure({}, []), none);
  world.disable(id);
  assert.deepEqual(measure(), none);
});

test('totals cover the entities that ran, and no other row', () => {
  const world = smallWorld();
  const ids = world.spawnMany(3001, Position.with({ x: NaN }));
  for (const id of ids) {
    if (id % 3 === 0) world.set(id, Position, { x: id });
    else if (id % 2) world.add(id, Frozen);
    else world.destroy(id);
  }
  const measure = kernel(world.query(Position, not(Frozen)), {}, (_, { x }) => ({
    ...totalsOf(x),
    ones: float(1).sum(),
  }));
  assert.deepEqual(measure(), { sum: 1_501_500, lowest: 3, highest: 3000, count: 1000, ones: 1000 });
  assert.deepEqual(measure({}, [9, 1, 2, 6, 9]), { sum: 15, lowest: 6, highest: 9, count: 2, ones: 2 });
});

test('a sum of f32 values is f64', () => {
  assert.equal(totalsFor([2 ** 40, ...new Array(99).fill(1)]).sum, 2 ** 40 + 99);
  assert.equal(totalsFor(new Array(8).fill(2 ** 127)).sum, 2 ** 130);
});

test('NaN spreads to a total from any row', () => {
  for (let row = 0; row < 9; row++) {
    assert.deepEqual(totalsFor(new Array(9).fill(1).with(row, NaN)), { sum: NaN, lowest: NaN, highest: NaN, count: 8 });
  }
});

test('lowest and highest tell the zeros apart, in either order', () => {
  for (const zeros of [
    [0, -0],
    [-0, 0],
  ])
    assert.deepEqual(totalsFor(zeros), { sum: 0, lowest: -0, highest: 0, count: 0 });
});

test('a total is taken where it is written, and may be returned alone', () => {
  const world = smallWorld();
  world.spawnMany(3, Health);
  const drain = kernel(world.query(Health), {}, (_, { hp }) => {
    const before = hp.sum();
    hp.subAssign(1);
    return before;
  });
  assert.deepEqual([drain(), drain()], [300, 297]);
});

test('several conditions give a list each, in id order', () => {
  const world = smallWorld();
  world.destroyMany(world.spawnMany(3000, Health).filter((id) => id % 4 === 0));
  world.spawnMany(3000, Health);
  world.query(Health).each((id, health) => (health.hp = id));
  const divisors = [1, 2, 3, 5, 7, 11, 13, 17, 19, 23, 9999];
  const byDivisor = (make) => Object.fromEntries(divisors.map((divisor) => [`by${divisor}`, make(divisor)]));
  const sieve = kernel(world.query(Health), {}, (_, { hp }) => byDivisor((divisor) => hp.mod(divisor).equal(0)));
  assert.deepEqual(
    sieve(),
    byDivisor((divisor) => world.entities().filter((id) => id % divisor === 0)),
  );
});

test("what a call returns is the caller's own", () => {
  const world = smallWorld();
  const id = world.spawn(Health.with({ hp: 2 }));
  const hurt = kernel(world.query(Health), {}, (_, { hp }) => {
    hp.subAssign(1);
    const alive = hp.greaterThan(0);
    return { alive, same: alive, hp: hp.sum() };
  });
  const first = hurt();
  first.same.fill(0);
  assert.deepEqual(hurt(), { alive: Uint32Array.of(), same: Uint32Array.of(), hp: 0 });
  assert.deepEqual(first, { alive: Uint32Array.of(id), same: Uint32Array.of(0), hp: 1 });
});
