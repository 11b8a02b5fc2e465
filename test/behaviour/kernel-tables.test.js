import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { defineComponent, load, save, World } from 'entity-wasm';
import { grid, kernel, table, vec2 } from 'entity-wasm/kernel';
import { collect, fill, Position, refuses, refusesCalls, refusesUnchanged } from '../support/helpers.js';

const Probe = defineComponent('Probe', { at: 0 });
const MEGABYTE = 2 ** 20;

function worldWithProbe(at, options = {}) {
  const world = new World({ initialMemory: 2 ** 18, ...options });
  world.spawn(Probe.with({ at }));
  return world;
}

const reader = (world, cells) => kernel(world.query(Probe), { cells }, (u, { at }) => u.cells.element(at).sum());
const adder = (world, cells) => kernel(world.query(Probe), { cells }, (u, { at }) => u.cells.element(at).addAssign(1));

test('a table is a copy, which write and read reach', () => {
  const source = Int16Array.of(1, 2, 3, 4);
  const cells = table(worldWithProbe(0), source);
  source[0] = 9;
  cells.write([70_000, -1.5], 1);
  cells.write(Float32Array.of(8), 3);
  cells.write([], 4);
  assert.equal(cells.length, 4);
  assert.deepEqual(cells.read(), Int16Array.of(1, 70_000, -1, 8));
  const out = new Int16Array(5).fill(5);
  assert.equal(cells.read(out), out);
  assert.deepEqual(out, Int16Array.of(1, 70_000, -1, 8, 5));
  cells.read().fill(0);
  assert.equal(cells.read()[0], 1);
});

test('a plain array makes a table of f64, a clamped one clamps, and an empty one has no elements', () => {
  const world = worldWithProbe(0);
  const plain = table(world, [0.1]);
  assert.deepEqual([plain.read(), plain.read([0, 7])], [Float64Array.of(0.1), [0.1, 7]]);
  const clamped = table(world, Uint8ClampedArray.of(255, 0));
  clamped.write([300], 1);
  adder(world, clamped)();
  assert.deepEqual(clamped.read(), Uint8ClampedArray.of(255, 255));
  assert.equal(reader(world, table(world, []))(), Number.NaN);
});

test("a table can be a uniform's default or its value, and a kernel writes it in place", () => {
  const world = worldWithProbe(1);
  const [first, second] = [10, 20].map((n) => table(world, Uint8Array.of(0, n)));
  const [read, add] = [reader(world, new Uint8Array(0)), adder(world, first)];
  const array = Uint8Array.of(0, 30);
  for (const cells of [undefined, second, array, second]) add({ cells });
  assert.deepEqual(
    [first, second, array].map((cells) => read({ cells })),
    [11, 22, 31],
  );
});

test('a table is no part of the state, and survives every reset', () => {
  const [world, plain] = [worldWithProbe(0), worldWithProbe(0)];
  const cells = table(world, new Uint8Array(MEGABYTE));
  const [read, add] = [reader(world, cells), adder(world, cells)];
  assert.deepEqual([world.checksum(), save(world)], [plain.checksum(), save(plain)]);
  const snapshot = world.snapshot();
  const clear = () => {
    world.clear();
    world.spawn(Probe);
  };
  const resets = [() => world.restore(snapshot), () => load(world, save(plain)), clear];
  for (const [i, reset] of resets.entries()) {
    add();
    reset();
    world.spawnMany(5000, Position.with({ x: 1 }));
    assert.deepEqual([read(), cells.read()[0]], [i + 1, i + 1]);
  }
});

test('a table counts in stats() until it is disposed, and is refused after that', () => {
  const world = worldWithProbe(0);
  const cells = table(world, new Float32Array(1000));
  const read = reader(world, cells);
  assert.equal(world.stats().externalBytes, 4000);
  cells.dispose();
  cells.dispose();
  assert.equal(world.stats().externalBytes, 0);
  for (const use of [read, () => cells.read(), () => cells.write([1]), () => reader(world, cells)]) {
    refuses('INVALID_ARGUMENT', use, /disposed/);
  }
  assert.equal(read({ cells: Float32Array.of(2) }), 2);
});

