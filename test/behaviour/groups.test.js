import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, f64, i8, load, ref, save, World } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { readFixture, refuses, refusesUnchanged } from '../support/helpers.js';

const xyz = { x: f32(0), y: f32(0), z: f32(0) };
const arm = { reach: f64(1), grip: { on: false, of: ref() } };
const Transform = defineComponent('Transform', { position: xyz, scale: f32(1) });
const Body = defineComponent('Body', { velocity: xyz, spin: xyz });
const Rig = defineComponent('Rig', {
  name: '',
  holding: [ref(), ref()],
  arms: [arm, arm],
  matrix: [
    [i8(1), i8(0)],
    [i8(0), i8(1)],
  ],
});
const components = [Transform, Rig];
const fixture = readFixture('save-v1-groups');

const armOf = (reach = 1, on = false, of = null) => ({ reach, grip: { on, of } });
const rigOf = (changes) => ({
  name: '',
  holding: [null, null],
  arms: [armOf(), armOf()],
  matrix: [
    [1, 0],
    [0, 1],
  ],
  ...changes,
});

class Vector3 {
  isVector3 = true;
  constructor(x, y, z) {
    this.copy({ x, y, z });
  }
  copy({ x, y, z }) {
    return Object.assign(this, { x, y, z });
  }
}

function loaded(text, options) {
  const world = new World();
  load(world, text, { components, ...options });
  return world;
}

/** The fixture, after a change to the components of entity 3. */
function edited(change) {
  const document = JSON.parse(fixture);
  change(document.entities[0].components);
  return JSON.stringify(document);
}

test('Component.fields has the shape of the groups, frozen at every depth', () => {
  const armKinds = { reach: 'f64', grip: { on: 'bool', of: 'ref' } };
  const row = ['i8', 'i8'];
  assert.deepEqual(Rig.fields, {
    name: 'data',
    holding: ['ref', 'ref'],
    arms: [armKinds, armKinds],
    matrix: [row, row],
  });
  assert.ok([Rig.fields, Rig.fields.arms, Rig.fields.arms[1].grip].every(Object.isFrozen));
});

test('an object or array of bare numbers is still data', () => {
  const Plain = defineComponent('Plain', { at: { x: 0, on: true }, list: [1, 2], mixed: { x: f32(0), y: 0 } });
  assert.deepEqual(Plain.fields, { at: 'data', list: 'data', mixed: { x: 'f32', y: 'f64' } });
});

test('a group that holds anything but numbers, booleans and refs is refused, with its path', () => {
  for (const leaf of ['', null, undefined, () => 0, [], {}, new Date(), 1n]) {
    refuses('INVALID_ARGUMENT', () => defineComponent('C', { g: { x: f32(0), bad: leaf } }), /C\.g\.bad/);
    refuses('INVALID_ARGUMENT', () => defineComponent('C', { g: [f32(0), { bad: leaf }] }), /C\.g\.1\.bad/);
  }
});

test('a group that contains itself is refused', () => {
  const group = { x: f32(0), inner: {} };
  group.inner.outer = group;
  refuses('INVALID_ARGUMENT', () => defineComponent('C', { group }), /C\.group\.inner\.outer.*itself/);
});

test('reserved names and uncalled field types are refused inside groups', () => {
  for (const name of ['toJSON', '__proto__']) {
    refuses('INVALID_ARGUMENT', () => defineComponent('C', { g: { [name]: f32(0) } }), /C\.g\..*reserved/);
  }
  refuses('INVALID_ARGUMENT', () => defineComponent('C', { g: { x: f32 } }), /C\.g\.x.*f32\(0\)/);
  refuses('INVALID_ARGUMENT', () => defineComponent('C', { g: [[ref]] }), /C\.g\.0\.0.*ref\(\)/);
});

test('writing a leaf changes that leaf of that entity alone', () => {
  const world = new World();
  const [a, b] = world.spawnMany(2, Rig);
  const rig = world.get(a, Rig);
  rig.arms[1].reach = 0.1;
  rig.arms[0].grip.on = true;
  rig.holding[1] = b;
  rig.matrix[1][0] = 200;
  const matrix = [
    [1, 0],
    [-56, 1],
  ];
  assert.deepEqual(world.read(a, Rig), rigOf({ holding: [null, b], arms: [armOf(1, true), armOf(0.1)], matrix }));
  assert.deepEqual(world.read(b, Rig), rigOf());
});

