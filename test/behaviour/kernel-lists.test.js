import assert from 'node:assert/strict';
import { test } from 'node:test';
import { anyOf, not, ofType } from 'entity-wasm';
import { entityId, kernel } from 'entity-wasm/kernel';
import { Dice } from '../support/dice.js';
import { Frozen, Health, NOT_IDS, Position, refusesUnchanged, smallWorld } from '../support/helpers.js';

/** `heal` adds 1 and returns the entities that ran; `gains` is what each entity has had. */
function clinic(count) {
  const world = smallWorld();
  const ids = world.spawnMany(count, Health.with({ hp: 0 }));
  const heal = kernel(world.query(Health), { by: 1 }, ({ by }, { hp }) => {
    hp.addAssign(by);
    return hp.greaterThan(0);
  });
  return { world, ids, heal, gains: () => Array.from(ids, (id) => world.get(id, Health)?.hp) };
}

test('a list of ids limits a call to those of them that match, once each', () => {
  const { world, heal, gains } = clinic(7);
  world.destroy(2);
  world.remove(3, Health);
  world.disable(4);
  assert.deepEqual([...heal({ by: 5 }, [6, 2, 3, 4, 1, 6, 6, 99])], [1, 6]);
  assert.deepEqual(gains(), [5, undefined, undefined, 0, 0, 5, 0]);
});

test('a list is held to every sort of term', () => {
  const world = smallWorld();
  const parts = [Health, Position, Frozen];
  for (let i = 0; i < 64; i++) {
    const id = world.spawnObject(i & 8 ? 'ship' : 'rock', {}, ...parts.filter((_, bit) => (i >> bit) & 1));
    if (i & 16) world.disable(id);
  }
  const list = world.entities().filter((id) => id <= 32 || id % 3 === 0);
  for (const terms of [[], [Frozen], [not(Frozen)], [anyOf(Health, Position)], [ofType('ship'), Health]]) {
    for (const query of [world.query(...terms), world.query(...terms).includeDisabled()]) {
      const ran = kernel(query, {}, () => entityId.exists())({}, list);
      assert.deepEqual(
        ran,
        query.ids().filter((id) => list.includes(id)),
      );
    }
  }
});

test('an empty list runs nothing, and a list does not limit the next call', () => {
  const { heal, gains } = clinic(3);
  heal({}, []);
  heal(undefined, [2]);
  heal({}, undefined);
  assert.deepEqual(gains(), [1, 2, 1]);
});

test('any iterable will do as the list', () => {
  const { world, heal, gains } = clinic(4);
  for (const id of [2, 4]) world.add(id, Position);
  const lists = [
    new Set([4, 2]),
    [2, 4].values(),
    Uint32Array.of(1, 2, 4, 3).subarray(1, 3),
    Float64Array.of(2, 4, 1.5),
    Int8Array.of(2, -1, 4),
    world.query(Position),
  ];
  for (const list of lists) assert.deepEqual([...heal({}, list)], [2, 4]);
  assert.deepEqual(gains(), [0, 6, 0, 6]);
});

test('what is no id is a miss in a list', () => {
  const { heal, gains } = clinic(2);
  heal({}, [...NOT_IDS, 2]);
  assert.deepEqual(gains(), [0, 1]);
});

test('a list may be long, with its repeats far apart, and is left as it was', () => {
  const { ids, heal, gains } = clinic(30_000);
  const chosen = ids.filter((id) => id % 3);
  const list = Uint32Array.from(new Dice(1).shuffled([...chosen, ...chosen]));
  const copy = list.slice();
  assert.deepEqual([heal({}, list), heal({}, [...list]), list], [chosen, chosen, copy]);
  assert.deepEqual(
    gains(),
    Array.from(ids, (id) => (id % 3 ? 2 : 0)),
  );
});

test('an iterator may use the world, and the same kernel, while it gives its ids', () => {
  const { world, heal, gains } = clinic(4);
  function* meddling() {
    yield 1;
    yield 2;
    heal({ by: 10 }, [3]);
    world.destroy(2);
    world.spawnMany(50_000, Position);
    yield world.query(Health).ids().at(-1);
  }
  heal({ by: 1 }, meddling());
  assert.deepEqual(gains(), [1, undefined, 10, 1]);
});

test('a list in place of the uniforms, or anything else in place of the list, is refused', () => {
  const { world, ids, heal } = clinic(2);
  for (const list of [ids, [1], [], new Set(ids), world.query(Health)]) {
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => heal(list), /uniforms/);
  }
  for (const list of ['1', {}, true, null, new DataView(new ArrayBuffer(4))])
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => heal({}, list), /ids/);
});

test('a list does not pass as the uniforms because it has a member of the same name as one', () => {
  const { world, ids } = clinic(2);
  const heal = kernel(world.query(Health), { length: 1 }, ({ length }, health) => health.hp.addAssign(length));
  for (const list of [ids, [1]]) refusesUnchanged(world, 'INVALID_ARGUMENT', () => heal(list), /uniforms/);
});

test('one id in place of the list runs on that id, but the index of a forEach is no id', () => {
  const { ids, heal, gains } = clinic(2);
  [{ by: 10 }, { by: 100 }].forEach(heal);
  heal({}, ids[1]);
  for (const stray of [0, -1, 1.5, 99]) heal({}, stray);
  assert.deepEqual(gains(), [110, 111]);
  ids.forEach(heal.bind(null, { by: 1000 }));
  assert.deepEqual(gains(), [1110, 1111]);
});
