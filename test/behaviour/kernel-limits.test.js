import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, ref, World } from 'entity-wasm';
import { If, kernel, pack, parentId, random, vec2 } from 'entity-wasm/kernel';
import { fill, Health, Position, refuses, refusesUnchanged, smallWorld } from '../support/helpers.js';
import { times } from '../support/lists.js';

const Cell = defineComponent('Cell', { n: 1, to: ref() });

/** What `body` leaves in `Position.x`, which starts at 0. */
function xAfter(body) {
  const world = smallWorld();
  const ids = world.spawnMany(5, Position);
  kernel(world.query(Position), {}, (_, p) => void body(p))();
  return world.get(ids[4], Position).x;
}

function fullWorld() {
  const world = new World({ maxMemory: 2 ** 20 });
  fill(world, Cell.with({ to: 1 }));
  return world;
}

test('a body may have 4,096 operations, each with a constant of its own', () => {
  const body = ({ x }) => x.assign(times(4095, (i) => i + 1).reduce((sum, term) => sum.add(term), x));
  assert.equal(xAfter(body), (4095 * 4096) / 2);
});

test('a body of 4,096 operations may keep half of them live at once', () => {
  const body = ({ x }) => x.assign(times(2048, (i) => x.add(i)).reduceRight((sum, term) => sum.add(term)));
  assert.equal(xAfter(body), (2047 * 2048) / 2);
});

test('a function of the maths counts as one operation', () => {
  const body = ({ x }) => x.assign(times(4095, () => 'cos').reduce((value, name) => value[name](), x));
  assert.equal(xAfter(body).toFixed(4), '0.7391');
});

test('a runaway body is stopped soon after the limit, which counts each component of a vector', () => {
  const steps = [
    [(p) => p.x.addAssign(1), 4097],
    [(p) => p.x.pow(p.y), 4097],
    [(p) => vec2(p).add(1), 2049],
    [(p) => If(p.x.lessThan(1), () => {}), 4097],
  ];
  for (const [step, most] of steps) {
    const body = (p) => {
      for (let i = 0; i < most; i++) step(p);
    };
    refuses('INVALID_ARGUMENT', () => xAfter(body), /4,?096.*split/);
  }
});

test('a kernel may use hundreds of fields', () => {
  const world = smallWorld();
  const Wide = defineComponent('Wide', { list: times(300, f32) });
  const id = world.spawn(Wide);
  kernel(world.query(Wide), {}, (_, { list }) => void times(300, (i) => list[i].mulAssign(2)))();
  assert.deepEqual(
    world.read(id, Wide).list,
    times(300, (i) => 2 * i),
  );
});

test('a kernel that looks at no other entity is made and runs in a full world, with lists and totals', () => {
  const world = fullWorld();
  const ids = world.entities();
  const step = kernel(world.query(Cell), {}, (_, { n }) => {
    If(n.sin().lessThan(2), () => n.addAssign(1));
    return { all: n.greaterThan(0), none: n.lessThan(0), again: n.notEqual(0), sum: n.sum() };
  });
  const lists = { all: ids, none: Uint32Array.of(), again: ids };
  assert.deepEqual(step(), { ...lists, sum: 2 * ids.length });
  assert.deepEqual(step({}, [...ids, ...ids].reverse()), { ...lists, sum: 3 * ids.length });
});

/** A full world, in which no gap is left either, so that all working memory must come from the reserve. */
function packedWorld(maxMemory = 2 ** 20) {
  const world = new World({ maxMemory });
  fill(world, Cell.with({ to: 1 }));
  const query = world.query(Cell);
  refuses('OUT_OF_MEMORY', () => {
    for (let i = 0; ; i++) world.setResource(defineComponent(`Ballast${i}`, { list: times(200, f32) }));
  });
  return { world, query };
}

test('a body of hundreds of operations, which reads through a ref, is made and runs from the reserve', () => {
  const { world, query } = packedWorld();
  const step = kernel(query, {}, (_, { n, to }) => {
    n.assign(times(200, (i) => i).reduce((sum, term) => sum.add(term), n));
    return { linked: to.exists(), turned: n.sin().pow(2).add(n.cos().pow(2)).greaterThan(0.99) };
  });
  assert.deepEqual(step(), { linked: world.entities(), turned: world.entities() });
  assert.equal(world.get(1, Cell).n, 1 + (199 * 200) / 2);
});

test('an extreme body is refused in a full world, which stays usable, and is made once there is room', () => {
  const { world, query } = packedWorld(2 ** 21);
  const make = () => kernel(query, {}, (_, { n }) => void times(40, () => n.assign(n.pow(n))));
  refusesUnchanged(world, 'OUT_OF_MEMORY', make, /maxMemory/);
  assert.equal(kernel(query, {}, (_, { n }) => n.sum())(), world.count);
  world.clear();
  const id = world.spawn(Cell);
  make()();
  assert.equal(world.get(id, Cell).n, 1);
});