test('a ref in a group reads null once its target is dead', () => {
  const world = new World();
  const target = world.spawn();
  const id = world.spawn(Rig.with({ holding: [target], arms: [{ grip: { of: target } }] }));
  const { holding, arms } = world.get(id, Rig);
  assert.deepEqual([holding[0], arms[0].grip.of], [target, target]);
  world.destroy(target);
  assert.deepEqual([holding[0], arms[0].grip.of, world.read(id, Rig)], [null, null, rigOf()]);
});

test('assigning to a group copies in a vector, some of the leaves, or another group', () => {
  const world = new World();
  const transform = world.get(world.spawn(Transform), Transform);
  const { position } = transform;
  const vector = new Vector3(1, 2, 3);
  transform.position = vector;
  vector.x = 9;
  assert.deepEqual(position.toJSON(), { x: 1, y: 2, z: 3 });
  transform.position = { y: 5 };
  assert.deepEqual(vector.copy(position), new Vector3(1, 5, 3));
  const body = world.get(world.spawn(Body.with({ spin: { x: 7 } })), Body);
  transform.position = body.spin;
  body.spin.x = 8;
  assert.deepEqual(transform.toJSON(), { position: { x: 7, y: 0, z: 0 }, scale: 1 });
});

test('an assignment reads all its leaves before it writes any', () => {
  const world = new World();
  const rig = world.get(world.spawn(Rig.with({ arms: [{ reach: 2 }, { reach: 3 }] })), Rig);
  rig.arms = [rig.arms[1], rig.arms[0]];
  assert.deepEqual(rig.arms.toJSON(), [armOf(3), armOf(2)]);
});

test('a bad leaf refuses the whole write, and is named', () => {
  const world = new World();
  const id = world.spawn(Transform, Rig);
  const [transform, rig] = [world.get(id, Transform), world.get(id, Rig)];
  const writes = [
    [() => (transform.position = { x: 1, y: '2' }), /Transform\.position\.y/],
    [() => (transform.position = new Vector3(1, 2, null)), /Transform\.position\.z/],
    [() => (transform.position = { x: 1, w: 2 }), /Transform\.position.*"w"/],
    [() => (transform.position.w = 2), /Transform\.position.*"w"/],
    [() => (transform.position = 1), /Transform\.position/],
    [() => (transform.position = null), /Transform\.position/],
    [() => (transform.position = [1, 2, 3]), /Transform\.position/],
    [() => (rig.holding = [id, id, id]), /Rig\.holding.*"2"/],
    [() => (rig.holding[2] = id), /Rig\.holding.*"2"/],
    [() => (rig.arms[0].grip.on = 1), /Rig\.arms\.0\.grip\.on/],
    [() => world.set(id, Rig, { name: 'a', arms: [{ reach: 5 }, { grip: { of: 'b' } }] }), /Rig\.arms\.1\.grip\.of/],
    [() => world.add(id, Transform.with({ scale: 2, position: { x: true } })), /Transform\.position\.x/],
  ];
  for (const [write, message] of writes) refusesUnchanged(world, 'INVALID_ARGUMENT', write, message);
});

test('an array group has a fixed length, and iterates', () => {
  const world = new World();
  const rig = world.get(world.spawn(Rig), Rig);
  rig.matrix[0] = new Int8Array([3, 4]);
  assert.throws(() => (rig.matrix.length = 0), /length/);
  assert.deepEqual([rig.matrix.length, rig.matrix[2], [...rig.matrix[0]]], [2, undefined, [3, 4]]);
  assert.deepEqual(Float32Array.from(rig.matrix[1]), Float32Array.of(0, 1));
  assert.deepEqual(
    Array.from(rig.arms, ({ reach }) => reach),
    [1, 1],
  );
});

test('Fields and their groups stringify as plain objects and arrays', () => {
  const world = new World();
  const rig = world.get(world.spawn(Rig), Rig);
  assert.deepEqual(rig.toJSON(), rigOf());
  assert.equal(JSON.stringify([rig, rig.holding, rig.arms[1]]), JSON.stringify([rigOf(), [null, null], armOf()]));
});

