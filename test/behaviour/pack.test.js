import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, not, ref, u8 } from 'entity-wasm';
import { entityId, If, noEntity, pack, parentId, vec2, vec3 } from 'entity-wasm/kernel';
import { Dice } from '../support/dice.js';
import { Frozen, Health, NOT_IDS, Position, refuses, refusesUnchanged, smallWorld } from '../support/helpers.js';
import { AWKWARD_NUMBERS } from '../support/kernels/programs.js';
import { ARRAYS } from '../support/kernels/scalars.js';
import { loopOrder } from '../support/lists.js';

const Sprite = defineComponent('Sprite', { frame: u8(3), shown: true, owner: ref(), depth: f32(0.5) });
const OUTPUTS = [...Object.values(ARRAYS), Uint8ClampedArray];

/** A world whose storage order is not id order, with gaps, and whose `hp` is each entity's id. */
function churned(count) {
  const world = smallWorld();
  world.destroyMany(world.spawnMany(count, Health).filter((id) => id % 3 === 0));
  world.spawnMany(count / 5, Health);
  for (const id of world.entities()) {
    world.set(id, Health, { hp: id });
    if (id % 7 === 0) world.add(id, Frozen);
  }
  const query = world.query(Health, not(Frozen));
  return { world, query, order: loopOrder(query) };
}

test('pack writes numbers, vectors, conditions and ids for each entity in turn, and leaves the rest of the array', () => {
  const world = smallWorld();
  const [owner, dead] = world.spawnMany(2);
  const first = world.spawn(Position.with({ x: 1, y: 2 }), Sprite.with({ owner }));
  const second = world.spawn(Position.with({ x: 5, y: 6 }), Sprite.with({ owner: dead, shown: false }));
  world.destroy(dead);
  world.setParent(second, first);
  const draw = pack(world.query(Position, Sprite), { scale: 1 }, ({ scale }, p, sprite) => [
    ...[vec2(p).mul(scale), sprite.frame, sprite.shown, 0.25, vec3(scale)],
    ...[sprite.owner, entityId, parentId, noEntity],
  ]);
  const out = new Float32Array(26).fill(-1);
  assert.equal(draw(out, { scale: 10 }), 2);
  assert.deepEqual([...out.subarray(0, 12)], [10, 20, 3, 1, 0.25, 10, 10, 10, owner, first, 0, 0]);
  assert.deepEqual([...out.subarray(12)], [50, 60, 3, 0, 0.25, 10, 10, 10, 0, second, first, 0, -1, -1]);
});

test('pack converts as each typed array does', () => {
  const world = smallWorld();
  const numbers = [...AWKWARD_NUMBERS, 1.5, 254.5, 255.5, -0.9];
  for (const x of numbers) world.spawn(Health.with({ hp: x }), Position.with({ x }));
  const draw = pack(world.query(Health, Position), {}, (_, { hp }, { x }) => [hp, x]);
  for (const Output of OUTPUTS) {
    const out = new Output(2 * numbers.length);
    draw(out);
    assert.deepEqual(out, Output.from(numbers.flatMap((x) => [x, Math.fround(x)])));
  }
});

test('pack fills a shared array, and a view from its own start', () => {
  const world = smallWorld();
  world.spawnMany(2, Sprite);
  const draw = pack(world.query(Sprite), {}, (_, { frame }) => [frame, entityId]);
  for (const Output of OUTPUTS) {
    for (const Memory of [ArrayBuffer, SharedArrayBuffer]) {
      const whole = new Output(new Memory(6 * Output.BYTES_PER_ELEMENT));
      draw(whole.subarray(1, 5));
      assert.deepEqual([...whole], [0, 3, 1, 3, 2, 0]);
    }
  }
});

test("entities come in each's order, however long the output is", () => {
  const { query, order } = churned(60_000);
  assert.notDeepEqual(order, [...query.ids()]);
  const draw = pack(query, {}, (_, { hp }) => [entityId, hp.negate(), 1]);
  for (const Output of [Float32Array, Float64Array, Int32Array]) {
    const out = new Output(3 * order.length);
    assert.deepEqual([draw(out), out], [order.length, Output.from(order.flatMap((id) => [id, -id, 1]))]);
  }
});