test('a table that is dropped is freed, even if it was the last that a kernel was given', async () => {
  const world = worldWithProbe(0);
  const read = reader(world, new Uint8Array(0));
  (() => read({ cells: table(world, new Uint8Array(1000)) }))();
  for (let tries = 0; tries < 100 && world.stats().externalBytes > 0; tries++) {
    await collect();
    await setTimeout(1);
  }
  assert.equal(world.stats().externalBytes, 0);
  assert.equal(read({ cells: Uint8Array.of(3) }), 3);
});

test('all the tables and grids of a call are in memory together, after others have pushed them out', () => {
  const world = worldWithProbe(0, { maxMemory: 16 * MEGABYTE });
  world.add(1, Position);
  world.spawnMany(20_000, Position.with({ x: 50 }));
  world.spawn(Position.with({ x: 1 }));
  const crowd = grid(world.query(Position), { cell: 1 }, (p) => ({ at: vec2(p) }));
  crowd.update();
  const filled = (n) => table(world, new Uint8Array(3 * MEGABYTE).fill(n));
  const sum = kernel(world.query(Position, Probe), { a: filled(10), b: filled(100) }, ({ a, b }, p, { at }) => {
    const nearest = crowd.nearest(vec2(p)).get(Position);
    return a.element(at).add(b.element(at)).add(nearest.x).sum();
  });
  for (let round = 0; round < 3; round++) {
    const others = Array.from({ length: 6 }, () => filled(0));
    assert.equal(sum(), 111);
    for (const other of others) other.dispose();
  }
});

test('a table that has no room is refused, and one that cannot come back keeps its cells', () => {
  const world = worldWithProbe(0, { maxMemory: 4 * MEGABYTE });
  refusesUnchanged(world, 'OUT_OF_MEMORY', () => table(world, new Uint8Array(4 * MEGABYTE)), /table/);
  const add = adder(world, table(world, new Uint8Array(MEGABYTE)));
  const cells = table(world, new Uint8Array(MEGABYTE).fill(7));
  const snapshot = world.snapshot();
  world.restore(snapshot);
  fill(world, Position);
  refusesUnchanged(world, 'OUT_OF_MEMORY', () => add({ cells }));
  world.restore(snapshot);
  add({ cells });
  assert.deepEqual([...cells.read().subarray(0, 2)], [8, 7]);
});

test('a table that a getter of another uniform disposes of is refused', () => {
  const world = worldWithProbe(0);
  const cells = table(world, [1]);
  const read = kernel(world.query(Probe), { cells, late: [] }, (u, { at }) => u.cells.element(at).sum());
  const uniforms = {
    get late() {
      cells.dispose();
      return [];
    },
  };
  refuses('INVALID_ARGUMENT', () => read(uniforms), /cells.*disposed/);
});

test('misuse of a table is refused, and leaves it as it was', () => {
  const world = worldWithProbe(0);
  const cells = table(world, Uint8Array.of(1, 2));
  const foreign = table(worldWithProbe(0), Uint8Array.of(1));
  const inBody = (use) => () => kernel(world.query(Probe), {}, (_, { at }) => at.assign(use()));
  refusesCalls([
    [() => table([1]), /table/],
    [() => table(world, 10), /table.*array/],
    [() => table(world, new BigInt64Array(1)), /BigInt64Array/],
    [() => table(world, [1, '2']), /index 1/],
    [() => table(world, [1], 2), /table/],
    [() => cells.write([7, 7, 7]), /length 2/],
    [() => cells.write([7], 2), /index 2/],
    [() => cells.write([7], -1), /-1/],
    [() => cells.write([7], 0.5), /0\.5/],
    [() => cells.write([7, undefined]), /index 1/],
    [() => cells.write(7), /write/],
    [() => cells.read(new Uint8Array(1)), /length 2/],
    [() => cells.read(new Int8Array(2)), /Uint8Array/],
    [() => table(world, [1]).read(Object.freeze([0])), /frozen/],
    [() => reader(world, foreign), /cells.*another world/],
    [() => reader(world, cells)({ cells: foreign }), /cells.*another world/],
    [() => reader(world, [])({ cells }), /cells.*table of Uint8Array/],
    [inBody(() => cells.read()[0]), /read.*uniform/],
    [inBody(() => cells.write([7])), /write.*uniform/],
    [inBody(() => cells.dispose()), /dispose/],
    [inBody(() => table(world, [1])), /table.*uniform/],
  ]);
  assert.deepEqual([...cells.read()], [1, 2]);
});
