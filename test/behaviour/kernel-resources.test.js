import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, i8, i16, i32, redefine, ref, u8, u16, u32 } from 'entity-wasm';
import { grid, kernel, pack, resource, vec2 } from 'entity-wasm/kernel';
import { Health, Position, refuses, refusesEach, smallWorld } from '../support/helpers.js';

/** Returns the function that gives the values that the body lists, for the world's one entity with Health. */
function reader(world, body) {
  const fill = pack(world.query(Health), {}, body);
  return (length = 1) => {
    const out = new Float64Array(length);
    assert.equal(fill(out), 1);
    return [...out];
  };
}

test('a resource gives fields of every kind as getResource does, and the defaults while there is none', () => {
  const shape = { a: f32(0.1), b: 0.1, c: i8(200), d: u8(-1), e: i16(4e4), f: u16(7), g: i32(-5), h: u32(-1) };
  const Rules = defineComponent('Rules', { ...shape, on: true, boss: ref() });
  const world = smallWorld();
  const boss = world.spawn(Health);
  const read = reader(world, () => Object.values(resource(Rules)));
  const stored = () => Object.values(world.getResource(Rules).toJSON()).map(Number);
  const defaults = read(10);
  assert.equal(world.components.count, 1);
  world.setResource(Rules);
  assert.deepEqual(defaults, stored());
  world.setResource(Rules.with({ a: -0, b: 1e300, c: -128, d: 9, e: -3, f: 65535, g: -(2 ** 31), h: 2 ** 31, boss }));
  world.getResource(Rules).on = false;
  assert.deepEqual(read(10), stored());
  world.removeResource(Rules);
  assert.deepEqual(read(10), defaults);
});

test("a resource's field has the type of its kind, and its ref leads to an entity while that is alive", () => {
  const Rules = defineComponent('Rules', { wind: { x: f32(0.1) }, boss: ref() });
  const world = smallWorld();
  world.spawn(Health);
  const boss = world.spawn(Position.with({ x: 5 }));
  world.setResource(Rules.with({ boss }));
  const read = reader(world, () => [resource(Rules).wind.x.mul(3), resource(Rules).boss.get(Position).x]);
  assert.deepEqual(read(2), [Math.fround(Math.fround(0.1) * 3), 5]);
  world.destroy(boss);
  assert.equal(read(2)[1], 0);
});

test('a kernel follows a resource through restore and clear', () => {
  const Rules = defineComponent('Rules', { damage: 1 });
  const world = smallWorld();
  const id = world.spawn(Health);
  const hurt = kernel(world.query(Health), {}, (_, { hp }) => hp.subAssign(resource(Rules).damage));
  const hurtOnce = () => {
    hurt();
    return world.get(id, Health).hp;
  };
  world.setResource(Rules.with({ damage: 10 }));
  const snapshot = world.snapshot();
  world.getResource(Rules).damage = 30;
  assert.equal(hurtOnce(), 70);
  world.restore(snapshot);
  assert.equal(hurtOnce(), 90);
  world.clear();
  world.spawn(Health);
  assert.equal(hurtOnce(), 99);
});

test('a kernel follows a resource that is redefined with the same fields, and is refused with others', () => {
  const [First, Second, Third] = [{ n: 1 }, { n: 2 }, { m: 0, n: 3 }].map((shape) => defineComponent('Rules', shape));
  const world = smallWorld();
  world.spawn(Health);
  const read = reader(world, () => [resource(First).n]);
  world.setResource(First.with({ n: 5 }));
  redefine(world, [Second]);
  assert.deepEqual(read(), [5]);
  world.removeResource(Second);
  assert.deepEqual(read(), [2]);
  redefine(world, [Third]);
  refuses('COMPONENT_NAME_CONFLICT', read, /Rules/);
});

test("a grid's body reads a resource at each update", () => {
  const Origin = defineComponent('Origin', { x: f32(), y: f32() });
  const world = smallWorld();
  const id = world.spawn(Position);
  const crowd = grid(world.query(Position), { cell: 1 }, (p) => ({ at: vec2(p).add(vec2(resource(Origin))) }));
  for (const x of [10, 20]) {
    world.setResource(Origin.with({ x }));
    crowd.update();
    assert.equal(crowd.nearest({ x, y: 0 }, 1), id);
  }
});

test('misuse of resource is refused', () => {
  const Rules = defineComponent('Rules', { damage: 1, hard: false, boss: ref(), title: '' });
  const world = smallWorld();
  refuses('INVALID_ARGUMENT', () => resource(Rules), /getResource/);
  refusesEach(
    (use) => kernel(world.query(Health), {}, (_, { hp }) => hp.assign(use())),
    [
      [() => resource(Rules).damage.assign(1), /Rules\.damage.*read-only/],
      [() => resource(Rules).damage.addAssign(1), /Rules\.damage.*read-only/],
      [() => resource(Rules).boss.assign(null), /Rules\.boss.*read-only/],
      [() => (resource(Rules).hard ? 1 : 2), /Rules\.hard/],
      [() => resource(Rules).title, /Rules\.title/],
      [() => resource(Rules).missing, /missing/],
      [() => resource('Rules'), /resource/],
      [() => resource(Rules, Health), /resource/],
    ],
  );
});
