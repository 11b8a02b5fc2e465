import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { World } from 'entity-wasm';
import { kernel, sum } from 'entity-wasm/systems';
import { startThreads } from 'entity-wasm/threads';
import { smallWorld } from '../support/helpers.js';
import { crowdIn, RUNS, Spark } from './support/scenes.js';
import { byCaller, byHelpers, offerEverything, shareEverything, withThreads } from './support/sharing.js';

shareEverything();

const newCrowd = () => crowdIn(smallWorld(), 3000);
const newMeasure = () => RUNS['totals and lists'](newCrowd());
const MEASURED = newMeasure()();

test('a world from before the start stays on one thread', async () => {
  const measure = newMeasure();
  await withThreads(2, () => assert.deepEqual(byCaller(measure), MEASURED));
});

test('after a stop a world goes on alone, and after another start it has the new helpers', async () => {
  const first = await startThreads({ count: 2 });
  const measure = newMeasure();
  assert.deepEqual(byHelpers(measure), MEASURED);
  const stopped = first.stop();
  assert.deepEqual([first.count, byCaller(measure)], [1, MEASURED]);
  await stopped;
  for (const count of [8, 3]) {
    await withThreads(count, async (threads) => {
      await first.stop();
      assert.deepEqual([threads.count, byHelpers(measure)], [count, MEASURED]);
    });
    assert.deepEqual(byCaller(measure), MEASURED);
  }
});

test('a start need not wait for the stop before it', async () => {
  const stopped = (await startThreads({ count: 3 })).stop();
  await withThreads(2, async () => {
    await stopped;
    assert.deepEqual(byHelpers(newMeasure()), MEASURED);
  });
});

test('a hook may stop the threads, and the other commands still run', async () => {
  function story(stop, run) {
    const crowd = newCrowd();
    const burn = RUNS.commands(crowd);
    crowd.world.onAdd(Spark, stop);
    run(burn);
    byCaller(burn);
    return crowd.world.checksum();
  }
  const alone = story(() => {}, byCaller);
  await withThreads(3, ({ stop }) => assert.equal(story(stop, byHelpers), alone));
});

test("a getter among a call's uniforms or ids may stop the threads", async () => {
  const calls = [
    (add, stop) => add(Object.defineProperty({}, 'step', { enumerable: true, get: () => stop() && 1 })),
    (add, stop, ids) => add({ step: 1 }, Object.defineProperty([...ids], 0, { get: () => stop() && ids[0] })),
  ];
  for (const call of calls) {
    await withThreads(3, (threads) => {
      const { dots, ids } = newCrowd();
      const add = kernel(dots, { step: 2 }, ({ step }, dot) => {
        'use kernel';
        dot.mark += step;
        return sum(dot.mark);
      });
      assert.equal(byHelpers(add), 2 * ids.length);
      assert.deepEqual([byCaller(() => call(add, threads.stop, ids)), threads.count], [3 * ids.length, 1]);
    });
  }
});

test('two starts at once give the same threads, and one with another count is refused', async () => {
  const starts = [{ count: 3 }, { count: 3 }, undefined, { count: 2 }].map((options) => startThreads(options));
  await assert.rejects(starts.pop(), { code: 'ECS.INVALID_ARGUMENT', message: /3 threads.*stop\(\)/ });
  const [threads, ...others] = await Promise.all(starts);
  for (const other of others) assert.equal(other, threads);
  assert.deepEqual([threads.count, byHelpers(newMeasure())], [3, MEASURED]);
  await threads.stop();
});

test('a count of 1 starts nothing, gives no reason, and does not stand in the way of another start', async () => {
  const { count, reason } = await startThreads({ count: 1 });
  assert.deepEqual([count, reason, byCaller(() => newMeasure()())], [1, null, MEASURED]);
  await withThreads(2, () => assert.deepEqual(byHelpers(newMeasure()), MEASURED));
});

test('the most threads that are allowed all work', () =>
  withThreads(32, () => assert.deepEqual(byHelpers(newMeasure()), MEASURED)));

test('a bad option is refused by name, and starts nothing', async () => {
  const cases = [
    ...[0, -1, 33, 2.5, Number.NaN, Infinity, '2', null, 2n].map((count) => [[{ count }], /count/]),
    ...[3, null, {}].map((workerUrl) => [[{ count: 2, workerUrl }], /workerUrl/]),
    [[{ threads: 2 }], /threads/],
    [[4], /startThreads/],
    [[null], /startThreads/],
    [[{}, {}], /startThreads/],
  ];
  for (const [given, message] of cases) {
    await assert.rejects(startThreads(...given), { code: 'ECS.INVALID_ARGUMENT', message });
  }
  assert.deepEqual(
    byCaller(() => newMeasure()()),
    MEASURED,
  );
});

test('a world that is refused a shared memory gives the threads a reason, and other worlds still have them', (t) =>
  withThreads(2, (threads) => {
    const { Memory } = WebAssembly;
    t.after(() => Object.assign(WebAssembly, { Memory }));
    WebAssembly.Memory = class extends Memory {
      constructor(limits) {
        if (limits.shared && limits.maximum > 1024) throw new RangeError('could not allocate memory');
        super(limits);
      }
    };
    assert.deepEqual(byCaller(newMeasure()), MEASURED);
    assert.match(threads.reason, /maxMemory/);
    const smaller = new World({ initialMemory: 2 ** 18, maxMemory: 2 ** 26 });
    assert.deepEqual(byHelpers(RUNS['totals and lists'](crowdIn(smaller, 3000))), MEASURED);
  }));

test('workers that cannot be replaced give the threads a reason', (t) =>
  withThreads(2, async (threads) => {
    t.mock.method(Worker.prototype, 'postMessage', function () {
      this.terminate();
    });
    offerEverything();
    t.after(shareEverything);
    // This many worlds have the workers replaced.
    for (let i = 0; i < 33; i++) assert.deepEqual(newMeasure()(), MEASURED);
    for (let naps = 0; threads.reason === null && naps < 500; naps++) await setTimeout(20);
    assert.match(threads.reason, /worker could not start/);
  }));
