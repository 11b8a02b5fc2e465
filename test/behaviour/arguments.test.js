// A call uses every argument that it is given, or throws.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  anyOf,
  ComponentRegistry,
  defineComponent,
  Entity,
  f32,
  f64,
  i8,
  i16,
  i32,
  not,
  ofType,
  redefine,
  ref,
  save,
  u8,
  u16,
  u32,
  World,
} from 'entity-wasm';
import { Destroy, entityId, grid, kernel, Remove, Spawn, table, vec2 } from 'entity-wasm/kernel';
import { diff, exportState, importState } from 'entity-wasm/net';
import * as systems from 'entity-wasm/systems';
import {
  Cargo,
  Frozen,
  Health,
  NOT_IDS,
  Position,
  refuses,
  refusesUnchanged,
  Target,
  Velocity,
} from '../support/helpers.js';
import { load } from '../support/systems/load.js';

const callback = () => {};
const naming = (call, rest = '') => new RegExp(`^${call}: .*${rest}`);

/** The methods of the object's class, so that a new one cannot be left out of a table. */
function methodsOf(object) {
  const properties = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)));
  return properties.filter(([name, { value }]) => value && name !== 'constructor').map(([name]) => name);
}

/** By method, all the arguments that it takes. Those that take any number of parts or terms have some. */
function refusesOneMore(world, object, argumentsByMethod) {
  assert.deepEqual(Object.keys(argumentsByMethod).sort(), methodsOf(object).sort());
  for (const [name, args] of Object.entries(argumentsByMethod)) {
    for (const extra of [2, false, null, 'enemy', {}, callback]) {
      refusesUnchanged(world, 'INVALID_ARGUMENT', () => object[name](...args, extra), naming(name));
    }
  }
}

test('every method of a world, a query and a registry refuses one argument too many', () => {
  const world = new World();
  const [id, other] = world.spawnMany(2, Position, Target);
  const snapshot = world.snapshot();
  const takingAnId = ['object', 'destroy', 'destroyTree', 'isAlive', 'componentsOf', 'disable', 'enable', 'isDisabled'];
  const family = ['parentOf', 'childrenOf', 'ancestorsOf', 'descendantsOf'];
  const all = (names, args) => Object.fromEntries(names.map((name) => [name, args]));
  refusesOneMore(world, world, {
    ...all([...takingAnId, ...family], [id]),
    ...all(['destroyAll', 'clear', 'entities', 'checksum', 'stats'], []),
    ...all(['add', 'remove', 'has', 'get', 'read', 'getOrAdd'], [id, Position]),
    ...all(['spawn', 'query', 'setResource', 'getResource', 'removeResource'], [Health]),
    ...all(['each', 'onDestroy', 'onReset'], [callback]),
    ...all(['onAdd', 'onRemove'], [Position, callback]),
    ...all(['snapshot', 'restore'], [snapshot]),
    spawnMany: [1, Health],
    spawnObject: ['ship', {}],
    destroyMany: [[id]],
    set: [id, Position, { x: 1 }],
    setParent: [id, other, 0],
    referrers: [id, Target, 'id'],
  });
  refusesOneMore(world, world.query(Position), {
    ...all(['includeDisabled', 'ids', 'first'], []),
    ...all(['each', 'chunks'], [callback]),
    ...all(['addAll', 'removeAll'], [Position]),
  });
  refusesOneMore(world, world.components, {
    ...all(['register', 'getId', 'has'], [Position]),
    getSchema: [0],
    getSchemaByName: ['Position'],
    schemas: [],
  });
});

test('every method of a table refuses one argument too many', () => {
  const world = new World();
  refusesOneMore(world, table(world, [1]), { write: [[2], 0], read: [[0]], dispose: [] });
});

test('a command and trace refuse one argument too many, but not those that forEach adds', () => {
  const world = new World();
  const id = world.spawn(Position);
  const make = (body) => kernel(world.query(Position), {}, body);
  refuses('INVALID_ARGUMENT', () => make(() => Destroy(entityId, entityId)), naming('Destroy', 'each'));
  refuses('INVALID_ARGUMENT', () => make(() => Remove(entityId, Position, Frozen)), naming('Remove', 'each'));
  const run = make(() => {
    [Frozen].forEach(Spawn);
    [entityId].forEach(Destroy);
  });
  refusesUnchanged(world, 'INVALID_ARGUMENT', () => run.trace(id, {}, id), naming('trace', 'each'));
  run();
  assert.deepEqual([...world.entities()], [...world.query(Frozen)]);
  assert.equal(world.count, 1);
});

