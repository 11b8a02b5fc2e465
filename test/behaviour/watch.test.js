import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as api from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { watch } from 'entity-wasm/watch';
import { Cargo, Frozen, fill, Health, Position, refuses, Target, Velocity } from '../support/helpers.js';

const { anyOf, defineComponent, load, redefine, save, World } = api;

/** Only the lists that are not empty. */
const poll = (watcher) =>
  Object.fromEntries(
    Object.entries(watcher.poll()).flatMap(([name, ids]) => (ids.length > 0 ? [[name, [...ids]]] : [])),
  );

/** A watcher that has had its first poll. */
function started(query) {
  const watcher = watch(query);
  watcher.poll();
  return watcher;
}

test('the first poll has everything as added, and the next has nothing', () => {
  const world = new World();
  const watcher = watch(world.query(Position));
  const ids = world.spawnMany(3, Position);
  const none = new Uint32Array(0);
  assert.deepEqual(watcher.poll(), { added: ids, removed: none, changed: none });
  assert.deepEqual(poll(watcher), {});
});

test('every way of writing is seen, by each watcher for itself', () => {
  const world = new World();
  world.spawnMany(3000, Position);
  const query = world.query(Position);
  const [eager, lazy] = [started(query), started(query)];
  const writes = {
    5: () => world.set(5, Position, { y: 1 }),
    40: () => Object.assign(world.get(40, Position), { x: 1 }),
    1100: () => world.add(1100, Position.with({ x: 1 })),
    2049: () => query.chunks(({ ids }, { x }) => ids[0] === 2049 && x.fill(1, 0, 1)),
    3000: () => kernel(query, {}, (_, p) => p.x.assign(1))({}, [3000]),
  };
  for (const [id, write] of Object.entries(writes)) {
    write();
    assert.deepEqual(poll(eager), { changed: [+id] });
  }
  assert.deepEqual(poll(lazy), { changed: Object.keys(writes).map(Number) });
});

test('what came and went, or changed and changed back, is in no list', () => {
  const world = new World();
  const id = world.spawn(Position.with({ x: 1 }));
  const watcher = started(world.query(Position));
  world.destroy(world.spawn(Position));
  world.remove(id, Position);
  world.add(id, Position.with({ x: 1 }));
  assert.deepEqual(poll(watcher), {});
  world.destroy(id);
  const successor = world.spawn(Position.with({ x: 2 }));
  assert.deepEqual(poll(watcher), { added: [successor], removed: [id] });
});

test('numbers of every kind compare as by Object.is', () => {
  for (const [kind, declare] of Object.entries(api).filter(([name]) => /^[fiu]\d+$/.test(name))) {
    const world = new World();
    const Value = defineComponent('Value', { n: declare(0), on: false });
    const id = world.spawnMany(40, Value)[37];
    const watcher = started(world.query(Value));
    for (const n of [1, 1, Number.NaN, Number.NaN, Infinity, -Infinity, 0, -0, -0, 256, 2 ** 31 - 1, 2 ** 31 - 2]) {
      const before = world.get(id, Value).n;
      world.set(id, Value, { n });
      assert.deepEqual(
        poll(watcher),
        Object.is(before, world.get(id, Value).n) ? {} : { changed: [id] },
        `${kind} ${n}`,
      );
    }
  }
});

test('other bits for the same NaN or the same boolean are no change', () => {
  const world = new World();
  const Odd = defineComponent('Odd', { a: api.f32(Number.NaN), b: Number.NaN, on: true });
  world.spawn(Odd);
  const watcher = started(world.query(Odd));
  world.query(Odd).chunks((_, { a, b, on }) => {
    for (const column of [a, b]) new Uint8Array(column.buffer, column.byteOffset)[0] ^= 1;
    on[0] = 2;
  });
  assert.deepEqual(poll(watcher), {});
});

test('a ref changes when its target dies', () => {
  const world = new World();
  const target = world.spawn();
  const holder = world.spawn(Target.with({ id: target }));
  const watcher = started(world.query(Target));
  world.destroy(target);
  assert.deepEqual([poll(watcher), poll(watcher)], [{ changed: [holder] }, {}]);
  world.set(holder, Target, { id: null });
  assert.deepEqual(poll(watcher), {});
});

test('data compares by content, and attachments and registered objects by identity', () => {
  const world = new World();
  const Look = defineComponent('Look', { mesh: () => ({ tint: 0 }) });
  const friend = world.object(world.spawnObject('friend', { mood: 0 }));
  const id = world.spawn(Cargo.with({ items: [{ a: 1, b: 2 }] }), Look);
  const [cargo, look] = [world.get(id, Cargo), world.get(id, Look)];
  cargo.any = { friend };
  cargo.any.loop = cargo.any;
  const watcher = started(world.query(Cargo, Look));
  const changes = (write) => {
    write();
    return watcher.poll().changed.length === 1;
  };
  const unseen = [() => cargo.items.splice(0, 1, { b: 2, a: 1 }), () => look.mesh.tint++, () => friend.mood++];
  const seen = [
    () => cargo.items[0].a++,
    () => Object.assign(cargo, { name: 'x' }),
    () => Object.assign(look, { mesh: { ...look.mesh } }),
  ];
  assert.deepEqual([...unseen, ...seen].map(changes), [false, false, false, true, true, true]);
});

test('tags, anyOf and Disabled affect only who is a member', () => {
  const world = new World();
  const [a, b] = world.spawnMany(2, Position, Frozen, Health);
  const watcher = started(world.query(Position, Frozen, anyOf(Health, Velocity)));
  world.set(a, Health, { hp: 1 });
  world.add(a, Velocity);
  world.disable(b);
  assert.deepEqual(poll(watcher), { removed: [b] });
});

