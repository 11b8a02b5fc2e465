import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Disabled, defineComponent, f32, load, not, ofType, ref, save, World } from 'entity-wasm';
import { float, grid, pack, parentId, vec2, vec3 } from 'entity-wasm/kernel';
import { Disc, discs, gridOf, list, ORIGIN, row } from '../support/grids/row.js';
import { Frozen } from '../support/helpers.js';

const JUST_UNDER = 1 - 2 ** -23;

test('what is exactly at the reach is found, and what is just beyond it is not', () => {
  const { crowd } = discs([
    { x: 3, y: 4, radius: 1 },
    { x: -3, y: -4, radius: 2 },
  ]);
  const answers = (scale) => [
    crowd.within(ORIGIN, 3 * scale ** 2),
    crowd.nearest(ORIGIN, 3 * scale ** 2),
    crowd.pairs(7 * scale),
  ];
  assert.deepEqual(answers(1), [list(2), 2, list(1, 2)]);
  assert.deepEqual(answers(JUST_UNDER), [list(), null, list()]);
});

test('a grid in 3D measures z, and one in 2D ignores it', () => {
  const { query, crowd } = discs([{ radius: 1 }, { radius: 9 }]);
  const deep = grid(query, { cell: 1 }, (disc) => ({ at: vec3(1, 2, disc.radius.add(1)) }));
  deep.update();
  assert.deepEqual(deep.within({ x: 0, y: 0, z: 0 }, 3), list(1));
  assert.deepEqual(crowd.within({ x: 0, y: 0, z: 99 }, 0), list(1, 2));
});

test('by default, pairs are those that touch', () => {
  const { crowd } = discs([{ radius: 1 }, { x: 3, radius: 2 }, { x: 5.5 }, { x: 5.5 }]);
  assert.deepEqual(crowd.pairs(), list(1, 2, 3, 4));
});

test('pairsWith gives two entities that are in both grids in both orders, and none with itself', () => {
  const { world, crowd } = row(3);
  for (const id of [2, 3]) world.add(id, Frozen);
  const frozen = gridOf(world.query(Disc, Frozen), 50);
  frozen.update();
  assert.deepEqual(frozen.pairsWith(crowd, 1), list(2, 1, 2, 3, 3, 2));
  assert.deepEqual(crowd.pairsWith(frozen, 1), list(1, 2, 2, 3, 3, 2));
  assert.deepEqual(frozen.pairsWith(frozen, 1), list(2, 3, 3, 2));
});

test('inBox finds the circles that touch the box, not those whose bounds do', () => {
  const { crowd } = discs([{ x: 4, y: 5, radius: 5 }, { x: 4, y: 5, radius: 4.9 }, { x: 1, y: -1 }, { radius: 99 }]);
  assert.deepEqual(crowd.inBox({ x: -1, y: -1 }, { x: 1, y: 1 }), list(1, 3, 4));
});

test('inBox takes any two opposite corners', () => {
  const { crowd } = row(10);
  for (const [x, y] of [
    [2, -1],
    [4, -1],
    [2, 1],
    [4, 1],
  ]) {
    assert.deepEqual(crowd.inBox({ x, y }, { x: 6 - x, y: -y }), list(2, 3, 4));
  }
});

test('a box may be a point or endless, and one with a corner of NaN finds nothing', () => {
  const { crowd } = discs([{ radius: 99 }, { x: 500 }]);
  assert.deepEqual(crowd.inBox(ORIGIN, ORIGIN), list(1));
  assert.deepEqual(crowd.inBox({ x: 100, y: -Infinity }, { x: Infinity, y: Infinity }), list(2));
  assert.deepEqual(crowd.inBox({ x: Number.NaN, y: 0 }, { x: 0, y: 1 }), list());
});

test('nearest minimises distance less radius, looks everywhere, and gives a tie to the lower id', () => {
  const { world, crowd } = discs([{ x: 1e6 }, { x: -1e6 }, { y: 1e6 }, { y: -3e6, radius: 2e6 + 1 }]);
  const eaten = Array.from({ length: 5 }, () => {
    const id = crowd.nearest(ORIGIN);
    world.destroy(id);
    return id;
  });
  assert.deepEqual(eaten, [4, 1, 2, 3, null]);
});

