import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { defineComponent, World } from 'entity-wasm';
import { Destroy, entityId, kernel, Loop, noEntity, pack } from 'entity-wasm/kernel';
import { fill, Position, refuses, refusesEach, refusesUnchanged } from '../support/helpers.js';

const Probe = defineComponent('Probe', { at: 0, seen: 0, length: 0 });
const CLASSES = [
  ...[Float64Array, Float32Array, Int32Array, Uint32Array, Int16Array, Uint16Array],
  ...[Int8Array, Uint8Array, Uint8ClampedArray, Array],
];

/** A world with a probe for each index. */
function probing(indices, options = {}) {
  const world = new World({ initialMemory: 2 ** 18, ...options });
  const ids = indices.map((at) => world.spawn(Probe.with({ at })));
  const query = world.query(Probe);
  return {
    world,
    query,
    column: (field) => ids.map((id) => world.get(id, Probe)[field]),
    reader: (cells) =>
      kernel(query, { cells, late: 0 }, (u, probe) => {
        probe.seen.assign(u.cells.element(probe.at));
        probe.length.assign(u.cells.length);
      }),
    adder: (cells) =>
      kernel(query, { cells, amount: 1 }, (u, probe) => {
        probe.seen.addAssign(1);
        u.cells.element(probe.at).addAssign(u.amount);
      }),
  };
}

for (const Class of CLASSES) {
  test(`${Class.name} is read and written as a uniform, at any length`, () => {
    const { column, reader, adder } = probing([0, 1, 2, 2, 70_000]);
    const [read, add] = [reader(Class.of()), adder(Class.of())];
    for (const length of [3, 0, 70_001, 1, 3]) {
      const cells = Class.from({ length }, (_, i) => 100 * (i % 7) - 3);
      const wanted = cells.slice();
      read({ cells });
      assert.deepEqual(
        column('seen'),
        column('at').map((at) => cells[at] ?? Number.NaN),
      );
      assert.deepEqual(column('length'), Array(5).fill(length));
      add({ cells, amount: 90 });
      for (const at of column('at')) if (at < length) wanted[at] += 90;
      assert.deepEqual(cells, wanted);
    }
  });
}

test('the default is your own array too, and a call that passes another leaves it alone', () => {
  const initial = Int16Array.of(1, 2);
  const add = probing([1]).adder(initial);
  add();
  initial[1] *= 10;
  add({ cells: new Int16Array(2) });
  add({});
  assert.deepEqual([...initial], [1, 31]);
});

test('a plain array and a Float64Array stand for each other, and any other class is refused', () => {
  const { world, column, reader } = probing([0]);
  reader([])({ cells: Float64Array.of(0.1) });
  assert.deepEqual(column('seen'), [0.1]);
  reader(new Float64Array(0))({ cells: [0.2] });
  assert.deepEqual(column('seen'), [0.2]);
  const read = reader(new Uint8Array(0));
  for (const cells of [[1], new Int8Array(1), new Uint8ClampedArray(1)]) {
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => read({ cells }), /uniform cells.*Uint8Array\.from/);
  }
  for (const cells of [1, null, 'ab', new Set([1]), { length: 0 }, new DataView(new ArrayBuffer(1))]) {
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => read({ cells }), /uniform cells.*Uint8Array/);
  }
  refusesEach(
    reader,
    [new BigInt64Array(1), new DataView(new ArrayBuffer(1)), new ArrayBuffer(1)].map((each) => [each, /uniform cells/]),
  );
});

test('a part of a buffer, a shared buffer, a subclass and an array from another realm all work', () => {
  const { adder } = probing([0, 2]);
  const add = adder(runInNewContext('new Uint8Array(0)'));
  const whole = new Uint8Array(5);
  const others = [new Uint8Array(new SharedArrayBuffer(2)), Buffer.alloc(2), runInNewContext('new Uint8Array(2)')];
  for (const cells of [whole.subarray(1, 3), ...others]) {
    add({ cells });
    assert.deepEqual([...cells], [1, 0]);
  }
  assert.deepEqual([...whole], [0, 1, 0, 0, 0]);
  const foreign = runInNewContext('[5]');
  adder([])({ cells: foreign });
  assert.equal(foreign[0], 6);
});

