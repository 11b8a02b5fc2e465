// npm run coverage: line coverage of js/ by the tests, and of src/ by the native tests and the fuzzer.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { testsIn } from './lib/files.js';
import { buildNative, FUZZ_FLAGS } from './lib/native.js';
import { ROOT } from './lib/programs.js';
import { compile, installPackages, installPrograms, step } from './lib/setup.js';

installPrograms('clang', 'libclang-rt-dev', 'llvm');
installPackages();

const folder = join(ROOT, 'build', 'coverage');
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const flags = ['-DTINY_PAGES', '-fprofile-instr-generate', '-fcoverage-mapping'];
const [unit, fuzz] = [buildNative('unit', flags), buildNative('fuzz', flags)];
const profiles = ['unit.profraw', 'fuzz.profraw', 'all.profdata'].map((name) => join(folder, name));
step(unit, [], { env: { LLVM_PROFILE_FILE: profiles[0] } });
step(fuzz, [...FUZZ_FLAGS, '-seed=1', '-runs=10000'], { env: { LLVM_PROFILE_FILE: profiles[1] } });
step('llvm-profdata', ['merge', profiles[0], profiles[1], '-o', profiles[2]]);
step('llvm-cov', [
  'report',
  fuzz,
  '-object',
  unit,
  `-instr-profile=${profiles[2]}`,
  '-show-region-summary=false',
  'src',
]);

compile();
step('tsc', ['--module', 'commonjs', '--outDir', 'dist/cjs', '--inlineSourceMap']);
// The garbage tests are left out, since counting stops V8 from optimising as it otherwise would.
const tests = [...testsIn('behaviour', 'decorators'), 'test/process/loading.test.js'];
const report = [
  '--include=js/**',
  '--exclude-after-remap',
  '--reporter=text',
  '--skip-full',
  `--temp-directory=${folder}/v8`,
];
step('c8', [...report, process.execPath, '--test', '--test-reporter=dot', ...tests]);
compile();
