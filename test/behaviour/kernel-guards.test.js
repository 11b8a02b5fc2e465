// What JavaScript would let a body do, but a kernel cannot record.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, Entity, f32, ref, World } from 'entity-wasm';
import { entityId, float, grid, If, kernel, pack, random, vec2, vec3 } from 'entity-wasm/kernel';
import { Health, refuses, refusesEach, refusesUnchanged, smallWorld } from '../support/helpers.js';

const Ship = defineComponent('Ship', { x: f32(), y: f32(), on: false, to: ref() });
const Clock = defineComponent('Clock', { dt: 0.5 });
const world = smallWorld();
const id = world.spawn(Ship);
world.setResource(Clock);
const query = world.query(Ship);
const crowd = grid(query, { cell: 1 }, (s) => ({ at: vec2(s) }));
crowd.update();

/** Each makes something whose body is sound, but for what `statement` does. */
const MAKERS = [
  (statement) =>
    kernel(query, {}, (_, s) => {
      statement(s);
      s.y.assign(1);
    }),
  (statement) =>
    pack(query, {}, (_, s) => {
      statement(s);
      return [s.y];
    }),
  (statement) =>
    grid(query, { cell: 1 }, (s) => {
      statement(s);
      return { at: vec2(s) };
    }),
];

function allRefuse(cases) {
  for (const make of MAKERS) refusesEach(make, cases);
}

test('a body that drops a condition is refused, and the error says which', () => {
  const nothing = () => {};
  allRefuse([
    [(s) => (s.x.lessThan(0) ? s.x : s.y), /lessThan\(\).*If/],
    [(s) => If(s.x.greaterThan(0) && s.y.lessThan(0), nothing), /greaterThan\(\)/],
    [(s) => If(!s.x.notEqual(0), nothing), /notEqual\(\)/],
    [(s) => s.on && s.x.add(1), /Ship\.on/],
    [({ on, x }) => on && x.add(1), /Ship\.on/],
    [(s) => s.on && If(s.on, nothing), /Ship\.on/],
    [(s) => s.to.get(Ship).on && s.x, /Ship\.on/],
    [(s) => s.to.exists() && s.x, /exists\(\)/],
    [(s) => s.to.has(Health) && s.x, /has\(\)/],
    [(s) => s.on.or(true) && s.x, /or\(\)/],
    [(s) => s.on.select(true, s.on) && s.x, /select\(\)/],
    [(s) => s.on.toVar().assign(true), /toVar\(\)/],
    [(s) => crowd.near(vec2(s), 1, (other) => void (other.equal(s.to) && s.x)), /equal\(\)/],
  ]);
});

test('a boolean field may be only assigned, or be taken by a spread', () => {
  kernel(query, {}, (_, { on }) => on.assign(true))();
  kernel(query, {}, (_, s) => ({ ...s }).x.assign(3))();
  assert.deepEqual([world.get(id, Ship).on, world.get(id, Ship).x], [true, 3]);
});

test('a kernel whose body does nothing is refused', () => {
  const bodies = [() => {}, () => ({}), (_, s) => void s.x.sub(1), (_, s) => s.x.toVar().subAssign(1)];
  for (const body of bodies) refuses('INVALID_ARGUMENT', () => kernel(query, {}, body), /subAssign/);
});

test('a body cannot draw Math.random, which is itself again afterwards', () => {
  const before = Object.getOwnPropertyDescriptor(Math, 'random');
  allRefuse([[(s) => s.x.add(Math.random()), /Math\.random.*random\(seed\)/]]);
  assert.deepEqual(Object.getOwnPropertyDescriptor(Math, 'random'), before);
});

test('a body cannot use a world, and the error names the way to do it', () => {
  const clock = world.getResource(Clock);
  const other = smallWorld();
  const step = kernel(query, {}, (_, s) => s.x.addAssign(1));
  const draw = pack(query, {}, (_, s) => [s.x]);
  const checksum = world.checksum();
  allRefuse([
    [() => world.spawn(Ship), /world\.spawn.*Spawn\(\)/],
    [() => world.destroy(entityId), /world\.destroy.*Destroy\(\)/],
    [() => world.setParent(1, null), /world\.setParent.*condition/],
    [() => other.spawn(), /world\.spawn/],
    [() => world.getResource(Clock).dt, /world\.getResource.*resource\(C\)/],
    [(s) => world.get(s.to, Health), /world\.get.*id node/],
    [() => world.count, /world\.count.*uniform/],
    [() => query.count, /query.*uniform/],
    [() => [...query], /query/],
    [() => Entity.get(1), /Entity\.get/],
    [() => Entity.count, /Entity\.count/],
    [() => clock.dt, /field.*uniform/],
    [() => (clock.dt = 1), /field/],
    [() => step(), /kernel.*once/],
    [() => draw(new Float32Array(1)), /pack.*once/],
    [() => crowd.update(), /update.*once/],
    [() => crowd.dispose(), /dispose.*once/],
  ]);
  assert.deepEqual([world.checksum(), clock.dt, crowd.nearest({ x: 0, y: 0 })], [checksum, 0.5, id]);
});