test('every method of a grid refuses one argument too many', () => {
  const world = new World();
  const point = world.read(world.spawn(Position), Position);
  const crowd = grid(world.query(Position), { cell: 1 }, (p) => ({ at: vec2(p) }));
  crowd.update();
  refusesOneMore(world, crowd, {
    update: [],
    within: [point, 1],
    inBox: [point, point],
    nearest: [point, 1, callback],
    nearestMany: [point, 1, 1],
    raycast: [point, point, {}],
    pairs: [1],
    pairsWith: [crowd, 1],
    near: [point, 1, callback],
    dispose: [],
  });
});

test('the calls for plain bodies refuse one argument too many', () => {
  const world = new World();
  const query = world.query(Position);
  const body = load('game.js', "exported = (_, p) => { 'use kernel'; p.x++; };");
  const cases = [
    [systems.kernel, query, {}, body, {}],
    [systems.pack, query, {}, body, {}],
    [systems.grid, query, { cell: 1 }, body],
    [systems.table, world, [1]],
    [systems.mod, 1, 2],
    [systems.vec2, 1, 2],
    [systems.vec3, 1, 2, 3],
  ];
  for (const [call, ...args] of cases) {
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => call(...args, 2), RegExp(`^${call.name}`));
  }
});

test('so does each call in a plain body', () => {
  const world = new World();
  const query = world.query(Position);
  const crowd = grid(query, { cell: 1 }, (p) => ({ at: vec2(p) }));
  const calls = [
    ...['entityId(', 'parentId(', 'random(1, ', 'mod(1, 2, ', 'vec2(1, 2, ', 'vec3(1, 2, 3, '],
    ...['sum(1, ', 'lowest(1, ', 'highest(1, ', 'count(true, ', 'vec2(p).add(1, ', 'vec2(p).copyTo(p, '],
    ...['world.get(1, Position, ', 'world.isAlive(1, ', 'world.parentOf(1, ', 'world.getResource(Position, '],
    ...['world.destroy(1, ', 'Position.with({}, ', 'crowd.near(p, 1, () => {}, ', 'crowd.raycast(p, p, {}, '],
    'crowd.nearest(p, 1, () => true, ',
  ];
  for (const call of calls) {
    const source = `kernel(query, {}, (_, p) => { 'use kernel'; p.x++; const result = ${call}2); });`;
    const name = [...call.matchAll(/(\w+)\(/g)].at(-1)[1];
    const make = () => load('game.js', source, { world, query, crowd, Position });
    refusesUnchanged(world, 'INVALID_ARGUMENT', make, RegExp(`game.js:1.*${name}`));
  }
});

test('declarations, terms and constructors refuse what they cannot use', () => {
  const world = new World();
  const cases = [
    ...[f32, f64, i8, u8, i16, u16, i32, u32].map((declare) => [declare.name, () => declare(1, 2)]),
    ['ref', () => ref(1)],
    ['ref', () => ref(null)],
    ['ref', () => ref({}, {})],
    ['with', () => Position.with({ x: 1 }, { y: 1 })],
    ['defineComponent', () => defineComponent('Two', { x: 0 }, { y: 0 })],
    ['defineComponent', () => defineComponent('Two', {}, true)],
    ['defineComponent', () => defineComponent('Two', {}, {}, {})],
    ['ofType', () => ofType('ship', Position)],
    ['not', () => not(Frozen, 1)],
    ['anyOf', () => anyOf(Frozen, undefined)],
    ['has', () => world.has(1, Frozen, undefined)],
    ['new World', () => new World({}, {})],
    ['new World', () => new World(world)],
    ['new ComponentRegistry', () => new ComponentRegistry(1, 2)],
    ['has', () => world.components.has('Position')],
    ['getSchemaByName', () => world.components.getSchemaByName(Position)],
    ['redefine', () => redefine(world, [Position], [Velocity])],
    ['save', () => save(world, world.query(Position))],
    ['Entity.each', () => Entity.each('ship', callback, {})],
    ['Entity.each', () => Entity.each(5, callback)],
    ['Entity.onRemove', () => Entity.onRemove(callback, 'ship')],
  ];
  for (const [name, call] of cases) refuses('INVALID_ARGUMENT', call, naming(name));
});

test('destroyAll and clear refuse to be told which entities', () => {
  const world = new World();
  world.spawnObject('enemy', {}, Position);
  const query = world.query(Position);
  for (const call of ['destroyAll', 'clear']) {
    for (const which of [query.ids(), [], 'enemy', query, Position, 1]) {
      refusesUnchanged(world, 'INVALID_ARGUMENT', () => world[call](which), naming(call, 'destroyMany'));
    }
  }
});

test('a list or a query in place of an id is refused, with the call to use', () => {
  const world = new World();
  const [id, other] = world.spawnMany(2, Position, Target);
  const cases = [
    ['destroy', [], 'destroyMany'],
    ['destroyTree', [], 'destroyMany'],
    ['add', [Frozen], 'addAll'],
    ['add', [Cargo], 'addAll'],
    ['getOrAdd', [Frozen], 'addAll'],
    ['disable', [], 'addAll'],
    ['remove', [Position], 'removeAll'],
    ['remove', [Position, Target], 'removeAll'],
    ['enable', [], 'removeAll'],
    ['set', [Position, { x: 1 }], 'query.each'],
    ['get', [Position], 'query.each'],
    ['read', [Position], 'query.each'],
    ['has', [Position], 'query'],
    ['setParent', [other], 'each'],
    ['referrers', [Target], 'each'],
    ...['object', 'isAlive', 'isDisabled', 'componentsOf'].map((name) => [name, [], 'each']),
    ...['parentOf', 'childrenOf', 'ancestorsOf', 'descendantsOf'].map((name) => [name, [], 'each']),
  ];
  for (const ids of [[id], [], Uint32Array.of(id), new Set([id]), world.query(Position)]) {
    for (const [name, args, bulk] of cases) {
      refusesUnchanged(world, 'INVALID_ARGUMENT', () => world[name](ids, ...args), naming(name, bulk));
    }
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => world.setParent(other, ids), naming('setParent'));
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => world.destroyMany([other, ids]), naming('destroyMany'));
  }
  refusesUnchanged(world, 'INVALID_ARGUMENT', () => world.destroy(id, other), naming('destroy', 'destroyMany'));
  for (const stray of NOT_IDS) assert.deepEqual([world.destroy(stray), world.get(stray, Position)], [false, null]);
});

