// Where only time can show a cost, two times from this process are compared, with a wide margin.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, Entity, f32, load, save, World } from 'entity-wasm';
import { randomFrom } from '../support/crowd.js';
import { Cargo, collect, Health, Position, tags } from '../support/helpers.js';

/** The least of several times, in milliseconds. `prepare` is not timed, and returns what is. */
function best(runs, prepare) {
  const times = Array.from({ length: runs }, () => {
    const action = prepare();
    const start = performance.now();
    action();
    return performance.now() - start;
  });
  return Math.min(...times);
}

function atMost(t, factor, measured, base) {
  const text = `${+measured.toPrecision(9)} against ${+base.toPrecision(9)}`;
  t.diagnostic(text);
  assert.ok(measured <= factor * base, `${text} is more than ${factor} times`);
}

const used = (world) => world.stats().usedBytes;

const floats = Object.fromEntries(Array.from({ length: 24 }, (_, i) => [`f${i}`, f32(0)]));
const KINDS = Array.from({ length: 60 }, (_, i) => defineComponent(`Kind${i}`, floats));
const TAGS = tags(8);

/** 200,000 entities of 60 interleaved kinds, each with some of 8 tags. */
function mixes() {
  const random = randomFrom(1);
  return Array.from({ length: 200_000 }, (_, i) => [KINDS[i % KINDS.length], ...TAGS.filter(() => random(2))]);
}

/** The bytes of the values alone. */
const PAYLOAD = 200_000 * 24 * 4;

function played() {
  const [world, all] = [new World(), mixes()];
  for (const [kind] of all) world.spawn(kind);
  for (const [i, [, ...some]] of all.entries()) world.add(i + 1, ...some);
  return world;
}

test('a world of many mixes loads in at most 1.25 times the memory that it played in', (t) => {
  const [world, copy] = [played(), new World()];
  load(copy, save(world), { components: [...KINDS, ...TAGS] });
  atMost(t, 1.25, used(copy), used(world));
  atMost(t, 2, used(copy), PAYLOAD);
  assert.equal(copy.checksum(), world.checksum());
});

test('many wide components, spawned in turn, do not end up sharing pages', (t) => {
  atMost(t, 3, used(played()), PAYLOAD);
});

test('spawning many mixes directly takes at most twice the memory of adding the tags later', (t) => {
  const world = new World();
  for (const parts of mixes()) world.spawn(...parts);
  atMost(t, 2, used(world), used(played()));
  atMost(t, 5, used(world), PAYLOAD);
});

function snapshotTime(world) {
  const snapshot = world.snapshot();
  return best(30, () => () => world.restore(world.snapshot(snapshot)));
}

test('after a million entities with data have come and gone, a snapshot costs what is alive', (t) => {
  const Named = defineComponent('Named', { name: '' });
  const [fresh, worn] = [new World(), new World()];
  fresh.spawnMany(100, Named);
  worn.destroyMany(worn.spawnMany(1e6, Named).subarray(0, -100));
  snapshotTime(fresh);
  atMost(t, 20, snapshotTime(worn), snapshotTime(fresh));
});

test('one entity with a string among a million without adds little to the JavaScript heap', async () => {
  const world = new World();
  world.spawnMany(1e6, Position);
  world.spawn(Health);
  const before = await collect();
  world.add(1e6, Cargo.with({ name: 'last' }));
  const snapshot = world.snapshot();
  // A table as long as the world would take at least 4 MB, and as much again in the snapshot.
  const growth = (await collect()) - before;
  assert.ok(growth < 1e6, `${growth} bytes`);
  world.restore(snapshot);
  assert.equal(world.get(1e6, Cargo).name, 'last');
});

for (const [event, ...args] of [['onDestroy'], ['onReset'], ['onAdd', Health], ['onRemove', Health]]) {
  test(`subscribing and unsubscribing ${event} hooks is linear`, (t) => {
    const world = new World();
    const cycle = (count) => {
      for (const stop of Array.from({ length: count }, () => world[event](...args, assert.fail))) stop();
    };
    const inSmallLots = best(3, () => () => Array.from({ length: 1000 }, () => cycle(30)));
    const atOnce = best(3, () => () => cycle(30_000));
    atMost(t, 20, atOnce, inSmallLots);
  });
}

test('evicting the oldest key of the registry costs the same with 30,000 alive as with 100', (t) => {
  const evictions = (alive) => () => {
    Entity.clear();
    for (let i = 0; i < alive; i++) Entity.create('a', {});
    return () => {
      for (let id = 1; id <= 30_000; id++) {
        assert.equal(Entity._registry.keys().next().value, id);
        Entity.remove(id);
        Entity.create('a', {});
      }
    };
  };
  atMost(t, 10, best(3, evictions(30_000)), best(3, evictions(100)));
});

test('draining a pool by first() gives the ids in order', () => {
  const world = new World();
  const pool = world.query(Position);
  for (let i = 0; i < 30_000; i++) world.spawn(Position, TAGS[i % 3]);
  for (let id = 1; id <= 30_000; id++) {
    assert.equal(pool.first(), id);
    world.remove(id, Position);
  }
  assert.equal(pool.first(), null);
});

test('first() is far cheaper than listing the ids', (t) => {
  const world = new World();
  const pool = world.query(Position);
  for (let i = 0; i < 30_000; i++) world.spawn(Position, TAGS[i % 3]);
  const time = (method) => best(20, () => () => Array.from({ length: 20 }, () => pool[method]()));
  atMost(t, 1 / 8, time('first'), time('ids'));
});
