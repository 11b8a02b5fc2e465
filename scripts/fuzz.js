// npm run fuzz -- [SECONDS] [core] [grid] [kernel] [net]: that long for each target that is named, or else for each of
// them all. What it learns stays in build/corpus.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildNative, FUZZ_FLAGS, fuzzKernels } from './lib/native.js';
import { ROOT } from './lib/programs.js';
import { step } from './lib/setup.js';
import { requireTools } from './lib/tools.js';

const plain = (name) => (seconds, corpus) =>
  step(buildNative(name), [...FUZZ_FLAGS, `-max_total_time=${seconds}`, corpus]);

/** In short rounds, since every module of a round is kept until it has been validated. */
function kernel(seconds, corpus) {
  const ROUND = 10;
  const program = buildNative('fuzz_kernel');
  for (let spent = 0; spent < seconds; spent += ROUND) fuzzKernels(program, [`-max_total_time=${ROUND}`, corpus]);
}

const TARGETS = { core: plain('fuzz'), grid: plain('fuzz_grid'), kernel, net: plain('fuzz_net') };

const words = process.argv.slice(2);
const named = words.filter((word) => Object.hasOwn(TARGETS, word));
const [seconds = 600, ...extra] = words.filter((word) => !named.includes(word)).map(Number);
if (!(seconds >= 1) || extra.length > 0) {
  throw new Error(`give a number of seconds, and any of the targets ${Object.keys(TARGETS).join(', ')}`);
}

requireTools('clang', 'sanitizers');
for (const name of named.length > 0 ? named : Object.keys(TARGETS)) {
  const corpus = join(ROOT, 'build', 'corpus', name);
  mkdirSync(corpus, { recursive: true });
  TARGETS[name](seconds, corpus);
}
