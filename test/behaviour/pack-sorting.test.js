import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, f64, i32, u8, World } from 'entity-wasm';
import { entityId, pack, vec2 } from 'entity-wasm/kernel';
import { Dice } from '../support/dice.js';
import { fill, NOT_IDS, refuses, refusesEach, refusesUnchanged, smallWorld } from '../support/helpers.js';

const Sprite = defineComponent('Sprite', { narrow: f32(), wide: f64(), whole: i32(), small: u8(), shown: true });
const KEY_FIELDS = ['narrow', 'wide', 'whole', 'small'];
const AWKWARD = [NaN, -NaN, 0, -0, Infinity, -Infinity, 1e-320, -1e-320, 1e-45, 3e38, -3e38, 1e300, -1e300, 1, -1];

/** Ways to draw a key, which aim at each path of the sort. */
const KEYS = {
  'spread out': (dice) => dice.between(-500, 500),
  'all equal': () => 7,
  'all NaN': () => NaN,
  'few different': (dice) => dice.below(5),
  'equal in small groups': (dice, count) => dice.below(count / 4),
  'equal in groups of dozens': (dice, count) => dice.below(count / 60),
  'closer than an f32 can tell': (dice) => 2 ** 30 + dice.below(60) + dice.below(3) * 2 ** -20,
  'bunched, with a few far away': (dice) => (dice.oneIn(50) ? 1e30 : dice.between(-1, 1)),
  'of every size': (dice) => dice.pick([1, -1]) * 2 ** dice.between(-160, 140),
  awkward: (dice) => dice.pick(AWKWARD),
};

/** With `isChurned`, storage has gaps and is not in id order. `rows` are in storage order. */
function sceneOf(count, drawKey, isChurned = true) {
  const dice = new Dice(count);
  const world = smallWorld();
  if (isChurned) world.destroyMany(dice.shuffled(world.spawnMany(2 * count, Sprite)).slice(count / 2));
  const query = world.query(Sprite);
  world.spawnMany(count - query.ids().length, Sprite);
  const rows = [];
  query.each((id, sprite) => {
    for (const field of KEY_FIELDS) sprite[field] = drawKey(dice, count);
    sprite.shown = !dice.oneIn(3);
    rows.push({ id, ...sprite.toJSON() });
  });
  return { world, query, rows };
}

const idsOf = (rows) => rows.map(({ id }) => id);
const shownOf = (rows) => rows.filter(({ shown }) => shown);
const sortedBy = (field, rows) =>
  [...rows].sort((a, b) => Number.isNaN(a[field]) - Number.isNaN(b[field]) || a[field] - b[field] || a.id - b.id);

/** The array is only just long enough. */
function assertPacks(draw, wanted, { ids, width = 1 } = {}) {
  for (const Output of [Float32Array, Float64Array, Int32Array]) {
    const out = new Output(wanted.length);
    assert.equal(draw(out, {}, ids), wanted.length / width);
    assert.deepEqual(out, Output.from(wanted));
  }
}

for (const [name, drawKey] of Object.entries(KEYS)) {
  test(`sortBy ascends, with NaN last and ties by id, for keys that are ${name}`, () => {
    for (const [count, isChurned] of [
      [1, false],
      [2, true],
      [7, true],
      [130, true],
      [3000, true],
      [3000, false],
    ]) {
      const { query, rows } = sceneOf(count, drawKey, isChurned);
      for (const field of KEY_FIELDS) {
        const all = pack(query, {}, (_, sprite) => ({ values: [entityId], sortBy: sprite[field] }));
        const some = pack(query, {}, (_, sprite) => ({
          values: [entityId],
          sortBy: sprite[field],
          where: sprite.shown,
        }));
        assertPacks(all, idsOf(sortedBy(field, rows)));
        assertPacks(some, idsOf(sortedBy(field, shownOf(rows))));
      }
    }
  });
}

test('a long list of tuples of any width is sorted whole', () => {
  const { query, rows } = sceneOf(20_000, KEYS['spread out']);
  for (const width of [1, 2, 3, 4, 5, 8, 9]) {
    const offsets = Array.from({ length: width }, (_, i) => i);
    for (const field of ['narrow', 'wide']) {
      const draw = pack(query, {}, (_, sprite) => ({
        values: offsets.map((i) => sprite.whole.add(i)),
        sortBy: sprite[field],
      }));
      assertPacks(
        draw,
        sortedBy(field, rows).flatMap(({ whole }) => offsets.map((i) => whole + i)),
        { width },
      );
    }
  }
});

