// What a data field holds, and what it refuses, in every call that copies, hashes, compares or encodes it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { defineComponent, load, save, World } from 'entity-wasm';
import { diff, exportState, importState, mirror, replicate } from 'entity-wasm/net';
import { watch } from 'entity-wasm/watch';
import { Cargo, holding, refuses, smallWorld } from '../support/helpers.js';

const components = [Cargo];
const anyOf = (world, id) => world.get(id, Cargo).any;

function loaded(text, objects) {
  const world = smallWorld();
  load(world, text, { components, objects });
  return world;
}

function imported(bytes, objects) {
  const world = smallWorld();
  importState(world, bytes, { components, objects });
  return world;
}

const DOCUMENTS = {
  'a save': (world, objects) => loaded(save(world, { objects }), objects),
  'a state': (world, objects) => imported(exportState(world, { objects }), objects),
  "a snapshot's state": (world, objects) => imported(exportState(world.snapshot(), { objects }), objects),
};

function connect(server) {
  const client = new World();
  const sender = replicate(server.query(Cargo), { components });
  const receiver = mirror(client, { components });
  const send = () => {
    const bytes = sender.encode();
    receiver.apply(bytes);
    return bytes.length;
  };
  return { client, sender, send, read: (id) => anyOf(client, receiver.localId(id)) };
}

const overlapping = new Uint8Array(8);
const NOT_DATA = {
  'an instance': [() => ({ at: [new (class Vector {})()] }), /Cargo\.any\.at\[0\].*Vector/],
  'a subclass of Map': [() => [new (class Bag extends Map {})()], /Cargo\.any\[0\].*Bag/],
  'a function': [() => new Map([['a', () => {}]]), /Cargo\.any\[0\]\[1\].*function/],
  'a getter': [() => Object.defineProperty({}, 'hp', { enumerable: true, get: () => 1 }), /Cargo\.any\.hp.*getter/],
  'a hidden property': [() => Object.defineProperty({}, 'hp', { value: 1 }), /Cargo\.any\.hp.*enumerable/],
  'an inherited property': [() => ({ stats: Object.create({ __proto__: null, hp: 1 }) }), /Cargo\.any\.stats/],
  'a symbol key': [() => ({ [Symbol('secret')]: 1 }), /Cargo\.any.*secret/],
  'tiles[-1]': [() => ({ tiles: Object.assign([1], { '-1': 2 }) }), /Cargo\.any\.tiles\.-1/],
  'threat[1e6] = 5': [() => ({ threat: Object.assign([], { 1000000: 5 }) }), /Cargo\.any\.threat\[0\].*hole/],
  'a property of a Map': [() => Object.assign(new Map(), { total: 1 }), /Cargo\.any\.total/],
  'a property of a typed array': [() => Object.assign(new Uint8Array(4), { width: 2 }), /Cargo\.any\.width/],
  'two views of the same bytes': [() => [overlapping.subarray(3), overlapping.subarray(0, 4)], /Cargo\.any\[1\]/],
};

for (const [name, [make, path]] of Object.entries(NOT_DATA)) {
  test(`${name} is refused with its path, where it is put or by a call that would lose it`, () => {
    refuses('INVALID_ARGUMENT', () => Cargo.with({ any: make() }), path);
    const world = holding(null, make());
    const calls = [
      () => world.snapshot(),
      () => world.checksum(),
      () => save(world),
      () => exportState(world),
      () => connect(world).send(),
    ];
    for (const call of calls) {
      refuses('NOT_SERIALIZABLE', call, path);
      refuses('NOT_SERIALIZABLE', call, /entity 2/);
    }
  });
}

test('a refused snapshot leaves the one that it would have reused as it was', () => {
  const world = holding([1], [2]);
  const checksum = world.checksum();
  const snapshot = world.snapshot();
  anyOf(world, 1).push(3);
  anyOf(world, 2)[-1] = 4;
  world.spawn(Cargo);
  refuses('NOT_SERIALIZABLE', () => world.snapshot(snapshot));
  world.restore(snapshot);
  assert.equal(world.checksum(), checksum);
});

test("another realm's collections, and views that share a buffer but no bytes, are data", () => {
  const pool = Uint8Array.of(1, 2, 3, 4);
  const foreign = runInNewContext('[new Map([[1, new Set([2])]]), new Date(3), Int8Array.of(-4)]');
  const world = holding([pool.subarray(2), pool.subarray(0, 2)], foreign);
  const copy = loaded(save(world));
  assert.deepEqual(anyOf(copy, 1), [Uint8Array.of(3, 4), Uint8Array.of(1, 2)]);
  assert.deepEqual(anyOf(copy, 2), [new Map([[1, new Set([2])]]), new Date(3), Int8Array.of(-4)]);
  assert.equal(copy.checksum(), world.checksum());
});