test('a sum is rounded alike however much memory is free', () => {
  const { world, query } = packedWorld();
  const roomy = new World();
  for (let i = 0; i < world.count; i++) roomy.spawn(Cell.with({ to: 1 }));
  // Lookups take most of the reserve, which leaves the full world less room for the lists of each job.
  const body = (_, { to }) => ({
    sum: random(1).sub(0.5).mul(60).exp().sum(),
    linked: to.exists(),
    ...[Cell, Health].map((component) => to.has(component)),
  });
  assert.deepEqual(kernel(query, {}, body)(), kernel(roomy.query(Cell), {}, body)());
});

test('pack is made and runs in a full world, also with a list of ids', () => {
  const world = fullWorld();
  const ids = [];
  world.query(Cell).each((id, cell) => {
    cell.n = id;
    ids.push(id);
  });
  const draw = pack(world.query(Cell), {}, (_, { n }) => times(8, (i) => n.add(i)));
  const out = new Float64Array(8 * ids.length);
  const recordsOf = (list) => Float64Array.from(list.flatMap((id) => times(8, (i) => id + i)));
  assert.deepEqual([draw(out), out], [ids.length, recordsOf(ids)]);
  ids.reverse();
  assert.deepEqual([draw(out, {}, ids), out], [ids.length, recordsOf(ids)]);
});

test('a kernel that needs a copy of what it overwrites is refused whole in a full world, and runs once there is room', () => {
  const world = fullWorld();
  const spread = kernel(world.query(Cell), {}, (_, { n, to }) => n.addAssign(to.get(Cell).n));
  refusesUnchanged(world, 'OUT_OF_MEMORY', spread, /maxMemory/);
  world.destroyMany(world.entities().subarray(2000));
  spread();
  assert.deepEqual([world.get(1, Cell).n, world.get(2000, Cell).n], [2, 2]);
});

test('in a full world, a kernel that puts parents first either runs or is refused whole', () => {
  const world = new World({ maxMemory: 2 ** 20 });
  world.setParent(...world.spawnMany(2, Cell));
  fill(world, Cell);
  const inherit = kernel(world.query(Cell), {}, (_, { n }) => n.addAssign(parentId.get(Cell).n));
  const checksum = world.checksum();
  try {
    inherit();
  } catch (error) {
    assert.deepEqual([error.code, world.checksum()], ['ECS.OUT_OF_MEMORY', checksum]);
    world.destroyMany(world.entities().subarray(2000));
    inherit();
  }
  assert.deepEqual([world.get(1, Cell).n, world.get(2, Cell).n], [3, 2]);
});

test('kernels of every sort, and pack, are made and run under chunks', () => {
  const world = new World();
  world.spawnMany(1500, Cell.with({ to: 1 }));
  world.setParent(1, 2);
  const query = world.query(Cell);
  const seen = [];
  query.chunks(({ rows }, columns) => {
    kernel(query, {}, (_, { n, to }) => n.addAssign(to.get(Cell).n))();
    kernel(query, {}, (_, { n }) => n.addAssign(parentId.get(Cell).n.mul(0)))({}, [1, 2]);
    const out = new Float32Array(1500);
    pack(query, {}, (_, { n }) => [n])(out);
    seen.push([rows.length, columns.n[rows.at(-1)], out[1499]]);
  });
  assert.deepEqual(seen, [
    [1024, 2, 2],
    [476, 4, 4],
  ]);
});

test('what a kernel needs to look at other entities is no part of the state', () => {
  const world = smallWorld();
  world.spawnMany(5000, Cell.with({ to: 1 }), Health);
  world.setParent(1, 2);
  const state = () => [world.stats().usedBytes, world.checksum()];
  const before = state();
  kernel(world.query(Cell), {}, (_, { n, to }) => n.assign(to.get(Cell).n.min(parentId.get(Cell).n)))();
  assert.deepEqual(state(), before);
});

test('a kernel goes on working after memory has grown', () => {
  const world = smallWorld();
  const query = world.query(Cell);
  const spread = kernel(query, {}, (_, { n, to }) => n.addAssign(to.get(Cell).n));
  const draw = pack(query, {}, (_, { n }) => [n]);
  const out = new Uint8Array(100_001);
  world.spawn(Cell);
  spread();
  draw(out);
  world.spawnMany(100_000, Cell.with({ to: 1 }));
  spread();
  assert.deepEqual([draw(out), new Set(out)], [100_001, new Set([3])]);
});
