import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, ref, World } from 'entity-wasm';
import { Break, Destroy, entityId, float, grid, If, kernel, Log, Loop, Spawn, vec2 } from 'entity-wasm/kernel';
import { Frozen, Health, Position, refusesCalls, refusesEach } from '../support/helpers.js';

const Unit = defineComponent('Unit', { x: f32(), y: f32(), on: false, to: ref() });

function worldOfUnits(count) {
  const world = new World();
  for (let x = 1; x <= count; x++) world.spawn(Unit.with({ x }), Health);
  return world;
}

const pairs = (items) => items.map(({ name, value }) => [name, value]);

test('a trace has each assignment that the entity makes, in order', () => {
  const world = worldOfUnits(5);
  const run = kernel(world.query(Unit), { dt: 1 }, ({ dt }, unit) => {
    const speed = float(0).toVar('speed');
    If(unit.x.greaterThan(2), () => speed.assign(10)).Else(() => speed.assign(-10));
    vec2(unit).addAssign(vec2(speed.mul(dt), 1));
    unit.on.assign(unit.x.greaterThan(0));
  });
  assert.deepEqual(run.trace(3, { dt: 0.5 }), [
    { name: 'speed', value: 10 },
    { name: 'Unit.x', value: 8 },
    { name: 'Unit.y', value: 1 },
    { name: 'Unit.on', value: true },
  ]);
  assert.deepEqual(pairs(run.trace(2)), [
    ['speed', -10],
    ['Unit.x', -8],
    ['Unit.y', 1],
    ['Unit.on', false],
  ]);
});

test('a trace shows a number, a condition and the components of a vector under the name that toVar gave', () => {
  const world = new World();
  const id = world.spawn(Position.with({ x: 3, y: 4 }));
  const system = kernel(world.query(Position), {}, (_, p) => {
    const [speed, isFar, step] = [p.x.toVar('speed'), p.x.lessThan(0).toVar('isFar'), vec2(p).toVar('step')];
    speed.addAssign(1);
    isFar.assign(speed.greaterThan(0));
    step.mulAssign(2);
    return isFar;
  });
  assert.deepEqual(system.trace(id), [
    { name: 'speed', value: 4 },
    { name: 'isFar', value: true },
    { name: 'step.x', value: 6 },
    { name: 'step.y', value: 8 },
  ]);
});

test('toVar refuses a name that is no string, and a second argument', () => {
  const query = new World().query(Position);
  refusesEach(
    (variableOf) => kernel(query, {}, (_, p) => vec2(p).assign(variableOf(p))),
    [
      [(p) => p.x.toVar(0), /toVar/],
      [(p) => vec2(p).toVar(null), /toVar/],
      [(p) => p.x.toVar('a', 'b'), /toVar/],
      [(p) => vec2(p).toVar('a', 'b'), /toVar/],
    ],
  );
});

test('an id comes as a number, or as null if there is no such entity', () => {
  const world = worldOfUnits(2);
  world.get(1, Unit).to = 2;
  const run = kernel(world.query(Unit), {}, (_, { to }) => {
    entityId.toVar('other').assign(to);
    to.assign(entityId);
  });
  assert.deepEqual(pairs(run.trace(1)), [
    ['other', 2],
    ['Unit.to', 1],
  ]);
  world.destroy(2);
  assert.deepEqual(pairs(run.trace(1)), [
    ['other', null],
    ['Unit.to', 1],
  ]);
});

test('an assignment in a loop or in near is there for each round', () => {
  const world = worldOfUnits(9);
  const crowd = grid(world.query(Unit), { cell: 2 }, (unit) => ({ at: vec2(unit) }));
  crowd.update();
  const run = kernel(world.query(Unit), {}, (_, unit) => {
    const sum = float(0).toVar('sum');
    Loop(10, ({ i }) => {
      If(i.equal(unit.x), () => Break());
      sum.addAssign(i);
    });
    crowd.near(vec2(unit), 1.5, () => unit.y.addAssign(1));
  });
  assert.deepEqual(pairs(run.trace(3)), [
    ['sum', 0],
    ['sum', 1],
    ['sum', 3],
    ['Unit.y', 1],
    ['Unit.y', 2],
  ]);
});

test('a trace stores nothing, writes to nobody, and has no commands and no lines', (t) => {
  const world = worldOfUnits(2);
  world.get(1, Unit).to = 2;
  const run = kernel(world.query(Unit), { fog: new Uint8Array(0) }, ({ fog }, { x, to }) => {
    x.addAssign(1);
    to.edit(Health).hp.subAssign(5);
    fog.element(0).assign(3);
    Spawn(Frozen);
    Destroy(to);
    Log(x);
  });
  const log = t.mock.method(console, 'log');
  const state = () => [world.checksum(), world.components.count];
  const before = state();
  const fog = new Uint8Array(1);
  assert.deepEqual(pairs(run.trace(1, { fog })), [
    ['Unit.x', 2],
    ['Health.hp (deferred subAssign)', 5],
    ['an element of fog (deferred assign)', 3],
  ]);
  assert.deepEqual([state(), fog[0], log.mock.callCount()], [before, 0, 0]);
});

test('a body may have as many assignments as operations, and a loop any number of rounds', () => {
  const query = worldOfUnits(1).query(Unit);
  const long = kernel(query, {}, (_, { x }) => {
    for (let i = 0; i < 4096; i++) x.assign(i);
  });
  const looping = kernel(query, {}, (_, { x }) => Loop(50000, () => x.addAssign(1)));
  assert.deepEqual([long.trace(1).at(-1).value, looping.trace(1).at(-1).value], [4095, 50001]);
});

test('the list is empty for an id that does not match, and for a body with no assignment', () => {
  const world = worldOfUnits(2);
  const run = kernel(world.query(Unit), {}, (_, { x }) => x.assign(0));
  world.disable(2);
  for (const id of [2, world.spawn(), 99, 0, null, undefined]) assert.deepEqual(run.trace(id), []);
  assert.deepEqual(kernel(world.query(Unit), {}, (_, { x }) => x.sum()).trace(1), []);
});

test('a trace is compiled at its first use, and only then', { skip: !globalThis.WebAssembly }, (t) => {
  const run = kernel(worldOfUnits(1).query(Unit), {}, (_, { x }) => x.addAssign(1));
  const { mock } = t.mock.method(WebAssembly, 'Module');
  run();
  assert.equal(mock.callCount(), 0);
  assert.deepEqual([run.trace(1)[0].value, run.trace(1)[0].value, mock.callCount()], [3, 3, 1]);
});

test("trace takes one id and the kernel's uniforms, and its errors have the kernel's name", () => {
  const query = worldOfUnits(1).query(Unit);
  const run = kernel(query, { dt: 0 }, ({ dt }, { x }) => x.addAssign(dt), { name: 'move' });
  refusesCalls([
    [() => run.trace([1]), /"move".*one id/],
    [() => run.trace({ dt: 1 }, 1), /"move".*\bid\b.*uniforms/],
    [() => run.trace(1, { speed: 1 }), /"move".*"speed"/],
    [() => run.trace(1, {}, 2), /"move".*2 arguments/],
    [() => kernel(query, {}, () => run.trace(1)), /"move".*body/],
  ]);
  assert.deepEqual([1].map(run.trace), [[{ name: 'Unit.x', value: 1 }]]);
});
