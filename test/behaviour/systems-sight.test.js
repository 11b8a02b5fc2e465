// Searches whose test has a loop, against the same searches from JavaScript with the same function as their test.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, ref } from 'entity-wasm';
import { grid, kernel } from 'entity-wasm/systems';
import { Dice, seedsOf } from '../support/dice.js';
import { smallWorld } from '../support/helpers.js';

const WIDTH = 16;
const Scout = defineComponent('Scout', { x: 0, y: 0, size: 0, team: 0, reach: 0 });
const Seen = defineComponent('Seen', { nearest: ref(), hit: ref(), distance: f32(), total: 0 });

function isClear(walls, from, to) {
  'use kernel';
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  for (let i = 1; i < steps; i++) {
    const x = Math.round(from.x + ((to.x - from.x) * i) / steps);
    const y = Math.round(from.y + ((to.y - from.y) * i) / steps);
    if (walls[y * WIDTH + x]) return false;
  }
  return true;
}

/** The scouts stand on whole numbers, so many are equally far. With many walls, most fail the test. */
function sceneOf(seed) {
  const dice = new Dice(seed);
  const world = smallWorld();
  const density = dice.pick([0, 0.1, 0.5, 1]);
  const walls = Uint8Array.from({ length: WIDTH ** 2 }, () => dice.fraction() < density);
  const [teams, largest] = [dice.pick([1, 2, 2, 40]), dice.pick([0, 0, 2])];
  for (let left = dice.pick([2, 9, 60, 300]); left > 0; left--) {
    const place = { x: dice.below(WIDTH), y: dice.below(WIDTH), size: dice.below(largest + 1) };
    const team = dice.oneIn(teams) ? 1 : 0;
    world.spawn(Scout.with({ ...place, team, reach: dice.pick([0, 3, 8, Infinity]) }), Seen);
  }
  const crowd = grid(world.query(Scout), { cell: dice.pick([0.5, 3, 40]) }, (scout) => {
    'use kernel';
    return { at: scout, radius: scout.size };
  });
  crowd.update();
  for (const id of world.entities()) if (dice.oneIn(10)) world.destroy(id);
  return { world, walls, crowd };
}

test('nearest and raycast find the first enemy in sight, also in a branch and in a loop', () => {
  for (const seed of seedsOf(40)) {
    const { world, walls, crowd } = sceneOf(seed);
    const look = (scout, seen, where) => {
      'use kernel';
      seen.nearest = crowd.nearest(scout, scout.reach, where);
      if (scout.x % 3 === 0) return;
      const hit = crowd.raycast(scout, { x: scout.y, y: scout.x }, { radius: scout.reach % 5 || 0, where });
      seen.hit = hit?.id ?? null;
      seen.distance = hit?.distance ?? -1;
      for (let i = 0; i < scout.y % 3; i++) seen.total += crowd.nearest({ x: i * 5, y: scout.x }, 6, where) ?? 0.5;
    };
    kernel(world.query(Scout, Seen), {}, (_, scout, seen) => {
      'use kernel';
      look(scout, seen, (_id, other) => other.team !== scout.team && isClear(walls, scout, other));
    })();

    for (const id of world.entities()) {
      const [scout, wanted] = [world.read(id, Scout), { nearest: null, hit: null, distance: 0, total: 0 }];
      look(scout, wanted, (otherId) => {
        const other = world.get(otherId, Scout);
        return other.team !== scout.team && isClear(walls, scout, other);
      });
      assert.deepEqual({ seed, id, ...world.read(id, Seen) }, { seed, id, ...wanted });
    }
  }
});
