import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { load, save, World } from 'entity-wasm';
import { harmlessEdits } from '../support/edits.js';
import { refusesUnchanged } from '../support/helpers.js';
import { Bag, components } from '../support/saved-world.js';

const fixture = readFileSync(new URL('../fixtures/save-v3.json', import.meta.url), 'utf8');

function loaded(text) {
  const world = new World();
  load(world, text, { components });
  return world;
}

test('the version 3 fixture loads whole', () => {
  for (const text of [fixture, ...harmlessEdits(fixture)]) {
    const world = loaded(text);
    const [ship, rock] = [world.object(3), world.object(4)];
    const [loot, map, ...rest] = world.get(1, Bag).any;
    assert.deepEqual([...world.query()], [1, 3, 4, 6, 7]);
    assert.ok(ship.target === rock && rock.hitBy === ship && map.get('ship') === ship);
    assert.ok(loot.gold === 5 && loot.self === loot && world.getResource(Bag).any === loot);
    assert.deepEqual(rest, [new Set([1, 'a']), new Date('2000-01-31T12:00:00Z')]);
    assert.deepEqual(world.get(7, Bag).any, {
      heights: Float32Array.of(1.5, Number.NaN),
      big: BigInt64Array.of(-5n),
      names: Object.assign(Object.create(null), { a: 1 }),
    });
  }
});

test('the version 3 fixture is what save writes', () => {
  // The storage order is for one version of the package.
  const contentsOf = (text) => ({ ...JSON.parse(text), storage: undefined });
  assert.deepEqual(contentsOf(save(loaded(fixture))), contentsOf(fixture));
});

test('a save that has lost its shared data is refused, naming a place that needs it', () => {
  const world = loaded(fixture);
  const migrate = (document) => delete document.shared;
  refusesUnchanged(world, 'INVALID_SAVE', () => load(world, fixture, { migrate }), /resources\.Bag\.any.*shared/);
});
