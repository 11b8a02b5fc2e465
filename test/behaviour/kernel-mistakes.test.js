import { test } from 'node:test';
import { defineComponent, f32, ref } from 'entity-wasm';
import { entityId, If, kernel, noEntity, parentId, random, vec2, vec3 } from 'entity-wasm/kernel';
import { Cargo, Health, Position, refuses, refusesEach, smallWorld } from '../support/helpers.js';

const Ship = defineComponent('Ship', { x: f32(), y: f32(), z: f32(), on: false, to: ref() });
const query = smallWorld().query(Ship);

const refusesAll = (cases) => refusesEach((body) => kernel(query, {}, (_, ship) => body(ship)), cases);

/** What `make` gives when it is called inside an If. */
function fromInside({ on }, make) {
  let made;
  If(on, () => {
    made = make();
  });
  return made;
}

test('a misused vector is refused, with the remedy', () => {
  refusesAll([
    [() => void vec2(), /vec2/],
    [() => void vec2(1, 2, 3), /vec2/],
    [() => void vec3(1, 2), /vec3/],
    [() => void vec2('1', 2), /number/],
    [(s) => void vec2(s.to), /vec2|number/],
    [(s) => void vec3(vec2(s)), /vec3|\bz\b/],
    [(s) => void vec3(s.to.get(Position)), /vec3|\bz\b/],
    [(s) => void vec2(s).add(vec3(s)), /vec2.*vec3|vec3.*vec2/],
    [(s) => void vec2(s).assign(vec3(s)), /vec2.*vec3|vec3.*vec2/],
    [(s) => void vec2(s).add(s), /vec2/],
    [(s) => void vec2(s).cross(vec2(s)), /vec3/],
    [(s) => void vec3(s).rotate(1), /vec2/],
    [(s) => void s.x.mul(vec2(s)), /vector/],
    [(s) => void s.x.assign(vec2(s)), /vector/],
    [(s) => void s.on.select(vec2(s), vec3(s)), /vec/],
    [(s) => void vec2(s).add(1).assign(0), /toVar/],
    [(s) => void vec2(s.x, 1).assign(0), /toVar/],
    [(s) => (vec2(s).x = 1), /assign/],
    [(s) => void (vec2(s) * 2), /operators/],
  ]);
});

test('a misused id is refused, with the remedy', () => {
  refusesAll([
    [(s) => void s.x.add(s.to), /\bid\b/],
    [(s) => void s.x.assign(entityId), /\bid\b/],
    [(s) => void s.to.assign(1), /\bid\b/],
    [(s) => void s.on.select(s.to, 0), /\bid\b/],
    [(s) => void If(s.to, () => {}), /exists/],
    [(s) => void s.to.get('Health'), /component/],
    [(s) => void s.to.has(Health.with({})), /component/],
    [(s) => void s.to.get(Health).hq, /"hq"/],
    [(s) => void s.to.get(Cargo).name, /Cargo\.name.*data/],
    [(s) => void s.to.get(Health).hp.subAssign(1), /own entity|read-only/],
    [(s) => void vec2(s.to.get(Position)).assign(0), /own entity|read-only/],
    [(s) => void parentId.get(Ship).to.assign(s.to), /own entity|read-only/],
    [(s) => (s.to.get(Health).hp = 1), /assign|read-only/],
    [(s) => void parentId.assign(s.to), /toVar|setParent/],
    [() => void entityId.assign(noEntity), /toVar/],
    [(s) => void (s.to > 0), /operators/],
  ]);
});

test('a misused If is refused, with the remedy', () => {
  const nothing = () => {};
  const lateElse = (s) => {
    const branches = If(s.on, nothing);
    If(s.on, () => branches.Else(() => s.x.assign(1)));
  };
  refusesAll([
    [(s) => void If(s.x, nothing), /condition.*compare/],
    [(s) => void If(s.on, nothing).ElseIf(s.x, nothing), /condition.*compare/],
    [(s) => void If(s.on, s.x.assign(1)), /function/],
    [(s) => void If(s.on, nothing).Else(s.x.assign(1)), /function/],
    [lateElse, /Else/],
  ]);
});

test('a value from inside If cannot be used outside it', () => {
  const inOtherBranch = (s) => {
    let made;
    If(s.on, () => {
      made = s.x.add(1);
    }).Else(() => s.y.assign(made));
  };
  const cases = [
    (s) => s.y.assign(fromInside(s, () => s.x.add(1))),
    (s) => fromInside(s, () => s.x.toVar()).assign(1),
    (s) => vec2(s).assign(fromInside(s, () => vec2(s).normalize())),
    (s) => s.to.assign(fromInside(s, () => s.to.toVar())),
    (s) => s.x.assign(fromInside(s, () => s.to.get(Health)).hp),
    (s) => fromInside(s, () => s.x.lessThan(1)),
    (s) => ({ total: fromInside(s, () => s.x.sum()) }),
    inOtherBranch,
  ];
  refusesAll(cases.map((body) => [body, /If.*(toVar|select)/]));
});

test('a total can only be returned, and only conditions and totals can be', () => {
  refusesAll([
    [(s) => void s.x.div(s.x.sum()), /total/],
    [(s) => void s.x.assign(s.on.count()), /total/],
    [(s) => s.x.count(), /condition/],
    [(s) => s.x, /sum\(\)|total/],
    [(s) => ({ x: s.x }), /sum\(\)|total/],
    [(s) => vec2(s), /condition/],
    [(s) => s.to, /condition/],
    [(s) => [s.x, s.y], /pack/],
    [() => ({ n: 1 }), /condition/],
    [async () => {}, /async/],
  ]);
});

test('an operand that is left out is refused', () => {
  refusesAll([
    [() => void random(), /seed/],
    [(s) => void s.x.pow(), /number/],
    [(s) => void s.x.mod(), /number/],
    [(s) => void s.x.lerp(1), /number/],
    [(s) => void vec2(s).rotate(), /number/],
    [(s) => void vec2(s).dot(), /vec/],
  ]);
});

test('vectors, ids and totals of another kernel are refused', () => {
  let foreign;
  kernel(query, {}, (_, s) => {
    foreign = { vector: vec2(s), id: s.to, fields: s.to.get(Health), total: s.x.sum() };
    return foreign.total;
  });
  const cases = [
    (s) => vec2(s).assign(foreign.vector),
    (s) => s.to.assign(foreign.id),
    (s) => s.x.assign(foreign.fields.hp),
    () => foreign.total,
  ];
  refusesAll(cases.map((body) => [body, /another kernel/]));
});

test('If and random are refused outside a body', () => {
  for (const use of [() => If(true, () => {}), () => random(1)]) refuses('INVALID_ARGUMENT', use, /outside/);
});
