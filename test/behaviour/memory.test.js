import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, Entity, World } from 'entity-wasm';
import {
  Cargo,
  collect,
  fill,
  Health,
  Position,
  refuses,
  refusesUnchanged,
  smallWorld,
  tags,
  usedBytes,
  Velocity,
} from '../support/helpers.js';
import { storageOrder } from '../support/lists.js';

test('values stay intact as memory grows', () => {
  const world = smallWorld();
  const first = world.get(world.spawn(Health), Health);
  for (let hp = 2; hp <= 200_000; hp++) world.spawn(Health.with({ hp }));
  first.hp = 1;
  let right = 0;
  world.query(Health).each((id, { hp }) => (right += id === hp));
  assert.deepEqual([right, world.stats().reservedBytes > 2 ** 22], [200_000, true]);
});

test('a full world can be read and looped over, and takes spawns again after a destroy', () => {
  const world = new World({ maxMemory: 2 ** 20 });
  const part = Position.with({ x: 3 });
  fill(world, part);
  const { count } = world;
  const Wide = defineComponent('Wide', Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`f${i}`, 0])));
  const query = world.query(Position);
  const writes = [
    () => world.spawnMany(5, part),
    () => world.add(1, Wide),
    () => query.addAll(Wide),
    () => world.spawnObject('a', {}, Wide),
  ];
  for (const write of writes) refusesUnchanged(world, 'OUT_OF_MEMORY', write, /maxMemory/);
  let sum = 0;
  query.each((_, { x }) => (sum += x));
  query.chunks(() => refuses('OUT_OF_MEMORY', () => world.spawn(part)));
  assert.deepEqual([sum, query.ids().length], [3 * count, count]);
  world.destroy(1);
  assert.equal(world.spawn(part), count + 1);
  query.each((id) => world.destroy(id));
  assert.equal(world.spawnMany(1000, Health).length, 1000);
});

test('a spawnMany that can never fit is refused before memory grows or a factory runs', () => {
  const world = new World();
  const Drawn = defineComponent('Drawn', { mesh: assert.fail });
  refusesUnchanged(world, 'OUT_OF_MEMORY', () => world.spawnMany(1e9, Drawn));
  refusesUnchanged(world, 'IDS_EXHAUSTED', () => world.spawnMany(2 ** 32, Drawn));
  refusesUnchanged(world, 'INVALID_ARGUMENT', () => world.spawn(...tags(1025)), /1024/);
  assert.equal(world.stats().reservedBytes, 2 ** 25);
});

test('a million entities with four f32 fields take at most 64 bytes each, and give them back', () => {
  const world = new World();
  world.spawnMany(1e6, Position, Velocity);
  const full = world.stats();
  assert.ok(full.usedBytes <= 64e6);
  world.destroyAll();
  assert.ok(usedBytes(world) < 100_000);
  world.spawnMany(1e6, Health);
  assert.equal(world.stats().reservedBytes, full.reservedBytes);
});

test('16,384 entities, each of its own kind, take at most 8 MB', () => {
  const world = new World();
  const all = tags(14);
  for (let i = 0; i < 16_384; i++) world.spawnObject(`type ${i}`, {}, ...all.filter((_, bit) => (i >> bit) & 1));
  assert.ok(usedBytes(world) <= 8e6);
});

test('a few survivors of each kind do not keep their pages from the next', () => {
  const world = new World();
  const sizes = tags(40).map((tag) => {
    world.destroyMany(world.spawnMany(50_000, Position, tag).filter((id) => id % 500 !== 0));
    return usedBytes(world);
  });
  // With pages kept by kind, the last would be 40 times the first.
  assert.ok(sizes.at(-1) < 4 * sizes[0], `${sizes}`);
});

for (const [what, total, typeOf] of [
  ['spawns', 1e7, () => 'bullet'],
  ['type strings', 1e6, (i) => `type ${i}`],
]) {
  test(`memory levels off over ${total} ${what} with 1,000 alive`, async () => {
    Entity.clear();
    const churn = async (from, to) => {
      for (let i = from; i < to; i++) Entity.remove(Entity.create(typeOf(i), {}) - 1000);
      return [await collect(), usedBytes(Entity.world)];
    };
    const [heap, wasm] = await churn(0, total / 10);
    const [laterHeap, laterWasm] = await churn(total / 10, total);
    assert.equal(Entity.count, 1000);
    assert.ok(laterHeap < heap + 1e6 && laterWasm < wasm + 50_000, `${[heap, laterHeap, wasm, laterWasm]}`);
  });
}

test('whatever is removed can be collected', async () => {
  const removals = [
    (world) => world.destroy(1),
    (world) => world.destroyMany([1]),
    (world) => world.clear(),
    (world) => [world.onDestroy(() => {}), world.destroyTree(1)],
  ];
  const worlds = removals.map(() => new World());
  const weak = worlds.flatMap((world) => {
    const id = world.spawnObject('a', {}, Cargo);
    world.query(Cargo).each(() => {});
    return [new WeakRef(world.object(id)), new WeakRef(world.get(id, Cargo).items)];
  });
  const other = new World();
  weak.push(...Array.from(other.spawnMany(3, Cargo), (id) => new WeakRef(other.get(id, Cargo).items)));
  other.add(1, Cargo);
  other.remove(2, Cargo);
  other.query().removeAll(Cargo);
  for (const [i, remove] of removals.entries()) remove(worlds[i]);
  await collect();
  assert.deepEqual(
    weak.filter((reference) => reference.deref()),
    [],
  );
  assert.deepEqual(
    [...worlds, other].map((world) => world.count),
    [0, 0, 0, 0, 3],
  );
});

test('ids come in order whether or not there is room to sort them in wasm', () => {
  for (const initialMemory of [0, 2 ** 22]) {
    const world = new World({ initialMemory, maxMemory: initialMemory || 2 ** 19 });
    if (initialMemory) world.spawnMany(10_000);
    else fill(world);
    const ids = world.entities();
    world.destroyMany(ids.filter((id) => id % 3 === 1));
    for (let i = 0; i < ids.length / 4; i++) world.spawn();
    const stored = storageOrder(world);
    const sorted = stored.toSorted((a, b) => a - b);
    assert.ok(stored.length > 4096);
    assert.notDeepEqual(stored, sorted);
    assert.deepEqual([...world.entities()], sorted);
  }
});
