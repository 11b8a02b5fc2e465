import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, ref, u8, World } from 'entity-wasm';
import { float, grid, kernel, vec2 } from 'entity-wasm/kernel';
import { Disc, gridOf, list, ORIGIN, row } from '../support/grids/row.js';
import { collect, fill, refuses, refusesUnchanged } from '../support/helpers.js';

const WIDE_FIELDS = Array.from({ length: 64 }, (_, i) => `f${i}`);
const Wide = defineComponent('Wide', { to: ref(), ...Object.fromEntries(WIDE_FIELDS.map((name) => [name, 1])) });

const reserved = (world) => world.stats().reservedBytes;
const pushOf = ({ query, crowd }) =>
  kernel(query, {}, (_, disc) => crowd.near(vec2(disc), 1, (_id, { y }) => disc.y.addAssign(y.add(1))));

/** Runs `round` a few times, and then many more, which must not make memory grow. */
function assertSettles(world, rounds, round) {
  for (let i = 0; i < 10; i++) round(i);
  const before = reserved(world);
  for (let i = 0; i < rounds; i++) round(i);
  assert.equal(reserved(world), before);
}

test('a grid is no part of usedBytes or of the checksum', () => {
  const { world, query } = row(2000);
  const state = () => [world.stats().usedBytes, world.checksum()];
  const before = state();
  const crowd = gridOf(query);
  for (const use of [() => crowd.update(), () => crowd.pairs(3), () => crowd.dispose()]) {
    use();
    assert.deepEqual(state(), before);
  }
});

test('thousands of rollbacks and updates leak no memory', () => {
  const { world, crowd } = row(50);
  const snapshots = [world.snapshot(), world.snapshot()];
  assertSettles(world, 3000, (i) => {
    world.restore(snapshots[i % 2]);
    crowd.update();
    world.snapshot(snapshots[(i + 1) % 2]);
  });
});

test('a grid that keeps growing and shrinking leaks no memory', () => {
  const { world, crowd } = row(1);
  assertSettles(world, 200, () => {
    const ids = world.spawnMany(500, Disc);
    crowd.update();
    world.destroyMany(ids);
    crowd.update();
  });
});

test('dispose frees the memory', () => {
  const { world, query } = row(300);
  assertSettles(world, 100, () => {
    const crowd = gridOf(query);
    crowd.update();
    crowd.dispose();
  });
});

function updatedGridOf(query) {
  const crowd = gridOf(query);
  crowd.update();
  return crowd;
}

test('a new grid in each frame of one synchronous loop does not fill the world', () => {
  const { query } = row(2000, [], { maxMemory: 2 ** 22 });
  for (let x = 1; x <= 200; x++) assert.equal(updatedGridOf(query).nearest({ x, y: 0 }), x);
});

test('grids that are kept, if only by a kernel, answer as before while others come and go', async () => {
  const { query, crowd: first } = row(2000, [], { maxMemory: 2 ** 22 });
  const second = updatedGridOf(query);
  const counterOver = (...grids) =>
    kernel(query, {}, (_, disc) => {
      const count = float(0).toVar();
      for (const each of grids) each.near(vec2(disc), 1, () => count.addAssign(1));
      return count.sum();
    });
  const countNeighbours = counterOver(updatedGridOf(query), updatedGridOf(query));
  const questions = [countNeighbours, () => first.pairsWith(second, 1), () => first.within({ x: 9, y: 0 }, 2)];
  const answers = questions.map((ask) => ask());
  assert.equal(answers[0], 4 * 1999);
  await collect();
  for (const [i, ask] of questions.entries()) {
    for (let frame = 0; frame < 40; frame++) updatedGridOf(query);
    assert.deepEqual(ask(), answers[i]);
  }
  second.update();
  assert.deepEqual(questions[1](), answers[1]);
});

test('memory follows the number of entities, also with one far away, one giant and any cell', () => {
  const { world, query, crowd } = row(5000, [], { maxMemory: 2 ** 20 });
  crowd.dispose();
  world.set(1, Disc, { x: -3e38, y: 3e38 });
  world.set(2, Disc, { radius: 1e9 });
  for (const cell of [1e-20, 1, 1e20]) {
    const each = gridOf(query, cell);
    each.update();
    assert.deepEqual(each.within({ x: 77, y: 0 }, 0), list(2, 77));
    each.dispose();
  }
});

/** What stops the spawns in a full world may be one large table, so columns take the rest. */
function takeWhatIsLeft(world) {
  refuses('OUT_OF_MEMORY', () => {
    for (let i = 0; ; i++) world.query(Disc).addAll(defineComponent(`Ballast${i}`, { n: u8() }));
  });
}

function fullRow() {
  const scene = row(3000, [], { maxMemory: 2 ** 20 });
  fill(scene.world, Disc.with({ y: 0.5 }));
  takeWhatIsLeft(scene.world);
  return scene;
}

test('within, inBox, nearest and raycast work in a full world', () => {
  const { world, crowd } = fullRow();
  world.destroy(1);
  const members = world.entities().subarray(0, 2999);
  assert.deepEqual(crowd.within(ORIGIN, Infinity), members);
  assert.deepEqual(crowd.inBox(ORIGIN, { x: 3000, y: 1 }), members);
  assert.equal(crowd.nearest(ORIGIN), 2);
  assert.deepEqual(crowd.raycast(ORIGIN, { x: 3000, y: 0 }), { id: 2, distance: 2 });
  for (let x = 2; x < 1000; x++) assert.equal(crowd.nearest({ x, y: 50 }), x);
});

