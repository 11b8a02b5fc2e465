// npm run soak:threads -- [--calls=N] [--threads=N] [--kernels=N]
// Neither tiny shared calls nor short-lived kernels may hang or leak.
// By default the calls are made with two threads, and again with more threads than there are cores.
import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { World } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { collect, Position, smallWorld } from '../support/helpers.js';
import { byHelpers, inner, offerEverything, shareEverything, withThreads } from './support/sharing.js';
import { turnsIn } from './support/turns.js';

const ROUNDS = 10;
const MEGABYTE = 2 ** 20;

const { values } = parseArgs({
  options: {
    calls: { type: 'string', default: '10000000' },
    threads: { type: 'string', multiple: true, default: ['2', `${Math.min(4 * availableParallelism(), 32)}`] },
    kernels: { type: 'string', default: '20000' },
  },
});
const [calls, kernels] = [Number(values.calls), Number(values.kernels)];

/** How many jobs a helper has joined. */
let joined = 0;
const { Team } = inner('./threads/team.js');
const { close } = Team.prototype;
Team.prototype.close = function () {
  const helpers = close.call(this);
  if (helpers > 0) joined++;
  return helpers;
};

/** Plays the rounds, prints the sizes, and checks that the second half has added no more than `slack` bytes to the process. */
async function soak(what, world, slack, playRound) {
  const sizes = [];
  joined = 0;
  for (let round = 0; round < ROUNDS; round++) {
    await playRound(round);
    sizes.push({ heap: await collect(), rss: process.memoryUsage.rss(), wasm: world.stats().reservedBytes });
  }
  const [warm, last] = [sizes[ROUNDS / 2 - 1], sizes.at(-1)];
  console.log(JSON.stringify({ ...what, joined, warm, last }));
  assert.ok(last.heap < warm.heap + MEGABYTE, 'the JavaScript heap has grown');
  assert.ok(last.rss < warm.rss + slack, 'the process has grown');
  assert.equal(last.wasm, warm.wasm);
}

function soakCalls({ count }) {
  const world = smallWorld();
  const turn = turnsIn(world);
  return soak({ count, calls }, world, count * 4 * MEGABYTE, () => {
    shareEverything();
    byHelpers(() => turn(1));
    offerEverything();
    turn(calls / ROUNDS - 1);
  });
}

function soakKernels({ count }) {
  const world = new World();
  world.spawnMany(1100, Position);
  shareEverything();
  let made = 0;
  return soak({ count, kernels }, world, 32 * MEGABYTE, async (round) => {
    while (made < ((round + 1) * kernels) / ROUNDS) {
      byHelpers(kernel(world.query(Position), {}, (_, { x }) => x.addAssign(made)));
      if (++made % 100 === 0) await collect();
    }
  });
}

if (calls > 0) for (const count of values.threads) await withThreads(Number(count), soakCalls);
if (kernels > 0) await withThreads(2, soakKernels);
