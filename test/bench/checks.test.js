// The benchmark's result checks pass for real work and fail for less. Nothing here depends on a time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Entity, World } from 'entity-wasm';
import { watch } from 'entity-wasm/watch';
import { checked } from '../../bench/check.js';
import { measure } from '../../bench/measure.js';
import { SUITES } from '../../bench/rows.js';

const BRIEFLY = { warmUpMs: 0, sampleMs: 0, samples: 1 };
const WRONG = /wrong result/;
const BASELINES = ['entity-wasm', 'memory-copy', 'map', 'javascript'];

let loads = 0;

/** An entry expects a world of its own, so its module is loaded anew. */
async function open(suite, workload, entry, library = 'entity-wasm') {
  Entity.clear();
  const { workloads } = await import(`../../bench/${suite}/workloads.js`);
  const { default: entries } = await import(`../../bench/${suite}/${library}.js?${loads++}`);
  return [workloads[workload], entries[entry]];
}

/**
 * Ours, and the baselines that stand beside them. The large rows run the same entries as the small, and
 * games.test.js has the games.
 */
function ownEntries(rows) {
  const sides = rows
    .filter(({ large, game }) => !large && !game)
    .flatMap(({ workload, entry, releaseEntry = entry, rivals }) =>
      [{ library: 'entity-wasm', entry }, { library: 'entity-wasm', entry: releaseEntry }, ...rivals]
        .filter(({ library }) => entry === 'pairs' || BASELINES.includes(library))
        .map((side) => `${side.workload ?? workload} ${side.entry} ${side.library}`),
    );
  return [...new Set(sides)].map((key) => key.split(' '));
}

for (const [suite, rows] of Object.entries(SUITES)) {
  for (const names of ownEntries(rows)) {
    test(`${suite} ${names.join(' ')} passes after real steps, and fails after a skipped one`, async () => {
      const [workload, start] = await open(suite, ...names);
      const contender = start(workload);
      let skipping = false;
      const { run, runChecked } = checked(workload, { ...contender, step: () => skipping || contender.step() });
      runChecked();
      runChecked();
      run(workload.warmUpSteps ?? 0);
      runChecked();
      skipping = true;
      assert.throws(runChecked, WRONG);
    });
  }
}

for (const [suite, workload, entry, methods] of [
  ['race', 'toggle', 'toggle', ['add', 'remove']],
  ['race', 'respawn', 'respawn', ['destroy']],
  ['race', 'respawn', 'respawn_in_bulk', ['destroyMany']],
  ['race', 'respawn_with_values', 'respawn_with_values', ['destroy']],
  ['race', 'entity_cycle', 'entity_cycle', ['destroyMany']],
  ['race', 'frame', 'frame', ['destroyMany']],
  ['race', 'set', 'set', ['set']],
  ['state', 'calls_100k', 'churn_in_order', ['add', 'destroy']],
  ['state', 'rollback_100k', 'rollback', ['snapshot', 'restore']],
  ['changes', 'turnover', 'turnover', ['destroyMany']],
  ['changes', 'links_1k', 'referrers', ['referrers']],
  ['changes', 'owner_1k', 'cascade', ['destroy', 'spawn']],
]) {
  for (const method of methods) {
    test(`${suite} ${workload} ${entry} fails if world.${method} does nothing`, async (t) => {
      const [work, start] = await open(suite, workload, entry);
      const contender = start(work);
      t.mock.method(World.prototype, method, () => 0);
      assert.throws(() => measure(work, () => contender, BRIEFLY), WRONG);
    });
  }
}

for (const [workload, method] of [
  ['move_half', 'add'],
  ['transforms', 'setParent'],
]) {
  test(`kernels ${workload} fails if world.${method} does nothing while it is set up`, async (t) => {
    const [work, start] = await open('kernels', workload, workload);
    t.mock.method(World.prototype, method, () => 0);
    assert.throws(() => measure(work, start, BRIEFLY), WRONG);
  });
}

for (const [workload, entry, list] of [
  ['change_some', 'change_by_get', 'changed'],
  ['change_all', 'change_by_kernel', 'changed'],
  ['idle', 'idle', 'changed'],
  ['turnover', 'turnover', 'added'],
  ['turnover', 'turnover', 'removed'],
]) {
  test(`changes ${workload} fails if poll leaves one id out of ${list}`, async (t) => {
    const [work, start] = await open('changes', workload, entry);
    const watchers = Object.getPrototypeOf(watch(new World().query()));
    const { poll } = watchers;
    t.mock.method(watchers, 'poll', function () {
      const changes = poll.call(this);
      return { ...changes, [list]: changes[list].subarray(1) };
    });
    assert.throws(() => measure(work, start, BRIEFLY), WRONG);
  });
}

/** A contender that counts its steps, up to `most`. */
const counter = (most) => () => {
  let count = 0;
  return { step: () => count < most && count++, digest: () => count };
};

test('measure accepts a contender that takes every step', () => {
  assert.doesNotThrow(() => measure({ units: 1, expected: (steps) => steps }, counter(Infinity), BRIEFLY));
});

test('measure refuses a contender that stops working once the timing starts', () => {
  assert.throws(() => measure({ units: 1, expected: (steps) => steps }, counter(2), BRIEFLY), WRONG);
});

test('measure refuses a check that passes before any step', () => {
  assert.throws(() => measure({ units: 1, expected: () => 0 }, counter(0), BRIEFLY), /cannot fail/);
});

test('measure refuses a check that stops telling steps apart', () => {
  const saturating = { units: 1, expected: (steps) => Math.min(steps, 2) };
  assert.throws(() => measure(saturating, counter(2), BRIEFLY), /cannot fail/);
});

test('measure prepares each step, and leaves that out of the time', (t) => {
  let now = 0;
  t.mock.method(performance, 'now', () => now);
  let ready = false;
  const prepare = () => {
    now += 100;
    ready = true;
  };
  const step = () => {
    now += ready ? 1 : 1000;
    ready = false;
  };
  const start = () => ({ prepare, step, digest: () => ready });
  assert.equal(measure({ units: 1, expected: () => false }, start, { warmUpMs: 500, sampleMs: 400, samples: 2 }), 1e6);
});

test('measure refuses a check that preparing alone would pass', () => {
  const start = () => {
    const { step, digest } = counter(Infinity)();
    return { prepare: step, step() {}, digest };
  };
  assert.throws(() => measure({ units: 1, expected: (steps) => steps }, start, BRIEFLY), /cannot fail/);
});

test('a tolerance lets rounding pass, and refuses one value that is further out, NaN or missing', () => {
  const workload = { units: 1, tolerance: 0.01, expected: (steps) => [steps, 5] };
  const endingIn = (last) => () => {
    const { step, digest } = counter(Infinity)();
    return { step, digest: () => [digest(), ...last] };
  };
  assert.doesNotThrow(() => measure(workload, endingIn([5.005]), BRIEFLY));
  for (const last of [[5.02], [Number.NaN], []]) assert.throws(() => measure(workload, endingIn(last), BRIEFLY), WRONG);
});

test('measure refuses a tolerance that is wider than a step', () => {
  const loose = { units: 1, tolerance: 1, expected: (steps) => [steps] };
  assert.throws(() => measure(loose, () => ({ step() {}, digest: () => [0] }), BRIEFLY), /cannot fail/);
});
