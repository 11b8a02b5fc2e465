import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { float } from 'entity-wasm/kernel';
import { Dice } from '../support/kernels/dice.js';
import { evaluate, FLOAT_TYPES } from '../support/kernels/evaluate.js';

const SAMPLES = Number(process.env.SAMPLES ?? 4000);
const withNegatives = (numbers) => numbers.flatMap((number) => [number, -number]);
const pairsOf = (numbers) => numbers.flatMap((a) => numbers.map((b) => [a, b]));

/** For each function: its match in `Math`, and ways to draw operands, which aim at where it is hard to get right. */
function sweepsOf({ least, most }) {
  const dice = new Dice(1);
  const sign = () => dice.pick([1, -1]);
  const positive = () => 2 ** dice.between(Math.log2(least), Math.log2(most) - 1e-6);
  const any = () => sign() * positive();
  const small = () => sign() * 2 ** dice.between(-50, 0);
  const within = (size) => dice.between(-size, size);
  const exponent = () => dice.between(1.05 * Math.log(least), 1.05 * Math.log(most));
  const toAnySize = (base) => [base, exponent() / Math.log(base)];
  const angles = [
    () => [within(7)],
    () => [within(1e4)],
    () => [small()],
    () => [Math.round(within(6366)) * (Math.PI / 2)],
  ];
  return [
    ['sin', Math.sin, angles],
    ['cos', Math.cos, angles],
    ['acos', Math.acos, [() => [within(1.01)], () => [sign() * (1 + small())], () => [any()]]],
    ['exp', Math.exp, [() => [within(3)], () => [exponent()], () => [any()], () => [Math.log(most) + small()]]],
    ['log', Math.log, [() => [dice.between(0, 4)], () => [1 + small()], () => [any()]]],
    ['atan', Math.atan, [() => [within(4)], () => [any()]]],
    [
      'atan',
      Math.atan2,
      [() => [within(4), within(4)], () => [any(), any()], () => [within(1) * most, within(1) * most]],
    ],
    [
      'pow',
      Math.pow,
      [
        () => [dice.between(0, 10), within(10)],
        () => [within(10), Math.round(within(30))],
        () => toAnySize(positive()),
        () => toAnySize(dice.between(0.5, 2)),
        () => toAnySize(1 + small()),
        () => [any(), any()],
      ],
    ],
  ];
}

/** Relative, or absolute below 1. The largest number stands in for an infinity, as a result may overflow narrowly. */
function errorOf(got, wanted, { most }) {
  if (Number.isNaN(got) || Number.isNaN(wanted)) return Object.is(got, wanted) ? 0 : Infinity;
  const [a, b] = [got, wanted].map((value) => Math.max(-most, Math.min(value, most)));
  return Math.abs(a - b) / Math.max(1, Math.abs(b));
}