test('the worlds are closed until the outermost body ends, and are then as they were', () => {
  const members = () => [World.prototype, Object.getPrototypeOf(query), Entity].map(Object.getOwnPropertyDescriptors);
  const before = members();
  const nested = () => {
    kernel(query, {}, (_, s) => s.x.assign(1));
    world.spawn(Ship);
  };
  refusesUnchanged(world, 'INVALID_ARGUMENT', () => kernel(query, {}, nested), /world\.spawn/);
  assert.deepEqual(members(), before);
});

test('an argument that a node or a function of a body cannot use is refused', () => {
  const nothing = () => {};
  const withOneMore = (nodeOf, calls) =>
    Object.entries(calls).flatMap(([names, given]) =>
      names.split(' ').map((name) => [(s) => nodeOf(s)[name](...given, 7), new RegExp(`${name}: .*7`)]),
    );
  refusesEach(MAKERS[0], [
    ...withOneMore((s) => s.x, {
      'negate abs sqrt floor ceil round fract sign sin cos acos exp log sum lowest highest toVar': [],
      'add sub mul div min max mod pow atan assign addAssign subAssign mulAssign divAssign': [1],
      'lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual': [1],
      'clamp lerp': [0, 1],
    }),
    ...withOneMore((s) => s.on, { 'not count': [], 'and or': [true], select: [0, 1] }),
    ...withOneMore((s) => s.to, { 'exists toVar': [], get: [Ship], 'equal notEqual assign': [entityId] }),
    ...withOneMore((s) => vec2(s), {
      'negate abs length lengthSq normalize toVar': [],
      'add sub mul div min max mod rotate assign addAssign subAssign mulAssign divAssign': [1],
      'dot distance cross': [vec3(1)],
      'clamp lerp': [0, 1],
    }),
    ...withOneMore(() => ({ float, random, If }), { 'float random': [1], If: [true, nothing] }),
    ...withOneMore(() => If(true, nothing), { ElseIf: [true, nothing], Else: [nothing] }),
    ...withOneMore(() => crowd, {
      near: [vec2(0), 1, nothing],
      nearest: [vec2(0), 1, () => true],
      raycast: [vec2(0), vec2(1), {}],
    }),
  ]);
});

test('an argument that a kernel, a pack or a grid cannot use is refused', () => {
  const [step, tuple, sphere] = [(_, s) => s.x.addAssign(1), (_, s) => [s.x], (s) => ({ at: vec2(s) })];
  const at = { x: 0, y: 0 };
  const calls = [
    () => kernel(query, {}, step, 7),
    () => pack(query, {}, tuple, 7),
    () => grid(query, { cell: 1 }, sphere, 7),
    () => kernel(query, {}, step)({}, id, 7),
    () => pack(query, {}, tuple)(new Float32Array(1), {}, id, 7),
    () => crowd.update(7),
    () => crowd.within(at, 1, 7),
    () => crowd.inBox(at, at, 7),
    () => crowd.nearest(at, 1, 7),
    () => crowd.nearestMany(at, 1, 1, 7),
    () => crowd.raycast(at, at, {}, 7),
    () => crowd.pairs(1, 7),
    () => crowd.pairsWith(crowd, 1, 7),
    () => crowd.dispose(7),
  ];
  for (const call of calls) refusesUnchanged(world, 'INVALID_ARGUMENT', call, /\b7\b/);
});

test('the index and the list that map passes are not taken for arguments', () => {
  const far = { x: 50, y: 0 };
  assert.deepEqual([far].map(crowd.nearest, crowd), [id]);
  const draw = pack(query, {}, () => [[1].map(float), [2].map(vec2)]);
  const outs = [new Float32Array(3), new Float32Array(3)];
  assert.deepEqual(
    [outs.map(draw), [...outs[1]]],
    [
      [1, 1],
      [1, 2, 2],
    ],
  );
});

test('a node that is used as a plain value is refused with the real cause', () => {
  allRefuse([
    [() => float(entityId), /float.*\bid\b.*toNumber/],
    [(s) => float(s.x), /float.*node/],
    [(s) => float(s.on), /select/],
    [(s) => [1, 2][s.x], /index.*select/],
  ]);
});
