import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, f64, i8, i16, i32, ref, u8, u16, u32, World } from 'entity-wasm';
import { float, If, kernel, vec2 } from 'entity-wasm/kernel';
import { Dice, seedsOf } from '../support/dice.js';
import { refusesEach } from '../support/helpers.js';
import { evaluate, FLOAT_TYPES } from '../support/kernels/evaluate.js';
import { ARRAYS } from '../support/kernels/scalars.js';

const BIT_OPERATIONS = {
  bitAnd: (a, b) => a & b,
  bitOr: (a, b) => a | b,
  bitXor: (a, b) => a ^ b,
  shiftLeft: (a, b) => a << b,
  shiftRight: (a, b) => a >> b,
  shiftRightUnsigned: (a, b) => a >>> b,
  imul: Math.imul,
};

const SIZES = [0, 1e-40, 0.5, 1, 1.9, 7, 31, 32, 33, 255, 65_535, 65_536.5, 0x12345678, 1e300, Infinity];
const NEAR_POWERS = [22, 24, 31, 32, 51, 53, 55, 84].flatMap((n) => [2 ** n - 1, 2 ** n, 2 ** n * (1 + 2 ** -23)]);
const EDGES = [NaN, ...[...SIZES, ...NEAR_POWERS].flatMap((size) => [size, -size])];

/** The first few operand lists for which the results differ. */
const wrong = (lists, results, reference) =>
  lists
    .map((operands, i) => ({ operands, got: results[i], wanted: reference(...operands) }))
    .filter(({ got, wanted }) => !Object.is(got, wanted))
    .slice(0, 5);

for (const type of FLOAT_TYPES) {
  const edges = EDGES.map(type.round);
  const singles = edges.map((edge) => [edge]);
  const check = (lists, expression, reference) =>
    assert.deepEqual(wrong(lists, evaluate(type, expression, lists), reference), []);

  for (const [name, reference] of Object.entries(BIT_OPERATIONS)) {
    test(`${name} of ${type.name} fields is JavaScript's`, () => {
      const pairs = edges.flatMap((a) => edges.map((b) => [a, b]));
      check(pairs, (a, b) => a[name](b), reference);
    });

    test(`${name} of an ${type.name} field and a constant does not round the constant`, () => {
      for (const constant of [NaN, 0, 5, 32, 255, 65_535, 65_536, -1, -3.5, 0x7fffffff, 0xfffffff1]) {
        check(
          singles,
          (a) => a[name](constant),
          (a) => reference(a, constant),
        );
        check(
          singles,
          (a) => float(constant)[name](a),
          (a) => reference(constant, a),
        );
      }
    });
  }

  test(`bitNot of an ${type.name} field is JavaScript's`, () =>
    check(
      singles,
      (a) => a.bitNot(),
      (a) => ~a,
    ));
}

const FIELDS = { i8: i8(), u8: u8(), i16: i16(), u16: u16(), i32: i32(), u32: u32(), f64: f64() };
const Operands = defineComponent('Operands', FIELDS);
const Results = defineComponent('Results', FIELDS);
const OPERATIONS = { ...BIT_OPERATIONS, add: (a, b) => a + b, sub: (a, b) => a - b, mul: (a, b) => a * b };

/** An expression of the fields, as `node` records it and as `number` works it out. */
function drawExpression(dice, depth) {
  if (depth === 0 || dice.oneIn(8)) {
    const name = dice.pick(Object.keys(FIELDS));
    const constant = dice.pick([1, -1]) * (2 ** dice.below(dice.pick([5, 34])) - dice.below(2));
    if (dice.oneIn(3)) return { node: () => float(constant), number: () => constant };
    return { node: (fields) => fields[name], number: (fields) => fields[name] };
  }
  const [a, b] = [drawExpression(dice, depth - 1), drawExpression(dice, dice.below(depth))];
  if (dice.oneIn(10)) return { node: (fields) => a.node(fields).bitNot(), number: (fields) => ~a.number(fields) };
  if (dice.oneIn(10)) {
    return {
      node: (fields) => fields.i8.lessThan(0).select(a.node(fields), b.node(fields)),
      number: (fields) => (fields.i8 < 0 ? a : b).number(fields),
    };
  }
  const name = dice.pick(Object.keys(OPERATIONS));
  return {
    node: (fields) => a.node(fields)[name](b.node(fields)),
    number: (fields) => OPERATIONS[name](a.number(fields), b.number(fields)),
  };
}

