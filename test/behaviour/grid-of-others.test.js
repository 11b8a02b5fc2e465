// Entities that search a grid of others run in the order of their places, which must change no result.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, f64, i32 } from 'entity-wasm';
import { kernel } from 'entity-wasm/systems';
import { discs } from '../support/grids/row.js';

const REACH = 3;
const ODD = [Number.NaN, Infinity, -Infinity, 3e38, -3e38, -1e6, -0];
const Seen = defineComponent('Seen', { runs: i32(), members: i32() });

/** Whole numbers, so that every distance is exact. */
const scattered = (count, step, low, span) =>
  Array.from({ length: count }, (_, i) => ({ x: low + ((i * step) % span), y: low + ((i * i) % span) }));

const LAYOUTS = {
  'a crowd': scattered(600, 7, 0, 61),
  'a crowd with members at the ends of the f32s': [...scattered(600, 7, 0, 61), { x: 3e38, y: 0 }, { x: -3e38, y: 0 }],
  'members in one place': scattered(300, 0, 5, 1),
};

for (const [kindName, kind] of Object.entries({ f32, f64 })) {
  const Scout = defineComponent(`Scout of ${kindName}`, { x: kind(), y: kind() });

  for (const [layout, members] of Object.entries(LAYOUTS)) {
    test(`each searcher with ${kindName} fields runs once and finds what is in reach, in ${layout}`, () => {
      const { world, crowd } = discs(members);
      const odd = ODD.flatMap((number) => [
        { x: number, y: 0 },
        { x: 5, y: number },
      ]);
      const places = [...scattered(2500, 11, -40, 149), ...odd, { x: 4, y: 4 }];
      const ids = places.map((place) => world.spawn(Scout.with(place), Seen));
      world.destroyMany(ids.filter((id) => id < ids[2500] && id % 3 === 0));

      const finders = kernel(world.query(Scout, Seen), {}, (_, p, seen) => {
        'use kernel';
        seen.runs++;
        crowd.near(p, REACH, () => {
          seen.members++;
        });
        return seen.members > 0;
      })();

      const alive = ids.filter((id) => world.isAlive(id));
      const inReach = (id) => {
        const { x, y } = world.get(id, Scout);
        return members.filter((m) => Math.hypot(Math.fround(m.x) - Math.fround(x), m.y - y) <= REACH).length;
      };
      assert.deepEqual(
        alive.map((id) => world.read(id, Seen)),
        alive.map((id) => ({ runs: 1, members: inReach(id) })),
      );
      assert.deepEqual([...finders], alive.filter(inReach));
      assert.notEqual(finders.length, 0);
    });
  }
}
