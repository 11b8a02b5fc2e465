// Costs that can be counted. Those that only a clock can show are rows of the benchmark, in bench/scaling.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, load, save, World } from 'entity-wasm';
import { seeded } from '../../bench/random.js';
import { Cargo, collect, Health, Position, tags, usedBytes } from '../support/helpers.js';
import { runModule } from '../support/run.js';

function atMost(t, factor, measured, base) {
  const text = `${+measured.toPrecision(9)} against ${+base.toPrecision(9)}`;
  t.diagnostic(text);
  assert.ok(measured <= factor * base, `${text} is more than ${factor} times`);
}

const floats = Object.fromEntries(Array.from({ length: 24 }, (_, i) => [`f${i}`, f32(0)]));
const KINDS = Array.from({ length: 60 }, (_, i) => defineComponent(`Kind${i}`, floats));
const TAGS = tags(8);

/** 200,000 entities of 60 interleaved kinds, each with some of 8 tags. */
function mixes() {
  const random = seeded(1);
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

test('a world of many mixes loads in at most 1.25 times the memory that it played in, and packed takes less', (t) => {
  const [world, copy] = [played(), new World()];
  const [text, components] = [save(world), [...KINDS, ...TAGS]];
  load(copy, text, { components });
  atMost(t, 1.25, usedBytes(copy), usedBytes(world));
  load(copy, text, { components, migrate: (document) => delete document.storage });
  atMost(t, 2, usedBytes(copy), PAYLOAD);
  assert.equal(copy.checksum(), world.checksum());
});

test('many wide components, spawned in turn, do not end up sharing pages', (t) => {
  atMost(t, 3, usedBytes(played()), PAYLOAD);
});

test('spawning many mixes directly takes at most twice the memory of adding the tags later', (t) => {
  const world = new World();
  for (const parts of mixes()) world.spawn(...parts);
  atMost(t, 2, usedBytes(world), usedBytes(played()));
  atMost(t, 5, usedBytes(world), PAYLOAD);
});

/** The bytes that a snapshot holds, in the JavaScript heap and in buffers. */
async function bytesOfSnapshot(world) {
  const COPIES = 20;
  // Buffers are freed by the collection after the one that finds them dead.
  const bytesInUse = async () => {
    await collect();
    return (await collect()) + process.memoryUsage().arrayBuffers;
  };
  const before = await bytesInUse();
  const snapshots = Array.from({ length: COPIES }, () => world.snapshot());
  const after = await bytesInUse();
  for (const snapshot of snapshots) world.restore(snapshot);
  return (after - before) / COPIES;
}

test('after a million entities with data have come and gone, a snapshot holds what is alive', async (t) => {
  const Named = defineComponent('Named', { name: '' });
  const [fresh, worn] = [new World(), new World()];
  fresh.spawnMany(100, Named);
  worn.destroyMany(worn.spawnMany(1e6, Named).subarray(0, -100));
  atMost(t, 4, await bytesOfSnapshot(worn), await bytesOfSnapshot(fresh));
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

/** How many blocks of the package's JavaScript a program runs, by the engine's counters for coverage. */
function blocksRunBy(program) {
  const source = `
    import { Session } from 'node:inspector/promises';
    const session = new Session();
    session.connect();
    await session.post('Profiler.enable');
    await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
    const { Entity } = await import('entity-wasm');
    ${program}
    const { result } = await session.post('Profiler.takePreciseCoverage');
    const functions = result.filter(({ url }) => url.includes('/dist/')).flatMap((script) => script.functions);
    console.log(functions.flatMap(({ ranges }) => ranges).reduce((sum, { count }) => sum + count, 0));`;
  return Number(runModule(source));
}

test('evicting the oldest key of the registry takes as much work with 10,000 alive as with 100', (t) => {
  const evictions = (alive) => `
    for (let i = 0; i < ${alive}; i++) Entity.create('a', {});
    for (let id = 1; id <= 10_000; id++) {
      if (Entity._registry.keys().next().value !== id) throw new Error('the oldest key is not ' + id);
      Entity.remove(id);
      Entity.create('a', {});
    }`;
  const amongFew = blocksRunBy(evictions(100));
  assert.ok(amongFew > 10_000, `${amongFew} blocks`);
  atMost(t, 2, blocksRunBy(evictions(10_000)), amongFew);
});

test('saving 100 entities takes as much work among 200,000 as among 2,000', (t) => {
  const program = (count, saves) => `
    const { defineComponent, save, World } = await import('entity-wasm');
    const world = new World();
    const ids = world.spawnMany(${count}, defineComponent('Health', { hp: 1 }));
    if (${saves}) save(world, { only: ids.subarray(-100) });`;
  const blocksAmong = (count) => blocksRunBy(program(count, true)) - blocksRunBy(program(count, false));
  atMost(t, 1.2, blocksAmong(200_000), blocksAmong(2000));
});