test("where alone keeps each's order, or that of the ids", () => {
  const { query, rows } = sceneOf(9000, KEYS['spread out']);
  const draw = pack(query, {}, (_, { shown }) => ({ values: [entityId], where: shown }));
  assertPacks(draw, idsOf(shownOf(rows)));
  const listed = new Dice(1).shuffled(rows).slice(1000);
  assertPacks(draw, idsOf(shownOf(listed)), { ids: [...NOT_IDS, ...idsOf(listed), ...idsOf(listed)] });
});

test('with sortBy, the ids choose the entities but not their order', () => {
  const { query, rows } = sceneOf(3000, KEYS['few different']);
  const draw = pack(query, {}, (_, { shown, narrow }) => ({ values: [entityId], where: shown, sortBy: narrow }));
  const listed = new Dice(1).shuffled(rows).slice(1000);
  assertPacks(draw, idsOf(sortedBy('narrow', shownOf(listed))), { ids: [...idsOf(listed), ...idsOf(listed)] });
  assertPacks(draw, [], { ids: [] });
});

test('where and sortBy may be constants, or be left out', () => {
  const { query, rows } = sceneOf(50, KEYS['spread out']);
  const drawOf = (options) => pack(query, {}, () => ({ values: [entityId], ...options }));
  assertPacks(drawOf({}), idsOf(rows));
  assertPacks(drawOf({ where: true, sortBy: undefined }), idsOf(rows));
  assertPacks(drawOf({ where: false, sortBy: 1 }), []);
  assertPacks(drawOf({ sortBy: -0 }), [...query.ids()]);
});

test('an array too short for those that pass is refused with the length needed, and nothing is written', () => {
  const { world, query, rows } = sceneOf(9000, KEYS['spread out']);
  const needed = 2 * shownOf(rows).length;
  for (const isSorted of [false, true]) {
    const draw = pack(query, {}, (_, { shown, narrow }) => ({
      values: [vec2(1)],
      where: shown,
      sortBy: isSorted ? narrow : undefined,
    }));
    const out = new Float32Array(needed + 1);
    refusesUnchanged(world, 'INVALID_ARGUMENT', () => draw(out.subarray(2)), new RegExp(`\\b${needed}\\b`));
    assert.ok(out.every((value) => value === 0));
    draw(out);
    assert.deepEqual([...out.subarray(-2)], [1, 0]);
  }
});

test('an array need hold only the ids of the entities that pass', () => {
  const world = new World();
  for (let id = 1; id <= 300; id++) world.spawn(Sprite.with({ whole: id }));
  const draw = pack(world.query(Sprite), { most: 0 }, ({ most }, { whole }) => ({
    values: [entityId],
    where: whole.lessThanEqual(most),
  }));
  const out = new Uint8Array(300);
  refuses('INVALID_ARGUMENT', () => draw(out, { most: 256 }), /\b256\b/);
  assert.equal(out[0], 0);
  assert.deepEqual([draw(out, { most: 255 }), out[254]], [255, 255]);
});

test('a full world sorts a few entities, and refuses many with nothing written', () => {
  const world = new World({ initialMemory: 2 ** 18, maxMemory: 2 ** 21 });
  const draw = pack(world.query(Sprite), {}, (_, { narrow }) => ({ values: [entityId], sortBy: narrow }));
  fill(world, Sprite);
  const out = new Float32Array(world.entities().length);
  refusesUnchanged(world, 'OUT_OF_MEMORY', () => draw(out), /pack/);
  assert.ok(out.every((value) => value === 0));
  assertPacks(draw, [1, 2, 3], { ids: [3, 1, 2] });
});

test('a result with a wrong key, or a value of the wrong sort, is refused', () => {
  const query = new World().query(Sprite);
  refusesEach(
    (resultOf) => pack(query, {}, (_, sprite) => resultOf(sprite)),
    [
      [({ wide }) => ({ sortBy: wide }), /values/],
      [({ wide }) => ({ values: wide }), /array/],
      [() => ({ values: [] }), /empty/],
      [({ wide }) => ({ values: [1], orderBy: wide }), /orderBy/],
      [({ wide }) => ({ values: [1], where: wide }), /where/],
      [({ shown }) => ({ values: [1], where: () => shown }), /function/],
      [() => ({ values: [1], sortBy: entityId }), /an id/],
      [({ wide }) => ({ values: [1], sortBy: vec2(wide) }), /vector/],
    ],
  );
});