test('Infinity is a reach and so is -0, while a negative or NaN one finds nothing', () => {
  const { crowd } = discs([{ radius: 9 }, { x: 1, radius: 9 }, { x: -3e38 }]);
  const counts = (reach) =>
    [crowd.within(ORIGIN, reach), crowd.pairs(reach), crowd.pairsWith(crowd, reach)].map(({ length }) => length);
  assert.deepEqual(counts(Infinity), [3, 6, 12]);
  assert.deepEqual(counts(-0), [2, 2, 4]);
  for (const reach of [-1, -5e-324, -Infinity, NaN]) {
    assert.deepEqual([counts(reach), crowd.nearest(ORIGIN, reach)], [[0, 0, 0], null]);
  }
});

test('a negative or NaN radius is 0, and an infinite one reaches everything', () => {
  const { crowd } = discs([
    { x: 1, radius: -5 },
    { x: 1, radius: NaN },
    { x: 3e38, radius: Infinity },
  ]);
  assert.deepEqual([crowd.within(ORIGIN, 1), crowd.within(ORIGIN, 0.9)], [list(1, 2, 3), list(3)]);
  assert.equal(crowd.nearest({ x: 1, y: 0 }), 3);
});

test('an entity whose position is not finite is left out', () => {
  const { crowd } = discs([{ x: NaN }, { y: Infinity, radius: Infinity }, { x: -Infinity }, {}]);
  assert.deepEqual([crowd.within(ORIGIN, Infinity), crowd.pairs(Infinity)], [list(4), list()]);
});

test('only an endless reach finds anything from an infinite point, and none does from NaN', () => {
  const { crowd } = row(2);
  const answers = (x, reach) => [crowd.within({ x, y: 0 }, reach), crowd.nearest({ x, y: 0 }, reach)];
  assert.deepEqual(answers(-Infinity, Infinity), [list(1, 2), 1]);
  assert.deepEqual(answers(Infinity, 1e9), [list(), null]);
  assert.deepEqual(answers(NaN, Infinity), [list(), null]);
});

test('a grid of a world that has never had an entity finds nothing', () => {
  const { crowd } = row(0);
  const lists = [crowd.within(ORIGIN, Infinity), crowd.inBox(ORIGIN, ORIGIN), crowd.pairs(), crowd.pairsWith(crowd)];
  assert.deepEqual([...lists, crowd.nearest(ORIGIN)], [list(), list(), list(), list(), null]);
});

test('a grid answers from the positions and radii of its last update', () => {
  const { world, crowd } = row(3);
  world.set(1, Disc, { x: 50 });
  world.set(3, Disc, { radius: 50 });
  world.spawn(Disc);
  assert.deepEqual(crowd.within(ORIGIN, 1), list(1));
  crowd.update();
  assert.deepEqual(crowd.within(ORIGIN, 1), list(3, 4));
});

const DEPARTURES = {
  destroy: (world) => world.destroy(2),
  destroyMany: (world) => world.destroyMany([2]),
  destroyTree: (world) => world.destroyTree(4),
  'a new entity that takes its row': (world) => world.destroy(2) && world.spawn(Disc.with({ x: 2 })),
  remove: (world) => world.remove(2, Disc),
  add: (world) => world.add(2, Frozen),
  disable: (world) => world.disable(2),
  'a disabled parent': (world) => world.disable(4),
  'a move under a disabled parent': (world) => world.setParent(2, 5),
  addAll: (world) => world.query(not(Disc)).addAll(Disabled),
};

for (const [name, depart] of Object.entries(DEPARTURES)) {
  test(`an entity is left out once it has stopped matching through ${name}`, () => {
    const { world } = row(3);
    world.setParent(2, world.spawn());
    world.spawn(Disabled);
    const crowd = gridOf(world.query(Disc, not(Frozen)));
    crowd.update();
    depart(world);
    const answers = () => [crowd.within(ORIGIN, 9), crowd.nearest({ x: 2, y: 0 }), crowd.pairs(9)];
    // The pairs mark who has left, so the second answers are found in another way.
    for (const got of [answers(), answers()]) assert.deepEqual(got, [list(1, 3), 1, list(1, 3)]);
  });
}

test('an entity that matches again is found again, where it was at the update', () => {
  const { world, query, crowd } = row(2);
  query.removeAll(Disc);
  assert.deepEqual(crowd.pairs(1), list());
  for (const id of [1, 2]) world.add(id, Disc.with({ x: 99 * id }));
  assert.deepEqual([crowd.within(ORIGIN, 1), crowd.pairs(1)], [list(1), list(1, 2)]);
});

