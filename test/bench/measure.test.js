// What `measure` times, and which checks it refuses.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { measure } from '../../bench/measure.js';

const BRIEFLY = { warmUpMs: 0, sampleMs: 0, samples: 1 };
const WRONG = /wrong result/;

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

test('measure accepts a last step that changes nothing, if the next one does', () => {
  // Two steps are checked, one warms up, and one or two are timed.
  for (const idle of [5, 6]) {
    const expected = (steps) => (steps < idle ? steps : steps - 1);
    const start = () => {
      const { step, digest } = counter(Infinity)();
      return { step, digest: () => expected(digest()) };
    };
    assert.doesNotThrow(() => measure({ units: 1, expected }, start, BRIEFLY));
  }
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
  const { time } = measure({ units: 1, expected: () => false }, start, { warmUpMs: 500, sampleMs: 400, samples: 2 });
  assert.equal(time, 1e6);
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