test('each entity gets its own copy of a default, and one write keeps the sharing between its fields', () => {
  const Explored = defineComponent('Explored', { seen: new Set([1]), fog: new Uint8Array(2) });
  const world = new World();
  const [a, b] = world.spawnMany(2, Explored);
  world.get(a, Explored).seen.add(2);
  assert.deepEqual(world.read(b, Explored), { seen: new Set([1]), fog: new Uint8Array(2) });
  const list = [1];
  const { items, any } = world.get(world.spawn(Cargo.with({ items: list, any: list })), Cargo);
  assert.ok(items === any && items !== list);
});

test('values that behave differently have different checksums', () => {
  const list = [];
  const values = [
    [list, list],
    [[], []],
    [[], {}],
    [[], Object.create(null)],
    [[], new Map()],
    [[], new Set()],
    new Set([1, 2]),
    new Set([2, 1]),
    new Map([[1, 2]]),
    Uint8Array.of(1, 2),
    Int8Array.of(1, 2),
    Float32Array.of(0),
    Float32Array.of(-0),
    new Date(1),
    new Date(2),
  ];
  assert.equal(new Set(values.map((value) => holding(value).checksum())).size, values.length);
  assert.notEqual(holding(list, list).checksum(), holding([], []).checksum());
});

test('a watcher sees a change inside each kind, and none in an equal replacement', () => {
  const changes = [
    [new Map([[1, 2]]), (map) => map.set(1, 3)],
    [new Set(), (set) => set.add(1)],
    [new Date(0), (date) => date.setTime(1)],
    [new Float32Array(3), (array) => array.fill(1, 2)],
    [[], (array) => Object.assign(array, { '-1': 1 })],
  ];
  for (const [value, change] of changes) {
    const world = holding(value);
    const watcher = watch(world.query(Cargo));
    watcher.poll();
    world.set(1, Cargo, { any: value });
    assert.deepEqual([...watcher.poll().changed], []);
    change(anyOf(world, 1));
    assert.deepEqual([...watcher.poll().changed], [1]);
  }
});

test('a chain of 20,000 objects goes through every call', () => {
  let chain = null;
  for (let n = 0; n < 20_000; n++) chain = { n, next: chain };
  const world = holding(chain);
  const checksum = world.checksum();
  for (const roundTrip of Object.values(DOCUMENTS)) assert.equal(roundTrip(world).checksum(), checksum);
  const { client, send } = connect(world);
  send();
  assert.equal(client.checksum(), checksum);
});

class Unit {}
const UNITS = { save: (unit) => ({ ...unit }), load: (data) => Object.assign(new Unit(), data) };

/** Two objects that hold each other, and share a list with a data field that holds the first. */
function rivals(make) {
  const [first, second, loot] = [make(), make(), ['coin']];
  Object.assign(first, { rival: second, loot });
  Object.assign(second, { rivals: new Set([first]), self: second, loot });
  const world = new World();
  for (const object of [first, second]) world.spawnObject('unit', object);
  world.get(world.spawn(Cargo.with({ any: first })), Cargo).items = loot;
  return world;
}

for (const [name, roundTrip] of Object.entries(DOCUMENTS)) {
  test(`registered objects that hold each other still do after ${name}, with or without a codec`, () => {
    for (const copy of [
      roundTrip(rivals(Object)),
      roundTrip(
        rivals(() => new Unit()),
        UNITS,
      ),
    ]) {
      const [first, second] = [1, 2].map((id) => copy.object(id));
      assert.ok(first.rival === second && second.rivals.has(first) && second.self === second);
      assert.ok(anyOf(copy, 3) === first && first.loot === second.loot);
      // A snapshot has its own copy of a data field, and the live object.
      if (name !== "a snapshot's state") assert.equal(copy.get(3, Cargo).items, first.loot);
    }
  });

  test(`objects.load is given the finished objects that its data holds, in ${name}`, () => {
    const world = new World();
    const units = Array.from({ length: 10_000 }, () => new Unit());
    for (const [index, unit] of units.entries())
      world.spawnObject('unit', Object.assign(unit, { next: units[index + 1] }));
    const counting = { ...UNITS, load: ({ next }) => ({ behind: next ? next.behind + 1 : 0 }) };
    assert.equal(roundTrip(world, counting).object(1).behind, 9999);
  });

  test(`an objects.load that is async, or that reads or hides an object of a cycle, is refused in ${name}`, () => {
    const world = rivals(() => new Unit());
    const attempt = (load) => () => roundTrip(world, { ...UNITS, load });
    refuses(
      'INVALID_ARGUMENT',
      attempt(async (data) => data),
      /objects\.load.*promise/,
    );
    refuses(
      'INVALID_ARGUMENT',
      attempt((data) => ({ name: data.self?.name })),
      /entity 2.*cycle/,
    );
    refuses(
      'INVALID_ARGUMENT',
      attempt((data) => ({ saved: () => data })),
      /entity \d.*cycle/,
    );
  });
}