test('chains of bit operations and arithmetic store what JavaScript stores in a typed array', () => {
  const world = new World();
  const dice = new Dice(1);
  const drawValue = () => (dice.oneIn(2) ? dice.pick(EDGES) : dice.between(-(2 ** 32), 2 ** 32));
  const drawFields = () => Object.fromEntries(Object.keys(FIELDS).map((name) => [name, drawValue()]));
  const ids = Array.from({ length: 50 }, () => world.spawn(Operands.with(drawFields()), Results));
  for (const seed of seedsOf(300)) {
    const { node, number } = drawExpression(new Dice(seed), 4);
    kernel(world.query(Operands, Results), {}, (_, operands, results) => {
      for (const name of Object.keys(FIELDS)) results[name].assign(node(operands));
    })();
    for (const id of ids) {
      const value = number(world.read(id, Operands));
      const wanted = Object.fromEntries(Object.keys(FIELDS).map((name) => [name, ARRAYS[name].of(value)[0]]));
      assert.deepEqual(world.read(id, Results), wanted, `seed ${seed}`);
    }
  }
});

test('the result of a bit operation counts as f64, even beside an f32', () => {
  const [narrow] = FLOAT_TYPES;
  const tenth = Math.fround(0.1);
  assert.deepEqual(
    evaluate(narrow, (a, b) => a.bitAnd(255).add(b), [[511, tenth]]),
    [255 + tenth],
  );
  assert.deepEqual(
    evaluate(narrow, (a) => float(1).shiftLeft(30).add(a), [[1]]),
    [2 ** 30 + 1],
  );
});

test('the longest chain of sums can be stored in an integer field', () => {
  const world = new World();
  const id = world.spawn(Results);
  kernel(world.query(Results), {}, (_, fields) => {
    fields.i32.assign(Array.from({ length: 4000 }).reduce((sum) => sum.add(1), fields.i32));
  })();
  assert.equal(world.get(id, Results).i32, 4000);
});

const Tile = defineComponent('Tile', { x: f32(), y: f32(), flags: u8(), owner: ref() });

test('a vector takes bit operations by component, and bitOrAssign sets bits only in its branch', () => {
  const world = new World();
  const ids = [37.5, -3].map((x) => world.spawn(Tile.with({ x, y: 200, flags: 1 })));
  kernel(world.query(Tile), {}, (_, tile) => {
    If(tile.x.greaterThan(0), () => tile.flags.bitOrAssign(0x104));
    vec2(tile).assign(
      vec2(tile).shiftRight(vec2(1, 2)).bitXor(1).shiftLeft(3).bitNot().shiftRightUnsigned(1).bitAnd(255),
    );
    vec2(tile).bitOrAssign(256);
  })();
  const mixed = (value, count) => ((~(((value >> count) ^ 1) << 3) >>> 1) & 255) | 256;
  assert.deepEqual(
    ids.map((id) => world.read(id, Tile)),
    [
      { x: mixed(37.5, 1), y: mixed(200, 2), flags: 5, owner: null },
      { x: mixed(-3, 1), y: mixed(200, 2), flags: 1, owner: null },
    ],
  );
});

test('a bit operation refuses an id, a missing operand and an extra one', () => {
  const query = new World().query(Tile);
  refusesEach(
    (expression) => kernel(query, {}, (_, tile) => tile.x.assign(expression(tile))),
    [
      [({ x, owner }) => x.bitAnd(owner), /an id/],
      [({ x }) => x.shiftLeft(), /undefined/],
      [({ x }) => x.bitOr(1, 2), /bitOr/],
      [({ x }) => x.bitNot(1), /bitNot/],
      [({ x }) => x.imul(vec2(1)), /vector/],
    ],
  );
});
