import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, World } from 'entity-wasm';
import { float, kernel } from 'entity-wasm/kernel';
import { Cargo, Health, Position, refuses, smallWorld, Target, Velocity, values } from '../support/helpers.js';

test('the body runs once, and a uniform that is left out takes its default', () => {
  const world = smallWorld();
  let runs = 0;
  const move = kernel(world.query(Position, Velocity), { dt: 1, boost: 0 }, ({ dt, boost }, p, v) => {
    runs++;
    p.x.addAssign(v.x.mul(dt).add(boost));
  });
  move();
  assert.equal(world.components.count, 0);
  const id = world.spawnMany(100_000, Velocity.with({ x: 2 }), Position).at(-1);
  move({ dt: 10, boost: 100 });
  move({ boost: undefined });
  assert.deepEqual([runs, world.get(id, Position).x], [1, 122]);
});

test('an expression is evaluated where it is written, and a field when it is used', () => {
  const world = new World();
  const id = world.spawn(Position.with({ x: 1 }), Velocity);
  const HALF = float(0.5);
  kernel(world.query(Position, Velocity), {}, (_, p, v) => {
    const [field, expression, copy] = [p.x, p.x.add(0), p.x.toVar()];
    p.x.assign(5);
    p.y.assign(field);
    v.x.assign(expression.mul(HALF));
    v.y.assign(copy.add(9).clamp());
  })();
  assert.deepEqual(
    [values(world.get(id, Position)), values(world.get(id, Velocity))],
    [
      { x: 5, y: 5 },
      { x: 0.5, y: 1 },
    ],
  );
});

test('booleans count as 1 and 0, and a number stored in one is true unless 0', () => {
  const world = new World();
  const Door = defineComponent('Door', { open: true, locked: false, n: 3 });
  const id = world.spawn(Door);
  const opened = kernel(world.query(Door), {}, (_, door) => {
    door.locked.assign(door.n.div(8));
    door.n.mulAssign(door.open.add(0.1));
    return door.open.equal(true);
  })();
  assert.deepEqual([[...opened], values(world.get(id, Door))], [[id], { open: true, locked: true, n: 3 * 1.1 }]);
});

test('a kernel can run inside a loop over the same entities', () => {
  const world = new World();
  world.spawnMany(3, Health);
  const heal = kernel(world.query(Health), {}, (_, health) => health.hp.addAssign(1));
  const seen = [];
  world.query(Health).each((_, health) => seen.push(heal() ?? health.hp));
  world.query(Health).chunks(({ rows }, { hp }) => seen.push(heal() ?? hp[rows[0]]));
  assert.deepEqual(seen, [101, 102, 103, 104]);
});

test('many values may be live at once', () => {
  const world = new World();
  const ids = world.spawnMany(3000, Health.with({ hp: 1 }));
  kernel(world.query(Health), {}, (_, { hp }) => {
    hp.assign(Array.from({ length: 60 }, (_, i) => hp.add(i)).reduce((sum, term) => sum.add(term)));
  })();
  assert.ok(ids.every((id) => world.get(id, Health).hp === 1830));
});

test('misuse is refused when the kernel is made', () => {
  const world = new World();
  const Drawn = defineComponent('Drawn', { mesh: () => ({}) });
  const query = world.query(Position, Cargo, Target, Drawn);
  let foreign;
  kernel(query, {}, (_, p) => {
    foreign = p.x;
    p.y.assign(0);
  });
  const cases = [
    [(_, _p, cargo) => cargo.name, /Cargo\.name.*data/],
    [(_, _p, _c, _t, drawn) => drawn.mesh, /Drawn\.mesh.*attachment/],
    [(_, p) => p.z, /"z"/],
    [({ td }) => td, /"td"/],
    [(_, p) => p.x.add(foreign), /another kernel/],
    [() => foreign.assign(1), /another kernel/],
    [(_, p) => p.x > 1, /operators/],
    [(_, p) => (p.x = 1), /assign/],
    [(_, p) => p.x.add(1).assign(2), /toVar/],
    [(_, p) => p.x.add('1'), /a number/],
    [(_, p) => p.x.select(1, 2), /condition/],
    [(_, p) => p.x, /condition/],
    [() => true, /condition/],
  ];
  for (const [body, message] of cases) refuses('INVALID_ARGUMENT', () => kernel(query, { dt: 0 }, body), message);
  for (const args of [
    [Position, {}, () => {}],
    [query, () => {}],
    [query, { dt: '1' }, () => {}],
    [query, {}],
  ]) {
    refuses('INVALID_ARGUMENT', () => kernel(...args));
  }
  refuses('INVALID_ARGUMENT', () => foreign.add(1), /outside/);
  refuses('INVALID_ARGUMENT', () => float('1'));
});

test('a kernel that is called by a getter of its own uniforms refuses the outer call', () => {
  const world = new World();
  const [outer, inner] = world.spawnMany(2, Position);
  const place = kernel(world.query(Position), { x: 0 }, ({ x }, p) => void p.x.assign(x));
  const uniforms = {
    get x() {
      place({ x: 1 }, [inner]);
      return 2;
    },
  };
  refuses('INVALID_ARGUMENT', () => place(uniforms, [outer]), /getter/);
  assert.deepEqual([world.get(outer, Position).x, world.get(inner, Position).x], [0, 1]);
});

test('bad uniforms are refused before anything runs', () => {
  const world = new World();
  const id = world.spawn(Health);
  const hurt = kernel(world.query(Health), { by: 1 }, ({ by }, health) => health.hp.subAssign(by));
  for (const given of [0.016, null, { buy: 1 }, { by: '1' }]) refuses('INVALID_ARGUMENT', () => hurt(given));
  assert.equal(world.get(id, Health).hp, 100);
});

test("bringing in the kernel module leaves the core's own data alone", () => {
  const world = new World();
  kernel(world.query(Position), {}, (_, p) => p.x.assign(1))();
  const Late = defineComponent('Late', { wide: 1, narrow: f32(2) });
  assert.deepEqual(world.read(world.spawn(Late), Late), { wide: 1, narrow: 2 });
});