test("a resizable array has the length that it has once every uniform's getter has run", () => {
  const { column, reader } = probing([5]);
  const buffer = new ArrayBuffer(2, { maxByteLength: 8 });
  const cells = new Uint8Array(buffer);
  const read = reader(cells);
  for (const length of [8, 3]) {
    read({
      cells,
      get late() {
        buffer.resize(length);
        return cells.fill(7).length;
      },
    });
    assert.deepEqual([column('length'), column('seen')], [[length], [length > 5 ? 7 : Number.NaN]]);
  }
});

test('an array whose buffer was transferred or has shrunk past it is refused', () => {
  const { world, adder } = probing([0]);
  const add = adder(new Uint8Array(0));
  const moved = new Uint8Array(4);
  structuredClone(moved, { transfer: [moved.buffer] });
  const cut = new Uint8Array(new ArrayBuffer(4, { maxByteLength: 4 }), 0, 4);
  cut.buffer.resize(2);
  for (const cells of [moved, cut]) refusesUnchanged(world, 'INVALID_ARGUMENT', () => add({ cells }), /cells.*buffer/);
});

test('a hole or an item that is no number is refused, and a frozen array only where it is written', () => {
  const { world, column, reader, adder } = probing([0]);
  const [read, add] = [reader([]), adder(Object.freeze([]))];
  for (const cells of [Object.assign(Array(2), [1]), [1, '2'], [1, null], [1, true], [1, 2n]]) {
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => add({ cells }), /cells.*index 1/);
    assert.equal(cells[0], 1);
    refuses('INVALID_ARGUMENT', () => reader(cells), /cells.*index 1/);
  }
  const cells = Object.freeze([4]);
  refusesUnchanged(world, 'INVALID_ARGUMENT', () => add({ cells }), /cells.*frozen/);
  add();
  read({ cells });
  assert.deepEqual(column('seen'), [4]);
});

test('an array is copied in only if its elements are used, and back only if they are written', () => {
  const { query, column, reader, adder } = probing([0]);
  const counts = { gets: 0, sets: 0 };
  const cells = Object.defineProperty([0], 0, { get: () => ++counts.gets, set: () => counts.sets++ });
  kernel(query, { cells: [] }, (u, probe) => probe.length.assign(u.cells.length))({ cells });
  assert.deepEqual([counts, column('length')], [{ gets: 0, sets: 0 }, [1]]);
  reader([])({ cells });
  assert.deepEqual(counts, { gets: 1, sets: 0 });
  adder([])({ cells });
  assert.deepEqual(counts, { gets: 2, sets: 1 });
});

test("a plain array's setter may use the world, but may not call the kernel that is writing it", () => {
  const { world, adder } = probing([0, 1]);
  const add = adder([]);
  const plain = [1, 2];
  const cells = new Proxy(plain, {
    set(...all) {
      refuses('INVALID_ARGUMENT', () => add({ cells: [7, 7] }), /setter/);
      world.restore(world.snapshot());
      return Reflect.set(...all);
    },
  });
  add({ cells });
  assert.deepEqual(plain, [2, 3]);
});

test("a getter of a plain array's item that calls the kernel refuses the outer call", () => {
  const add = probing([0]).adder([]);
  const cells = Object.defineProperty([0], 0, { get: () => add({ cells: [1] }) ?? 1 });
  refuses('INVALID_ARGUMENT', () => add({ cells }), /getter/);
});

test('one array that is passed for two uniforms is one array', () => {
  for (const Class of [Int32Array, Array]) {
    const { query } = probing([0, 1]);
    const none = Class.of();
    const shift = kernel(query, { unused: none, from: none, a: none, b: none }, ({ from, a, b }, { at }) => {
      a.element(at.add(1)).addAssign(from.element(at));
      b.element(at.add(1)).mulAssign(2);
    });
    const cells = Class.of(1, 10, 100);
    shift({ unused: cells, from: cells, a: cells, b: cells });
    assert.deepEqual([...cells], [1, 22, 220]);
  }
});

