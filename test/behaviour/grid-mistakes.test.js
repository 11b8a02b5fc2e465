import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32 } from 'entity-wasm';
import { entityId, float, grid, If, kernel, pack, vec2, vec3 } from 'entity-wasm/kernel';
import { Disc, discOf, list, ORIGIN, row } from '../support/grids/row.js';
import { refuses, refusesCalls, refusesEach } from '../support/helpers.js';

const Named = defineComponent('Named', { name: '', size: f32() });
const { world, query, crowd } = row(3, [Named]);
const deep = grid(query, { cell: 1 }, () => ({ at: vec3(0) }));
const foreign = row(1).crowd;
const nothing = () => {};
deep.update();

const refusesBodies = (cases) => refusesEach((body) => kernel(query, {}, (_, disc) => body(disc)), cases);

/** What `make` gives when it is called inside a near. */
function fromNear(make) {
  let made;
  crowd.near(vec2(0), 1, (...neighbour) => {
    made = make(...neighbour);
  });
  return made;
}

test('a wrong argument of grid is refused, with the remedy', () => {
  refusesCalls([
    ...[0, -0, -1, NaN, Infinity, '1', null, undefined, 1n].map((cell) => [
      () => grid(query, { cell }, discOf),
      /cell/,
    ]),
    ...[undefined, null, 16, discOf].map((options) => [() => grid(query, options, discOf), /^grid.*(options|cell)/]),
    [() => grid(query, { cell: 1, size: 1 }, discOf), /size/],
    [() => grid(query, { cell: 1, name: 1 }, discOf), /name/],
    [() => grid(query, { cell: 1 }), /function/],
    ...[world, Disc, [Disc], undefined].map((given) => [() => grid(given, { cell: 1 }, discOf), /query/]),
  ]);
});