test('the index and list that forEach and map add are no arguments', () => {
  const world = new World();
  const ids = world.spawnMany(4, Position, Target.with({ id: 1 }));
  assert.ok(ids.every(world.isAlive, world));
  assert.deepEqual([Position, Health].map(world.read.bind(world, 1)), [{ x: 0, y: 0 }, null]);
  assert.deepEqual([Target].map(world.referrers.bind(world, 1)), [ids]);
  assert.equal(world.query(...[Frozen, Health].map(not)).count, 4);
  assert.deepEqual(defineComponent('List', { at: [1, 2].map(f32) }).fields, { at: ['f32', 'f32'] });
  ids.slice(0, 1).forEach(world.destroy, world);
  [ids[1]].forEach(world.destroy, world);
  new Set([ids[2]]).forEach(world.destroy, world);
  new Map([['key', ids[3]]]).forEach(world.destroy, world);
  assert.equal(world.count, 0);
});

test('the index that map adds is not the limit of diff', () => {
  const [world, other] = [new World(), new World()];
  other.spawn();
  assert.deepEqual([other].map(diff.bind(null, world)), [diff(world, other)]);
});

test('a state names its own call for a codec that lacks a method', () => {
  const world = new World();
  const options = { objects: {} };
  refuses('INVALID_ARGUMENT', () => exportState(world, options), naming('exportState', 'objects.save'));
  const bytes = exportState(world);
  refuses('INVALID_ARGUMENT', () => importState(world, bytes, options), naming('importState', 'objects.load'));
});

test("Entity's legacy members ignore what the legacy ones ignore", () => {
  Entity.clear('anything');
  const ship = {};
  const id = Entity.create('ship', ship, 'more', { hp: 1 });
  assert.deepEqual(
    [Entity.get(id, 2), Entity.has(id, 2), Entity.get([id]), Entity.has([id])],
    [ship, true, null, false],
  );
  Entity.remove([id]);
  refuses('INVALID_ARGUMENT', () => Entity.create('ship', {}, 0, Position), naming('Entity.create'));
  assert.equal(Entity.count, 1);
  Entity.remove(id, 2);
  assert.equal(Entity.count, 0);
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
    assert.throws(
      () => save(value),
      ({ code, message }) => code === 'ECS.INVALID_ARGUMENT' && message.endsWith(words),
      words,
    );
  }
});

test('a spread of live fields is refused', () => {
  const world = new World();
  const id = world.spawn(Position.with({ x: 1, y: 2 }));
  const fields = world.get(id, Position);
  for (const values of [{ ...fields }, { ...fields, y: 3 }]) {
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => world.set(id, Position, values), naming('Position', 'read'));
    refuses('INVALID_ARGUMENT', () => Position.with(values), naming('Position', 'read'));
  }
});
