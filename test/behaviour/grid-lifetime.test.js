import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, load, not, redefine, save, World } from 'entity-wasm';
import { grid, kernel, pack, vec2 } from 'entity-wasm/kernel';
import { Disc, discOf, gridOf, list, ORIGIN, row } from '../support/grids/row.js';
import { Frozen, Health, refuses, refusesUnchanged } from '../support/helpers.js';

const components = [Disc, Health];

/** A row of three, with a call for each way to search its grid. One of them pairs it with `other`. */
function searchable() {
  const { world, query, crowd } = row(3);
  const other = gridOf(query);
  const push = kernel(query, {}, (_, disc) => crowd.near(vec2(disc), 1, (_id, { x }) => disc.y.addAssign(x)));
  const draw = pack(query, {}, (_, disc) => [crowd.nearest(vec2(disc))]);
  const aim = kernel(query, {}, (_, disc) => crowd.raycast(vec2(disc), vec2(0)).id.exists());
  const searches = [
    () => crowd.within(ORIGIN, 1),
    () => crowd.inBox(ORIGIN, ORIGIN),
    () => crowd.nearest(ORIGIN),
    () => crowd.nearest(ORIGIN, 9, () => true),
    () => crowd.nearestMany(ORIGIN, 2),
    () => crowd.raycast(ORIGIN, ORIGIN),
    () => aim(),
    () => crowd.pairs(),
    () => crowd.pairsWith(other),
    () => other.pairsWith(crowd),
    () => push(),
    () => push({}, []),
    () => draw(new Uint32Array(9)),
  ];
  other.update();
  const refusesAll = (code, message) => {
    for (const search of searches) refusesUnchanged(world, code, search, message);
  };
  return { world, crowd, other, push, refusesAll };
}

function assertIsRow({ world, crowd, push }) {
  push();
  assert.deepEqual([crowd.within(ORIGIN, 2), crowd.pairs(1), world.get(2, Disc).y], [list(1, 2), list(1, 2, 2, 3), 4]);
}

test('before its first update a grid is stale, though a kernel can be made with it', () => {
  const { query } = row(3);
  const crowd = gridOf(query);
  const lonely = kernel(query, {}, (_, disc) => crowd.nearest(vec2(disc), 0).exists().not());
  for (const search of [lonely, () => crowd.within(ORIGIN, 1)]) refuses('GRID_STALE', search, /not been.*update\(\)/);
  crowd.update();
  assert.deepEqual(lonely(), list(1, 2, 3));
});

test('the error for a stale grid gives its name, or else its query', () => {
  const { world, query, crowd } = row(1);
  const named = grid(query, { cell: 1, name: 'walls' }, discOf);
  const unnamed = gridOf(world.query(Disc, not(Frozen)));
  refuses('GRID_STALE', () => crowd.pairsWith(named), /"walls"/);
  refuses('GRID_STALE', () => unnamed.pairsWith(crowd), /Disc, not\(Frozen\)/);
  const search = kernel(query, {}, (_, disc) => crowd.nearest(vec2(disc)).equal(named.nearest(vec2(disc))));
  refuses('GRID_STALE', search, /"walls"/);
});

const RESETS = {
  clear(world) {
    world.clear();
    for (const x of [1, 2, 3]) world.spawn(Disc.with({ x }));
  },
  restore: (world) => world.restore(world.snapshot()),
  'a replacing load': (world) => load(world, save(world), { components }),
};

for (const [name, reset] of Object.entries(RESETS)) {
  test(`after ${name}, a grid is stale until its next update`, () => {
    const scene = searchable();
    reset(scene.world);
    scene.other.update();
    scene.refusesAll('GRID_STALE', /reset.*update\(\)/);
    scene.crowd.update();
    assertIsRow(scene);
  });

  test(`a grid can be updated by the onReset hook of ${name}`, () => {
    const { world, query, crowd } = row(3);
    let matching;
    world.onReset(() => {
      crowd.update();
      matching = query.ids();
    });
    reset(world);
    world.spawnMany(3000, Health);
    assert.deepEqual(crowd.within(ORIGIN, 9), matching);
  });

  test(`disposing of a grid after ${name} leaves alone what has taken its memory`, () => {
    const { world, query } = row(3);
    const [old, heir] = [gridOf(query), gridOf(query)];
    for (const each of [old, old, heir]) {
      reset(world);
      each.update();
    }
    old.dispose();
    world.destroy(1);
    gridOf(world.query(Disc, Health)).update();
    assert.deepEqual(heir.within(ORIGIN, 9), list(2, 3));
  });
}