test('a kept group fails as its Fields does', () => {
  const world = new World();
  const id = world.spawn(Transform);
  const { position } = world.get(id, Transform);
  world.remove(id, Transform);
  refuses('COMPONENT_MISSING', () => position.x);
  world.add(id, Transform.with({ position: { x: 4 } }));
  assert.equal(position.x, 4);
  world.destroy(id);
  refuses('ENTITY_NOT_ALIVE', () => (position.x = 1));
});

test('a resource can have groups', () => {
  const world = new World();
  const id = world.spawn(Rig);
  world.setResource(Rig.with({ arms: [{ reach: 2 }] }));
  const rig = world.getResource(Rig);
  rig.holding = [id];
  rig.arms[1].grip.on = true;
  assert.deepEqual(rig.toJSON(), rigOf({ holding: [id, null], arms: [armOf(2), armOf(1, true)] }));
  assert.deepEqual(world.read(id, Rig), rigOf());
});

test('a part may be partial at any depth, and the rest takes its defaults', () => {
  const world = new World();
  const part = Rig.with({ arms: [undefined, { grip: { on: true } }], matrix: { 0: [] } });
  world.spawn(Transform, Rig.with({ arms: [{ reach: 9 }, { reach: 9 }] }));
  world.spawn(Transform);
  world.query(Transform).addAll(part);
  world.spawn(part);
  world.spawnMany(2, part);
  world.add(world.spawn(), part);
  assert.deepEqual(
    Array.from(world.entities(), (id) => world.read(id, Rig)),
    Array(6).fill(rigOf({ arms: [armOf(), armOf(1, true)] })),
  );
});

test('set may be partial at any depth, and leaves the rest', () => {
  const world = new World();
  const id = world.spawn(Rig.with({ name: 'a', arms: [armOf(2, true), armOf(3, true)] }));
  world.set(id, Rig, { arms: { 1: { grip: { of: id } } } });
  assert.deepEqual(world.read(id, Rig), rigOf({ name: 'a', arms: [armOf(2, true), armOf(3, true, id)] }));
});

test('read copies groups at every depth, and its result is a valid input', () => {
  const world = new World();
  const id = world.spawn(Rig);
  const copy = world.read(id, Rig);
  copy.arms[0].grip.on = true;
  assert.deepEqual(world.read(id, Rig), rigOf());
  assert.deepEqual(world.read(world.spawn(Rig.with(copy)), Rig), copy);
});

test('chunks give a column for each number and boolean leaf, in the shape of the groups', () => {
  const world = new World();
  const ids = world.spawnMany(3000, Rig);
  world.query(Rig).chunks((chunk, { arms, matrix, holding }) => {
    assert.ok(arms[1].reach instanceof Float64Array && matrix[0][1] instanceof Int8Array);
    assert.deepEqual([Object.keys(arms[0].grip), holding?.[0]], [['on'], undefined]);
    for (const row of chunk.rows) {
      arms[1].reach[row] = chunk.ids[row];
      arms[0].grip.on[row] = matrix[1][1][row];
    }
  });
  for (const id of ids) assert.deepEqual(world.read(id, Rig), rigOf({ arms: [armOf(1, true), armOf(id)] }));
});

test('a kernel gets a node for each number and boolean leaf, in the shape of the groups', () => {
  const world = new World();
  for (let id = 1; id <= 50; id++) {
    world.spawn(Transform.with({ position: { x: id } }), Rig.with({ arms: [{ grip: { on: id % 2 === 0 } }] }));
  }
  const step = kernel(world.query(Transform, Rig), { dt: 0 }, ({ dt }, { position }, { arms, matrix }) => {
    position.z.assign(position.x.mul(dt));
    arms[1].reach.addAssign(arms[0].grip.on.select(matrix[1][1], 0));
    return position.z.lessThan(5);
  });
  assert.deepEqual([...step({ dt: 2 })], [1, 2]);
  for (const id of world.entities()) {
    assert.deepEqual(world.read(id, Transform).position, { x: id, y: 0, z: 2 * id });
    assert.deepEqual(world.read(id, Rig).arms, [armOf(1, id % 2 === 0), armOf(2 - (id % 2))]);
  }
});

