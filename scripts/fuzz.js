// npm run fuzz -- [SECONDS], for each of the core, grids and kernels. What it learns stays in build/corpus.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildNative, FUZZ_FLAGS, fuzzKernels } from './lib/native.js';
import { ROOT } from './lib/programs.js';
import { installPrograms, step } from './lib/setup.js';

installPrograms('clang', 'libclang-rt-dev');
const seconds = Number(process.argv[2] ?? 600);

function corpusOf(name) {
  const corpus = join(ROOT, 'build', 'corpus', name);
  mkdirSync(corpus, { recursive: true });
  return corpus;
}

step(buildNative('fuzz'), [...FUZZ_FLAGS, `-max_total_time=${seconds}`, corpusOf('core')]);
step(buildNative('fuzz_grid'), [...FUZZ_FLAGS, `-max_total_time=${seconds}`, corpusOf('grid')]);
// In short rounds, since every module of a round is kept until it has been validated.
const ROUND = 10;
const program = buildNative('fuzz_kernel');
for (let spent = 0; spent < seconds; spent += ROUND)
  fuzzKernels(program, [`-max_total_time=${ROUND}`, corpusOf('kernel')]);
