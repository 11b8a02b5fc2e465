import assert from 'node:assert/strict';
import { beforeEach, mock, test } from 'node:test';
import { inspect } from 'node:util';
import { Entity } from 'entity-wasm';
import fc from 'fast-check';
import { Health, NOT_IDS, Position, refuses, refusesUnchanged, tags } from '../support/helpers.js';

beforeEach(() => Entity.clear());

test('random calls get the answers of a Map', () => {
  const id = fc.oneof({ weight: 4, arbitrary: fc.nat({ max: 40 }) }, fc.constantFrom(...NOT_IDS), fc.double());
  const names = ['create', 'create', 'create', 'remove', 'remove', 'get', 'has', 'skip', 'clear'];
  const calls = fc.array(fc.tuple(fc.constantFrom(...names), id, fc.string()), { maxLength: 200, size: 'max' });
  const agrees = (program) => {
    Entity.clear();
    const map = new Map();
    let next = 1;
    for (const [name, key, type] of program) {
      if (name === 'create') {
        const object = {};
        assert.equal(Entity.create(type, object), next);
        assert.deepEqual(object, { eid: next, _entityType: type });
        map.set(next++, object);
      } else if (name === 'remove') {
        assert.equal(Entity.remove(key), undefined);
        map.delete(key);
      } else if (name === 'skip') {
        next += type.length % 3 === 2 ? 2048 : 1;
        Entity._nextId = next;
      } else if (name === 'clear' && type.length === 0) {
        Entity.clear();
        map.clear();
        next = 1;
      }
      assert.equal(Entity.get(key), map.get(key) ?? null);
      assert.deepEqual([Entity.has(key), Entity.count, Entity._nextId], [map.has(key), map.size, next]);
    }
    assert.deepEqual([...Entity._registry], [...map]);
  };
  fc.assert(fc.property(calls, agrees), { seed: 2, numRuns: 300 });
});

test('a stale id harms nobody, however many entities come after it', () => {
  const stale = Entity.create('enemy', {});
  Entity.remove(stale);
  for (let i = 0; i < 100_000; i++) Entity.create('enemy', {});
  Entity.remove(stale);
  assert.deepEqual([Entity.has(stale), Entity.get(stale), Entity.count], [false, null, 100_000]);
});

test('nothing is coerced to an id', () => {
  Entity.create('ship', {});
  for (const id of NOT_IDS) {
    Entity.remove(id);
    assert.deepEqual([Entity.has(id), Entity.get(id), Entity._registry.get(id)], [false, null, undefined]);
  }
  assert.ok(Entity.has(1));
});

test('ids stay positive past 2^31, and end at 2^32 - 1', () => {
  Entity._nextId = 2 ** 31 - 2;
  for (let i = 0; i < 5; i++) assert.equal(Entity.get(Entity.create('a', {})).eid, 2 ** 31 - 2 + i);
  Entity._nextId = 2 ** 32 - 1;
  assert.equal(Entity.get(Entity.create('a', {})).eid, 2 ** 32 - 1);
  const refused = {};
  refusesUnchanged(Entity.world, 'IDS_EXHAUSTED', () => Entity.create('b', refused));
  assert.deepEqual([refused, Entity._nextId, [...Entity._registry.keys()].at(-1)], [{}, 2 ** 32, 2 ** 32 - 1]);
});

test('_nextId cannot be lowered, or set to what is no id', () => {
  Entity._nextId = 10;
  for (const id of [9, 10.5, '11', Number.NaN, 2 ** 32 + 1]) refuses('INVALID_ARGUMENT', () => (Entity._nextId = id));
  assert.equal(Entity._nextId, 10);
});

