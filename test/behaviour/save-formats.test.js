// Each version of the format has a fixture, which must always load.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Disabled, load, save, World } from 'entity-wasm';
import { harmlessEdits } from '../support/edits.js';
import { Cargo, readFixture, refusesUnchanged, values } from '../support/helpers.js';
import { Bag, components, Link, Numbers, Tag } from '../support/saved-world.js';

const [VERSION_1, VERSION_2, VERSION_3] = ['save-v1', 'save-v2', 'save-v3'].map(readFixture);

function loaded(text) {
  const world = new World();
  load(world, text, { components });
  return world;
}

test('the version 1 fixture loads whole', () => {
  const world = loaded(VERSION_1);
  assert.deepEqual([...world.entities()], [2, 5, 7, 3999999999]);
  assert.deepEqual(values(world.get(2, Numbers)), {
    f: -0,
    d: NaN,
    a: -128,
    b: 255,
    c: -3,
    e: 65535,
    g: -7,
    h: 4294967295,
    on: true,
  });
  assert.deepEqual([world.get(2, Link).to, world.get(5, Link).to, world.has(2, Tag)], [3999999999, null, true]);
  assert.deepEqual(
    [[...world.childrenOf(2)], world.has(2, Disabled), world.has(5, Disabled), world.isDisabled(5)],
    [[7, 5], true, false, true],
  );
  const { name, any, mesh } = world.get(7, Bag);
  assert.deepEqual(
    [name, Object.entries(any), mesh],
    [
      'Привет, مرحبا 😀',
      [
        ['$', [undefined, -0]],
        ['__proto__', 'NaN'],
      ],
      { made: true },
    ],
  );
  assert.equal(world.object(2), world.object(3999999999));
  assert.deepEqual(world.object(2), { hp: Infinity, eid: 3999999999, _entityType: 'wreck' });
  assert.deepEqual([world.getResource(Link).to, world.getResource(Bag).any, world.spawn()], [7, 3, 4e9]);
});

test('the version 2 fixture loads whole', () => {
  for (const text of [VERSION_2, ...harmlessEdits(VERSION_2)]) {
    const world = new World();
    let meta;
    const migrate = (document) => {
      meta = document.meta;
    };
    load(world, text, { components, migrate });
    const [linked, plain] = world.get(1, Bag).any;
    assert.ok(linked === world.object(4) && world.getResource(Bag).any === world.object(2));
    assert.deepEqual([linked.hp, plain], [9, { $: 'object', id: 4 }]);
    const { storage: _, ...again } = JSON.parse(save(world, { meta: { ...meta, best: Infinity } }));
    assert.deepEqual(again, { ...JSON.parse(VERSION_2), version: 3 });
  }
});

test('the version 3 fixture loads whole', () => {
  for (const text of [VERSION_3, ...harmlessEdits(VERSION_3)]) {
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
  assert.deepEqual(contentsOf(save(loaded(VERSION_3))), contentsOf(VERSION_3));
});

test('every save is version 3', () => {
  const world = new World();
  world.spawnMany(2, Cargo);
  for (const options of [{}, { only: [1] }, { meta: null }]) assert.equal(JSON.parse(save(world, options)).version, 3);
});

test('a save that has lost its shared data is refused, naming a place that needs it', () => {
  const world = loaded(VERSION_3);
  const migrate = (document) => delete document.shared;
  refusesUnchanged(world, 'INVALID_SAVE', () => load(world, VERSION_3, { migrate }), /resources\.Bag\.any.*shared/);
});
