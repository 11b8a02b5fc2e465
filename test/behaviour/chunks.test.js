import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f64, i8, load, ref, save, World } from 'entity-wasm';
import { seeded } from '../../bench/random.js';
import { Frozen, fill, Health, Position, refuses, refusesUnchanged, smallWorld } from '../support/helpers.js';

test('chunks hands out the number and boolean columns', () => {
  const world = new World();
  const Mixed = defineComponent('Mixed', { small: i8(-1), on: false, big: 2, to: ref(), name: '' });
  const id = world.spawn(Mixed);
  world.query(Mixed).chunks(({ rows: [row] }, columns) => {
    assert.deepEqual(
      Object.entries(columns).map(([key, column]) => `${key} ${column.constructor.name}`),
      ['small Int8Array', 'on Uint8Array', 'big Float64Array'],
    );
    columns.on[row] = 2;
    columns.big[row] *= columns.small[row];
  });
  assert.deepEqual([world.get(id, Mixed).on, world.get(id, Mixed).big], [true, -2]);
});

test('a write to a column lands after thousands of spawns in the same callback', () => {
  const world = smallWorld();
  const id = world.spawn(Position);
  world.query(Position).chunks(({ rows }, { x }) => {
    for (let i = 0; i < 50_000; i++) world.spawn(Position);
    x[rows[0]] = 7;
  });
  assert.equal(world.get(id, Position).x, 7);
});

test('a row that is destroyed under chunks is harmless to write', () => {
  const world = new World();
  world.spawnMany(10, Position);
  world.query(Position).chunks(({ rows, ids }, { x }) => {
    world.destroyAll();
    world.spawnMany(10, Position.with({ x: 1 }));
    assert.deepEqual(
      Array.from(rows, (row) => ids[row]),
      Array(10).fill(0),
    );
    x.fill(-1);
  });
  assert.deepEqual(
    [...world.query(Position)].map((id) => world.get(id, Position).x),
    Array(10).fill(1),
  );
});

test('under chunks, a call that needs memory to grow is refused until afterwards', () => {
  const world = smallWorld();
  world.spawn(Position);
  world.query(Position).chunks(() => refuses('MEMORY_PINNED', () => world.spawnMany(1e6, Position), /after/));
  assert.equal(world.spawnMany(1e6, Position)[0], 2);
});

test('an async callback is refused before it runs', () => {
  const world = new World();
  world.spawn(Position);
  const start = () => world.query(Position).chunks(async (_, { x }) => x.fill(1));
  refusesUnchanged(world, 'INVALID_ARGUMENT', start, /chunks.*async/);
});

test('a callback that returns a promise is refused, and its later writes reach nothing, or with threads only values', async () => {
  const world = new World({ initialMemory: 2 ** 22, maxMemory: 2 ** 22 });
  const pending = [];
  let isShared;
  const late = async (chunk, { x, y }) => {
    isShared = x.buffer instanceof SharedArrayBuffer;
    await null;
    for (let row = 0; row < 1024; row++) x[row] = y[row] = chunk.ids[row] = 77;
  };
  const query = world.query(Position);
  const start = () => query.chunks((...args) => pending[pending.push(late(...args)) - 1]);
  world.spawnMany(3000, Position);
  // The outer loop's columns must outlive the inner loop.
  query.chunks(({ rows }, { y }) => {
    refuses('INVALID_ARGUMENT', start, /promise/);
    for (const row of rows) y[row] = 2;
  });
  assert.ok(world.entities().every((id) => world.get(id, Position).y === 2));
  world.destroyMany(world.entities().slice(1000));
  world.spawnMany(5000, Health);
  const state = () => (isShared ? structureOf(world) : world.checksum());
  const before = state();
  await Promise.all(pending);
  assert.deepEqual(state(), before);
});

/** All that a world says about which entities and components exist. */
function structureOf(world) {
  const ids = world.entities();
  assert.equal(ids.length, world.count);
  assert.ok(ids.every((id) => world.isAlive(id)));
  const matches = [Position, Health, Frozen].map((component) => world.query(component).ids());
  return { ids, matches, parents: ids.map((id) => world.parentOf(id)) };
}

function keepArrays(world, kept) {
  for (const component of [Position, Health]) {
    world.query(component).chunks(({ ids, rows }, columns) => kept.push(ids, rows, ...Object.values(columns)));
  }
}

test('a column that is kept over a clear cannot reach which entities exist', () => {
  const world = new World();
  const kept = [];
  world.spawnMany(3000, Position);
  keepArrays(world, kept);
  world.clear();
  world.spawnMany(6000, Frozen);
  const before = structureOf(world);
  for (const array of kept) array.fill(-1);
  assert.deepEqual(structureOf(world), before);
});

test('nor can arrays that are kept over any mix of destroys, clears, loads and restores of older and newer snapshots', () => {
  for (let seed = 1; seed <= 10; seed++) {
    const random = seeded(seed);
    const world = new World();
    const kept = [];
    const snapshots = [];
    const spawn = () => world.spawnMany(random(2500), [Position, Health, Frozen][random(3)]);
    const steps = [
      spawn,
      spawn,
      () => spawn().reduce((parent, id) => world.setParent(id, parent) ?? id, null),
      () => world.destroyMany(world.entities().slice(random(2) * random(world.count))),
      () => world.clear(),
      () => snapshots.push(world.snapshot()),
      () => snapshots.length > 0 && world.restore(snapshots[random(snapshots.length)]),
      () => random(4) === 0 && load(world, save(world)),
      () => keepArrays(world, kept),
    ];
    for (let step = 0; step < 60; step++) {
      steps[random(steps.length)]();
      const before = structureOf(world);
      for (const array of kept) array.fill(1 + random(100));
      assert.deepEqual(structureOf(world), before, `seed ${seed}, step ${step}`);
    }
  }
});

test('writing to the ids of a chunk changes nothing', () => {
  const world = new World();
  world.spawnMany(2000, Position);
  const before = structureOf(world);
  world.query(Position).chunks(({ ids }) => void ids.fill(7));
  assert.deepEqual(structureOf(world), before);
});

test('the ids of a chunk show a destroy at once, also one in an inner loop', () => {
  const world = new World();
  world.spawnMany(4, Position);
  const query = world.query(Position);
  query.chunks(({ ids }) => {
    world.spawn(Health);
    world.destroy(1);
    query.chunks(() => void world.destroyMany([3]));
    assert.deepEqual([...ids.subarray(0, 4)], [0, 2, 0, 4]);
  });
});

test('the room of columns that have been handed out serves those of other components', () => {
  const Wide = defineComponent('Wide', { list: Array.from({ length: 3 }, () => f64()) });
  const counts = [false, true].map((isHandedOut) => {
    const world = new World({ maxMemory: 2 ** 23 });
    fill(world, Wide);
    if (isHandedOut) world.query(Wide).chunks(() => {});
    world.clear();
    fill(world, Position, Health, Wide);
    return world.count;
  });
  assert.ok(counts[1] > 0.75 * counts[0], counts.join(' against '));
});
