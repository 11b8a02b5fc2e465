import assert from 'node:assert/strict';
import { test } from 'node:test';
import { anyOf, Disabled, defineComponent, f32, i8, load, not, redefine, ref, save, u8, World } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { fill, Health, refuses, refusesUnchanged } from '../support/helpers.js';
import { loopOrder } from '../support/lists.js';

const ship = (fields) => defineComponent('Ship', fields);
const replaced = (action) => refuses('COMPONENT_NAME_CONFLICT', action, /redefine.*"Ship"/);

test('each way of asking by a second definition of a name is refused', () => {
  const asks = {
    get: (world, P) => world.get(1, P),
    read: (world, P) => world.read(1, P),
    has: (world, P) => world.has(1, P),
    remove: (world, P) => world.remove(1, P),
    resource: (world, P) => world.getResource(P),
    query: (world, P) => world.query(P).count,
    anyOf: (world, P) => world.query(anyOf(P)).first(),
    hook: (world, P) => void world.onAdd(P, () => {}),
  };
  for (const [name, ask] of Object.entries(asks)) {
    for (const askedFirst of [false, true]) {
      const [first, second] = [1, 2].map(() => defineComponent(`${name} ${askedFirst}`, { x: 0 }));
      const world = new World();
      if (askedFirst) assert.ok(!ask(world, second));
      world.spawn(first);
      refuses('COMPONENT_NAME_CONFLICT', () => ask(world, second), new RegExp(`${second.name}.*redefine`));
      refuses('COMPONENT_NAME_CONFLICT', () => world.spawn(second), /redefine/);
      refuses('COMPONENT_NAME_CONFLICT', () => load(world, save(world), { components: [second] }), /redefine/);
    }
  }
});

test('a hook on a definition that lost its name to another does not stop a destroy', () => {
  const world = new World();
  const [first, second] = [ship({ hp: 1 }), ship({ hp: 2 })];
  world.onRemove(second, () => assert.fail('no entity has this definition'));
  assert.ok(world.destroy(world.spawn(first)));
  assert.equal(world.count, 0);
});

test('with a field added, entities and resources keep their values, data and attachments', () => {
  const world = new World();
  const Old = ship({ hp: 1, friend: ref(), cargo: [], mesh: () => ({}) });
  const ids = Array.from({ length: 3000 }, (_, i) => world.spawn(Old.with({ hp: i, friend: i, cargo: [i] }), Health));
  world.disable(ids[5]);
  world.setResource(Old.with({ hp: 7 }));
  const readAll = (Ship) => [...ids.map((id) => world.read(id, Ship)), world.getResource(Ship).toJSON()];
  const before = readAll(Old);
  const order = loopOrder(world.query(Health));
  const log = [];
  world.onAdd(Old, () => log.push('add'));
  world.onRemove(Old, () => log.push('remove'));
  world.onReset(() => log.push('reset'));
  const health = world.get(ids[0], Health);

  const New = ship({
    armour: f32(3),
    hp: 2,
    friend: ref(),
    cargo: [],
    mesh: () => assert.fail(),
    log: [],
    trail: () => [],
  });
  redefine(world, [New, Health, Disabled]);
  const after = readAll(New);
  assert.deepEqual(
    after,
    before.map((values) => ({ ...values, armour: 3, log: [], trail: [] })),
  );
  assert.ok(after.every(({ mesh }, i) => mesh === before[i].mesh));
  assert.notEqual(after[0].trail, after[1].trail);
  assert.notEqual(world.get(1, New).log, world.get(2, New).log);
  assert.deepEqual(loopOrder(world.query(Health)), order);
  assert.deepEqual([health.hp, world.isDisabled(ids[5])], [100, true]);
  assert.deepEqual([world.components.getId(New), world.componentsOf(1)], [0, [New, Health]]);
  world.destroy(world.spawn(New.with({ mesh: null })));
  assert.deepEqual(log, []);
});

test('a value is kept exactly where a load would keep it', () => {
  const kinds = [
    0,
    f32(),
    u8(9),
    i8(9),
    true,
    ref(),
    '',
    null,
    [],
    { x: f32(9), y: u8(9) },
    [f32(9), f32(9)],
    () => 'made',
  ];
  const samples = [1, 2.5, -3, 200, false, null, 'text', [1, 2], { x: 1, y: 2 }];
  let kept = 0;
  for (const [from, to] of kinds.flatMap((a) => kinds.map((b) => [a, b]))) {
    const [Old, New] = [ship({ v: from }), ship({ v: to })];
    const world = new World({ initialMemory: 0 });
    world.spawn();
    for (const v of samples) {
      try {
        world.spawn(Old.with({ v }));
      } catch (error) {
        assert.equal(error.code, 'ECS.INVALID_ARGUMENT');
      }
    }
    const ids = world.query(Old).ids();
    const loader = new World({ initialMemory: 0 });
    const wanted = Array.from(ids, (id) => {
      if (from === to) return world.read(id, Old);
      try {
        const migrate = ({ entities }) => {
          for (const entity of entities) if (entity.id !== id) entity.components = {};
        };
        load(loader, save(world), { components: [New], migrate });
        kept++;
        return loader.read(id, New);
      } catch (error) {
        assert.equal(error.code, 'ECS.INVALID_SAVE');
        return loader.read(loader.spawn(New), New);
      }
    });
    redefine(world, [New]);
    assert.deepEqual(
      Array.from(ids, (id) => world.read(id, New)),
      wanted,
      JSON.stringify([Old.fields, New.fields]),
    );
  }
  assert.ok(kept > 100);
});

