// Runs long random bodies of arithmetic twice: as a kernel, and for each entity on the model's scalars.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { ARRAYS, nodesOf, scalar, valuesOf } from './scalars.js';
import { beginTurn } from './turn.js';

/** By method, how many arguments it takes. */
const ARITHMETIC = { add: 1, sub: 1, mul: 1, div: 1, min: 1, max: 1, negate: 0, abs: 0, sqrt: 0, floor: 0, clamp: 2 };
const COMPARISONS = ['lessThan', 'lessThanEqual', 'greaterThan', 'greaterThanEqual', 'equal', 'notEqual'];

const NUMBERS = [
  0,
  -0,
  1,
  -1,
  0.1,
  2.5,
  -7.75,
  300,
  1e-40,
  16_777_217,
  2 ** 31,
  -(2 ** 33) - 5,
  3e38,
  1e300,
  Infinity,
  -Infinity,
  NaN,
];
const ASSIGNS = ['assign', 'addAssign', 'subAssign', 'mulAssign', 'divAssign'];
const at = (list, n) => list[n % list.length];

/** Each instruction adds to the nodes that later ones choose from, or assigns to one. */
function bodyOf({ instructions, picks }, float) {
  return ({ u }, a, b) => {
    const targets = [...Object.keys(ARRAYS).map((kind) => a[kind]), a.f32, b.x, b.y, b.z];
    const numbers = [u, ...targets];
    const flags = [a.on];
    const conditions = [a.on, u.lessThan(1)];
    for (const [op, i, j, k] of instructions) {
      const pick = (list, n) => (n % 3 === 0 ? list.at(-1) : at(list, n >> 2));
      const operand = (n) => (n % 5 === 1 ? at(NUMBERS, n >> 3) : pick(numbers, n));
      const condition = (n) => (n % 7 === 1 ? n % 2 === 0 : pick(conditions, n));
      const [first, test] = [i % 11 === 1 ? float(at(NUMBERS, i)) : pick(numbers, i), pick(conditions, i)];
      const variable = (node, ...lists) => lists.map((list) => list.push(node));
      at(
        [
          ...Object.entries(ARITHMETIC).map(
            ([name, count]) =>
              () =>
                numbers.push(first[name](...[operand(j), operand(k)].slice(0, count))),
          ),
          ...COMPARISONS.map((name) => () => conditions.push(first[name](operand(j)))),
          ...['and', 'or'].map((name) => () => conditions.push(test[name](condition(j)))),
          () => conditions.push(test.not()),
          ...[...ASSIGNS, ...ASSIGNS].map((name) => () => at(targets, i)[name](operand(j))),
          () => at(targets, i).addAssign(pick(numbers, j).mul(operand(k))),
          () => at(targets, i).addAssign(u.mul(operand(k))),
          () => numbers.push(test.select(operand(j), operand(k))),
          () => conditions.push(test.select(condition(j), condition(k))),
          () => at(flags, i).assign(condition(j)),
          () => variable(first.toVar(), targets, numbers),
          () => variable(test.toVar(), flags, conditions),
        ],
        op,
      )();
    }
    // A body must use each of its conditions, and do something.
    for (const condition of [...conditions, ...flags]) condition.select(0, 1);
    b.z.assign(b.z);
    return picks ? conditions.at(-1) : undefined;
  };
}

export function testKernelsAgainstScalars(api, numRuns) {
  const { defineComponent, f32, float, kernel, not, World } = api;
  const A = defineComponent('A', {
    ...Object.fromEntries(Object.keys(ARRAYS).map((kind) => [kind, api[kind]()])),
    on: false,
  });
  const B = defineComponent('B', { x: f32(), y: f32(), z: 0 });
  const Skipped = defineComponent('Skipped', {});
  const small = fc.nat({ max: 9999 });
  const programs = fc.record({
    instructions: fc.array(fc.tuple(small, small, small, small), { maxLength: 40, size: 'max' }),
    picks: fc.boolean(),
    u: fc.constantFrom(...NUMBERS),
    count: fc.constantFrom(1, 40, 100, 1100),
    seed: small,
  });

  function populate(world, { count, seed }) {
    let n = seed;
    const next = () => (n++ % 3 ? ((n * 7919) % 2001) / 8 - 125 : at(NUMBERS, (n * n) >> 3));
    const part = (component) =>
      component.with(
        Object.fromEntries(
          Object.entries(component.fields).map(([key, kind]) => [key, kind === 'bool' ? next() > 0 : next()]),
        ),
      );
    for (let i = 0; i < count; i++) world.spawn(part(A), part(B));
    // Whole pages, scattered misses of each sort, and long gaps.
    const misses = [
      (id) => world.add(id, Skipped),
      (id) => world.disable(id),
      (id) => world.remove(id, B),
      (id) => world.destroy(id),
    ];
    for (let id = 1; seed % 3 && id <= count; id++)
      if (seed % 3 === 1 ? id % 7 === 3 : id % 400 > 70) at(misses, seed + (id >> 6))(id);
  }

  test('random kernels give the bits that scalar JavaScript gives, and change no other row', () => {
    const agrees = (program) => {
      const world = new World({ initialMemory: 2 ** 18 });
      populate(world, program);
      const query = world.query(A, not(Skipped), B);
      const state = () =>
        Array.from(world.entities(), (id) => [id, ...[A, B].map((component) => world.get(id, component)?.toJSON())]);
      const [wanted, matching, picked] = [state(), new Set(query), []];
      for (const entity of wanted.filter(([id]) => matching.has(id))) {
        const [id, a, b] = entity;
        beginTurn({ id });
        const nodes = [nodesOf(A.fields, a), nodesOf(B.fields, b)];
        if (bodyOf(program, scalar)({ u: scalar(program.u) }, ...nodes)?.value) picked.push(id);
        entity.splice(1, 2, ...nodes.map(valuesOf));
      }
      const result = kernel(query, { u: 0 }, bodyOf(program, float))({ u: program.u });
      assert.deepEqual(result, program.picks ? Uint32Array.from(picked) : undefined);
      assert.deepEqual(state(), wanted);
    };
    fc.assert(fc.property(programs, agrees), {
      seed: Number(process.env.SEED ?? 6),
      numRuns: Number(process.env.RUNS ?? numRuns),
    });
  });
}
