import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, f64, i8, i16, i32, ref, u8, u16, u32 } from 'entity-wasm';
import { entityId, float, If, kernel, noEntity, pack, parentId, random, vec2 } from 'entity-wasm/kernel';
import { Disc, discs, gridOf, row } from '../support/grids/row.js';
import { Frozen, Health } from '../support/helpers.js';

const Tally = defineComponent('Tally', { narrow: f32(), wide: f64(), byte: u8(), to: ref() });

const column = (world, component, key) => Array.from(world.query(component), (id) => world.get(id, component)[key]);

/** By entity, the values that `body` lists. It gets a `near` that looks from the entity, and the entity's fields. */
function packed({ query, crowd }, body, ids) {
  let width;
  const draw = pack(query, { u: 0.1 }, ({ u }, disc, ...others) => {
    const listed = body((reach, each) => crowd.near(vec2(disc), reach, each), { disc, others, u, crowd });
    width = listed.length;
    return listed;
  });
  const out = new Float64Array(width * query.count);
  return Array.from({ length: draw(out, {}, ids) }, (_, i) => [...out.subarray(i * width, (i + 1) * width)]);
}

/** The sum of `term` over the neighbours, in f64. */
function sumOver(near, reach, term) {
  const sum = entityId.get(Health).hp.mul(0).toVar();
  near(reach, (...neighbour) => sum.addAssign(term(...neighbour)));
  return sum;
}

test('near runs once for each other entity within reach, also one at the same place', () => {
  const scene = discs([{}, {}, { x: -3, y: 4 }, { x: 20, radius: 15 }]);
  assert.deepEqual(
    packed(scene, (near) => [sumOver(near, 5, () => 1)]),
    [[3], [3], [2], [0]],
  );
});

test('searches with no limit find everyone, between other searches and beside an entity that is nowhere', () => {
  const places = Array.from({ length: 23 }, (_, i) => ({ x: i === 9 ? Number.NaN : 10 * i }));
  const scene = discs(places);
  const reachOf = ({ disc }) => disc.x.greaterThan(150).select(10, Infinity);
  const countsWith = (...reaches) =>
    packed(scene, (near, own) => reaches.map((reach) => sumOver(near, reach ?? reachOf(own), () => 1)));
  const within = (x, reach) => places.filter((other) => other.x !== x && Math.abs(other.x - x) <= reach).length;
  for (const reaches of [[Infinity], [Infinity, 10], [Infinity, Infinity], [undefined]]) {
    const wanted = places.map(({ x }) => reaches.map((reach) => within(x, reach ?? (x > 150 ? 10 : Infinity))));
    assert.deepEqual(countsWith(...reaches), wanted);
  }
});

test('in a body, a negative or NaN reach finds nothing', () => {
  const scene = discs([{ radius: 9 }, { radius: 9 }]);
  const found = (reach) =>
    packed(scene, (near, { disc, crowd }) => [sumOver(near, reach, () => 1), crowd.nearest(vec2(disc), reach)])[0];
  for (const reach of [-1, -5e-324, NaN]) assert.deepEqual(found(reach), [0, 0]);
  for (const reach of [-0, Infinity]) assert.deepEqual(found(reach), [1, 2]);
});

test('in a body, nearest is the nearest other entity, or noEntity', () => {
  const scene = discs([{}, { x: 1 }, { x: 2 }, { x: 1e6 }]);
  assert.deepEqual(
    packed(scene, (_, { disc, crowd }) => [crowd.nearest(vec2(disc)), crowd.nearest(vec2(disc), 9).exists()]),
    [
      [2, 1],
      [1, 1],
      [2, 1],
      [3, 0],
    ],
  );
});

test("a neighbour is found where it was at the update, and its fields are those of the call's start", () => {
  const scene = row(2);
  scene.world.set(2, Disc, { x: 70 });
  assert.deepEqual(
    packed(scene, (near) => [sumOver(near, 1, (_, { x }) => x)]),
    [[70], [0]],
  );
});

const EXTREMES = {
  f32: 0.5,
  f64: 0.1,
  i8: -128,
  u8: 255,
  i16: -32_768,
  u16: 65_535,
  i32: -(2 ** 31),
  u32: 2 ** 32 - 1,
};
const Every = defineComponent('Every', {
  ...Object.fromEntries(Object.entries({ i8, f64, u8, i16, f32, u16, i32, u32 }).map(([key, kind]) => [key, kind()])),
  on: false,
  group: { to: [ref()] },
});