test('with ids, entities come in the order of those that match, once each', () => {
  const { world, query, order } = churned(20_000);
  const list = new Dice(1).shuffled([...world.entities(), ...world.entities(), 3, 6, 1e9]);
  const matching = new Set(order);
  const wanted = Uint32Array.from(new Set(list.filter((id) => matching.has(id))));
  const draw = pack(query, {}, (_, { hp }) => [hp]);
  for (const ids of [[...NOT_IDS, ...list], Uint32Array.from(list), list.values()]) {
    const out = new Uint32Array(wanted.length);
    assert.deepEqual([draw(out, {}, ids), out], [wanted.length, wanted]);
  }
});

test('a record may be of any width', () => {
  const { query, order } = churned(1200);
  for (const width of [1, 2, 3, 4, 5, 7, 16, 17, 300, 2000]) {
    const draw = pack(query, {}, (_, { hp }) => Array.from({ length: width }, (_, i) => hp.add(i)));
    const ids = order.slice(0, width > 100 ? 41 : undefined);
    const out = new Float32Array(width * ids.length);
    assert.equal(draw(out, {}, width > 100 ? ids : undefined), ids.length);
    assert.ok(
      out.every((value, i) => value === ids[Math.floor(i / width)] + (i % width)),
      `${width}`,
    );
  }
});

test('an array that is too short is refused with the length needed, and nothing is written', () => {
  const { query, order } = churned(6000);
  const draw = pack(query, {}, (_, { hp }) => [hp, hp]);
  for (const [ids, needed] of [
    [undefined, 2 * order.length],
    [[1, 1, 3, 2, ...order.slice(9, 20)], 26],
  ]) {
    const out = new Float32Array(needed - 1);
    refuses('INVALID_ARGUMENT', () => draw(out, {}, ids), new RegExp(`\\b${needed}\\b`));
    assert.ok(out.every((value) => value === 0));
  }
});

test('no entities need no room', () => {
  const draw = pack(smallWorld().query(Health), {}, (_, { hp }) => [hp]);
  assert.deepEqual([draw(new Float32Array(0)), draw(new Uint8Array(0), {}, [1])], [0, 0]);
});

test('pack can use variables, If and other entities, and keeps its order when it reads parents', () => {
  const world = smallWorld();
  const ids = [1, 2, 3].map((hp) => world.spawn(Health.with({ hp })));
  world.setParent(ids[0], ids[1]);
  world.setParent(ids[1], ids[2]);
  const checksum = world.checksum();
  const out = new Int16Array(3);
  pack(world.query(Health), {}, (_, { hp }) => {
    const total = hp.toVar();
    If(parentId.exists(), () => total.addAssign(parentId.get(Health).hp.mul(10)));
    return [total];
  })(out);
  assert.deepEqual([[...out], world.checksum()], [[21, 32, 3], checksum]);
});

test('a body that assigns a field, or returns no list of values, is refused', () => {
  const query = smallWorld().query(Position, Sprite);
  const cases = [
    [(_, p) => [p.x.assign(1) ?? p.x], /cannot write.*variable/],
    [(_, p) => [vec2(p).addAssign(1) ?? p.x], /cannot write.*variable/],
    [(_, p, sprite) => [sprite.owner.assign(noEntity) ?? p.x], /cannot write.*variable/],
    [() => {}, /array|list/],
    [(_, p) => p.x, /array|list/],
    [(_, p) => [p], /vec/],
    [(_, p) => [p.x.sum()], /total/],
    [() => ['1'], /number/],
  ];
  for (const [body, message] of cases) refuses('INVALID_ARGUMENT', () => pack(query, {}, body), message);
  for (const args of [
    [Position, {}, () => [1]],
    [query, () => [1]],
    [query, {}],
  ])
    refuses('INVALID_ARGUMENT', () => pack(...args), /^pack/);
});

test('bad arguments of a call are refused before anything is written', () => {
  const world = smallWorld();
  const ids = world.spawnMany(1, Health);
  const draw = pack(world.query(Health), { by: 1 }, ({ by }, { hp }) => [hp.mul(by)]);
  for (const out of [
    undefined,
    [0],
    { by: 1 },
    new ArrayBuffer(8),
    new DataView(new ArrayBuffer(8)),
    new BigInt64Array(1),
  ]) {
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => draw(out), /typed array|Float32Array/);
  }
  const out = new Float32Array(1);
  for (const rest of [[ids], [{ buy: 1 }], [{ by: '1' }], [{}, 'all']])
    refuses('INVALID_ARGUMENT', () => draw(out, ...rest));
  assert.equal(out[0], 0);
});
