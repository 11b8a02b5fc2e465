import assert from 'node:assert/strict';
import { test } from 'node:test';
import { onFallback } from './support/process.js';
import { outcomeOf, RUNS, TASKS } from './support/scenes.js';
import { byCaller, byHelpers, describeWithThreads, IS_CHECKED, interpreting } from './support/sharing.js';

/** Enough for several slices in each job, and for the loops of grids to be shared. */
const [RUN_SIZE, TASK_SIZE] = IS_CHECKED ? [700, 700] : [5000, 72_000];

const outcomesOf = (scenes, size) =>
  Object.fromEntries(Object.entries(scenes).map(([name, scene]) => [name, byCaller(() => outcomeOf(scene, size))]));
const alone = { ...outcomesOf(RUNS, RUN_SIZE), ...outcomesOf(TASKS, TASK_SIZE) };

const firstAs = (kind) => (call) => byHelpers(call, kind);

for (const count of [2, 3, 8]) {
  describeWithThreads(count, () => {
    for (const [name, scene] of Object.entries(RUNS)) {
      // A tiny page's wave is a single slice.
      if (IS_CHECKED && name === 'parents first') continue;
      test(`${name}: the bits are those of one thread, compiled or interpreted`, () => {
        assert.equal(outcomeOf(scene, RUN_SIZE, firstAs('emitted')), alone[name]);
        assert.equal(
          interpreting(() => outcomeOf(scene, RUN_SIZE, firstAs('interpreted'))),
          alone[name],
        );
      });
    }
    for (const [name, scene] of Object.entries(TASKS)) {
      test(`${name}: the bits are those of one thread`, () => {
        assert.equal(outcomeOf(scene, TASK_SIZE, firstAs('task')), alone[name]);
      });
    }
  });
}

function checkFallback() {
  const source = `
    import { startThreads } from 'entity-wasm/threads';
    import { outcomeOf, RUNS, TASKS } from './test/threads/support/scenes.js';
    const { count, reason } = await startThreads({ count: 3 });
    const outcomes = {};
    for (const [name, scene] of Object.entries(RUNS)) outcomes[name] = outcomeOf(scene, ${RUN_SIZE});
    for (const [name, scene] of Object.entries(TASKS)) outcomes[name] = outcomeOf(scene, ${TASK_SIZE});
    console.log(JSON.stringify({ count, reason, outcomes }));`;
  const { count, reason, outcomes } = onFallback(source);
  assert.deepEqual([count, outcomes], [1, alone]);
  assert.match(reason, /fallback/);
}

if (!IS_CHECKED) test('the fallback has one thread, says why, and gives the same bits', checkFallback);
