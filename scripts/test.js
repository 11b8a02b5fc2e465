// npm test: installs what is missing, builds, and runs every check.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, testsIn } from './lib/files.js';
import { buildNative, C_FLAGS, CORE_SOURCES, FUZZ_FLAGS, fuzzKernels } from './lib/native.js';
import { ROOT } from './lib/programs.js';
import { compile, installPackages, installPrograms, step } from './lib/setup.js';
import { installToolchains } from './lib/toolchains.js';

const heading = (text) => console.log(`\n== ${text}`);
const generated = () =>
  filesIn('wasm', /./)
    .map((file) => readFileSync(join(ROOT, file), 'utf8'))
    .join();
const nodeTest = (...args) => step(process.execPath, ['--test', '--test-reporter=spec', ...args]);

installPrograms(
  'git',
  'emscripten',
  'binaryen',
  'clang',
  'libclang-rt-dev',
  'clang-format',
  'clang-tidy',
  'shellcheck',
  'chromium',
);
installPackages();
installToolchains();

heading('Build');
const committed = generated();
step('./build.sh', []);
if (generated() !== committed) {
  console.error('wasm/ was stale and has been rebuilt. Commit it.');
  if (process.env.CI) process.exit(1);
}
compile();
step('scripts/build-checked.sh', []);

heading('Format, lint and types');
step('biome', ['ci', '--error-on-warnings', '.']);
step('tsc', ['-p', 'examples']);
step('knip', []);
step('shellcheck', ['--shell=sh', 'build.sh', ...filesIn('scripts', /\.sh$/)]);
step('clang-format', ['--dry-run', '--Werror', ...filesIn('src', /\.[ch]$/), ...filesIn('test/c', /\.[ch]$/)]);
step('clang-tidy', ['--quiet', ...CORE_SOURCES, ...filesIn('test/c', /\.c$/), '--', ...C_FLAGS]);
step('clang-tidy', [
  '--quiet',
  ...filesIn('src', /exports\.c$/),
  '--',
  ...C_FLAGS,
  '--target=wasm32',
  '-ffreestanding',
]);

heading('C, under ASan and UBSan');
step(buildNative('unit'), []);
step(buildNative('unit', []), []);
step(buildNative('fuzz'), [...FUZZ_FLAGS, '-seed=1', '-runs=3000']);
fuzzKernels(buildNative('fuzz_kernel'), ['-seed=1', '-runs=5000']);

heading('Behaviour on the JavaScript fallback');
nodeTest('--import', './test/support/without-wasm.js', ...testsIn('behaviour'));

heading('Everything on WebAssembly');
nodeTest(...testsIn('behaviour', 'checked', 'process', 'decorators', 'browser', 'package', 'docs', 'bench'));

heading('Examples');
nodeTest('--test-concurrency=1', ...testsIn('examples'));
