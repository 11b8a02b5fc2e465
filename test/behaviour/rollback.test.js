import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, ofType, World } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { Cargo, Frozen, Health, Position, refuses, smallWorld, Target, Velocity } from '../support/helpers.js';
import { PINNED_CHECKSUM, simulate } from '../support/simulation.js';

test('the scripted simulation ends at the pinned checksum', () => {
  assert.equal(simulate(), PINNED_CHECKSUM);
});

test('data is copied both ways; attachments and objects come back by reference, labelled again', () => {
  const world = new World();
  const Drawn = defineComponent('Drawn', { mesh: () => ({ frame: 0 }) });
  const ship = { hp: 1 };
  const id = world.spawnObject('ship', ship, Drawn, Cargo.with({ items: [1] }));
  const { mesh } = world.get(id, Drawn);
  const snapshot = world.snapshot();
  for (let round = 0; round < 2; round++) {
    world.get(id, Cargo).items.push(2);
    world.destroy(id);
    world.spawnObject('wreck', Object.assign(ship, { hp: 0 }));
    world.restore(snapshot);
    assert.ok(world.object(id) === ship && world.get(id, Drawn).mesh === mesh);
    assert.deepEqual([ship, world.get(id, Cargo).items], [{ hp: 0, eid: id, _entityType: 'ship' }, [1]]);
    assert.deepEqual([[...world.query(ofType('ship'))], world.query(ofType('wreck')).count], [[id], 0]);
  }
});

test('data that entities share is still shared after a restore', () => {
  const world = new World();
  const shared = [new Date(0)];
  for (const id of world.spawnMany(2, Cargo)) world.get(id, Cargo).items = shared;
  world.restore(world.snapshot());
  const [first, second] = [1, 2].map((id) => world.get(id, Cargo).items);
  assert.ok(first === second && first !== shared && first[0] !== shared[0]);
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

test('a restore completes when an object can no longer be labelled', () => {
  const world = new World();
  const [frozen, throwing] = [{}, {}];
  for (const object of [frozen, throwing]) world.spawnObject('a', object);
  const snapshot = world.snapshot();
  world.destroyAll();
  Object.freeze(frozen);
  Object.defineProperty(throwing, 'eid', { set: () => assert.fail('from the setter') });
  assert.throws(() => world.restore(snapshot), /from the setter/);
  assert.equal(world.count, 2);
});

test('what is defined after a snapshot survives its restore, which fires only onReset', () => {
  const world = smallWorld();
  world.spawn(Position);
  const snapshot = world.snapshot();
  const log = [];
  world.spawnMany(200_000, Health);
  const query = world.query(Health);
  const heal = kernel(query, {}, (_, health) => health.hp.addAssign(1));
  world.onDestroy(assert.fail);
  world.onAdd(Health, (id) => log.push(id));
  world.onReset(() => log.push(`reset to ${world.count}`));
  const fields = world.get(1, Position);
  world.restore(snapshot);
  refuses('ENTITY_NOT_ALIVE', () => fields.x);
  world.spawn(Health);
  heal();
  assert.deepEqual(
    [log, [...query], world.get(2, Health).hp, world.components.count],
    [['reset to 1', 2], [2], 101, 2],
  );
});

test('a reused snapshot follows the world as it grows, fragments and shrinks', () => {
  const world = smallWorld();
  const snapshot = world.snapshot();
  const changes = [
    () => world.spawnMany(300_000, Position),
    () => world.destroyMany(world.entities().filter((id) => id % 40_000 > 9)),
    () => world.spawnMany(9000, Health),
    () => world.destroyAll(),
  ];
  for (const change of changes) {
    change();
    const checksum = world.checksum();
    assert.equal(world.snapshot(snapshot), snapshot);
    world.clear();
    world.spawnMany(400_000, Velocity.with({ x: -1, y: -1 }));
    world.restore(snapshot);
    assert.equal(world.checksum(), checksum);
  }
});

test('a snapshot belongs to its world, and cannot be taken in a hook', () => {
  const [world, other] = [new World(), new World()];
  for (const wrong of [other.snapshot(), {}, null]) {
    refuses('INVALID_ARGUMENT', () => world.restore(wrong), /this world/);
    refuses('INVALID_ARGUMENT', () => world.snapshot(wrong));
  }
  world.onAdd(Health, () => world.snapshot());
  refuses('WORLD_BUSY', () => world.spawn(Health), /hook/);
});

test('every piece of state changes the checksum', () => {
  const changes = [
    () => {},
    (world) => world.destroy(world.spawn()),
    (world) => world.destroy(4),
    (world) => world.add(1, Frozen),
    (world) => world.add(2, Frozen),
    (world) => world.disable(1),
    (world) => world.add(1, defineComponent('Disabled', {})),
    (world) => world.set(1, Position, { x: 1 }),
    (world) => world.set(1, Position, { y: 1 }),
    (world) => world.set(1, Position, { x: -0 }),
    (world) => world.set(1, Target, { id: 1 }),
    (world) => world.setParent(2, null),
    (world) => [world.setParent(2, null), world.setParent(2, 1)],
    (world) => world.setResource(Frozen),
    (world) => world.setResource(Health),
    (world) => world.setResource(Health.with({ hp: 1 })),
    (world) => world.spawn(),
    (world) => world.spawnObject('a', {}),
    (world) => world.spawnObject('b', {}),
    ...[
      '',
      '0',
      0,
      -0,
      false,
      [],
      {},
      [[]],
      [[], []],
      [undefined],
      [null],
      { a: 1 },
      { b: 1 },
      ['a', 'b'],
      ['ab'],
      [NaN],
      ['NaN'],
    ].map((any) => (world) => world.set(1, Cargo, { any })),
  ];
  const checksums = changes.map((change) => {
    const world = smallWorld();
    world.spawnMany(4, Position, Target, Cargo);
    for (const child of [2, 3]) world.setParent(child, 1);
    change(world);
    return world.checksum();
  });
  assert.match(checksums[0], /^[0-9a-f]{16}$/);
  assert.equal(new Set(checksums).size, changes.length);
});

test('the checksum ignores layout, order, NaN payloads, dead refs and attachments', () => {
  const build = (other) => {
    const world = new World();
    const Mixed = defineComponent(
      'Mixed',
      other ? { mesh: () => 1, on: true, n: f32() } : { n: f32(), on: true, mesh: () => 2 },
    );
    if (other) world.components.register(Velocity);
    if (other) world.spawnMany(3000, Health);
    else for (let i = 0; i < 3000; i++) world.destroy(world.spawn());
    const any = other ? { a: 1, b: new Date(1) } : { b: new Date(1), a: 1 };
    any.self = any;
    const parts = [Mixed, Target.with({ id: 7 }), Cargo];
    world.get(world.spawn(...(other ? parts.reverse() : parts)), Cargo).any = any;
    world.query(Health).each((id) => world.destroy(id));
    world.query(Mixed).chunks(({ rows: [row] }, { n, on }) => {
      new Uint32Array(n.buffer, n.byteOffset)[row] = other ? 0x7fc00000 : 0xffc00123;
      on[row] = other ? 1 : 9;
    });
    return world.checksum();
  };
  assert.equal(build(true), build(false));
});
