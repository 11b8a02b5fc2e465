import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BLOB_RADIUS, Blob, EDGE, Position, spawnPlayer, steer, tick, world } from './arena-game.js';

const WALL = EDGE - BLOB_RADIUS;

/** Plays until somebody spills and for a moment more, and returns who did. A player is `[x, y, steerX, steerY]`. */
function whoSpills(players) {
  world.destroyMany(world.query(Blob).ids());
  const ids = players.map(([name, [x, y, steerX, steerY]]) => {
    const id = spawnPlayer();
    world.set(id, Position, { x, y });
    world.set(id, Blob, { name });
    steer(id, steerX, steerY);
    return id;
  });
  const dazed = () => ids.map((id) => world.read(id, Blob)).filter((blob) => blob.dazed > 0);
  for (let i = 0; i < 60 && dazed().length === 0; i++) tick();
  for (let i = 0; i < 10; i++) tick();
  return dazed().map(({ name }) => name);
}

/** It tries each order of joining, and each point of a tick at which the first player can arrive. */
function assertSpill(players, wanted) {
  for (let shift = 0; shift < 28; shift += 2) {
    const entries = Object.entries(structuredClone(players));
    entries[0][1][0] -= shift;
    for (const order of [entries, entries.toReversed()]) {
      assert.deepEqual(whoSpills(order).sort(), wanted, JSON.stringify(order));
    }
  }
}

test('a player who is rammed spills, also while pushing against a wall', () => {
  assertSpill({ rammer: [-200, 0, 1, 0], victim: [0, 0, 0, 0] }, ['victim']);
  assertSpill({ rammer: [WALL - 100, 0, 1, 0], victim: [WALL, 0, 1, 0] }, ['victim']);
  assertSpill({ rammer: [-100, WALL, 1, 0], victim: [0, WALL, 0, 1] }, ['victim']);
  assertSpill({ rammer: [WALL - 100, WALL, 0.6, 0], victim: [WALL, WALL, 1, 1] }, ['victim']);
});

test('a player who is caught from behind or grazed spills', () => {
  assertSpill({ rammer: [-100, 0, 1, 0], victim: [0, 0, 0.6, 0] }, ['victim']);
  assertSpill({ rammer: [-200, 43, 1, 0], victim: [0, 0, 0, 0] }, ['victim']);
});

test('head-on, both spill, unless one is clearly faster', () => {
  assertSpill({ left: [-200, 0, 1, 0], right: [200, 0, -1, 0] }, ['left', 'right']);
  assertSpill({ left: [-200, 0, 1, 0], right: [200, 10, -0.95, 0] }, ['left', 'right']);
  assertSpill({ fast: [-200, 0, 1, 0], slow: [100, 0, -0.3, 0] }, ['slow']);
});

test('players who begin on top of each other do not spill', () => {
  assertSpill({ first: [0, 0, 0, 0], second: [0, 0, 0, 0] }, []);
});
