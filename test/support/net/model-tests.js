import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Dice, seedsOf } from '../dice.js';
import { storageOrder } from '../lists.js';
import { defineComponents, editor, runSession } from './session.js';

/** Declares the seeded tests of entity-wasm/net for one build of the package. */
export function testNet(api, runs) {
  const defined = defineComponents(api);

  test('a mirror equals its server after every message', () => {
    for (const seed of seedsOf(runs)) runSession(api, defined, seed, 60);
  });

  test('an imported world has the same future as its source', () => {
    for (const seed of seedsOf(runs)) {
      const worlds = [0, 1].map(() => new api.World({ initialMemory: 2 ** 18 }));
      const edit = editor(api, worlds[0], defined, new Dice(seed));
      for (let i = 0; i < 600; i++) edit();
      worlds[1].spawnMany(seed, defined.Secret);
      api.importState(worlds[1], api.exportState(worlds[0]), {
        components: [...defined.listed, defined.Shared, defined.Secret],
      });
      assert.deepEqual(api.diff(...worlds), []);
      const [a, b] = worlds.map((world) => {
        const [next, seen] = [editor(api, world, defined, new Dice(-seed - 2)), []];
        for (let i = 0; i < 300; i++) {
          next();
          if (i % 30 === 0) seen.push(storageOrder(world));
        }
        return [seen, world.checksum()];
      });
      assert.deepEqual(b, a, `seed ${seed}`);
    }
  });
}