test('in a full world, the searches that rank entities work, also for more than the reserve holds', () => {
  const { world, crowd } = row(20_000, [], { maxMemory: 2 ** 22 });
  fill(world, Disc);
  takeWhatIsLeft(world);
  const searches = {
    nearestMany: (last) => crowd.nearestMany(ORIGIN, last).at(-1),
    nearest: (last) => crowd.nearest(ORIGIN, undefined, (id) => id === last),
    raycast: (last) => crowd.raycast(ORIGIN, { x: 1e5, y: 0 }, { where: (id) => id === last }).id,
  };
  for (const search of Object.values(searches)) assert.equal(search(50), 50);
  for (const search of Object.values(searches)) assert.equal(search(20_000), 20_000);
});

test('in a full world, within lists more ids than the reserve holds', () => {
  const { world, crowd } = row(20_000, [], { maxMemory: 2 ** 22 });
  const members = world.entities();
  fill(world, Disc);
  assert.deepEqual(crowd.within(ORIGIN, Infinity), members);
  assert.deepEqual(crowd.inBox({ x: 5, y: 0 }, { x: 19_000, y: 0 }), members.subarray(4, 19_000));
});

test('in a full world, update, pairs and near are refused whole, and work once there is room', () => {
  const scene = fullRow();
  const { world, crowd } = scene;
  const calls = [() => crowd.update(), () => crowd.pairs(9), pushOf(scene)];
  for (const call of calls) refusesUnchanged(world, 'OUT_OF_MEMORY', call, /maxMemory/);
  assert.deepEqual(crowd.within(ORIGIN, 2), list(1, 2));
  world.destroyMany(world.entities().subarray(3));
  assert.deepEqual(calls.map((call) => call())[1], list(1, 2, 1, 3, 2, 3));
  assert.equal(world.get(2, Disc).y, 2);
});

test('an update whose body runs out of memory keeps none of it', () => {
  const { query, crowd } = row(800, [Wide], { maxMemory: 2 ** 20 });
  const greedy = grid(query, { cell: 1 }, (disc) => {
    const radius = float(0).toVar();
    crowd.near(vec2(disc), 1, (_id, _disc, theirs) => {
      for (const name of WIDE_FIELDS) radius.addAssign(theirs[name]);
    });
    return { at: vec2(disc), radius };
  });
  for (let i = 0; i < 20; i++) refuses('OUT_OF_MEMORY', () => greedy.update());
  const modest = gridOf(query);
  modest.update();
  assert.equal(modest.nearest(ORIGIN), 1);
});

test('more than 2^24 pairs is OUT_OF_MEMORY, with no attempt to find room for them', () => {
  const { world, crowd } = row(0);
  world.spawnMany(5794, Disc);
  crowd.update();
  const before = reserved(world);
  for (const call of [() => crowd.pairs(), () => crowd.pairsWith(crowd)])
    refuses('OUT_OF_MEMORY', call, /2\^24.*reach/);
  assert.equal(reserved(world), before);
});

test('pairs grows the memory for as many as there are', () => {
  const { crowd } = row(400);
  const pairs = crowd.pairs(Infinity);
  assert.deepEqual([pairs.length, pairs.subarray(-6)], [400 * 399, list(398, 399, 398, 400, 399, 400)]);
});

test('a grid is made, updated and searched under chunks', () => {
  const { query } = row(3);
  const seen = [];
  query.chunks(({ rows }, { y }) => {
    const crowd = gridOf(query);
    crowd.update();
    pushOf({ query, crowd })();
    seen.push(crowd.within(ORIGIN, 2), crowd.pairs(1), y[rows[1]]);
  });
  assert.deepEqual(seen, [list(1, 2), list(1, 2, 2, 3), 2]);
});

/** `call` must be refused under `chunks`, where `meanwhile` then runs. Returns what it gives afterwards. */
function afterPinned(world, call, meanwhile = () => {}) {
  let calls = 0;
  world.query().chunks(() => {
    if (calls++ > 0) return;
    refusesUnchanged(world, 'MEMORY_PINNED', call, /chunks/);
    meanwhile();
  });
  return call();
}

test('under chunks, an update that needs memory to grow is refused, and the grid is as it was', () => {
  const { world, crowd } = row(2);
  world.spawnMany(250_000, Disc.with({ x: NaN }));
  world.set(2, Disc, { x: 9 });
  afterPinned(
    world,
    () => crowd.update(),
    () => assert.deepEqual(crowd.within(ORIGIN, 2), list(1, 2)),
  );
  assert.deepEqual(crowd.within(ORIGIN, 2), list(1));
});

test('under chunks, pairs that need memory to grow are refused', () => {
  const { world, crowd } = row(1100);
  assert.equal(afterPinned(world, () => crowd.pairs(Infinity)).length, 1100 * 1099);
});

const READERS = {
  near: (crowd, _own, read) => crowd.near(vec2(0), 0, (_id, _disc, theirs) => read(theirs)),
  get: (_crowd, own, read) => read(own.to.get(Wide)),
};

for (const [name, reader] of Object.entries(READERS)) {
  test(`under chunks, a kernel that needs memory to grow for ${name} is refused whole`, () => {
    // The kernel copies about as much as the world holds, and `chunks` makes room for only half of that.
    const world = new World({ initialMemory: 44 * 2 ** 20 });
    const ids = world.spawnMany(40_000, Disc.with({ x: 9 }), Wide.with({ to: 1 }));
    world.set(1, Disc, { x: 0 });
    const query = world.query(Disc, Wide);
    const crowd = gridOf(query);
    crowd.update();
    const gather = kernel(query, {}, (_, _disc, own) =>
      reader(crowd, own, (theirs) => {
        for (const field of WIDE_FIELDS) own[field].addAssign(theirs[field]);
      }),
    );
    afterPinned(world, () => gather({}, [ids[5]]));
    assert.equal(world.get(ids[5], Wide).f63, 2);
  });
}
