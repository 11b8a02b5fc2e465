// What a game may do between two calls. Each story is played with helpers and without, and must go the same way.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, Entity, f32, load, redefine, save, World } from 'entity-wasm';
import { entityId, grid, kernel, sum } from 'entity-wasm/systems';
import { refuses, smallWorld } from '../support/helpers.js';
import { crowdIn, Dot, digestOf, RUNS, Spark } from './support/scenes.js';
import { byHelpers, shareEverything, withThreads } from './support/sharing.js';

shareEverything();

const SIZE = 4000;

/** `story` gets the function to make its calls through, and gives what it has seen. */
function testStory(name, story) {
  test(name, async () => {
    const alone = digestOf(story((call) => call()));
    await withThreads(3, () => assert.equal(digestOf(story(byHelpers)), alone));
  });
}

/** A frame with a grid, totals, deferred writes and commands. */
function frameOf(crowd) {
  const cells = grid(crowd.dots, { cell: 2 }, (dot) => {
    'use kernel';
    return { at: dot };
  });
  const aim = kernel(crowd.dots, {}, (_, dot) => {
    'use kernel';
    dot.to = cells.nearest(dot, 2);
  });
  const calls = [aim, ...['totals and lists', 'deferred writes', 'commands'].map((name) => RUNS[name](crowd))];
  return () => {
    cells.update();
    return digestOf([calls.map((call) => call()), crowd.world.checksum()]);
  };
}

testStory('calls go on after the memory has grown', (run) => {
  const crowd = crowdIn(smallWorld(), SIZE);
  const { world } = crowd;
  const frame = frameOf(crowd);
  return [1, 2, 3].map(() => {
    const { reservedBytes } = world.stats();
    while (world.stats().reservedBytes === reservedBytes) world.spawnMany(5000, Spark);
    for (let x = 0; x < 1100; x++) world.spawn(Dot.with({ x, y: reservedBytes / 1e4 }));
    return run(frame);
  });
});

testStory('calls go on after clear, restore and load', (run) => {
  const crowd = crowdIn(smallWorld(), SIZE);
  const { world } = crowd;
  const frame = frameOf(crowd);
  const [snapshot, saved] = [world.snapshot(), save(world)];
  const resets = [
    () => undefined,
    () => [world.clear(), crowdIn(world, 2 * SIZE)],
    () => world.restore(snapshot),
    () => load(world, saved, { components: [Dot, Spark] }),
  ];
  return resets.map((reset) => {
    reset();
    return run(frame);
  });
});

testStory('calls go on after redefine, and a kernel over the old fields is refused', (run) => {
  const world = smallWorld();
  const grower = (Tree) =>
    kernel(world.query(Tree), {}, (_, tree) => {
      'use kernel';
      tree.height += entityId() / 7;
      return sum(tree.height);
    });
  const First = defineComponent('Tree', { height: f32(1), age: 0 });
  world.spawnMany(SIZE, First);
  const grow = grower(First);
  const seen = [run(grow)];
  redefine(world, [defineComponent('Tree', { age: 3, height: f32(2) })]);
  seen.push(run(grow));
  const Wider = defineComponent('Tree', { width: 0, height: f32(2) });
  redefine(world, [Wider]);
  refuses('COMPONENT_NAME_CONFLICT', grow, /Tree/);
  return [seen, run(grower(Wider)), world.checksum()];
});

testStory('a hook of a command may call a kernel, or reset the world', (run) => {
  const crowd = crowdIn(smallWorld(), SIZE);
  const [burn, measure] = [RUNS.commands(crowd), RUNS['totals and lists'](crowd)];
  const seen = [];
  crowd.world.onAdd(Spark, () => (seen.length < 3 ? seen.push(measure()) : crowd.world.clear()));
  run(burn);
  assert.deepEqual([seen.length, crowd.world.count], [3, 0]);
  crowdIn(crowd.world, SIZE);
  return [seen, run(measure)];
});

