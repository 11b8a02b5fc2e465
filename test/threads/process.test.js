// When workers start and end, and what they cost meanwhile.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { measure } from './support/process.js';

test('a process exits by itself while its threads run, also right after a team was replaced', () => {
  const started = measure(`
    await startThreads({ count: 3 });
    byHelpers(stepIn(3000));
    offerEverything();
    for (let i = 0; i < 32; i++) stepIn(3000)();
    process.on('exit', () => print(workers.started));`);
  assert.ok(started >= 4, `${started}`);
});

test('stop() resolves once every worker has ended, however far a new team has got with starting', () => {
  const seen = measure(`
    const seen = [];
    offerEverything();
    for (const wait of [0, 20, 200]) {
      const threads = await startThreads({ count: 3 });
      for (let i = 0; i < 33; i++) stepIn(3000)();
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
      await threads.stop();
      seen.push([workers.started, workers.ended]);
    }
    print(seen);`);
  assert.deepEqual(
    seen,
    [4, 8, 12].map((count) => [count, count]),
  );
});

test('worlds that are kept do not have workers started again and again, however many they are', () => {
  const started = measure(`
    await startThreads({ count: 2 });
    const steps = Array.from({ length: 70 }, () => stepIn(3000));
    async function frame() {
      for (const step of steps) byHelpers(step);
      await collect();
      return workers.started;
    }
    print([await frame(), await frame(), await frame()]);`);
  assert.deepEqual(started, [3, 3, 3]);
});

test('calls go on when a worker has been ended from outside, and when no new one can start', () => {
  const [totals, started, ended] = measure(`
    import { Worker } from 'node:worker_threads';
    const all = [];
    process.on('worker', (worker) => all.push(worker));
    const threads = await startThreads({ count: 3 });
    function countIn(world) {
      world.spawnMany(3000, Position);
      return kernel(world.query(Position), {}, (_, { x }) => x.equal(x).count());
    }
    const count = countIn(new World());
    const totals = [byHelpers(count)];
    await all[0].terminate();
    totals.push(byHelpers(count));
    await all[1].terminate();
    offerEverything();
    totals.push(count());
    Worker.prototype.postMessage = function (message) {
      if (message.type === 'start') throw new Error('no more workers');
    };
    for (let i = 0; i < 33; i++) totals.push(countIn(new World({ initialMemory: 2 ** 18 }))());
    await sleep(0);
    await threads.stop();
    print([totals, workers.started, workers.ended]);`);
  assert.deepEqual([totals, started, ended], [Array(36).fill(3000), 4, 4]);
});

test('an idle pool takes no processor time', () => {
  const least = measure(`
    await startThreads({ count: 8 });
    const step = stepIn(3000);
    byHelpers(step);
    // The engine may still be compiling in the first rounds.
    let least = Infinity;
    for (let round = 0; round < 30 && least > 1000; round++) {
      const before = process.cpuUsage();
      await sleep(200);
      const { user, system } = process.cpuUsage(before);
      least = Math.min(least, user + system);
    }
    step();
    print(least);`);
  assert.ok(least <= 1000, `${least} microseconds in a fifth of a second`);
});

test('the caller may itself be a worker, which then ends by itself', () => {
  const inWorker = `
    import('entity-wasm/threads').then(async ({ startThreads }) => {
      const { World, defineComponent } = await import('entity-wasm');
      const { kernel } = await import('entity-wasm/kernel');
      const { byHelpers, shareEverything } = await import('./test/threads/support/sharing.js');
      shareEverything();
      const { count } = await startThreads({ count: 3 });
      const [world, One] = [new World(), defineComponent('One', { n: 1 })];
      world.spawnMany(5000, One);
      const total = byHelpers(kernel(world.query(One), {}, (_, { n }) => n.sum()));
      require('node:worker_threads').parentPort.postMessage([count, total]);
    });`;
  const seen = measure(`
    import { Worker } from 'node:worker_threads';
    const seen = [];
    const worker = new Worker(${JSON.stringify(inWorker)}, { eval: true, execArgv: [] });
    worker.on('message', (message) => seen.push(...message));
    worker.on('exit', (code) => print([...seen, code]));`);
  assert.deepEqual(seen, [3, 5000, 0]);
});