for (const type of FLOAT_TYPES) {
  const { round, tolerance, least, most } = type;
  const apply = (name, lists) => evaluate(type, (a, b) => (lists[0].length > 1 ? a[name](b) : a[name]()), lists);
  const applyToEach = (name, numbers) =>
    apply(
      name,
      Array.from(numbers, (number) => [number]),
    );
  const edges = [
    NaN,
    ...withNegatives([0, least, 1e-30, 0.5, 1, 1.5, 2, 3, 2 ** 23 + 1, 2 ** 53 - 1, most, Infinity]),
  ].map(round);

  for (const [name, reference, draws] of sweepsOf(type)) {
    const title = `${name}(${reference.length > 1 ? 'x' : ''}) in ${type.name}`;
    const isAngle = (number) => Math.abs(number) <= 1e4 || !Number.isFinite(number);
    const specials =
      reference.length > 1
        ? pairsOf(edges)
        : edges.filter((edge) => !/sin|^cos/.test(name) || isAngle(edge)).map((edge) => [edge]);

    test(`${title} is within ${tolerance} of Math's`, (t) => {
      const lists = [...specials, ...draws.flatMap((draw) => Array.from({ length: SAMPLES }, () => draw().map(round)))];
      const results = apply(name, lists);
      const errors = results.map((got, i) => errorOf(got, reference(...lists[i]), type));
      const at = errors.reduce((worst, error, i) => (error > errors[worst] ? i : worst), 0);
      const report = `off by ${errors[at]} at ${inspect(lists[at])}, with ${results[at]} for ${reference(...lists[at])}`;
      t.diagnostic(`${title} is ${report}`);
      assert.ok(errors[at] <= tolerance, report);
    });

    test(`${title} gives NaN, infinities and signed zeros where Math does`, () => {
      const results = apply(name, specials);
      const wrong = specials
        .map((operands, i) => ({ operands, got: results[i], wanted: round(reference(...operands)) }))
        .filter(({ got, wanted }) => (wanted === 0 || !Number.isFinite(wanted)) && !Object.is(got, wanted));
      assert.deepEqual(wrong, []);
    });
  }

  test(`sin and cos in ${type.name} stay between -1 and 1 for any finite angle`, () => {
    const dice = new Dice(2);
    const angles = Array.from({ length: SAMPLES }, (_, i) =>
      round(i % 2 ? most ** dice.fraction() : (i * Math.PI) / 4),
    );
    for (const name of ['sin', 'cos']) {
      const results = applyToEach(name, withNegatives(angles));
      assert.deepEqual(results.filter((value) => !(Math.abs(value) <= 1)).slice(0, 5), []);
    }
  });

  test(`round in ${type.name} ties to even`, () => {
    const numbers = withNegatives([
      0,
      0.49999997,
      0.5,
      0.50000006,
      1.5,
      2.5,
      2.75,
      2 ** 22 + 0.5,
      2 ** 23 + 1,
      most,
      Infinity,
    ]);
    const wanted = withNegatives([0, 0, 0, 1, 2, 2, 3, 2 ** 22, 2 ** 23 + 1, most, Infinity]);
    assert.deepEqual(applyToEach('round', [NaN, ...numbers]), [NaN, ...wanted]);
  });

  test(`ceil and sign in ${type.name} are Math's`, () => {
    assert.deepEqual(applyToEach('ceil', edges), edges.map(Math.ceil));
    assert.deepEqual(applyToEach('sign', edges), edges.map(Math.sign));
  });

  test(`mod in ${type.name} lies between 0 and the divisor, and never equals it`, () => {
    const dice = new Dice(3);
    const any = () => round(dice.pick([1, -1]) * 2 ** dice.between(-60, 60));
    const nearMultiple = (divisor) => [round(divisor * (dice.below(200) - 100)), divisor];
    const lists = [
      ...pairsOf(edges.filter(Number.isFinite)).filter(([, divisor]) => divisor !== 0),
      ...Array.from({ length: SAMPLES }, (_, i) => (i % 2 ? [any(), any()] : nearMultiple(any()))),
    ];
    const results = apply('mod', lists);
    const outside = lists
      .map(([a, divisor], i) => ({ a, divisor, got: results[i] }))
      .filter(({ got, divisor }) => !(got * Math.sign(divisor) >= 0 && Math.abs(got) < Math.abs(divisor)));
    assert.deepEqual(outside.slice(0, 5), []);
  });

  test(`mod in ${type.name} is exact for whole numbers, and takes the divisor's sign`, () => {
    const numbers = [0, ...withNegatives([1, 2, 3, 7, 49, 360, 361, 1000, 65_537, 1_000_003])];
    const lists = pairsOf(numbers).filter(([, divisor]) => divisor !== 0);
    // Adding 0 drops the sign of a zero.
    assert.deepEqual(
      apply('mod', lists).map((value) => value + 0),
      lists.map(([a, b]) => (((a % b) + b) % b) + 0),
    );
  });

  test(`mod in ${type.name} is NaN for NaN, an infinite dividend or a divisor of 0`, () => {
    const lists = [NaN, Infinity, -Infinity].map((a) => [a, 2]).concat([NaN, 0, -0].map((b) => [2, b]));
    assert.deepEqual(apply('mod', lists), new Array(6).fill(NaN));
  });

  test(`fract in ${type.name} is mod(1)`, () => {
    const numbers = [...edges, -0.25, 7.75, -1e-9, -1e-20];
    const results = applyToEach('fract', numbers);
    assert.deepEqual(
      results,
      apply(
        'mod',
        numbers.map((number) => [number, 1]),
      ),
    );
    assert.deepEqual(results.slice(-4, -2), [0.75, 0.75]);
  });

  test(`lerp in ${type.name} is a + (b - a) * t, and goes past its ends`, () => {
    const lists = [0, 0.3, 1, 2.5, -1].map((t) => [0.1, 7.7, t].map(round));
    assert.deepEqual(
      evaluate(type, (a, b, t) => a.lerp(b, t), lists),
      lists.map(([a, b, t]) => round(a + round(round(b - a) * t))),
    );
  });
}

test('maths on constants alone is f64, and takes the type of what it meets', () => {
  const [narrow, wide] = FLOAT_TYPES;
  const [sine] = evaluate(wide, (a) => a.sin(), [[1]]);
  assert.deepEqual(
    evaluate(narrow, () => float(1).sin(), [[0]]),
    [sine],
  );
  assert.deepEqual(
    evaluate(narrow, (a) => float(1).sin().add(a), [[0]]),
    [Math.fround(sine)],
  );
});