testStory('forty worlds take turns', (run) => {
  const calls = Array.from({ length: 40 }, (_, i) => RUNS['deferred writes'](crowdIn(smallWorld(), 1500 + i)));
  return [1, 2].map(() => calls.map((call) => digestOf(run(call))));
});

test('Entity.world uses threads', () =>
  withThreads(2, () => {
    const crowd = crowdIn(Entity.world, SIZE);
    assert.equal(byHelpers(RUNS['a plain pack'](crowd))[0], crowd.ids.length);
  }));

/** A call that leaves this many writes of each entity for its end. Gives the array that they go to. */
function writerOf({ dots }) {
  const totals = new Float32Array(16);
  const write = kernel(dots, { rounds: 0 }, ({ rounds }, { x }) => {
    'use kernel';
    for (let i = 0; i < rounds; i++) totals[i % 16] += x;
  });
  return (rounds) => {
    write({ rounds });
    return [...totals];
  };
}

testStory('a helper grows the memory in the middle of a job, and the caller can use all of it', (run) => {
  const crowd = crowdIn(smallWorld(), SIZE);
  const { world } = crowd;
  const write = writerOf(crowd);
  const seen = [run(() => write(1))];
  const { reservedBytes } = world.stats();
  seen.push(run(() => write(200)));
  assert.ok(world.stats().reservedBytes >= 4 * reservedBytes);
  const last = world.spawnMany(reservedBytes / 16, Spark).at(-1);
  world.get(last, Spark).heat = 7;
  assert.equal(world.read(last, Spark).heat, 7);
  return [seen, world.checksum()];
});

test('threads that grow the memory at once lose no write', async () => {
  const outcome = () => writerOf(crowdIn(smallWorld(), 3 * SIZE))(40);
  const alone = outcome();
  await withThreads(8, () => {
    for (let round = 0; round < 9; round++) assert.deepEqual(outcome(), alone);
  });
});

testStory('a helper that runs out of memory makes the call throw, and later calls work', (run) => {
  const crowd = crowdIn(new World({ initialMemory: 2 ** 18, maxMemory: 2 ** 22 }), SIZE);
  const write = writerOf(crowd);
  return [1, 2, 3].map(() => {
    run(() => refuses('OUT_OF_MEMORY', () => write(500), /maxMemory/));
    return [run(() => write(10)), crowd.world.checksum()];
  });
});

testStory('under chunks a helper takes memory while there is room, and cannot grow it', (run) => {
  const crowd = crowdIn(smallWorld(), SIZE);
  const write = writerOf(crowd);
  const seen = [];
  crowd.dots.chunks(({ rows }, { x }) => {
    if (seen.length > 0) return;
    seen.push(run(() => write(50)));
    run(() => refuses('MEMORY_PINNED', () => write(1000), /chunks/));
    x[rows[0]] = 1000;
    seen.push(run(() => write(1)));
  });
  return [seen, run(() => write(1000)), crowd.world.checksum()];
});

test('a world that fills up does all that it does on one thread, and is refused the same calls', async () => {
  const attempt = (call) => {
    try {
      return digestOf([call()]);
    } catch (error) {
      assert.equal(error.code, 'ECS.OUT_OF_MEMORY', error);
      return 'refused';
    }
  };
  function story(run) {
    const crowd = crowdIn(new World({ initialMemory: 2 ** 18, maxMemory: 2 ** 21 }), SIZE);
    const names = ['totals and lists', 'reads of others', 'a sorted pack', 'deferred writes', 'each pair once'];
    const calls = names.map((name) => RUNS[name](crowd));
    const seen = [digestOf(run(calls[0]))];
    while (attempt(() => crowd.world.spawnMany(3000, Spark)) !== 'refused') seen.push(calls.map(attempt));
    return [...seen, calls.map(attempt), crowd.world.count, crowd.world.checksum()];
  }
  const alone = story((call) => call());
  assert.ok(alone.at(-3).includes('refused'));
  await withThreads(8, () => assert.deepEqual(story(byHelpers), alone));
});
