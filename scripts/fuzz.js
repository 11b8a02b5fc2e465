// npm run fuzz -- [SECONDS]. What it learns stays in build/corpus for the next run.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildNative, FUZZ_FLAGS } from './lib/native.js';
import { ROOT } from './lib/programs.js';
import { installPrograms, step } from './lib/setup.js';

installPrograms('clang', 'libclang-rt-dev');
const corpus = join(ROOT, 'build', 'corpus');
mkdirSync(corpus, { recursive: true });
step(buildNative('fuzz'), [...FUZZ_FLAGS, `-max_total_time=${process.argv[2] ?? 600}`, corpus]);
