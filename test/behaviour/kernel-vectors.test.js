import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32 } from 'entity-wasm';
import { kernel, pack, vec2, vec3 } from 'entity-wasm/kernel';
import { smallWorld } from '../support/helpers.js';
import { evaluate, FLOAT_TYPES } from '../support/kernels/evaluate.js';

const Pair = defineComponent('Pair', {
  a: { x: f32(1), y: f32(2), z: f32(2) },
  b: { x: f32(4), y: f32(-6), z: f32(8) },
});

/** The numbers that `list` comes to for a default `Pair`. */
function computed(list) {
  const world = smallWorld();
  world.spawn(Pair);
  const out = new Float64Array(100).fill(NaN);
  pack(world.query(Pair), {}, (_, { a, b }) => list(a, b))(out);
  return [...out.filter((number) => !Number.isNaN(number))];
}

/** A default `Pair` after `body`, as six numbers. */
function after(body) {
  const world = smallWorld();
  const id = world.spawn(Pair);
  kernel(world.query(Pair), {}, (_, { a, b }) => void body(a, b))();
  return Object.values(world.read(id, Pair)).flatMap(Object.values);
}

test('a vector is made of numbers, nodes, one value for all, or anything with x, y and z', () => {
  assert.deepEqual(
    computed((a) => [vec2(7, a.x), vec3(a.y, 8, 9)]),
    [7, 1, 2, 8, 9],
  );
  assert.deepEqual(
    computed((a) => [vec2(7), vec3(a.x)]),
    [7, 7, 1, 1, 1],
  );
  assert.deepEqual(
    computed((a, b) => [vec3(b), vec2(b), vec2({ x: b.z, y: a.x }), vec2(vec3(a))]),
    [4, -6, 8, 4, -6, 8, 1, 1, 2],
  );
});

test('arithmetic on a vector goes component by component, with a vector or a number', () => {
  const cases = [
    [(a, b) => [a.add(b), a.add(1)], [5, -4, 2, 3]],
    [(a, b) => [a.sub(b), a.sub(b.x)], [-3, 8, -3, -2]],
    [(a, b) => [a.mul(b), a.mul(3)], [4, -12, 3, 6]],
    [(a, b) => [b.div(a), b.div(2)], [4, -3, 2, -3]],
    [(a, b) => [a.min(b), b.max(0)], [1, -6, 4, 0]],
    [(_, b) => [b.negate(), b.abs()], [-4, 6, 4, 6]],
    [(a, b) => [b.clamp(a, 3), b.clamp()], [3, 2, 1, 0]],
    [(a, b) => [b.mod(5), b.mod(a.add(2))], [4, 4, 1, 2]],
    [(a, b) => [a.lerp(b, 0.5), a.lerp(0, a)], [2.5, -2, 0, -2]],
  ];
  for (const [list, wanted] of cases)
    assert.deepEqual(
      computed((a, b) => list(vec2(a), vec2(b))),
      wanted,
      `${list}`,
    );
});

test('dot, length, lengthSq, distance and cross are those of geometry', () => {
  const measures = (a, b) => [a.dot(b), a.length(), a.lengthSq(), a.distance(vec3(4, 6, 14)), a.cross(b)];
  assert.deepEqual(
    computed((a, b) => measures(vec3(a), vec3(b))),
    [8, 3, 9, 13, 28, 0, -14],
  );
});

test('rotate turns x towards y', () => {
  const turned = computed((a) => [vec2(a).rotate(Math.PI / 2), vec2(a).rotate(a.x.mul(Math.PI))]);
  assert.deepEqual(
    turned.map((number) => +number.toFixed(5)),
    [-2, 1, -1, -2],
  );
});

for (const type of FLOAT_TYPES) {
  test(`normalize in ${type.name} gives a length of 1, and zero for zero`, () => {
    const lists = [
      [0, 3, -4],
      [0, 0, 0],
      [0, 0, 1e-15],
      [0, 0, -1e15],
      [NaN, 1, 1],
    ];
    assert.deepEqual(
      evaluate(type, (a, b, c) => vec3(a, b, c).normalize().z, lists),
      [type.round(-0.8), 0, 1, -1, NaN],
    );
    assert.deepEqual(
      evaluate(type, (a, b) => vec2(a, b).normalize().y, lists),
      [1, 0, 0, 0, NaN],
    );
  });
}

test('select takes two vectors', () => {
  const chosen = (a, b) => [a.x.equal(1), a.x.equal(2)].map((condition) => condition.select(vec2(a), vec2(b)));
  assert.deepEqual(computed(chosen), [1, 2, 4, -6]);
});

test('a vector of fields can be assigned a vector or a number', () => {
  assert.deepEqual(
    after((a, b) => [vec2(a).assign(vec2(b)), vec3(b).assign(7)]),
    [4, -6, 2, 7, 7, 7],
  );
  assert.deepEqual(
    after((a, b) => [vec3(a).addAssign(vec3(b)), vec3(b).divAssign(2)]),
    [5, -4, 10, 2, -3, 4],
  );
  assert.deepEqual(
    after((a, b) => [vec2(a.z, b.z).subAssign(1), vec2(b).x.mulAssign(2)]),
    [1, 2, 1, 8, -6, 7],
  );
});

test('an assignment reads all components before it writes any', () => {
  assert.deepEqual(
    after((_, b) => vec3(b).assign(vec3(b.y, b.z, b.x))),
    [1, 2, 2, -6, 8, 4],
  );
  assert.deepEqual(
    after((_, b) => vec3(b).divAssign(b.x)),
    [1, 2, 2, 1, -1.5, 2],
  );
  const swapInVariable = (a) => {
    const variable = vec2(a).toVar();
    variable.assign(vec2(variable.y, variable.x));
    vec2(a).assign(variable);
  };
  assert.deepEqual(after(swapInVariable), [2, 1, 2, 4, -6, 8]);
});

test('a vector of fields is read when it is used, and toVar keeps its old value', () => {
  const body = (a, b) => {
    const [live, kept] = [vec2(a), vec2(a).toVar()];
    vec2(a).assign(10);
    kept.y.addAssign(1);
    vec2(b).assign(live.add(kept));
  };
  assert.deepEqual(after(body), [10, 10, 2, 11, 13, 8]);
});
