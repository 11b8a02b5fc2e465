// Runs one random body twice: as a kernel, and for each entity on scalars that do the arithmetic at once.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';

const ARRAYS = {
  f32: Float32Array,
  f64: Float64Array,
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
};
const [ADAPTS, SMALL, F32, F64] = [0, 1, 2, 3];
const settled = (type) => (type === SMALL ? F64 : type);
const typeOfKind = (kind) => (kind === 'f32' ? F32 : /64|32/.test(kind) ? F64 : SMALL);

const ARITHMETIC = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  min: Math.min,
  max: Math.max,
  negate: (a) => -a,
  abs: Math.abs,
  sqrt: Math.sqrt,
  floor: Math.floor,
  clamp: (a, low, high) => Math.min(Math.max(a, low), high),
};
const COMPARISONS = {
  lessThan: (a, b) => a < b,
  lessThanEqual: (a, b) => a <= b,
  greaterThan: (a, b) => a > b,
  greaterThanEqual: (a, b) => a >= b,
  equal: (a, b) => a === b,
  notEqual: (a, b) => a !== b,
};

class Scalar {
  constructor(value, type, kind) {
    Object.assign(this, { value, type, kind });
  }
  and = (other) => new Scalar(this.value && scalar(other).value);
  or = (other) => new Scalar(this.value || scalar(other).value);
  not = () => new Scalar(!this.value);
  toVar = () => new Scalar(this.value, settled(this.type));
  addAssign = (other) => this.assign(this.add(other));
  subAssign = (other) => this.assign(this.sub(other));
  mulAssign = (other) => this.assign(this.mul(other));
  divAssign = (other) => this.assign(this.div(other));
  select(a, b) {
    if (typeof scalar(a).value === 'boolean') return scalar(this.value ? a : b).toVar();
    return compute((x, y) => (this.value ? x : y), [a, b]);
  }
  assign(other) {
    const { value, type } = scalar(other);
    this.value = ARRAYS[this.kind] ? ARRAYS[this.kind].of(value)[0] : value;
    if (!this.kind) this.type = settled(type);
  }
}

const scalar = (operand) => (operand instanceof Scalar ? operand : new Scalar(operand, ADAPTS));

function compute(operation, given) {
  const operands = given.map(scalar);
  const type = settled(Math.max(...operands.map((operand) => operand.type)));
  const round = (value) => (type === F32 && typeof value === 'number' ? Math.fround(value) : value);
  return new Scalar(round(operation(...operands.map(({ value }) => round(value)))), type);
}

for (const [name, operation] of Object.entries({ ...ARITHMETIC, ...COMPARISONS })) {
  Scalar.prototype[name] = function (...operands) {
    return compute(operation, [this, ...operands.slice(0, operation.length - 1)]);
  };
}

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
            ([name, { length }]) =>
              () =>
                numbers.push(first[name](...[operand(j), operand(k)].slice(0, length - 1))),
          ),
          ...Object.keys(COMPARISONS).map((name) => () => conditions.push(first[name](operand(j)))),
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
      for (const [id, ...fields] of wanted.filter(([each]) => matching.has(each))) {
        const nodes = [A, B].map((component, i) => {
          const nodeOf = (key, kind) => new Scalar(fields[i][key], typeOfKind(kind), kind);
          return Object.fromEntries(Object.entries(component.fields).map(([key, kind]) => [key, nodeOf(key, kind)]));
        });
        if (bodyOf(program, scalar)({ u: scalar(program.u) }, ...nodes)?.value) picked.push(id);
        for (const [i, values] of fields.entries())
          for (const key of Object.keys(values)) values[key] = nodes[i][key].value;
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