test('a grid may have any query', () => {
  const { world } = row(2);
  for (const type of ['ship', 'rock', 'ship']) world.spawnObject(type, {}, Disc);
  world.disable(5);
  const ships = gridOf(world.query(ofType('ship'), Disc).includeDisabled());
  ships.update();
  world.disable(3);
  assert.deepEqual(ships.within(ORIGIN, 9), list(3, 5));
});

test('ids on both sides of 2^31 come out whole and in order', () => {
  const { world, query, crowd } = row(0);
  load(world, JSON.stringify({ ...JSON.parse(save(world)), nextId: 2 ** 31 - 1 }), { components: [Disc] });
  const [low, middle, high] = world.spawnMany(3, Disc);
  crowd.update();
  const nearest = new Float64Array(3);
  pack(query, {}, (_, disc) => [crowd.nearest(vec2(disc))])(nearest);
  assert.deepEqual([...nearest], [middle, low, low]);
  assert.deepEqual(crowd.within(ORIGIN, 0), list(low, middle, high));
  assert.deepEqual(crowd.pairs(), list(low, middle, low, high, middle, high));
  world.destroy(low);
  assert.equal(crowd.nearest(ORIGIN), 2 ** 31);
});

test('lists are copies', () => {
  const { crowd } = row(3);
  const [found, pairs] = [crowd.within(ORIGIN, 2), crowd.pairs(1)];
  crowd.within({ x: 3, y: 0 }, 1).fill(0);
  crowd.pairs(2).fill(0);
  crowd.update();
  assert.deepEqual([found, pairs, found.buffer.byteLength], [list(1, 2), list(1, 2, 2, 3), 8]);
});

test("a component's fields are a point, and a grid can be updated and searched in a loop", () => {
  const { world, query, crowd } = row(4);
  const seen = [];
  query.each((id, disc) => {
    if (id === 3) crowd.update();
    seen.push([...crowd.within(disc, 1), crowd.pairs(1).length]);
    world.destroy(id);
  });
  assert.deepEqual(seen, [
    [1, 2, 6],
    [2, 3, 4],
    [3, 4, 2],
    [4, 0],
  ]);
});

test('a grid answers rightly from inside the hooks of a batch', () => {
  const { world, query, crowd } = row(4);
  const seen = [];
  world.onDestroy(() => seen.push([crowd.within(ORIGIN, 9), query.ids()]));
  world.destroyMany([1, 3, 4]);
  assert.equal(seen.length, 3);
  for (const [found, matching] of seen) assert.deepEqual(found, matching);
  assert.deepEqual(crowd.within(ORIGIN, 9), list(2));
});

test("a grid's body may look at other entities", () => {
  const Arm = defineComponent('Arm', { length: f32(1), holds: ref() });
  const { world } = row(3);
  world.setParent(world.spawn(Arm.with({ holds: 1 })), 3);
  const hands = grid(world.query(Arm), { cell: 1 }, ({ length, holds }) => ({
    at: vec2(parentId.get(Disc)).add(vec2(length, 0)),
    radius: holds.get(Disc).x,
  }));
  hands.update();
  assert.deepEqual([hands.nearest({ x: 5, y: 0 }, 0), hands.nearest({ x: 5.1, y: 0 }, 0)], [4, null]);
});

test("a grid's body may search another grid", () => {
  const { query, crowd } = row(1500);
  const byCompany = grid(query, { cell: 1 }, (disc) => {
    const count = float(0).toVar();
    crowd.near(vec2(disc), 2, () => count.addAssign(1));
    return { at: vec2(count, crowd.nearest(vec2(disc)).get(Disc).x.sub(disc.x)) };
  });
  byCompany.update();
  assert.deepEqual(byCompany.inBox({ x: 0, y: -1 }, { x: 3, y: -1 }), list(2, 1499, 1500));
});

test('a large crowd with one entity far away and one giant gives all its pairs', () => {
  const world = new World();
  for (let i = 0; i < 100 * 100; i++) world.spawn(Disc.with({ x: i % 100, y: Math.floor(i / 100), radius: 0.5 }));
  world.spawn(Disc.with({ x: -1e12, y: 1e12 }));
  world.spawn(Disc.with({ radius: 1e5 }));
  const crowd = gridOf(world.query(Disc), 1);
  crowd.update();
  assert.equal(crowd.pairs().length / 2, 2 * 100 * 99 + 100 * 100);
});
