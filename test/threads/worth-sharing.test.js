// Which calls are offered to helpers. The clock is mocked: time passes only while the gate is being opened.
import { test } from 'node:test';
import { World } from 'entity-wasm';
import { kernel } from 'entity-wasm/systems';
import { crowdIn } from './support/scenes.js';
import { byCaller, byHelpers, inner, shareEverything, withThreads } from './support/sharing.js';

const gate = inner('./threads/gate.js');
const { LEAST_SHARED } = inner('./threads/pool.js');
const usual = { ...LEAST_SHARED };

/** Gives a kernel whose latest call a helper ran alone, in this many milliseconds, before the caller could begin. */
function runByHelperIn(t, milliseconds) {
  const move = kernel(crowdIn(new World(), 4000).dots, {}, (_, dot) => {
    'use kernel';
    dot.x += 1;
  });
  shareEverything();
  const { openGate } = gate;
  let now = 0;
  t.mock.method(performance, 'now', () => now);
  gate.openGate = (words) => {
    openGate(words);
    now += milliseconds;
  };
  byHelpers(move);
  Object.assign(LEAST_SHARED, usual);
  return move;
}

test('a long call stays shared after a helper has left the caller none of it', (t) =>
  withThreads(2, () => byHelpers(runByHelperIn(t, 5))));

test('a short call does not', (t) => withThreads(2, () => byCaller(runByHelperIn(t, 0.001))));