for (const [name, ids] of Object.entries({ 'all entities': undefined, 'a few of many': [1, 30] })) {
  test(`with ${name} running, a neighbour's fields of every kind are read as they were before the kernel wrote them`, () => {
    const { world, query, crowd } = row(40, [Every]);
    const before = [
      { ...EXTREMES, on: true, group: { to: [6] } },
      { ...world.read(30, Every), u8: 1 },
    ];
    for (const [i, id] of [1, 30].entries()) world.set(id, Every, before[i]);
    const swap = kernel(query, {}, (_, disc, own) => {
      crowd.near(vec2(float(31).sub(disc.x), 0), 0, (_id, _disc, theirs) => {
        for (const key of [...Object.keys(EXTREMES), 'on']) own[key].assign(theirs[key]);
        own.group.to[0].assign(theirs.group.to[0]);
      });
    });
    swap({}, ids);
    assert.deepEqual(
      [30, 1].map((id) => world.read(id, Every)),
      before,
    );
  });
}

test('a few entities against a large grid read the fields that the neighbours have now', () => {
  const scene = row(3000, [Health]);
  const hpNear = () => packed(scene, (near) => [sumOver(near, 1, (_id, _disc, { hp }) => hp)], [2000, 1024]);
  assert.deepEqual(hpNear(), [[200], [200]]);
  scene.world.set(1025, Health, { hp: 0.25 });
  scene.world.remove(1999, Health);
  assert.deepEqual(hpNear(), [[100], [100.25]]);
});

test("a neighbour's id gives its other components, and its ref to a dead entity is noEntity", () => {
  const scene = row(3, [Tally]);
  scene.world.add(1, Health.with({ hp: 7 }));
  scene.world.set(1, Tally, { to: 3 });
  scene.world.set(3, Tally, { to: scene.world.spawn() });
  scene.world.destroy(4);
  const terms = [(id) => id.get(Health).hp, (id) => id.has(Health), (_id, _disc, { to }) => to.exists()];
  assert.deepEqual(packed(scene, (near) => terms.map((term) => sumOver(near, 1, term)))[1], [107, 1, 1]);
});

test('in near, a variable keeps the type that it had on entry', () => {
  const [values] = packed(row(2, [Tally]), (near, { others: [tally] }) => {
    const [narrow, wide] = [tally.narrow.toVar(), tally.wide.toVar()];
    near(1, (_id, _disc, theirs) => {
      narrow.assign(theirs.wide.add(0.1));
      wide.assign(theirs.narrow);
    });
    return [narrow, wide.add(0.1)];
  });
  assert.deepEqual(values, [Math.fround(0.1), 0.1]);
});

test('a variable of constants and uniforms takes the type of the first thing that it is assigned in near', () => {
  const scene = discs([{}, {}, { x: 9 }], [Tally]);
  const values = packed(scene, (near, { u }) => {
    const [narrow, wide, unused] = [u.toVar(), float(0.1).toVar(), u.toVar()];
    near(1, (_id, _disc, theirs) => {
      for (const key of ['narrow', 'wide']) narrow.addAssign(theirs[key]);
      for (const key of ['wide', 'narrow']) wide.addAssign(theirs[key].add(unused.mul(0)));
    });
    return [narrow, wide, unused];
  });
  assert.deepEqual(values, Array(3).fill([Math.fround(0.1), 0.1, 0.1]));
});

test('variables that are rotated in near go from one neighbour to the next', () => {
  const values = packed(row(5), (near, { disc }) => {
    const [a, b, c] = [1, 2, 3].map((number) => disc.y.add(number).toVar());
    near(2, () => {
      const first = a.toVar();
      vec2(a, b).assign(vec2(b, c));
      c.assign(first);
    });
    return [a, b, c];
  });
  assert.deepEqual(values.slice(0, 3), [
    [3, 1, 2],
    [1, 2, 3],
    [2, 3, 1],
  ]);
});

test('an id and a condition can be assigned in near', () => {
  const values = packed(row(4), (near, { disc }) => {
    const [rightmost, isOdd] = [noEntity.toVar(), disc.x.lessThan(0).toVar()];
    near(2, (id, { x }) => {
      If(x.greaterThan(rightmost.get(Disc).x), () => rightmost.assign(id));
      isOdd.assign(isOdd.not());
    });
    return [rightmost, isOdd];
  });
  assert.deepEqual(values, [
    [3, 0],
    [4, 1],
    [4, 1],
    [3, 0],
  ]);
});

test('an integer field that is assigned in near is converted for each neighbour', () => {
  const { world, query, crowd } = row(4, [Tally]);
  kernel(query, {}, (_, disc, { byte }) => crowd.near(vec2(disc), 2, () => byte.addAssign(100.9)))();
  assert.deepEqual(column(world, Tally, 'byte'), [200, 44, 44, 200]);
});

test('a sum that starts at -0 stays so for an entity with no neighbours', () => {
  const values = packed(discs([{}, {}, { x: 3 }]), (near, { disc }) => {
    const sums = [float(-0).toVar(), disc.y.negate().toVar()];
    near(1, (_, { y }) => {
      for (const sum of sums) sum.addAssign(y);
    });
    return sums;
  });
  assert.deepEqual(values, [
    [0, 0],
    [0, 0],
    [-0, -0],
  ]);
});

