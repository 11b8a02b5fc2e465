import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, ref, World } from 'entity-wasm';
import { Destroy, entityId, grid, If, kernel, Log, Loop, pack, Spawn, vec2, vec3 } from 'entity-wasm/kernel';
import { Frozen, refusesCalls } from '../support/helpers.js';

const Unit = defineComponent('Unit', { x: f32(), y: 0.1, on: true, to: ref() });

function worldOfUnits(count) {
  const world = new World();
  for (let x = 1; x <= count; x++) world.spawn(Unit.with({ x }));
  return world;
}

const onUnits = (world, body, options) => kernel(world.query(Unit), {}, (_, unit) => body(unit), options);

/** The arguments of each call of `console.log` that `action` makes. */
function printed(t, action, onLine = () => {}) {
  const { mock } = t.mock.method(console, 'log', onLine);
  try {
    action();
    return mock.calls.map((call) => call.arguments);
  } finally {
    mock.restore();
  }
}

test('a body that only logs prints strings, numbers, booleans, ids and vectors, after each call', (t) => {
  const world = worldOfUnits(3);
  world.get(1, Unit).to = 2;
  world.get(2, Unit).to = 3;
  world.destroy(3);
  let run;
  const making = printed(t, () => {
    run = onUnits(world, (u) => Log('unit', entityId, u.y, u.x.lessThan(2), u.to, vec2(u), vec3(u.x), 7, true));
  });
  assert.deepEqual(making, []);
  const lines = [
    ['unit', 1, 0.1, true, 2, { x: 1, y: 0.1 }, { x: 1, y: 1, z: 1 }, 7, true],
    ['unit', 2, 0.1, false, null, { x: 2, y: 0.1 }, { x: 2, y: 2, z: 2 }, 7, true],
  ];
  for (let call = 0; call < 2; call++) assert.deepEqual(printed(t, run), lines);
});

test('lines come by id and then in program order, for the entities that get there', (t) => {
  const world = worldOfUnits(2);
  world.destroy(1);
  world.spawn(Unit.with({ x: 1 }));
  const run = onUnits(world, ({ x }) => {
    Loop(x, ({ i }) => Log(entityId, i));
    x.addAssign(10);
    If(x.equal(12), () => Log('two')).Else(() => Log(x));
  });
  assert.deepEqual(printed(t, run), [[2, 0], [2, 1], ['two'], [3, 0], [11]]);
});

test('a call prints 100 lines, and then one with the number of the rest', (t) => {
  const world = worldOfUnits(100);
  const run = onUnits(world, ({ x }) => Log(x), { name: 'census' });
  assert.equal(printed(t, run).length, 100);
  world.spawnMany(5000, Unit);
  const lines = printed(t, run);
  assert.deepEqual([lines.length, lines[99]], [101, [100]]);
  assert.match(lines[100][0], /"census".* 5000 /);
});

test('lines have the values from before the commands, and are printed even if a hook throws', (t) => {
  const world = worldOfUnits(2);
  const run = onUnits(world, () => {
    Destroy(entityId);
    Log(entityId);
    Spawn(Frozen);
  });
  world.onAdd(Frozen, () => assert.fail('hook'));
  assert.deepEqual(
    printed(t, () => assert.throws(run, { message: 'hook' })),
    [[1], [2]],
  );
  assert.deepEqual([...world.entities()], [3, 4]);
});

test('the console may use the world', (t) => {
  const world = worldOfUnits(2);
  const run = onUnits(world, ({ x }) => Log(x));
  const snapshot = world.snapshot();
  assert.deepEqual(
    printed(t, run, () => world.restore(snapshot)),
    [[1], [2]],
  );
});

test("Log is refused outside a body, in a grid's body and in a search's test, and for what it cannot print", () => {
  const world = worldOfUnits(1);
  const query = world.query(Unit);
  const crowd = grid(query, { cell: 1 }, (u) => ({ at: vec2(u) }));
  refusesCalls([
    [() => Log('here'), /Log.*console\.log/],
    [() => grid(query, { cell: 1 }, (u) => Log(u.x) ?? { at: vec2(u) }), /grid.*Log/],
    [() => onUnits(world, (u) => u.to.assign(crowd.nearest(vec2(u), 1, () => Log('test') ?? true))), /nearest.*Log/],
    [() => onUnits(world, (u) => Log(u)), /Log.*fields/],
    [() => onUnits(world, (u) => Log(u.x.sum())), /Log.*total/],
    [() => onUnits(world, () => Log(undefined)), /Log.*undefined/],
  ]);
});

test('a pack logs each entity once, whatever its array and its list', (t) => {
  const world = worldOfUnits(3000);
  const draw = pack(world.query(Unit), {}, (_, { x }) => {
    If(x.mod(1000).equal(0), () => Log(x));
    return [x, entityId];
  });
  const reversed = world.entities().reverse();
  for (const ArrayOfKind of [Float32Array, Float64Array]) {
    for (const ids of [undefined, reversed]) {
      const lines = printed(t, () => draw(new ArrayOfKind(6000), {}, ids));
      assert.deepEqual(lines, [[1000], [2000], [3000]]);
    }
  }
  // This array cannot hold every id of the world, so the pack first has a run that checks those.
  assert.deepEqual(
    printed(t, () => world.spawnMany(2 ** 15) && draw(new Int16Array(2), {}, 1000)),
    [[1000]],
  );
});