test('the leaves of a group are kept one by one', () => {
  const world = new World();
  const id = world.spawn(ship({ at: { x: f32(1), y: f32(300), w: f32(4) }, guns: [u8(1), u8(2), u8(3)] }));
  const New = ship({ at: { x: u8(), y: u8(7), z: f32(8) }, guns: [u8(), u8()] });
  redefine(world, [New]);
  assert.deepEqual(world.read(id, New), { at: { x: 1, y: 7, z: 8 }, guns: [1, 2] });
});

test('a component can gain and lose all its data fields, and become a tag', () => {
  const world = new World();
  const Named = defineComponent('Named', { name: 'kept' });
  const ids = [world.spawn(ship({ hp: 1 }), Named), world.spawnObject('a', {}, world.components.getSchema(0))];
  for (const fields of [{ hp: 1, name: 'new' }, { hp: 1 }, {}, { name: 'again' }]) {
    const Ship = ship(fields);
    redefine(world, [Ship]);
    world.restore(world.snapshot());
    assert.deepEqual(
      ids.map((id) => world.read(id, Ship)),
      [fields, fields],
    );
    const copy = new World();
    load(copy, save(world), { components: [Ship, Named] });
    assert.deepEqual([copy.checksum(), world.read(ids[0], Named)], [world.checksum(), { name: 'kept' }]);
  }
});

test('an old definition with the same fields is another name for the new one, with the new defaults', () => {
  const world = new World();
  const Old = ship({ x: f32(1), y: 2, a: 'old', b: () => 'old' });
  const prefab = Old.with({ x: 1 });
  const id = world.spawn(Old);
  const [fields, query, snapshot] = [world.get(id, Old), world.query(Old), world.snapshot()];
  const move = kernel(query, {}, (_, { x, y }) => y.addAssign(x));
  const log = [];
  const stop = world.onAdd(Old, (added) => log.push(added));
  world.onRemove(Old, (removed) => log.push(-removed));

  const New = ship({ b: () => 'new', a: 'new', y: 20, x: f32(10) });
  redefine(world, [New]);
  move();
  assert.deepEqual([fields.y, world.read(id, New)], [3, { x: 1, y: 3, a: 'old', b: 'old' }]);
  const spawned = [Old, prefab, New].map((part) => world.spawn(part));
  assert.deepEqual(
    spawned.map((each) => Object.values(world.read(each, Old))),
    [
      [10, 20, 'new', 'new'],
      [1, 20, 'new', 'new'],
      [10, 20, 'new', 'new'],
    ],
  );
  world.set(id, Old, { y: 5, a: 'set' });
  assert.deepEqual([world.get(id, New).y, world.get(id, New).a, query.count], [5, 'set', 4]);
  world.remove(id, New);
  stop();
  world.spawn(Old, New);
  assert.deepEqual(log, [...spawned, -id]);
  assert.deepEqual(
    [world.components.has(Old), world.components.getId(Old), world.components.schemas()],
    [true, 0, [New]],
  );

  world.restore(snapshot);
  assert.deepEqual([world.read(id, New).y, world.read(world.spawn(Old), New).y], [2, 20]);
  load(world, '{"format":"entity-wasm","version":1,"nextId":2,"entities":[{"id":1,"components":{"Ship":{}}}]}', {
    components: [Old],
  });
  assert.equal(world.get(1, Old).y, 20);
});

test('an old part takes the new defaults in a component of any width', () => {
  for (const width of [2, 32, 33, 70]) {
    const fields = (initial) => Object.fromEntries(Array.from({ length: width }, (_, i) => [`f${i + 100}`, initial]));
    const [Old, New, world] = [ship(fields(1)), ship(fields(2)), new World()];
    const given = { [`f${width + 99}`]: 1 };
    const part = Old.with(given);
    world.spawnMany(500, part);
    redefine(world, [New]);
    world.spawn(New);
    for (const id of [world.spawn(part), ...world.spawnMany(2, part)]) {
      assert.deepEqual(world.read(id, New), { ...fields(2), ...given });
    }
  }
});

