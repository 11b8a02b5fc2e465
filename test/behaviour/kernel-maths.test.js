import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { float, vec2 } from 'entity-wasm/kernel';
import { Dice } from '../support/dice.js';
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
    ['tan', Math.tan, angles],
    ['asin', Math.asin, [() => [within(1.01)], () => [sign() * (1 + small())], () => [any()]]],
    ['log2', Math.log2, [() => [dice.between(0, 4)], () => [1 + small()], () => [any()]]],
    [
      'hypot',
      Math.hypot,
      [() => [within(4), within(4)], () => [any(), any()], () => [within(1) * most, within(1) * most]],
    ],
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
        : edges.filter((edge) => !/^(sin|cos|tan)/.test(name) || isAngle(edge)).map((edge) => [edge]);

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

  test(`ceil, trunc and sign in ${type.name} are Math's`, () => {
    assert.deepEqual(applyToEach('ceil', edges), edges.map(Math.ceil));
    assert.deepEqual(applyToEach('trunc', edges), edges.map(Math.trunc));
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

  test(`mod in ${type.name} wraps what is at or near the ends of the first laps`, () => {
    const nudges = withNegatives([0, 2 ** -60, 2 ** -52, 2 ** -23, 0.3]);
    for (const divisor of [100, 2 * Math.PI].map(round)) {
      const numbers = [-2, -1, 0, 1, 2, 3].flatMap((laps) => nudges.map((nudge) => round((laps + nudge) * divisor)));
      const wrapped = (number) => (round((number % divisor) + (number % divisor < 0 ? divisor : 0)) % divisor) + 0;
      assert.deepEqual(
        evaluate(
          type,
          (a) => a.mod(divisor),
          numbers.map((number) => [number]),
        ),
        numbers.map(wrapped),
      );
    }
    assert.deepEqual(
      apply('mod', [
        [3, Infinity],
        [-3, Infinity],
      ]),
      [3, 0],
    );
  });

  test(`rem in ${type.name} is %, for any quotient`, () => {
    const dice = new Dice(4);
    const limit = type.name === 'f32' ? 2 ** 29 : 2 ** 78;
    const signed = (size) => round(dice.pick([1, -1]) * size);
    const withQuotient = (size) => [signed(size * limit ** dice.between(-0.1, 1)), signed(size)];
    const nearMultiple = (size) => [signed(round(size) * dice.below(200)), signed(size)];
    const anySize = () => 2 ** dice.between(Math.log2(least), Math.log2(most));
    const lists = [
      ...pairsOf(edges),
      ...Array.from({ length: SAMPLES }, () => [withQuotient(anySize()), nearMultiple(anySize())]).flat(),
      ...Array.from({ length: SAMPLES }, () => [most, signed(most / (1 + dice.below(1000)))]),
      ...Array.from({ length: SAMPLES }, () => [signed(anySize()), signed(anySize())]),
    ];
    const results = apply('rem', lists);
    assert.deepEqual(lists.filter(([a, b], i) => !Object.is(results[i], a % b)).slice(0, 5), []);
  });

  test(`rem in ${type.name} by a constant is %`, () => {
    const numbers = [NaN, ...withNegatives([0, 0.25, 3, 7.5, 360, 1_000_003, Infinity])];
    for (const divisor of [NaN, ...withNegatives([0, 0.1, 3, 360, Infinity])]) {
      assert.deepEqual(
        evaluate(
          type,
          (a) => a.rem(divisor),
          numbers.map((number) => [number]),
        ),
        numbers.map((number) => number % round(divisor)),
      );
    }
  });

  test(`log2 in ${type.name} is exact for every power of two`, () => {
    const exponents = [];
    for (let n = Math.log2(least); 2 ** n <= most; n++) exponents.push(n);
    assert.deepEqual(
      applyToEach(
        'log2',
        exponents.map((n) => 2 ** n),
      ),
      exponents,
    );
  });

  test(`hypot in ${type.name} is exact for a 3-4-5 triangle of any size`, () => {
    const scales = [];
    for (let scale = least; 5 * scale <= most; scale *= 2) scales.push(scale);
    assert.deepEqual(
      apply(
        'hypot',
        scales.map((scale) => [3 * scale, -4 * scale]),
      ),
      scales.map((scale) => 5 * scale),
    );
  });

  test(`mix and smoothstep in ${type.name} take their operands in TSL's order`, () => {
    assert.deepEqual(
      evaluate(type, (t, from) => t.mix(from, 20), [
        [0.25, 4],
        [2, 4],
      ]),
      [8, 36],
    );
    assert.deepEqual(
      evaluate(type, (t) => t.mix(vec2(0, 4), vec2(0, 20)).y, [[0.25]]),
      [8],
    );
    assert.deepEqual(
      evaluate(type, (x) => x.smoothstep(2, 6), [[-Infinity], [2], [3], [4], [6], [7], [NaN]]),
      [0, 0, 0.15625, 0.5, 1, 1, NaN],
    );
  });

  test(`a vector in ${type.name} does these to each of its components`, () => {
    const lists = [
      [0.3, 2, 5],
      [-0.8, -3, 0.5],
      [7.5, 4, 9],
    ];
    const operandCounts = { trunc: 0, tan: 0, asin: 0, log2: 0, rem: 1, mix: 2, smoothstep: 2 };
    for (const [name, count] of Object.entries(operandCounts)) {
      assert.deepEqual(
        evaluate(type, (a, b, c) => vec2(1, a)[name](...[vec2(1, b), c].slice(0, count)).y, lists),
        evaluate(type, (a, b, c) => a[name](...[b, c].slice(0, count)), lists),
        name,
      );
    }
  });

  test(`minAssign and maxAssign in ${type.name} keep the lesser and the greater`, () => {
    const lists = pairsOf([NaN, 0, -0, 2, -Infinity]);
    for (const name of ['min', 'max']) {
      const wanted = lists.map(([a, b]) => Math[name](a, b));
      for (const targetOf of [(a) => a, (a, c) => vec2(c, a)]) {
        const assigned = (a, b, c) => {
          targetOf(a, c)[`${name}Assign`](b);
          return a;
        };
        assert.deepEqual(evaluate(type, assigned, lists), wanted);
      }
    }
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