test('an object that cannot be labelled is refused, and nothing changes', () => {
  const readOnly = Object.defineProperty({}, 'eid', { value: 0 });
  const getterOnly = Object.create(Object.defineProperty({}, 'eid', { get: () => 0 }));
  const sealed = Object.seal({ hp: 0 });
  const inheriting = Object.preventExtensions(Object.create({ eid: 0, _entityType: '' }));
  for (const object of [
    Object.freeze({}),
    Object.freeze({ eid: 0, _entityType: '' }),
    readOnly,
    getterOnly,
    sealed,
    inheriting,
  ]) {
    refusesUnchanged(Entity.world, 'INVALID_ARGUMENT', () => Entity.create('a', object, ...tags(1)), /frozen/);
  }
  for (const object of [null, undefined, 5, 'ship']) refuses('INVALID_ARGUMENT', () => Entity.create('a', object));
  refuses('INVALID_ARGUMENT', () => Entity.create(5, {}), /type string/);
  assert.deepEqual([Entity.count, Entity._nextId], [0, 1]);
  assert.equal(Entity.create('a', Object.seal({ eid: 0, _entityType: '' })), 1);
});

test('an object that takes eid and refuses _entityType is not registered, and its eid is never issued', () => {
  const half = Object.seal({ eid: 0 });
  refuses('INVALID_ARGUMENT', () => Entity.create('a', half), /sealed/);
  Entity.create('a', {});
  assert.deepEqual([Entity.count, Entity.has(half.eid)], [1, false]);
});

test('a proxy sees two writes and no reads', () => {
  const seen = [];
  const proxy = new Proxy(
    {},
    {
      get: (_, key) => seen.push(['get', key]),
      has: (_, key) => seen.push(['has', key]),
      set: (_, key, value) => seen.push([key, value]),
    },
  );
  assert.ok(Entity.get(Entity.create('ship', proxy)) === proxy);
  assert.deepEqual(seen, [
    ['eid', 1],
    ['_entityType', 'ship'],
  ]);
});

test('a setter may create other entities, and its error registers nothing', () => {
  const inner = {};
  const nesting = Object.defineProperty({}, 'eid', { set: () => Entity.create('inner', inner) });
  assert.deepEqual([Entity.create('outer', nesting), inner.eid, Entity.count], [1, 2, 2]);
  const failing = Object.defineProperty({}, '_entityType', { set: () => assert.fail('from the setter') });
  assert.throws(() => Entity.create('a', failing), /from the setter/);
  assert.equal(Entity.count, 2);
  assert.notEqual(Entity.create('a', {}), failing.eid);
});

test('an object that is created twice has two ids', () => {
  const object = () => {};
  const [first, second] = [Entity.create('a', object), Entity.create('', object)];
  Entity.remove(second);
  assert.deepEqual([Entity.get(first), object.eid, object._entityType], [object, second, '']);
});

test('Entity sees only entities that hold an object', () => {
  const bare = Entity.world.spawn();
  const removed = mock.fn();
  Entity.remove(bare);
  const stop = Entity.onRemove(removed);
  Entity.remove(bare);
  assert.deepEqual([Entity.has(bare), Entity.get(bare), Entity.count, [...Entity._registry]], [false, null, 0, []]);
  assert.ok(Entity.world.destroy(bare));
  stop();
  assert.equal(removed.mock.callCount(), 0);
});

test('_registry is a live, read-only map that iterates as a Map does', () => {
  const registry = Entity._registry;
  const objects = [{}, {}, {}];
  for (const object of objects) Entity.create('a', object);
  assert.deepEqual([registry.size, registry.has(2), [...registry.values()]], [3, true, objects]);
  assert.equal(inspect(registry), inspect(new Map(registry)));
  const seen = [];
  registry.forEach(function (object, id, map) {
    assert.deepEqual([this, object.eid, map], [objects, id, registry]);
    if (seen.push(id) > 1) return;
    Entity.remove(2);
    Entity.create('late', {});
  }, objects);
  assert.deepEqual(seen, [1, 3, 4]);
  for (const method of ['set', 'delete', 'clear']) refuses('INVALID_ARGUMENT', () => registry[method](1), /read-only/);

  const keys = registry.keys();
  keys.next();
  Entity.clear();
  Entity.create('a', {});
  assert.deepEqual([...keys], [1]);
});