test('the version 1 fixture with groups loads whole', () => {
  const world = loaded(fixture);
  const matrix = [
    [-128, 127],
    [5, 6],
  ];
  const arms = [armOf(0.1, true, 3), armOf(-Infinity, false, 9)];
  assert.deepEqual([...world.entities()], [3, 9]);
  assert.deepEqual(world.read(3, Transform), { position: { x: 1.5, y: -0, z: NaN }, scale: 4 });
  assert.deepEqual(world.read(3, Rig), { name: 'crane', holding: [9, null], arms, matrix });
  assert.deepEqual(world.read(9, Transform), { position: { x: 0, y: 2, z: 0 }, scale: 1 });
  assert.deepEqual(world.read(9, Rig), rigOf({ arms: [armOf(), armOf(1, false, 3)] }));
  assert.deepEqual(world.getResource(Transform).toJSON(), { position: { x: 7, y: 8, z: 9 }, scale: 2 });
  assert.equal(world.spawn(), 10);
});

test('groups are saved in their own shape, and load back the same', () => {
  const world = loaded(fixture);
  const text = save(world);
  const [written, original] = [JSON.parse(text), JSON.parse(fixture)];
  assert.deepEqual([written.resources, written.entities[0]], [original.resources, original.entities[0]]);
  assert.equal(loaded(text).checksum(), world.checksum());
});

test('an unknown leaf in a save is refused by its path, or skipped with ignoreUnknown', () => {
  const world = loaded(fixture);
  for (const [text, message] of [
    [edited((saved) => (saved.Transform.position.w = 1)), /Transform\.position\.w.*unknown field/],
    [edited((saved) => saved.Rig.holding.push(3)), /Rig\.holding\W+2.*unknown field/],
  ]) {
    refusesUnchanged(world, 'INVALID_SAVE', () => load(world, text), message);
    assert.equal(loaded(text, { ignoreUnknown: true }).checksum(), world.checksum());
  }
});

test('a group of the wrong shape in a save is refused by its path', () => {
  const world = loaded(fixture);
  for (const [change, message] of [
    [(saved) => (saved.Transform.position = [1, 2, 3]), /Transform\.position/],
    [(saved) => (saved.Transform.position = null), /Transform\.position/],
    [(saved) => (saved.Transform.position = 1), /Transform\.position/],
    [(saved) => (saved.Transform.position.x = { x: 1 }), /Transform\.position\.x/],
    [(saved) => (saved.Rig.holding = { 0: 3 }), /Rig\.holding/],
    [(saved) => (saved.Rig.matrix[1][0] = 128), /Rig\.matrix\W+1\W+0/],
    [(saved) => (saved.Rig.arms[1].grip.on = 1), /Rig\.arms\W+1\W+grip\.on/],
  ]) {
    refusesUnchanged(world, 'INVALID_SAVE', () => load(world, edited(change), { ignoreUnknown: true }), message);
  }
});

test('a merge maps the refs in groups to the new ids', () => {
  const world = new World();
  world.spawnMany(20);
  const ids = load(world, fixture, { components, merge: true });
  const { holding, arms } = world.read(ids.get(3), Rig);
  assert.deepEqual([...ids.values()], [21, 22]);
  assert.deepEqual([...holding, arms[0].grip.of, arms[1].grip.of], [22, null, 21, 22]);
});

test('the checksum tells every leaf from every other, and a restore brings each back', () => {
  const world = new World();
  const id = world.spawn(Rig, Body);
  const [snapshot, checksum] = [world.snapshot(), world.checksum()];
  const changes = [
    ...['velocity', 'spin'].flatMap((group) => [...'xyz'].map((leaf) => [Body, { [group]: { [leaf]: 2 } }])),
    ...[0, 1].flatMap((i) => [
      [Rig, { holding: { [i]: id } }],
      [Rig, { matrix: { [i]: { [1 - i]: 2 } } }],
      ...[{ reach: 2 }, { grip: { on: true } }, { grip: { of: id } }].map((given) => [Rig, { arms: { [i]: given } }]),
    ]),
  ];
  const checksums = changes.map(([component, given]) => {
    world.set(id, component, given);
    const changed = world.checksum();
    world.restore(snapshot);
    assert.deepEqual([world.checksum(), world.read(id, Rig)], [checksum, rigOf()]);
    return changed;
  });
  assert.equal(new Set([checksum, ...checksums]).size, changes.length + 1);
});
