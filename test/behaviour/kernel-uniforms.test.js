import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, ref } from 'entity-wasm';
import { entityId, If, kernel, pack } from 'entity-wasm/kernel';
import { Health, refuses, refusesEach, refusesUnchanged, smallWorld, Target } from '../support/helpers.js';

test('a boolean uniform is a condition, and takes its default when it is left out', () => {
  const world = smallWorld();
  const id = world.spawn(Health);
  const hurt = kernel(world.query(Health), { hurts: true, heals: false }, ({ hurts, heals }, { hp }) => {
    If(hurts, () => hp.subAssign(1));
    hp.addAssign(heals.select(10, 0));
  });
  const after = (uniforms) => {
    hurt(uniforms);
    return world.get(id, Health).hp;
  };
  assert.deepEqual([undefined, { hurts: false }, { heals: true }, {}].map(after), [99, 99, 108, 107]);
});

test("a boolean uniform that goes to JavaScript's if is refused, and one that is never taken is not", () => {
  const world = smallWorld();
  const make = (body) => kernel(world.query(Health), { hard: false, damage: 1 }, body);
  refuses('INVALID_ARGUMENT', () => make(({ hard }, { hp }) => hp.subAssign(hard ? 2 : 1)), /uniform hard/);
  const id = world.spawn(Health);
  make(({ damage }, { hp }) => hp.subAssign(damage))();
  make((uniforms, { hp }) => hp.subAssign({ ...uniforms }.damage))();
  assert.equal(world.get(id, Health).hp, 98);
});

test('a ref uniform is an id node', () => {
  const world = smallWorld();
  const ids = world.spawnMany(9, Health, Target);
  world.set(ids[4], Health, { hp: 7 });
  const rally = kernel(world.query(Health, Target), { leader: ref() }, ({ leader }, { hp }, target) => {
    target.id.assign(leader);
    hp.addAssign(leader.get(Health).hp);
    return { leaders: leader.equal(entityId), led: leader.exists().count() };
  });
  assert.deepEqual(rally({ leader: ids[4] }), { leaders: Uint32Array.of(ids[4]), led: 9 });
  assert.deepEqual(
    Array.from(ids, (id) => [world.get(id, Health).hp, world.get(id, Target).id]),
    Array.from(ids, (id) => [id === ids[4] ? 14 : 107, ids[4]]),
  );
  assert.deepEqual(rally(), { leaders: new Uint32Array(0), led: 0 });
});

test('an id that is not alive counts as none, so a future one is never stored', () => {
  const world = smallWorld();
  const [holder, dead] = world.spawnMany(2, Target);
  world.destroy(dead);
  const aim = kernel(world.query(Target), { at: ref() }, ({ at }, { id }) => id.assign(at));
  for (const at of [dead + 1, dead, null, 0, -1, 1.5, Number.NaN, 2 ** 32 + holder]) {
    world.set(holder, Target, { id: holder });
    aim({ at });
    world.spawn();
    assert.equal(world.get(holder, Target).id, null, `${at}`);
  }
});

test('an id is looked up after the getters of all the uniforms have run', () => {
  const world = smallWorld();
  const holder = world.spawn(Target);
  const at = world.spawn();
  const aim = kernel(world.query(Target), { at: ref(), late: 0 }, (u, { id }) => id.assign(u.at));
  aim({
    at,
    get late() {
      world.clear();
      return world.spawn(Target);
    },
  });
  assert.equal(world.spawn(), at);
  assert.equal(world.get(holder, Target).id, null);
});

test('pack takes booleans and ids', () => {
  const world = smallWorld();
  const id = world.spawn(Health);
  const out = new Float64Array(2);
  pack(world.query(Health), { on: false, who: ref() }, ({ on, who }) => [on, who])(out, { on: true, who: id });
  assert.deepEqual([...out], [1, id]);
});

test('a default or a value of the wrong sort is refused', () => {
  const world = smallWorld();
  const Lit = defineComponent('Lit', { on: false });
  world.spawn(Lit);
  const make = (defaults) => kernel(world.query(Lit), defaults, (_, { on }) => on.assign(true));
  refusesEach(
    (given) => make({ given }),
    [null, ref, f32(), ref({ onDead: 'clear' }), 'text', {}, undefined].map((given) => [given, /uniform given/]),
  );
  const light = make({ n: 0, on: false, who: ref() });
  for (const [name, values] of Object.entries({ n: [true, null], on: [1, null, 'true'], who: [true, '1', [1]] })) {
    for (const value of values) {
      refusesUnchanged(world, 'INVALID_ARGUMENT', () => light({ [name]: value }), new RegExp(`uniform ${name}:`));
    }
  }
});
