// Makes helpers take part in every job, and counts those that they do.
//
// A helper is free to come late, and then the caller does all the work. So the caller is held at the open gate. For every other
// job it waits until a helper has come and gone, which shows that helpers have run every slice. For the rest it waits only until
// one has joined, and they race.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { after, afterEach, before, beforeEach, describe } from 'node:test';
import { startThreads } from 'entity-wasm/threads';

/** Any file of the build under test, by its path in js/. */
export const inner = createRequire(import.meta.resolve('entity-wasm'));

export const IS_CHECKED = import.meta.resolve('entity-wasm').includes('/build/checked/');

const gate = inner('./threads/gate.js');
const { Program, Word, openGate } = gate;

/** How many jobs helpers have run alone: of grids' tasks, of interpreted programs, and of emitted ones. */
const helped = { task: 0, interpreted: 0, emitted: 0 };
const KINDS = { [Program.TASK]: 'task', [Program.INTERPRETER]: 'interpreted' };

const MOST_NAPS = 200_000;
const bed = new Int32Array(new SharedArrayBuffer(4));

function napUntil(isDone) {
  for (let naps = 0; !isDone(); naps++) {
    assert.ok(naps < MOST_NAPS, 'no helper has come');
    Atomics.wait(bed, 0, 0, 0.1);
  }
}

let jobCount = 0;
let races = true;

function openAndHold(words) {
  openGate(words);
  napUntil(() => Atomics.load(words, Word.JOINED) > 0);
  if (races && jobCount++ % 2 === 1) return;
  // The low bits count those that are inside.
  napUntil(() => (Atomics.load(words, Word.GATE) & 0xffff) === 0);
  helped[KINDS[words[Word.PROGRAM]] ?? 'emitted']++;
}

/** From now on, no call is too short to be offered to helpers. The caller does not wait for them. */
export function offerEverything() {
  Object.assign(inner('./threads/pool.js').LEAST_SHARED, { call: 0, job: 0 });
  gate.openGate = openGate;
}

/** As `offerEverything`, and the caller waits for them. */
export function shareEverything() {
  offerEverything();
  gate.openGate = openAndHold;
}

/** Runs an action, and gives its result. Helpers run every slice of its shared jobs, and there must be one of that kind. */
export function byHelpers(action, kind = 'emitted') {
  const earlier = helped[kind];
  races = false;
  try {
    const result = action();
    assert.ok(helped[kind] > earlier, `helpers ran no ${kind} job`);
    return result;
  } finally {
    races = true;
  }
}

/** As `byHelpers`, but there must be no shared job. */
export function byCaller(action) {
  const earlier = [jobCount, { ...helped }];
  const result = action();
  assert.deepEqual([jobCount, helped], earlier, 'a job was shared');
  return result;
}

/** Runs an action with this many threads, and gives its result. */
export async function withThreads(count, action) {
  const threads = await startThreads({ count });
  try {
    assert.deepEqual([threads.count, threads.reason], [count, null]);
    return await action(threads);
  } finally {
    await threads.stop();
  }
}

/** Defines tests that run with this many threads. Each fails unless helpers have run some job alone. */
export function describeWithThreads(count, defineTests) {
  describe(`with ${count} threads`, () => {
    let threads;
    before(async () => {
      shareEverything();
      threads = await startThreads({ count });
      assert.equal(threads.count, count);
    });
    beforeEach(() => {
      jobCount = helped.task = helped.interpreted = helped.emitted = 0;
    });
    afterEach(() => assert.ok(helped.task + helped.interpreted + helped.emitted > 0, 'helpers ran no job'));
    after(() => threads.stop());
    defineTests();
  });
}

/** Runs an action whose kernels are interpreted, as one that is too large for an engine is. */
export function interpreting(action) {
  const compile = inner('./kernel/program/compile.js');
  const { instantiateProgram } = compile;
  compile.instantiateProgram = () => undefined;
  try {
    return action();
  } finally {
    compile.instantiateProgram = instantiateProgram;
  }
}
