import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { runInNewContext } from 'node:vm';
import { Disabled, defineComponent, f32, f64, i8, i16, i32, ref, u8, u16, u32, World } from 'entity-wasm';
import {
  Cargo,
  Frozen,
  Health,
  Position,
  refuses,
  refusesUnchanged,
  Target,
  Velocity,
  values,
} from '../support/helpers.js';

class Mesh {}

test('each default gives its field a kind', () => {
  const Ship = defineComponent('Ship', {
    a: 1,
    b: f32(),
    c: false,
    d: ref(),
    e: '',
    f: null,
    g: [],
    h: {},
    i: () => 1,
  });
  assert.equal(Ship.name, 'Ship');
  assert.equal(Object.values(Ship.fields).join(), 'f64,f32,bool,ref,data,data,data,data,attachment');
});

test('a bad definition is refused, naming the field', () => {
  for (const bad of [new Mesh(), new WeakMap(), [new Mesh()], undefined, 1n, Symbol(), f32, { deep: () => 1 }]) {
    refuses('INVALID_ARGUMENT', () => defineComponent('Ship', { hull: bad }), /Ship\.hull/);
  }
  for (const args of [
    ['', {}],
    [5, {}],
    ['A'],
    ['A', []],
    ['A', { toJSON: 1 }],
    ['A', JSON.parse('{"__proto__":1}')],
  ]) {
    refuses('INVALID_ARGUMENT', () => defineComponent(...args));
  }
  refuses('INVALID_ARGUMENT', () => f32('1'));
});

test('numbers convert as typed arrays do, on every path', () => {
  const arrays = [Float32Array, Float64Array, Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array];
  const samples = [
    0.1,
    -0,
    -1.9,
    300,
    -70000,
    2 ** 31,
    2 ** 32 + 5.5,
    -(2 ** 40) - 3,
    2 ** 70 + 2 ** 18,
    1e300,
    NaN,
    -Infinity,
  ];
  for (const [i, type] of [f32, f64, i8, u8, i16, u16, i32, u32].entries()) {
    const world = new World();
    const Cell = defineComponent('Cell', { pad: u8(7), n: type(9) });
    for (const n of samples) {
      const [assigned, set] = world.spawnMany(2, Cell);
      world.get(assigned, Cell).n = n;
      world.set(set, Cell, { n });
      world.setResource(Cell.with({ n }));
      const ids = [assigned, set, world.spawn(Cell.with({ n })), ...world.spawnMany(70, Cell.with({ n }))];
      for (const fields of [world.getResource(Cell), ...ids.map((id) => world.get(id, Cell))]) {
        assert.deepEqual(values(fields), { pad: 7, n: arrays[i].of(n)[0] });
      }
    }
  }
});

test('values are read by the keys of the schema', () => {
  const world = new World();
  class Vector3 {
    x = 1;
    z = 3;
    get y() {
      return 2;
    }
  }
  const first = world.spawn(Position.with(new Vector3()));
  const second = world.spawn(Velocity.with(world.get(first, Position)), Position.with({ y: 4, x: undefined }));
  assert.deepEqual(
    [values(world.get(second, Velocity)), values(world.get(second, Position))],
    [
      { x: 1, y: 2 },
      { x: 0, y: 4 },
    ],
  );
});

test('an unknown key or a value of the wrong kind is refused, and nothing is written', () => {
  const world = new World();
  const Door = defineComponent('Door', { open: false });
  const id = world.spawn(Position, Door, Target, Cargo, Frozen);
  const cases = [
    [Position, 'z', 1],
    [Position, 'y', '1'],
    [Position, 'y', null],
    [Health, 'hp', true],
    [Door, 'open', 1],
    [Target, 'id', '1'],
    [Cargo, 'name', 5],
    [Cargo, 'any', () => 1],
    [Frozen, 'x', 1],
  ];
  world.add(id, Health);
  for (const [component, key, value] of cases) {
    const message = new RegExp(`${component.name}.*${key}`);
    const given = component === Position ? { x: 9, [key]: value } : { [key]: value };
    refuses('INVALID_ARGUMENT', () => component.with(given), message);
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => world.set(id, component, given), message);
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => (world.get(id, component)[key] = value), message);
  }
  for (const given of [undefined, null, 5, [1, 2], new Float32Array(2), new Map(), Position.with({})])
    refuses('INVALID_ARGUMENT', () => Position.with(given));
  refuses('INVALID_ARGUMENT', () => Position.with(runInNewContext('({ z: 1 })')));
  refuses('INVALID_ARGUMENT', () => Cargo.with({ items: [new Mesh()] }), /Mesh/);
});