test('after a reset, entities are compared by id, wherever they are stored', () => {
  const world = new World();
  // A load stores those with the same components together, so nearly every entity moves.
  for (let i = 0; i < 3000; i++) world.spawn(Position.with({ x: i }), ...(i % 2 ? [Health] : []));
  const [snapshot, text] = [world.snapshot(), save(world)];
  world.set(7, Position, { y: 1 });
  world.destroy(8);
  const late = world.spawn(Position);
  const watcher = started(world.query(Position));
  load(world, text);
  assert.deepEqual(poll(watcher), { added: [8], removed: [late], changed: [7] });
  world.restore(snapshot);
  world.restore(snapshot);
  assert.deepEqual(poll(watcher), {});
  world.clear();
  world.spawnMany(2, Position);
  assert.deepEqual(poll(watcher), { changed: [2], removed: Array.from({ length: 2998 }, (_, i) => i + 3) });
});

test('an id that a reset gave to another object has changed', () => {
  const world = new World();
  world.spawnObject('rock', {}, Frozen);
  const snapshot = world.snapshot();
  world.spawnObject('rock', {}, Frozen);
  const watcher = started(world.query(Frozen));
  world.restore(snapshot);
  world.spawnObject('rock', {}, Frozen);
  assert.deepEqual(poll(watcher), { changed: [2] });
});

test('a watcher is no part of the state, and a refused load does not disturb it', () => {
  const [world, large] = [new World({ maxMemory: 2 ** 21, initialMemory: 2 ** 21 }), new World()];
  world.spawnMany(5000, Position);
  large.spawnMany(100_000, Position);
  const state = () => [world.checksum(), world.stats().usedBytes];
  const before = state();
  const watcher = started(world.query(Position));
  assert.deepEqual(state(), before);
  refuses('OUT_OF_MEMORY', () => load(world, save(large)));
  world.set(9, Position, { x: 1 });
  assert.deepEqual(poll(watcher), { changed: [9] });
});

test('a poll that runs out of memory loses nothing', () => {
  const world = new World({ maxMemory: 2 ** 21, initialMemory: 2 ** 21 });
  world.spawnMany(10_000, Position);
  const watcher = started(world.query(Position));
  world.set(1, Position, { x: 1 });
  world.destroy(2);
  fill(world, Velocity, defineComponent('Wide', { list: Array(8).fill(api.f64()) }));
  refuses('OUT_OF_MEMORY', () => watcher.poll(), /^poll/);
  world.destroyMany(world.query(Velocity).ids());
  assert.deepEqual(poll(watcher), { removed: [2], changed: [1] });
});

test('a poll that finds only changed values works in a full world, however many they are', () => {
  const world = new World({ maxMemory: 2 ** 22, initialMemory: 2 ** 22, maxComponents: 1000 });
  // Later ids take the freed rows, so storage order is not id order.
  world.destroyMany(world.spawnMany(30_000, Position).filter((id) => id % 3 === 0));
  world.spawnMany(10_000, Position);
  const query = world.query(Position);
  const watcher = started(query);
  // Resources fill the memory but for the room of one copy, which another watcher then takes.
  const second = started(query);
  refuses('OUT_OF_MEMORY', () => {
    for (let i = 0; ; i++) world.setResource(defineComponent(`Wide${i}`, { list: Array(200).fill(api.f64()) }));
  });
  second.dispose();
  watcher.poll();
  const third = started(query);
  query.chunks((_, { x }) => void x.fill(1));
  for (const each of [watcher, third]) assert.deepEqual(each.poll().changed, query.ids());
});

test('polling, restoring and disposing leave no memory behind', () => {
  const world = new World({ maxMemory: 2 ** 22 });
  world.spawnMany(20_000, Position);
  const [snapshot, query] = [world.snapshot(), world.query(Position)];
  const lasting = started(query);
  const oneCopy = world.stats().externalBytes;
  for (let i = 0; i < 200; i++) {
    started(query).dispose();
    if (i % 50 === 0) world.restore(snapshot);
    world.spawn(Position);
    assert.equal(lasting.poll().changed.length, 0);
  }
  assert.ok(world.stats().externalBytes < 2 * oneCopy);
  lasting.dispose();
  assert.equal(world.stats().externalBytes, 0);
});

test('a watcher follows a definition with the same fields, and refuses one that was replaced', () => {
  const world = new World();
  const id = world.spawn(Health);
  const watcher = started(world.query(Health));
  const Same = defineComponent('Health', { hp: 5 });
  redefine(world, [Same]);
  world.set(id, Same, { hp: 1 });
  assert.deepEqual(poll(watcher), { changed: [id] });
  redefine(world, [defineComponent('Health', { shield: 0 })]);
  refuses('COMPONENT_NAME_CONFLICT', () => watcher.poll(), /redefine/);
});

test('a watcher made with a new definition finds the entities once redefine has run', () => {
  const world = new World();
  const id = world.spawn(Health);
  const Same = defineComponent('Health', { hp: 5 });
  const watcher = watch(world.query(Same));
  refuses('COMPONENT_NAME_CONFLICT', () => watcher.poll(), /Health/);
  redefine(world, [Same]);
  assert.deepEqual(poll(watcher), { added: [id] });
});

test('mistakes with a watcher are explained', () => {
  const world = new World();
  refuses('INVALID_ARGUMENT', () => watch(Position), /query.*component/);
  refuses('INVALID_ARGUMENT', () => watch(world.query(Position), () => {}), /poll/);
  const watcher = started(world.query(Position));
  watcher.dispose();
  watcher.dispose();
  refuses('INVALID_ARGUMENT', () => watcher.poll(), /disposed/);
});
