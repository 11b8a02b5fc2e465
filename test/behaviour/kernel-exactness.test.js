// Numbers and ids that a kernel or a pack must not round.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, Entity, f32, f64, u8, u16 } from 'entity-wasm';
import { entityId, kernel, pack } from 'entity-wasm/kernel';
import { Dice } from '../support/dice.js';
import { refuses, smallWorld, Target } from '../support/helpers.js';
import { evaluate, FLOAT_TYPES } from '../support/kernels/evaluate.js';
import { times } from '../support/lists.js';

const Tile = defineComponent('Tile', { x: u16(1), y: u16(300), period: u8(100), tenth: f32(0.1), result: f64() });

function resultOf(expression, t = 0) {
  const world = smallWorld();
  const id = world.spawn(Tile);
  kernel(world.query(Tile), { t }, (uniforms, tile) => tile.result.assign(expression(tile, uniforms.t)))();
  return world.get(id, Tile).result;
}

test('an 8- or 16-bit field counts as f64 unless an f32 is beside it', () => {
  const cases = [
    [({ period }, t) => t.mod(period), 23],
    [({ x, y }) => y.mul(65_536).add(x), 19_660_801],
    [({ x, y }) => y.toVar().mul(65_536).add(x), 19_660_801],
    [({ x, y }) => x.div(y), 1 / 300],
    [({ y, tenth }) => y.add(tenth), Math.fround(300 + Math.fround(0.1))],
  ];
  for (const [expression, wanted] of cases)
    assert.equal(resultOf(expression, 1_798_000_000_123), wanted, `${expression}`);
});

test('mod in f64 gives what % gives, for a quotient of up to 2^77', () => {
  const dice = new Dice(5);
  const signed = (size) => size * dice.pick([1, -1]);
  const lists = times(4000, (i) => {
    const divisor = i % 2 ? 2 ** dice.between(-40, 40) : 1 + dice.below(1000);
    const quotient = 2 ** dice.between(0, 77);
    return [signed(divisor * (i % 3 ? quotient : Math.round(quotient))), signed(divisor)];
  });
  lists.push([1_800_605_851_137, 1000 / 60]);
  const wrapped = ([a, b]) => {
    const rest = (a % b) * b < 0 ? (a % b) + b : a % b;
    return rest === b ? 0 : rest + 0;
  };
  const results = evaluate(FLOAT_TYPES[1], (a, b) => a.mod(b), lists);
  assert.deepEqual(
    lists.filter((list, i) => results[i] !== wrapped(list)),
    [],
  );
  assert.equal(
    resultOf((_, t) => t.mod(1000 / 60), 1_800_605_851_137),
    1_800_605_851_137 % (1000 / 60),
  );
});

test('hundreds of powers of a uniform are summed', () => {
  const sum = resultOf(
    (_, t) => times(210, (i) => t.add(i).pow(1.5 + i)).reduce((a, b) => a.min(1e300).add(b.min(1e300))),
    1,
  );
  const wanted = times(210, (i) => (1 + i) ** (1.5 + i)).reduce((a, b) => Math.min(a, 1e300) + Math.min(b, 1e300));
  assert.ok(Math.abs(sum / wanted - 1) < 1e-12);
});

test('a body runs even if it keeps more values at once than an engine allows', () => {
  // What mod works out from each divisor is the same for every entity, so all of that is kept.
  const divisors = times(4000, (i) => 5000.1 - i);
  const rest = resultOf(({ y }) => divisors.reduce((left, divisor) => left.mod(divisor), y.mul(1e6)));
  assert.equal(
    rest,
    divisors.reduce((left, divisor) => left % divisor, 300e6),
  );
});

test('pack refuses an id that its array cannot hold, and writes nothing', () => {
  const { world } = Entity;
  const query = world.query(Target);
  const own = pack(query, {}, () => [entityId, 1]);
  const pointed = pack(query, { on: 0 }, ({ on }, { id }) => [on.equal(1).select(id, entityId)]);
  const limits = [
    [Int8Array, 127],
    [Uint8Array, 255],
    [Int16Array, 32_767],
    [Uint16Array, 65_535],
    [Float32Array, 2 ** 24],
    [Int32Array, 2 ** 31 - 1],
  ];
  for (const [Out, limit] of limits) {
    world.destroyAll();
    Entity._nextId = limit;
    const [last, beyond] = world.spawnMany(2, Target);
    world.set(last, Target, { id: beyond });
    const out = new Out(4);
    refuses('INVALID_ARGUMENT', () => own(out), new RegExp(`${Out.name}.*${beyond}`));
    refuses('INVALID_ARGUMENT', () => pointed(out, { on: 1 }, last), new RegExp(`${beyond}`));
    assert.deepEqual([...out], [0, 0, 0, 0]);
    assert.deepEqual([own(out, {}, [last]), own(out, {}, []), pointed(out, {}, last), out[0]], [1, 0, 1, last]);
    const wide = new Uint32Array(4);
    assert.deepEqual([own(wide, {}, [last, beyond]), [...wide]], [2, [last, 1, beyond, 1]]);
  }
});
