// No program of the package is known to trap, so helpers are handed other work than the caller's.
import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { World } from 'entity-wasm';
import { crowdIn, digestOf, RUNS, TASKS } from './support/scenes.js';
import { byHelpers, inner, shareEverything, withThreads } from './support/sharing.js';

shareEverything();

const { Team } = inner('./threads/team.js');
const BEYOND_MEMORY = 2 ** 31 - 4096;

/** A module whose `run_slices` takes a slice, and traps in it. */
function trapsInSlice() {
  const sized = (...bytes) => [bytes.length, ...bytes];
  const name = (text) => sized(...Buffer.from(text));
  const sections = [
    [1, ...sized(1, 0x60, 1, 0x7f, 0)], // The type (i32) => void.
    [2, ...sized(1, ...name('kernel'), ...name('next_slice'), 0, 0)],
    [3, ...sized(1, 0)],
    [7, ...sized(1, ...name('run_slices'), 0, 1)],
    [10, ...sized(1, ...sized(0, 0x20, 0, 0x10, 0, 0x00, 0x0b))], // local.get 0, call 0, unreachable, end.
  ];
  return new WebAssembly.Module(Uint8Array.of(0, ...Buffer.from('asm'), 1, 0, 0, 0, ...sections.flat()));
}

const SABOTAGE = {
  emitted: (memory, _work, ...rest) => [memory, trapsInSlice(), ...rest],
  task: (memory, work, address, ...rest) => [memory, work, work === 'task' ? BEYOND_MEMORY : address, ...rest],
};

/** Makes a call in which helpers get what `alter` makes of their work. */
function assertTraps(call, alter) {
  const { open } = Team.prototype;
  const altered = mock.method(Team.prototype, 'open', function (...work) {
    open.apply(this, alter(...work));
  });
  try {
    assert.throws(call, { name: 'RuntimeError', message: /worker thread/ });
  } finally {
    altered.mock.restore();
  }
}

const CASES = [
  ['a kernel', RUNS['totals and lists'], 5000, 'emitted'],
  ['a kernel with commands', RUNS.commands, 5000, 'emitted'],
  ['a pack', RUNS['a sorted pack'], 5000, 'emitted'],
  ['a kernel that searches', RUNS['searches with tests'], 5000, 'emitted'],
  ['pairs', TASKS.pairs, 10_000, 'task'],
  ["a grid's update", TASKS['an update'], 72_000, 'task'],
];

for (const count of [2, 8]) {
  for (const [name, scene, size, kind] of CASES) {
    test(`with ${count} threads, a trap in ${name} makes the call throw, keeps no memory, and later calls work`, () =>
      withThreads(count, () => {
        const [trapped, sound] = [0, 1].map(() => crowdIn(new World(), size));
        const [call, soundCall] = [scene(trapped), scene(sound)];
        const outcome = ({ world }, result) => [digestOf([result]), world.checksum(), world.stats().externalBytes];
        for (let round = 0; round < 3; round++) assertTraps(call, SABOTAGE[kind]);
        assert.deepEqual(outcome(trapped, byHelpers(call, kind)), outcome(sound, soundCall()));
      }));
  }
}
