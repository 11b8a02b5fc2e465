import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Disabled, World } from 'entity-wasm';
import { Frozen, Health, NOT_IDS, Position, refuses, refusesUnchanged, values } from '../support/helpers.js';

test('a question or a removal about what is absent is a miss', () => {
  const world = new World();
  const [, dead] = [world.spawnObject('a', {}, Position, Disabled), world.spawn()];
  world.destroy(dead);
  const before = world.checksum();
  for (const id of [...NOT_IDS, dead, 99]) {
    const no = [
      world.isAlive(id),
      world.has(id, Position),
      world.remove(id, Position),
      world.destroy(id),
      world.isDisabled(id),
    ];
    assert.deepEqual(no, [false, false, false, false, false]);
    assert.deepEqual([world.get(id, Position), world.object(id), world.parentOf(id)], [null, null, null]);
    assert.deepEqual(
      [world.destroyTree(id), world.destroyMany([id]), world.childrenOf(id).length, world.componentsOf(id).length],
      [0, 0, 0, 0],
    );
    world.enable(id);
  }
  assert.equal(world.checksum(), before);
});

test('a write to what is absent is refused', () => {
  const world = new World();
  const alive = world.spawn(Position);
  for (const id of [...NOT_IDS, 99]) {
    const writes = [
      () => world.add(id, Health),
      () => world.set(id, Position, {}),
      () => world.getOrAdd(id, Position),
      () => world.disable(id),
      () => world.setParent(id, alive),
    ];
    for (const write of writes) refusesUnchanged(world, 'ENTITY_NOT_ALIVE', write, /isAlive/);
  }
  refuses('ENTITY_NOT_ALIVE', () => world.setParent(alive, 99), /99/);
  refuses('COMPONENT_MISSING', () => world.set(alive, Health, { hp: 1 }), /entity 1\b.*Health.*add/);
});

test('arguments of the wrong type are refused', () => {
  const world = new World();
  const id = world.spawn();
  const calls = [
    () => world.spawn(Position, undefined),
    () => world.spawn({ x: 1 }),
    () => world.has(id, 'Position'),
    () => world.spawnMany(-1),
    () => world.spawnMany(1.5),
    () => world.spawnMany(Position),
    () => world.destroyMany(id),
    () => world.destroyMany(null),
    () => world.setParent(id),
    () => world.each(),
    () => world.onAdd(Position),
    () => world.onDestroy(Position, () => {}),
  ];
  for (const call of calls) refusesUnchanged(world, 'INVALID_ARGUMENT', call);
  refuses('INVALID_ARGUMENT', () => world.spawn([Position]), /spread/);
  refuses('INVALID_ARGUMENT', () => world.remove(id, Position.with({})), /without \.with/);
});

test('a bad configuration is refused', () => {
  const configs = [
    null,
    { maxMemory: 2 ** 31 + 1 },
    { maxMemory: 1000 },
    { maxMemory: 2 ** 20, initialMemory: 2 ** 21 },
    { maxComponents: 0 },
    { maxEntities: 5 },
  ];
  for (const config of configs) refuses('INVALID_ARGUMENT', () => new World(config));
  assert.equal(new World().stats().reservedBytes, 2 ** 25);
  assert.ok(new World({ maxMemory: 1_000_000 }).stats().reservedBytes <= 1_000_000);
  assert.equal(new World({ maxMemory: 2 ** 31, initialMemory: 0 }).spawn(Position), 1);
});

test('worlds share components and nothing else', () => {
  const [one, other] = [new World(), new World()];
  one.spawn(Health, Position.with({ x: 1 }));
  other.spawn(Position.with({ x: 2 }));
  one.clear();
  assert.deepEqual([other.get(1, Position).x, one.count], [2, 0]);
});

test('a double destroy frees one slot and runs one hook', () => {
  const world = new World();
  let hooks = 0;
  world.onDestroy(() => hooks++);
  const [bullet] = world.spawnMany(2);
  assert.deepEqual([world.destroy(bullet), world.destroy(bullet), hooks], [true, false, 1]);
  const next = [1, 2].map((x) => world.spawn(Position.with({ x })));
  assert.deepEqual(
    next.map((id) => [id, world.get(id, Position).x]),
    [
      [3, 1],
      [4, 2],
    ],
  );
});

test('add resets a component that is there; getOrAdd leaves it', () => {
  const world = new World();
  const id = world.spawn(Position.with({ x: 1, y: 1 }));
  assert.deepEqual([world.getOrAdd(id, Position).x, world.getOrAdd(id, Health).hp], [1, 100]);
  world.add(id, Position.with({ x: 2 }));
  assert.deepEqual(values(world.get(id, Position)), { x: 2, y: 0 });
  world.remove(id, Position);
  world.add(id, Position.with({ y: 3 }), Disabled);
  assert.deepEqual(
    [values(world.get(id, Position)), world.componentsOf(id)],
    [{ x: 0, y: 3 }, [Position, Health, Disabled]],
  );
});

test('has with several components asks for all of them', () => {
  const world = new World();
  const id = world.spawn(Position, Frozen);
  assert.equal(world.has(id, Position, Frozen, Position), true);
  assert.deepEqual([world.has(id, Position, Health), world.has(id, Health, Position)], [false, false]);
  assert.equal(world.has(id + 1, Position, Frozen), false);
});

test('a bad later argument to has or remove is refused, and changes nothing', () => {
  const world = new World();
  world.spawn(Position);
  for (const bad of ['Health', null, {}, [Health], Health.with({})]) {
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => world.remove(1, Position, bad), /^remove/);
    refuses('INVALID_ARGUMENT', () => world.has(1, Health, bad), /^has/);
  }
});

test('has and remove can be passed to array methods', () => {
  const world = new World();
  const id = world.spawn(Position, Health, Frozen);
  assert.ok([Position, Health].every(world.has.bind(world, id)));
  [Position, Health].forEach(world.remove.bind(world, id));
  refuses('INVALID_ARGUMENT', () => world.remove(id, Position, 0, Frozen), /remove/);
  assert.deepEqual(world.componentsOf(id), [Frozen]);
});

test('lists are copies in id order, whatever the storage order and however large the ids', () => {
  const world = new World();
  const alive = new Set(world.spawnMany(9000));
  for (let round = 2; round < 8; round++) {
    const doomed = new Set([...alive].filter((id) => id % round === 1));
    assert.equal(world.destroyMany(doomed), doomed.size);
    for (const id of doomed) alive.delete(id);
    for (const id of world.spawnMany(doomed.size, ...(round % 2 ? [Frozen] : []))) alive.add(id);
  }
  world.entities().fill(0);
  const seen = [];
  world.each((id) => seen.push(id));
  assert.deepEqual([[...world.entities()], seen], [[...alive], [...alive]]);
  assert.deepEqual(world.spawnMany(0), new Uint32Array(0));
});

test('destroyAll keeps the id counter, and clear does not', () => {
  const world = new World();
  world.spawnMany(10_000, Position);
  world.destroyAll();
  assert.deepEqual([world.count, world.spawn()], [0, 10_001]);
  world.clear();
  assert.deepEqual([world.count, world.spawn(), world.components.count], [0, 1, 1]);
});