test('a refused load leaves a grid working', () => {
  const scene = searchable();
  const text = save(scene.world);
  refuses('INVALID_SAVE', () => load(scene.world, text.slice(0, -9), { components }));
  refuses('INVALID_SAVE', () => load(scene.world, text.replace('"x"', '"w"'), { components }), /"w"|\.w/);
  assertIsRow(scene);
});

for (const merge of [false, true]) {
  test(`a ${merge ? 'merging' : 'replacing'} load that runs out of memory leaves a grid working`, () => {
    const source = new World();
    source.spawnMany(12_000, Disc, Health);
    const { world, crowd } = row(500, [], { maxMemory: 2 ** 18 });
    const answers = () => [crowd.within({ x: 250, y: 0 }, 99), crowd.nearest(ORIGIN), crowd.pairs(1)];
    const before = answers();
    refusesUnchanged(world, 'OUT_OF_MEMORY', () => load(world, save(source), { components, merge }));
    world.spawn(Health);
    assert.deepEqual(answers(), before);
    crowd.update();
    assert.deepEqual(answers(), before);
  });
}

test('a merging load, a snapshot and destroyAll are no resets', () => {
  const scene = searchable();
  scene.world.snapshot();
  load(scene.world, save(scene.world), { components, merge: true });
  assertIsRow(scene);
  scene.world.destroyAll();
  assert.deepEqual([scene.crowd.within(ORIGIN, 9), scene.crowd.pairs(9)], [list(), list()]);
});

test("a reset by an argument's getter or iterator makes the grid stale for that same call", () => {
  const calls = [
    ({ crowd }, reset) => crowd.within(Object.defineProperty({ x: 0 }, 'y', { get: () => reset() ?? 0 }), 1),
    ({ crowd }, reset) => crowd.nearest(Object.defineProperty({ x: 0 }, 'y', { get: () => reset() ?? 0 })),
    ({ crowd }, reset) => crowd.nearestMany(Object.defineProperty({ x: 0 }, 'y', { get: () => reset() ?? 0 }), 1),
    ({ crowd }, reset) => crowd.raycast(ORIGIN, Object.defineProperty({ x: 0 }, 'y', { get: () => reset() ?? 0 })),
    ({ crowd }, reset) =>
      crowd.raycast(ORIGIN, ORIGIN, Object.defineProperty({}, 'radius', { get: () => reset() ?? 0 })),
    ({ push }, reset) => push({}, { [Symbol.iterator]: () => reset() ?? [1, 2].values() }),
  ];
  for (const call of calls) {
    const scene = searchable();
    refuses('GRID_STALE', () => call(scene, () => RESETS.restore(scene.world)));
  }
});

test('after dispose, a grid and the kernels that use it throw, and other grids go on', () => {
  const { world, crowd, other, refusesAll } = searchable();
  crowd.dispose();
  crowd.dispose();
  refusesAll('INVALID_ARGUMENT', /disposed/);
  refuses('INVALID_ARGUMENT', () => crowd.update(), /disposed/);
  for (const search of [(at) => crowd.near(at, 1, () => {}), (at) => void crowd.nearest(at)]) {
    refuses('INVALID_ARGUMENT', () => kernel(world.query(Disc), {}, (_, disc) => search(vec2(disc))), /disposed/);
  }
  assert.deepEqual(other.pairs(1), list(1, 2, 2, 3));
});

test('a grid and its kernels outlive a redefinition with the same fields', () => {
  const scene = searchable();
  redefine(scene.world, [defineComponent('Disc', { radius: f32(5), y: f32(), x: f32() })]);
  assertIsRow(scene);
  scene.crowd.update();
  assert.deepEqual(scene.crowd.within({ x: 2, y: 4 }, 0), list(2));
});

test('a grid outlives the redefinition of a component that it does not use', () => {
  const scene = searchable();
  scene.world.query(Disc).addAll(Health);
  redefine(scene.world, [defineComponent('Health', { hp: f32(), armour: 0 })]);
  assertIsRow(scene);
});

test('after a redefinition with other fields, using the grid throws and names redefine', () => {
  const { world, crowd, refusesAll } = searchable();
  world.spawn(Health);
  const seek = kernel(world.query(Health), {}, (_, { hp }) => crowd.near(vec2(0), 9, (_id, { x }) => hp.addAssign(x)));
  redefine(world, [defineComponent('Disc', { x: 0, y: 0 })]);
  refusesAll('COMPONENT_NAME_CONFLICT', /redefine/);
  for (const use of [seek, () => crowd.update()]) refusesUnchanged(world, 'COMPONENT_NAME_CONFLICT', use, /redefine/);
  crowd.dispose();
});