test("a labelled plain object is read by the schema's keys", () => {
  const world = new World();
  const Body = defineComponent('Body', { at: { x: f32(), y: f32() } });
  const ship = { x: 1, y: 2, name: 'Kestrel' };
  refuses('INVALID_ARGUMENT', () => Position.with(ship), /"name"/);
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

test('two parts for one component merge, and the values that the later one gives win', () => {
  const Unit = defineComponent('Unit', {
    range: 1,
    wait: 0,
    at: { x: f32(), y: f32() },
    kind: '',
    items: [],
    mesh: () => 'new',
  });
  const archer = [Unit.with({ range: 9, wait: 1, at: { x: 2 }, kind: 'archer', items: [1], mesh: 'bow' }), Position];
  const later = Unit.with({ wait: 3, at: { y: 4 }, items: [] });
  const merged = { range: 9, wait: 3, at: { x: 2, y: 4 }, kind: 'archer', items: [], mesh: 'bow' };
  const world = new World();
  world.add(world.spawn(), ...archer, later);
  world.spawn(Frozen);
  world.query(Frozen).addAll(...archer, later);
  world.spawn(...archer, later);
  world.spawnMany(2, Unit, ...archer, later, Unit);
  world.spawnObject('archer', {}, ...archer, later);
  for (const id of world.entities()) assert.deepEqual(world.read(id, Unit), merged);
  assert.deepEqual(world.read(world.spawn(...archer), Unit), { ...merged, wait: 1, at: { x: 2, y: 0 }, items: [1] });
  assert.equal(world.read(world.spawn(later), Unit).range, 1);
});

test('no factory runs for a value that a later part gives', () => {
  const world = new World();
  const Drawn = defineComponent('Drawn', { mesh: () => assert.fail('the losing part ran its factory') });
  const prefab = [Position.with({ x: 1, y: 1 }), Drawn];
  const id = world.spawn(...prefab, Position.with({ x: 2 }), Drawn.with({ mesh: null }));
  assert.deepEqual(values(world.get(id, Position)), { x: 2, y: 1 });
});

test('parts that are used again keep their values, however spawns and adds take turns', () => {
  const world = new World();
  const [here, fast] = [Position.with({ x: 1, y: 2 }), Velocity.with({ x: 3, y: 4 })];
  const target = world.spawn(Position, Velocity, Frozen);
  const calls = [
    () => assert.deepEqual(world.read(world.spawn(here), Position), { x: 1, y: 2 }),
    () => assert.deepEqual(world.read(world.spawnMany(2, here)[1], Position), { x: 1, y: 2 }),
    () => assert.deepEqual(world.componentsOf(world.spawn(Frozen)), [Frozen]),
    () => world.add(target, Frozen),
    () => {
      world.add(target, fast);
      assert.deepEqual(world.read(target, Velocity), { x: 3, y: 4 });
    },
    () => {
      world.query(Velocity).addAll(fast);
      assert.deepEqual(world.read(target, Velocity), { x: 3, y: 4 });
    },
    () => refuses('INVALID_ARGUMENT', () => world.spawn(Position.with({ x: 9 }), 'no part')),
    () => refuses('INVALID_ARGUMENT', () => world.add(target, Velocity.with({ x: 9 }), 'no part')),
  ];
  for (const first of calls) for (const between of calls) for (const call of [first, between, first]) call();
});

test('a part that is used again keeps its values when the other kind of call has registered a new component', () => {
  const here = Position.with({ x: 1, y: 2 });
  const wide = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`field${i}`, i]));
  const spawn = (world, part) => world.spawn(part);
  const add = (world, part) => {
    world.add(1, part);
    return 1;
  };
  for (const [again, between] of [
    [spawn, add],
    [add, spawn],
  ]) {
    const world = new World();
    world.spawn();
    for (let i = 0; i < 4; i++) {
      assert.deepEqual(world.read(again(world, here), Position), { x: 1, y: 2 });
      between(world, defineComponent(`Wide${i}`, wide));
    }
  }
});

