// Everyday mistakes get the right result or an error.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, Entity, f32, not, save, World } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { Cargo, Frozen, Health, Position, refuses, Velocity } from '../support/helpers.js';

test('Entity.create and spawnObject serve as the callback of map and forEach', () => {
  Entity.clear();
  const create = Entity.create.bind(Entity, 'ship');
  assert.deepEqual([...[{}, {}].map(create), ...Array.from([{}], create)], [1, 2, 3]);
  new Set([{}]).forEach(create);
  new Map([['key', {}]]).forEach(create);
  assert.deepEqual([{}].map(Entity.world.spawnObject.bind(Entity.world, 'ship')), [6]);
  refuses('INVALID_ARGUMENT', () => create({}, [Position]), /spread/);
});

test('Entity stringifies as the legacy singleton does', () => {
  Entity.clear();
  const ship = {};
  ship.self = Entity.get(Entity.create('ship', ship));
  assert.equal(JSON.stringify(Entity), '{"_nextId":2,"_registry":{},"count":1}');
});

test("a labelled plain object is read by the schema's keys", () => {
  const world = new World();
  const Body = defineComponent('Body', { at: { x: f32(), y: f32() } });
  const ship = { x: 1, y: 2, name: 'Kestrel' };
  refuses('INVALID_ARGUMENT', () => Position.with(ship), /no field "name"/);
  const id = world.spawnObject('ship', ship, Velocity);
  world.add(id, Position.with(ship), Body.with({ at: ship }));
  world.set(id, Velocity, { ...ship, y: 3 });
  assert.deepEqual(
    [Position, Body, Velocity].map((component) => world.read(id, component)),
    [{ x: 1, y: 2 }, { at: { x: 1, y: 2 } }, { x: 1, y: 3 }],
  );
  refuses('INVALID_ARGUMENT', () => Health.with(ship), /field values/);
});

test('a value that the default cannot stand for gets an error that says how to declare it', () => {
  const world = new World();
  const Loose = defineComponent('Loose', { n: 0, on: false, text: '', mesh: null });
  const fields = world.get(world.spawn(Loose), Loose);
  for (const [key, value] of Object.entries({ n: null, on: null, text: 1 })) {
    refuses('INVALID_ARGUMENT', () => Loose.with({ [key]: value }), /null as number \| null/);
    refuses('INVALID_ARGUMENT', () => Object.assign(fields, { [key]: value }), /null as number \| null/);
  }
  refuses('INVALID_ARGUMENT', () => Loose.with({ mesh: new (class Mesh {})() }), /\(\): Mesh \| null => null/);
});

test("a message calls the package's objects what the manual calls them", () => {
  const world = new World();
  const query = world.query(Position);
  const cases = [
    [Position, 'a component'],
    [Position.with({}), 'a part from Component.with()'],
    [f32(), 'a field type such as f32()'],
    [not(Frozen), 'a query term'],
    [query, 'a query'],
    [query[Symbol.iterator](), 'an iterator'],
    [world.snapshot(), 'a snapshot'],
    [world.get(world.spawn(Position), Position), 'the fields of a component'],
    [Entity._registry, 'Entity._registry'],
  ];
  kernel(query, {}, (_, p) => p.x.assign(cases.push([p.x, 'a kernel node'])));
  for (const [value, words] of cases) {
    assert.throws(() => save(value), { message: `save: expected a World, got ${words}` });
  }
});

test('a registered object in a data field stays itself through a restore, and counts by its entity', () => {
  const world = new World();
  const [enemy, boss, dead] = [{ hp: 1 }, new (class Boss {})(), { hp: 1 }];
  for (const object of [enemy, boss, dead]) world.spawnObject('enemy', object);
  world.destroy(dead.eid);
  new World().spawnObject('elsewhere', boss);
  const id = world.spawn(Cargo);
  world.setResource(Cargo);
  Object.assign(world.get(id, Cargo), { any: enemy, items: [{ boss }, { ...enemy }, dead] });
  world.getResource(Cargo).any = enemy;
  const [snapshot, checksum] = [world.snapshot(), world.checksum()];
  enemy.hp = dead.hp = 0;
  world.clear();
  world.spawnMany(5);
  world.spawnObject('again', enemy);
  world.restore(snapshot);
  const { any, items } = world.get(id, Cargo);
  assert.ok(any === enemy && items[0].boss === boss && world.getResource(Cargo).any === enemy);
  assert.deepEqual([items[1].hp, items[2].hp, world.checksum()], [1, 1, checksum]);
  world.get(id, Cargo).any = boss;
  assert.notEqual(world.checksum(), checksum);
});
