import assert from 'node:assert/strict';
import { test } from 'node:test';
import { grid, vec2 } from 'entity-wasm/kernel';
import { PINNED_FLOCK_CHECKSUM, simulateFlock } from '../support/grids/flock.js';

test('the scripted game with grids ends at the pinned checksum', () => {
  assert.equal(simulateFlock(), PINNED_FLOCK_CHECKSUM);
});

test('a game with grids replays exactly after a rollback, whatever its grids held meanwhile', () => {
  const mispredict = (world, frame, step) => {
    if (frame % 10 !== 5) return;
    const snapshot = world.snapshot();
    const Bird = world.components.getSchemaByName('Bird');
    if (frame % 20 === 5) world.destroyMany(world.query(Bird).ids().subarray(20));
    else for (let i = 0; i < 600; i++) world.spawn(Bird.with({ at: { x: 9 * i, y: -i }, size: i % 7 }));
    step();
    step();
    world.restore(snapshot);
  };
  assert.equal(simulateFlock(mispredict), PINNED_FLOCK_CHECKSUM);
});

test('a game does not depend on other grids that come and go', () => {
  let other;
  const look = (world, frame) => {
    if (frame % 3 === 0) other?.dispose();
    other = grid(world.query(), { cell: 1 }, () => ({ at: vec2(0) }));
    other.update();
  };
  assert.equal(simulateFlock(look), PINNED_FLOCK_CHECKSUM);
});