test('arrays that overlap in another way are refused if one is written', () => {
  const { world, query } = probing([0]);
  const none = new Uint8Array(0);
  const copy = kernel(query, { a: none, b: none, to: none }, ({ a, b, to }, { at }) => {
    to.element(at).assign(a.element(at).add(b.element(at)));
  });
  const whole = Uint8Array.of(1, 2, 3, 4);
  const [a, b] = [whole.subarray(0, 2), whole.subarray(1, 3)];
  refusesUnchanged(world, 'INVALID_ARGUMENT', () => copy({ a, b, to: whole.subarray(2) }), /\bb\b.*\bto\b/);
  copy({ a, b, to: whole.subarray(3) });
  assert.deepEqual([...whole], [1, 2, 3, 3]);
});

test('a column from chunks can be read, and is refused where it would be written', () => {
  const { world, query, column, adder } = probing([0]);
  world.spawn(Position.with({ x: 8 }));
  const sum = kernel(query, { cells: new Float32Array(0), row: 0 }, (u, { seen }) =>
    seen.assign(u.cells.element(u.row)),
  );
  const add = adder(new Float32Array(0));
  world.query(Position).chunks(({ rows }, { x }) => {
    sum({ cells: x, row: rows[0] });
    refuses('INVALID_ARGUMENT', () => add({ cells: x }), /cells.*own memory/);
  });
  assert.deepEqual(column('seen'), [8]);
});

test('a call that has no room for an array changes nothing, and leaves no memory taken', () => {
  const { world, adder } = probing([0], { maxMemory: 2 ** 21 });
  const add = adder(new Uint8Array(0));
  fill(world, Position);
  const { usedBytes } = world.stats();
  const cells = new Uint8Array(2 ** 20);
  refusesUnchanged(world, 'OUT_OF_MEMORY', () => add({ cells }));
  assert.deepEqual([cells[0], world.stats().usedBytes], [0, usedBytes]);
  add({ cells: cells.subarray(0, 100) });
  assert.equal(cells[0], 1);
});

test('a call that has no room for its writes throws, and the next one works', () => {
  const { world, query } = probing([0], { maxMemory: 2 ** 21 });
  const cells = new Int32Array(2);
  const stamp = kernel(query, { cells, rounds: 0 }, (u) => {
    Loop(u.rounds, ({ i }) => u.cells.element(i.mod(2)).assign(i));
  });
  const { usedBytes } = world.stats();
  refuses('OUT_OF_MEMORY', () => stamp({ rounds: 1e6 }));
  assert.equal(world.stats().usedBytes, usedBytes);
  stamp({ rounds: 4 });
  assert.deepEqual([...cells], [2, 3]);
});

test('written arrays have their new values before a hook runs, and the hook may call the kernel with others', () => {
  for (const Class of [Int32Array, Array]) {
    const { world, query } = probing([0, 1]);
    const tally = kernel(query, { cells: Class.of() }, ({ cells }, { at }) => {
      cells.element(at).addAssign(1);
      Destroy(entityId);
    });
    const [outer, inner, seen] = [Class.of(10, 20), Class.of(0, 0), []];
    world.onDestroy((id) => {
      seen.push([...outer]);
      if (id === 1) tally({ cells: inner }, 2);
    });
    tally({ cells: outer });
    assert.deepEqual(
      [seen[0], [...outer], [...inner]],
      [
        [11, 21],
        [11, 21],
        [0, 1],
      ],
    );
  }
});

test('trace reads an array and does not write it', () => {
  const add = probing([0]).adder([]);
  const cells = Object.defineProperty([0], 0, { get: () => 1, set: () => assert.fail('it was written') });
  assert.equal(add.trace(1, { cells }).length, 2);
});

test('an array is left as it is when no entity runs', () => {
  const add = probing([0]).adder([]);
  add({ cells: [9, 9] });
  const cells = [1, 2];
  add({ cells }, []);
  assert.deepEqual(cells, [1, 2]);
});

test('pack reads arrays, also in its check of ids', () => {
  const { world, query } = probing([1, 0]);
  world.spawnMany(300);
  const draw = pack(query, { cells: [] }, ({ cells }, { at }) => {
    const cell = cells.element(at);
    return [cell, cell.greaterThan(5).select(entityId, noEntity)];
  });
  const out = new Uint8Array(4);
  draw(out, { cells: [3, 8] });
  assert.deepEqual([...out], [8, 1, 3, 0]);
});