test('a spawn and an add that have been made before notice a new hook, and a reset', () => {
  const world = new World();
  const make = () => {
    const id = world.spawn(Position);
    world.add(id, Frozen);
    return world.componentsOf(id);
  };
  for (let i = 0; i < 3; i++) make();
  world.clear();
  for (let i = 0; i < 3; i++) assert.deepEqual(make(), [Position, Frozen]);
  const heard = [];
  for (const component of [Position, Frozen]) world.onAdd(component, () => heard.push(component));
  make();
  assert.deepEqual(heard, [Position, Frozen]);
});

test('a new entity never sees old data', () => {
  const world = new World();
  world.spawn(Health, Cargo);
  world.destroy(world.spawn(Health.with({ hp: 3 }), Cargo.with({ name: 'old' })));
  const id = world.spawn(Health, Cargo);
  assert.deepEqual([world.get(id, Health).hp, world.get(id, Cargo).name], [100, '']);
});

test('parts and set copy data; assignment keeps the reference', () => {
  const world = new World();
  const items = [{ n: 1 }];
  const part = Cargo.with({ items });
  const ids = [world.spawn(part), ...world.spawnMany(2, part), world.spawn(Cargo), world.spawn(Cargo)];
  world.set(ids[3], Cargo, { items });
  items[0].n = 2;
  world.get(ids[1], Cargo).items[0].n = 3;
  world.get(ids[4], Cargo).items.push({ n: 4 });
  assert.deepEqual(
    ids.map((id) => world.get(id, Cargo).items[0].n),
    [1, 3, 1, 1, 4],
  );
  assert.deepEqual(world.get(world.spawn(Cargo), Cargo).items, []);
  world.get(ids[0], Cargo).items = items;
  assert.equal(world.get(ids[0], Cargo).items, items);
});

test('data may be cyclic, very deep, or have the key __proto__', () => {
  const world = new World();
  const any = JSON.parse('{"__proto__":{"polluted":1}}');
  any.self = any;
  for (let i = 0; i < 100_000; i++) any.deep = [any.deep];
  const copy = world.get(world.spawn(Cargo.with({ any })), Cargo).any;
  assert.ok(copy !== any && copy.self === copy && copy.polluted === undefined && Object.hasOwn(copy, '__proto__'));
});

test('a factory runs for each entity, unless a value is given; its error changes nothing', () => {
  const world = new World();
  let left = 4;
  const Drawn = defineComponent('Drawn', { mesh: () => (left-- > 0 ? new Mesh() : assert.fail('no mesh')) });
  const mesh = new Mesh();
  const ids = [world.spawn(Drawn.with({ mesh })), ...world.spawnMany(2, Drawn)];
  assert.equal(world.get(ids[0], Drawn).mesh, mesh);
  assert.equal(new Set(ids.map((id) => world.get(id, Drawn).mesh)).size, 3);
  const before = world.checksum();
  for (const action of [
    () => world.spawnMany(5, Drawn),
    () => world.add(1, Position, Drawn),
    () => world.query().addAll(Position, Drawn),
  ]) {
    assert.throws(action, /no mesh/);
  }
  assert.equal(world.checksum(), before);
});

test('a factory may change the world', () => {
  const world = new World();
  const Shadowed = defineComponent('Shadowed', { shadow: () => world.spawn(Velocity.with({ x: 9 })) });
  const id = world.spawn(Position.with({ x: 1 }), Shadowed);
  assert.deepEqual([world.get(id, Position).x, world.get(id, Shadowed).shadow, id], [1, 1, 2]);
  const Resets = defineComponent('Resets', { made: () => [world.clear(), world.spawnMany(2)] });
  refuses('ENTITY_NOT_ALIVE', () => world.add(id, Resets));
  world.query().addAll(Resets);
  assert.equal(world.query(Resets).count, 0);
});

