import { defineComponent, f32, f64, World } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';

const floatType = (name, field, round, tolerance, least, most) => {
  const Row = defineComponent('Row', { a: field(), b: field(), c: field(), result: f64() });
  return { name, Row, round, tolerance, least, most };
};

/** `tolerance` is what the docs promise of the maths, and `least` and `most` bound the positive numbers. */
export const FLOAT_TYPES = [
  floatType('f32', f32, Math.fround, 1e-5, 2 ** -149, (2 - 2 ** -23) * 2 ** 127),
  floatType('f64', f64, Number, 1e-12, Number.MIN_VALUE, Number.MAX_VALUE),
];

/** The value of an expression for each list of up to three operands, which it gets as fields of that type. */
export function evaluate({ Row }, expression, operandLists) {
  const world = new World({ initialMemory: 2 ** 18 });
  world.spawnMany(operandLists.length, Row);
  const query = world.query(Row);
  query.each((id, row) => {
    [row.a, row.b = 0, row.c = 0] = operandLists[id - 1];
  });
  kernel(query, {}, (_, { a, b, c, result }) => result.assign(expression(a, b, c)))();
  const results = new Array(operandLists.length);
  query.each((id, { result }) => {
    results[id - 1] = result;
  });
  return results;
}