test('methods can be spied on and taken off the object', (t) => {
  const { create, get } = Entity;
  assert.equal(get(create('a', { hp: 1 })).hp, 1);
  t.mock.method(Entity, 'get', () => 'spied');
  assert.equal(Entity.get(1), 'spied');
  assert.equal(Object.getPrototypeOf(Entity), Object.prototype);
});

test('Entity.create and spawnObject serve as the callback of map and forEach', () => {
  const create = Entity.create.bind(Entity, 'ship');
  assert.deepEqual([...[{}, {}].map(create), ...Array.from([{}], create)], [1, 2, 3]);
  new Set([{}]).forEach(create);
  new Map([['key', {}]]).forEach(create);
  assert.deepEqual([{}].map(Entity.world.spawnObject.bind(Entity.world, 'ship')), [6]);
  refuses('INVALID_ARGUMENT', () => create({}, [Position]), /spread/);
});

test('Entity stringifies as the legacy singleton does', () => {
  const ship = {};
  ship.self = Entity.get(Entity.create('ship', ship));
  assert.equal(JSON.stringify(Entity), '{"_nextId":2,"_registry":{},"count":1}');
});

test('each goes through one type in id order, and skips the disabled and the removed', () => {
  for (let i = 0; i < 8; i++) Entity.create(i === 3 ? 'ship' : 'enemy', {});
  Entity.remove(1);
  Entity.create('enemy', {});
  Entity.world.disable(3);
  const seen = [];
  Entity.each('enemy', (object, id) => {
    assert.equal(object.eid, id);
    seen.push(id);
    Entity.remove(6);
    Entity.create('enemy', {});
  });
  assert.deepEqual(seen, [2, 5, 7, 8, 9]);
  Entity.each('nobody', assert.fail);
});

test('each sees every change since the walk before it', () => {
  const { world } = Entity;
  const walked = () => {
    const names = [];
    Entity.each('enemy', ({ name }) => names.push(name));
    return names.join('');
  };
  const [a, b] = ['a', 'b'].map((name) => Entity.create('enemy', { name }));
  const shelf = world.spawn();
  world.disable(shelf);
  const snapshot = world.snapshot();
  for (const [change, expected] of [
    [() => {}, 'ab'],
    [() => Entity.create('enemy', { name: 'c' }), 'abc'],
    [() => world.disable(a), 'bc'],
    [() => world.enable(a), 'abc'],
    [() => world.setParent(b, shelf), 'ac'],
    [() => world.destroy(shelf), 'abc'],
    [() => Entity.remove(b), 'ac'],
    [() => [world.restore(snapshot), Entity.create('enemy', { name: 'd' })], 'abd'],
    [() => [Entity.clear(), ...[...'wxyz'].map((name) => Entity.create('enemy', { name }))], 'wxyz'],
  ]) {
    change();
    assert.deepEqual([walked(), walked()], [expected, expected], String(change));
  }
});

test('an outer each skips what an inner one removes, and a reset ends both', () => {
  const ids = Array.from({ length: 4 }, () => Entity.create('enemy', {}));
  const pairs = [];
  Entity.each('enemy', (_, outer) =>
    Entity.each('enemy', (_, inner) => {
      pairs.push(`${outer}${inner}`);
      if (inner === ids[1]) Entity.remove(inner);
      if (outer !== ids[2]) return;
      Entity.clear();
      for (const _ of ids) Entity.create('enemy', {});
    }),
  );
  assert.deepEqual(pairs, ['11', '12', '13', '14', '31']);
});

test('a legacy object takes components, and its hooks find it labelled', (t) => {
  const { world } = Entity;
  const log = [];
  t.after(world.onAdd(Health, (id) => log.push(Entity.get(id).eid)));
  t.after(Entity.onRemove((object, id) => log.push([object._entityType, world.get(id, Health).hp])));
  const ship = Entity.create('ship', {}, Position, Health.with({ hp: 5 }));
  const turret = Entity.create('turret', {});
  world.setParent(turret, ship);
  Entity.remove(ship);
  assert.ok(Entity.has(turret));
  Entity.clear();
  assert.deepEqual(log, [ship, ['ship', 5]]);
});