test('Fields follow their entity, and never touch another', () => {
  const world = new World();
  const id = world.spawn(Position.with({ x: 1 }), Health);
  const [position, health] = [world.get(id, Position), world.get(id, Health)];
  world.remove(id, Position);
  refuses('COMPONENT_MISSING', () => position.x, /entity 1\b.*Position/);
  world.add(id, Velocity, Position.with({ x: 2 }));
  position.y = 3;
  health.hp--;
  assert.equal(JSON.stringify([position, health]), '[{"x":2,"y":3},{"hp":99}]');
  assert.deepEqual([inspect(position), `${position}`], ['{ x: 2, y: 3 }', '{"x":2,"y":3}']);
  world.destroy(id);
  const other = world.get(world.spawn(Position, Health), Health);
  refuses('ENTITY_NOT_ALIVE', () => (position.x = 5));
  assert.match(inspect(position), /not alive/);
  world.clear();
  world.spawnMany(2, Health);
  refuses('ENTITY_NOT_ALIVE', () => other.hp, /reset/);
});

test('a reference reads null once its target is dead, and only then', () => {
  const world = new World();
  const [a, b] = world.spawnMany(2);
  const target = world.get(world.spawn(Target.with({ id: a })), Target);
  target.id = b;
  world.destroy(a);
  assert.equal(target.id, b);
  world.destroy(b);
  assert.equal(target.id, null);
});

test('a reference to an id that is not alive stays null when that id is issued', () => {
  const world = new World();
  const early = Target.with({ id: 9 });
  const ids = [world.spawn(early), ...world.spawnMany(3, early)];
  world.get(ids[2], Target).id = 9;
  world.set(ids[3], Target, { id: 9 });
  ids.push(world.spawn(Target.with({ id: 1.5 })));
  world.spawnMany(10);
  for (const id of ids) assert.equal(world.get(id, Target).id, null);
});

test('a resource belongs to the world and to no entity', () => {
  const world = new World();
  assert.deepEqual([world.getResource(Cargo), world.removeResource(Cargo)], [null, false]);
  world.setResource(Cargo.with({ name: 'a', items: [1] }));
  const cargo = world.getResource(Cargo);
  world.setResource(Cargo.with({ name: 'b' }));
  world.destroyAll();
  assert.deepEqual([values(cargo), world.count, world.query(Cargo).count], [{ name: 'b', items: [], any: null }, 0, 0]);
  assert.equal(world.removeResource(Cargo), true);
  refuses('COMPONENT_MISSING', () => cargo.name, /setResource/);
  refuses('INVALID_ARGUMENT', () => world.setResource(Disabled));
  world.setResource(Position);
  world.clear();
  assert.equal(world.getResource(Position), null);
});

test('a bulk spawn fills every field of a very wide component', () => {
  const world = new World();
  const shape = Object.fromEntries(Array.from({ length: 1500 }, (_, i) => [`f${i}`, i]));
  const Wide = defineComponent('Wide', shape);
  assert.deepEqual(values(world.get(world.spawnMany(2, Wide)[1], Wide)), shape);
});

test('NaN is a value like any other, and only a field that is left out takes its default or stays', () => {
  const Gauge = defineComponent('Gauge', { low: f32(1), high: 2, step: f32(3) });
  const world = new World();
  const id = world.spawn(Gauge.with({ low: NaN, step: undefined }));
  assert.deepEqual(world.read(id, Gauge), { low: NaN, high: 2, step: 3 });
  world.set(id, Gauge, { high: NaN, step: 4 });
  assert.deepEqual(world.read(id, Gauge), { low: NaN, high: NaN, step: 4 });
  world.add(id, Gauge.with({ high: NaN }));
  assert.deepEqual(world.read(id, Gauge), { low: 1, high: NaN, step: 3 });
});

test('fields that are given one object share its copy, and each entity has its own', () => {
  const world = new World();
  const items = [new Map([[1, 2]])];
  const [first, second] = world.spawnMany(2, Cargo.with({ items, any: items }));
  const third = world.spawn(Cargo);
  world.set(third, Cargo, { items, any: items });
  const cargoes = [first, second, third].map((id) => world.get(id, Cargo));
  for (const cargo of cargoes) {
    assert.equal(cargo.items, cargo.any);
    assert.deepEqual(cargo.items, items);
  }
  assert.equal(new Set([items, ...cargoes.map((cargo) => cargo.items)]).size, 4);
});
