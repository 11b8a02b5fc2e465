import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'entity-wasm';
import { Health, Position, refuses, refusesUnchanged } from '../support/helpers.js';

test('an async callback is refused before it runs', () => {
  const world = new World();
  world.spawn(Position);
  const start = () => world.query(Position).chunks(async (_, { x }) => x.fill(1));
  refusesUnchanged(world, 'INVALID_ARGUMENT', start, /chunks.*async/);
});

test('a callback that returns a promise is refused, and its later writes reach nothing', async () => {
  const world = new World({ initialMemory: 2 ** 22, maxMemory: 2 ** 22 });
  const pending = [];
  const late = async (chunk, { x, y }) => {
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
  const checksum = world.checksum();
  await Promise.all(pending);
  assert.equal(world.checksum(), checksum);
});