test('definitions that were used only in a query, a kernel or a hook are taken over too', () => {
  const world = new World();
  const [InQuery, InHook, Different, New] = [ship({ hp: 1 }), ship({ hp: 1 }), ship({ hp: '' }), ship({ hp: 5 })];
  const heal = kernel(world.query(InQuery), {}, (_, { hp }) => hp.addAssign(1));
  const log = [];
  const stop = world.onAdd(InHook, (id) => log.push(id));
  world.onAdd(Different, () => assert.fail());
  redefine(world, [New]);
  assert.equal(world.components.count, 1);
  const id = world.spawn(New);
  heal();
  stop();
  world.spawn(InHook);
  assert.deepEqual([world.get(id, InQuery).hp, log], [6, [id]]);
  replaced(() => world.has(id, Different));
});

test('every use of an old definition with other fields throws, and so does an earlier snapshot', () => {
  const world = new World();
  const [Old, New] = [ship({ hp: 1 }), ship({ hp: f32(1) })];
  const id = world.spawn(Old);
  world.setResource(Old);
  const [fields, resource, query, snapshot] = [
    world.get(id, Old),
    world.getResource(Old),
    world.query(Old),
    world.snapshot(),
  ];
  const heal = kernel(query, {}, (_, { hp }) => hp.addAssign(1));
  redefine(world, [New]);
  const checksum = world.checksum();
  for (const call of ['get', 'read', 'has', 'remove', 'add', 'getOrAdd']) replaced(() => world[call](id, Old));
  for (const call of ['spawn', 'setResource', 'getResource', 'removeResource']) replaced(() => world[call](Old));
  for (const use of [
    () => fields.hp,
    () => resource.hp++,
    () => world.set(id, Old, { hp: 2 }),
    () => world.onAdd(Old, () => {}),
    () => query.count,
    () => query.each(() => {}),
    () => query.chunks(() => {}),
    () => world.query(not(Old)).ids(),
    () => world.query().removeAll(Old),
    () => load(world, save(world), { components: [Old] }),
    heal,
  ]) {
    replaced(use);
  }
  refuses('INVALID_ARGUMENT', () => world.restore(snapshot), /redefine/);
  assert.deepEqual([world.checksum(), world.components.has(Old)], [checksum, false]);

  world.snapshot(snapshot);
  redefine(world, [New]);
  world.restore(snapshot);
  redefine(world, [Old]);
  heal();
  assert.equal(world.get(id, Old).hp, 2);
  replaced(() => world.get(id, New));
});

test('in a hook, a loop or its own factory it throws WORLD_BUSY, and an abandoned iterator does not count', () => {
  const world = new World();
  world.spawn(Health, ship({}));
  let refusals = 0;
  const attempt = () => {
    refuses('WORLD_BUSY', () => redefine(world, [Health]));
    refusals++;
  };
  world.each(attempt);
  world.query(Health).each(attempt);
  world.query(Health).chunks(attempt);
  world.onDestroy(attempt);
  world.destroy(world.spawn());
  assert.throws(() => world.each(() => assert.fail('from the loop')), /from the loop/);
  world.query()[Symbol.iterator]().next();
  redefine(world, [ship({ mesh: attempt })]);
  assert.equal(refusals, 5);
});

test('a factory may spawn and destroy holders of the component that is being redefined', () => {
  const world = new World();
  const Old = ship({ hp: 1 });
  world.spawnMany(2, Old);
  let made = 0;
  const New = ship({
    hp: 0,
    serial() {
      if (made === 0) world.destroy(world.spawn(Old.with({ hp: 9 })) - 1);
      return ++made;
    },
  });
  redefine(world, [New]);
  assert.deepEqual(
    [...world.query(New)].map((id) => world.read(id, New)),
    [
      { hp: 1, serial: 1 },
      { hp: 9, serial: 3 },
    ],
  );
});

test('a redefine that is refused has changed nothing', () => {
  const world = new World({ maxMemory: 2 ** 19, maxComponents: 3 });
  const Old = ship({ hp: 1, name: 'a' });
  world.setResource(Health);
  world.spawnMany(3000, Old);
  const snapshot = world.snapshot();
  const [Narrow, Extra, More] = [
    defineComponent('Health', { hp: u8() }),
    defineComponent('Extra', {}),
    defineComponent('More', {}),
  ];
  const Wide = ship({ hp: 1, name: 'a', more: Array.from({ length: 60 }, () => f32()) });
  for (const [code, list] of [
    ['INVALID_ARGUMENT', Old],
    ['INVALID_ARGUMENT', [Narrow, Old.with({})]],
    ['COMPONENT_NAME_CONFLICT', [Old, Wide]],
    ['COMPONENT_LIMIT_REACHED', [Narrow, Extra, More]],
    ['OUT_OF_MEMORY', [Narrow, Extra, Wide]],
  ]) {
    refusesUnchanged(world, code, () => redefine(world, list));
  }
  assert.throws(() => redefine(world, [Narrow, ship({ mesh: () => assert.fail('factory') })]), /factory/);
  refuses('INVALID_ARGUMENT', () => redefine({}, []), /a World/);
  world.restore(snapshot);
  fill(world, Old);
  redefine(world, [ship({ hp: 2, name: 'b' })]);
  assert.deepEqual([world.read(1, Old), world.getResource(Health).hp], [{ hp: 1, name: 'a' }, 100]);
});