test('near in an If runs only for the entities in that branch, and an If in near only for those neighbours', () => {
  const values = packed(row(4), (near, { disc }) => {
    const sum = float(0).toVar();
    If(disc.x.lessThan(3), () =>
      near(9, (_, { x }) => {
        If(x.greaterThan(disc.x), () => sum.addAssign(x)).Else(() => sum.addAssign(100));
      }),
    ).ElseIf(disc.x.equal(3), () => near(1, () => sum.subAssign(1)));
    return [sum];
  });
  assert.deepEqual(values, [[9], [107], [-2], [0]]);
});

test('random in near depends on the seed, the entity, the call and the neighbour, and not on the grid', () => {
  const scene = row(30);
  const draws = (crowd, seed) =>
    [1, 2, 3].flatMap((x) =>
      packed({ ...scene, crowd }, (near) =>
        [0, 1].map(() => sumOver(near, 99, (_, theirs) => random(seed).mul(theirs.x.equal(x)))),
      )
        .slice(3)
        .flat(),
    );
  const coarse = gridOf(scene.query, 1000);
  coarse.update();
  assert.equal(new Set([...draws(scene.crowd, 1), ...draws(scene.crowd, 2)]).size, 2 * 3 * 27 * 2);
  assert.deepEqual(draws(coarse, 1), draws(scene.crowd, 1));
});

test('a body may search several grids, and look for the nearest inside near', () => {
  const scene = row(6);
  for (const id of [1, 6]) scene.world.add(id, Frozen);
  const frozen = gridOf(scene.world.query(Disc, Frozen));
  frozen.update();
  const values = packed(scene, (near, { disc, crowd }) => [
    sumOver(near, 1, (_, theirs) => frozen.nearest(vec2(theirs)).get(Disc).x),
    sumOver(
      (reach, each) => frozen.near(vec2(disc), reach, each),
      2,
      (_, { x }) => x,
    ),
    sumOver(near, 1, (_, theirs) => crowd.nearest(vec2(theirs).add(9)).get(Disc).x),
  ]);
  assert.deepEqual(values.slice(2, 4), [
    [7, 1, 12],
    [7, 6, 12],
  ]);
});

test("with near, parentId.get sees the parent's new values, and a neighbour's fields are the old ones", () => {
  const { world, query, crowd } = row(3, [Health]);
  world.setParent(1, 2);
  world.setParent(2, 3);
  const inherit = kernel(query, {}, (_, disc, { hp }) => {
    crowd.near(vec2(disc), 1, (_id, _disc, theirs) => hp.addAssign(theirs.hp.add(parentId.get(Health).hp)));
  });
  inherit();
  assert.deepEqual(column(world, Health, 'hp'), [1100, 900, 300]);
});

test('a kernel with near gives its lists in id order, and its totals over members and others alike', () => {
  const { world, query, crowd } = discs(Array.from({ length: 2500 }, (_, i) => ({ x: (i * 7) % 2500 })));
  world.spawnMany(3, Disc.with({ x: -1 }));
  const survey = kernel(query, {}, (_, disc) => {
    const count = sumOver(
      (reach, each) => crowd.near(vec2(disc), reach, each),
      1,
      () => 1,
    );
    return { all: count.greaterThan(0), links: count.sum(), ends: count.equal(1).count() };
  });
  assert.deepEqual(survey(), { all: query.ids(), links: 2 * 2499 + 3, ends: 5 });
});

test('near may hold a long body, with many values live at once', () => {
  const terms = (x) => Array.from({ length: 1500 }, (_, i) => x.add(i));
  const values = packed(row(3), (near) => [sumOver(near, 1, (_, { x }) => terms(x).reduceRight((a, b) => a.add(b)))]);
  const base = (1499 * 1500) / 2;
  assert.deepEqual(values, [[base + 3000], [2 * base + 6000], [base + 3000]]);
});

test('a kernel with near follows its grid through updates that move it in memory', () => {
  const { world, query, crowd } = row(2, [Tally]);
  const count = kernel(query, {}, (_, disc, { wide }) => {
    wide.assign(parentId.get(Tally).wide);
    crowd.near(vec2(disc), 1, () => wide.addAssign(1));
    return wide.sum();
  });
  world.setParent(1, 2);
  const totals = [0, 2000, 0].map((more) => {
    world.destroyMany(query.ids().subarray(2));
    for (let i = 0; i < more; i++) world.spawn(Disc.with({ x: 3 + i }), Tally);
    crowd.update();
    return [count(), count()];
  });
  assert.deepEqual(totals, [
    [3, 3],
    [4004, 4004],
    [3, 3],
  ]);
});