test('shared data loads after its holders have been deleted or reordered, and a missing entry is named', () => {
  const list = [1];
  const document = JSON.parse(save(holding(list, list, list)));
  document.entities = document.entities.slice(1).reverse();
  const world = loaded(JSON.stringify(document));
  assert.deepEqual(anyOf(world, 2), [1]);
  assert.equal(anyOf(world, 2), anyOf(world, 3));
  refuses('INVALID_SAVE', () => loaded(JSON.stringify({ ...document, shared: {} })), /Cargo\.any.*no entry 1/);
});

test('an edited mark that would load as something else is refused', () => {
  const marks = [
    { $: 'Uint8Array', value: [256] },
    { $: 'Float32Array', value: [1e40] },
    { $: 'BigInt64Array', value: [1] },
    { $: 'Date', value: 'yesterday' },
    { $: 'Date', value: '2000-02-31T00:00:00Z' },
    { $: 'Set', value: [1, 1] },
    { $: 'Map', value: [[1]] },
    { $: 'WeakMap', value: [] },
    { $: 'shared', id: 1 },
  ];
  const document = { ...JSON.parse(save(holding(null))), shared: { 1: { $: 'shared', id: 1 } } };
  for (const mark of marks) {
    document.entities[0].components.Cargo.any = mark;
    refuses('INVALID_SAVE', () => loaded(JSON.stringify(document)), /Cargo\.any/);
  }
});

test('a date that another tool has rewritten with an offset loads', () => {
  const text = save(holding(new Date(0))).replace('00:00:00.000Z', '01:00:00+01:00');
  assert.deepEqual(anyOf(loaded(text), 1), new Date(0));
});

test('an idle encode makes no text', (t) => {
  const world = holding({ list: [1] }, new Uint8Array(100));
  world.spawnMany(10_000, Cargo.with({ name: 'orc' }));
  const { sender, send } = connect(world);
  send();
  const stringify = t.mock.method(JSON, 'stringify');
  assert.ok(sender.encode().length < 20);
  assert.equal(stringify.mock.callCount(), 0);
});

test('a typed array sends only its changed stretches, also after it has been replaced by a copy', () => {
  const world = holding({ tiles: new Uint16Array(100_000) });
  const { send, read } = connect(world);
  send();
  const replacements = [
    () => {},
    () => world.set(1, Cargo, { any: anyOf(world, 1) }),
    () => world.restore(world.snapshot()),
  ];
  for (const [round, replace] of replacements.entries()) {
    replace();
    anyOf(world, 1).tiles[7] = anyOf(world, 1).tiles[90_000] = 300 + round;
    assert.ok(send() < 150);
    assert.deepEqual(read(1), anyOf(world, 1));
  }
});

test('one more holder of shared data, or one fewer, costs a mirror only a few bytes', () => {
  const rules = { costs: Array.from({ length: 1000 }, (_, n) => n) };
  const world = holding(...Array(1000).fill(rules));
  const { send, read } = connect(world);
  send();
  world.destroy(1);
  const id = world.spawn(Cargo);
  world.get(id, Cargo).any = rules;
  assert.ok(send() < 150);
  assert.equal(read(id), read(2));
});

test('an objects.save that fills one object again for each entity is refused, and one that shares is not', () => {
  const world = new World();
  for (const x of [1, 2, 1]) world.spawnObject('dot', { x });
  const [scratch, cell] = [{}, new Float32Array(1)];
  for (const refill of [({ x }) => Object.assign(scratch, { x }), ({ x }) => ({ at: cell.fill(x) })]) {
    for (const write of [save, exportState]) {
      refuses('NOT_SERIALIZABLE', () => write(world, { objects: { save: refill } }), /entity 2.*objects\.save/);
    }
  }
  const style = { colour: 'red' };
  load(world, save(world, { objects: { save: ({ x }) => ({ x, style }) } }));
  assert.equal(world.object(1).style, world.object(2).style);
});

test('diff tells shared data from two copies of it, as the checksum does', () => {
  const [shared, copied] = [new World(), new World()];
  const list = [1];
  for (const id of shared.spawnMany(2, Cargo)) shared.get(id, Cargo).any = list;
  copied.spawnMany(2, Cargo.with({ any: list }));
  assert.notEqual(shared.checksum(), copied.checksum());
  assert.deepEqual(diff(shared, copied), [{ id: 2, what: 'Cargo.any', a: [1], b: [1] }]);
});