test("a grid's body that returns the wrong thing or writes a field is refused, with the remedy", () => {
  refusesEach(
    (body) => grid(query, { cell: 1 }, body),
    [
      [nothing, /\{ at/],
      [(disc) => vec2(disc), /\{ at/],
      [(disc) => [vec2(disc)], /\{ at/],
      [() => ({}), /at.*vec2/],
      [(disc) => ({ at: disc }), /at.*vec2/],
      [(disc) => ({ at: disc.x }), /at.*vec2/],
      [(disc) => ({ at: vec2(disc), size: 1 }), /radius.*size/],
      [(disc) => ({ at: vec2(disc), radius: '1' }), /number/],
      [(disc) => ({ at: vec2(disc), radius: vec2(disc) }), /vector/],
      [(disc) => ({ at: vec2(disc), radius: entityId }), /\bid\b/],
      [(disc) => ({ at: vec2(disc), radius: disc.x.sum() }), /total/],
      [(disc) => disc.x.assign(1), /cannot write Disc\.x/],
      [async (disc) => discOf(disc), /async/],
    ],
  );
});

test('a wrong point, reach or other grid is refused, with the remedy', () => {
  const points = [undefined, null, 1, [0, 0], { x: 0 }, { x: '0', y: 0 }, { x: 0n, y: 0 }];
  const withPoint = [
    (p) => crowd.within(p, 1),
    (p) => crowd.nearest(p),
    (p) => crowd.inBox(p, ORIGIN),
    (p) => crowd.inBox(ORIGIN, p),
    (p) => crowd.nearestMany(p, 1),
    (p) => crowd.raycast(p, ORIGIN),
    (p) => crowd.raycast(ORIGIN, p),
  ];
  const withReach = [
    (r) => crowd.within(ORIGIN, r),
    (r) => crowd.nearest(ORIGIN, r),
    (r) => crowd.nearest(ORIGIN, r, nothing),
    (r) => crowd.nearestMany(ORIGIN, 1, r),
    (r) => crowd.pairs(r),
    (r) => crowd.pairsWith(crowd, r),
  ];
  const crossed = (calls, givens, pattern) =>
    calls.flatMap((call) => givens.map((given) => [() => call(given), pattern]));
  refusesCalls([
    ...crossed(withPoint, points, /point.*x and y/),
    ...crossed(withReach, [null, '1', 1n, {}], /number.*reach/),
    ...crossed([(other) => crowd.pairsWith(other)], [undefined, query, 1, {}], /pairsWith.*a grid/),
    [() => crowd.within(ORIGIN), /reach/],
    [() => crowd.pairs(crowd), /reach.*a grid/],
    [() => deep.within(ORIGIN, 1), /x, y and z/],
    [() => crowd.pairsWith(deep), /2D.*3D/],
    [() => crowd.pairsWith(foreign), /one world/],
    [() => crowd.near(ORIGIN, 1, nothing), /body.*within/],
  ]);
});

test('a wrong count, test or option of a ray is refused, with the remedy', () => {
  const each = (givens, call, pattern) => givens.map((given) => [() => call(given), pattern]);
  const cast = (options) => crowd.raycast(ORIGIN, ORIGIN, options);
  const counts = [undefined, null, -1, 1.5, NaN, -Infinity, '1', 1n];
  const tests = [null, true, 1, {}, query];
  refusesCalls([
    ...each(counts, (count) => crowd.nearestMany(ORIGIN, count), /nearestMany.*count/),
    ...each(tests, (passes) => crowd.nearest(ORIGIN, 1, passes), /nearest.*function/),
    ...each(tests, (where) => cast({ where }), /raycast.*function/),
    ...each([null, '1', 1n, {}], (radius) => cast({ radius }), /raycast.*radius/),
    ...each([null, 1, nothing], cast, /raycast.*options/),
    [() => cast({ reach: 1 }), /raycast.*reach/],
    [() => crowd.nearest(ORIGIN, nothing), /nearest.*reach/],
    [() => crowd.nearest(ORIGIN, 9, async () => false), /nearest.*async/],
    [() => crowd.raycast(ORIGIN, { x: 9, y: 0 }, { where: async () => false }), /raycast.*async/],
    [() => deep.raycast({ ...ORIGIN, z: 0 }, ORIGIN), /raycast.*x, y and z/],
  ]);
});

test('the calls that do their work at once are refused in a body', () => {
  const calls = [
    () => crowd.update(),
    () => crowd.within(ORIGIN, 1),
    () => crowd.inBox(ORIGIN, ORIGIN),
    () => crowd.nearestMany(ORIGIN, 1),
    () => crowd.pairs(),
    () => crowd.pairsWith(crowd),
  ];
  refusesBodies(calls.map((call) => [call, /in a body.*near/]));
});

test('a misused near or nearest is refused, with the remedy', () => {
  refusesBodies([
    [(d) => crowd.near(d, 1, nothing), /near.*vec2/],
    [() => crowd.near(ORIGIN, 1, nothing), /near.*vec2/],
    [() => void crowd.nearest(ORIGIN), /nearest.*vec2/],
    [() => crowd.near(vec3(0), 1, nothing), /2D.*vec2/],
    [(d) => void deep.nearest(vec2(d)), /3D.*vec3/],
    [(d) => crowd.near(vec2(d), nothing), /function|reach/],
    [(d) => crowd.near(vec2(d), undefined, nothing), /number/],
    [(d) => crowd.near(vec2(d), vec2(d), nothing), /vector/],
    [(d) => void crowd.nearest(vec2(d), entityId), /\bid\b/],
    [(d) => foreign.near(vec2(d), 1, nothing), /another world/],
    [(d) => void foreign.nearest(vec2(d)), /another world/],
    [(d) => crowd.near(vec2(d), 1, async () => {}), /async/],
    [(d) => crowd.near(vec2(d), 1, (_, { x }) => d.x.add(x)), /not used.*assign/],
    [() => fromNear(() => deep.near(vec3(0), 1, nothing)), /near.*near/],
    [() => fromNear(() => If(true, () => fromNear(nothing))), /near.*near/],
    [() => fromNear((_id, _disc, named) => named.name), /Named\.name.*data/],
    [() => fromNear((_id, disc) => disc.z), /"z"/],
  ]);
});

test('a misused raycast in a body is refused, with the remedy', () => {
  refusesBodies([
    [(d) => void crowd.raycast(ORIGIN, vec2(d)), /raycast.*vec2/],
    [(d) => void crowd.raycast(vec2(d)), /raycast.*vec2/],
    [(d) => void crowd.raycast(vec2(d), vec3(0)), /2D.*vec2/],
    [(d) => void deep.raycast(vec2(d), vec3(0)), /3D.*vec3/],
    [(d) => void crowd.raycast(vec2(d), vec2(0), d.radius), /raycast.*options/],
    [(d) => void crowd.raycast(vec2(d), vec2(0), { reach: 1 }), /raycast.*reach/],
    [(d) => void crowd.raycast(vec2(d), vec2(0), { radius: vec2(d) }), /vector/],
    [(d) => void foreign.raycast(vec2(d), vec2(0)), /another world/],
    [(d) => crowd.raycast(vec2(d), vec2(0)).distance.assign(1), /toVar/],
  ]);
});

const TESTED_SEARCHES = {
  nearest: (passes) => crowd.nearest(vec2(0), 9, passes).exists(),
  raycast: (where) => crowd.raycast(vec2(0), vec2(9, 0), { where }).id.exists(),
};

for (const [name, search] of Object.entries(TESTED_SEARCHES)) {
  /** A search whose test does this, and then passes. */
  const searchDoing = (action) =>
    search((...candidate) => {
      action(...candidate);
      return true;
    });

  test(`in a body, the test of ${name} must be a function that returns a condition`, () => {
    const wrongResults = [nothing, () => 1, (id) => id, (_, { x }) => x, (_, disc) => vec2(disc)];
    refusesBodies([
      ...wrongResults.map((passes) => [() => search(passes), new RegExp(`${name}.*condition`)]),
      [(d) => search(d.x.lessThan(1)), new RegExp(`${name}.*function`)],
      [() => search(async () => true), /async/],
    ]);
  });

  test(`the test of ${name} cannot assign to what was made outside it, or let a value out`, () => {
    const assigning = (make) => (d) => {
      const target = make(d);
      return searchDoing(() => target.assign(1));
    };
    const assigningInInnerTest = () =>
      searchDoing(() => {
        const variable = float(0).toVar();
        If(
          searchDoing(() => variable.assign(1)),
          nothing,
        );
      });
    const leaking = (d) => {
      let leaked;
      const found = searchDoing((_, { x }) => {
        leaked = x;
      });
      d.x.assign(leaked);
      return found;
    };
    refusesBodies([
      [assigning((d) => d.x), /test/],
      [assigning((d) => vec2(d)), /test/],
      [assigning(() => float(0).toVar()), /test/],
      [(d) => searchDoing(() => If(true, () => d.y.addAssign(1))), /test/],
      [(d) => fromNear(() => If(assigning(() => d.x.toVar())(d), nothing)), /test/],
      [assigningInInnerTest, /test/],
      [() => searchDoing((_, { x }) => x.assign(1)), /read-only/],
      [leaking, /outside|inside/],
    ]);
  });

  test(`a body that catches a mistake in the test of ${name} can go on to assign and search`, () => {
    const out = new Uint32Array(3);
    pack(query, {}, () => {
      const count = float(0).toVar();
      refuses('INVALID_ARGUMENT', () => searchDoing(() => count.assign(5)), /test/);
      count.addAssign(search((_, { x }) => x.equal(2)));
      return [count];
    })(out);
    assert.deepEqual(out, list(1, 0, 1));
  });
}

test("a neighbour's fields and id are read-only", () => {
  const writes = [
    [(_, { x }) => x.assign(1), /read-only/],
    [(_, disc) => vec2(disc).addAssign(1), /read-only/],
    [(id) => id.get(Disc).x.assign(1), /read-only/],
    [(_, disc) => (disc.x = 1), /assign|read-only/],
    [(id) => id.assign(entityId), /toVar/],
  ];
  refusesBodies(writes.map(([write, pattern]) => [() => fromNear(write), pattern]));
});

test('a value from inside near cannot be used outside it', () => {
  const cases = [
    (d) => d.x.assign(fromNear((_, { x }) => x)),
    (d) => d.x.assign(fromNear((_, disc) => disc).x),
    (d) => d.x.assign(fromNear((id) => id.get(Disc)).x),
    (d) => d.x.assign(fromNear(() => d.y.add(1))),
    (d) => vec2(d).assign(fromNear((_, disc) => vec2(disc))),
    () => fromNear((id) => id).exists(),
    () => fromNear(() => float(0).toVar()).assign(1),
    () => fromNear((_, { x }) => x.lessThan(1)),
    () => fromNear((_, { x }) => x.sum()),
    (d) => {
      const earlier = fromNear((_, { x }) => x);
      fromNear(() => d.x.assign(earlier));
    },
  ];
  refusesBodies(cases.map((body) => [body, /near.*toVar/]));
});

test('in near, a variable cannot change between a number, a condition and an id', () => {
  const assigning = (first, next) => (d) => {
    const variable = first(d).toVar();
    fromNear((...neighbour) => variable.assign(next(...neighbour)));
  };
  refusesBodies([
    [
      assigning(
        (d) => d.x.lessThan(1),
        (_, { x }) => x,
      ),
      /condition/,
    ],
    [
      assigning(
        (d) => d.x,
        (id) => id,
      ),
      /\bid\b/,
    ],
    [
      assigning(
        () => entityId,
        (_, { x }) => x,
      ),
      /\bid\b/,
    ],
  ]);
});

test('a body that catches a mistake in near can go on to search again', () => {
  const out = new Uint32Array(3);
  pack(query, {}, (_, disc) => {
    const count = float(0).toVar();
    refuses('INVALID_ARGUMENT', () => fromNear((_id, { x }) => x.assign(1)), /read-only/);
    crowd.near(vec2(disc), 1, () => count.addAssign(1));
    return [count];
  })(out);
  assert.deepEqual(out, list(1, 2, 1));
});
