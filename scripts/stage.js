// node scripts/stage.js NAME: one stage of `npm test`, which first installs the programs that the stages need.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, testsIn } from './lib/files.js';
import { buildNative, C_FLAGS, CORE_SOURCES, FUZZ_FLAGS, fuzzKernels } from './lib/native.js';
import { ROOT } from './lib/programs.js';
import { compile, installPackages, step } from './lib/setup.js';
import { installOldReact, installToolchains } from './lib/toolchains.js';

const generated = () =>
  filesIn('wasm', /./)
    .map((file) => readFileSync(join(ROOT, file), 'utf8'))
    .join();
const nodeTest = (...args) =>
  step(process.execPath, ['--test', '--test-reporter=spec', '--test-concurrency=1', ...args]);

const STAGES = {
  install() {
    installPackages();
    installToolchains();
  },

  build() {
    const committed = generated();
    step('./build.sh', []);
    if (generated() !== committed) {
      console.error('wasm/ was stale and has been rebuilt. Commit it.');
      if (process.env.CI) process.exit(1);
    }
    compile();
  },

  'build-checked': () => step('scripts/build-checked.sh', []),

  lint() {
    step('biome', ['ci', '--error-on-warnings', '.']);
    step('tsc', ['-p', 'examples']);
    step('knip', []);
    step('shellcheck', ['--shell=sh', 'build.sh', ...filesIn('scripts', /\.sh$/)]);
  },

  'lint-c'() {
    step('clang-format', ['--dry-run', '--Werror', ...filesIn('src', /\.[ch]$/), ...filesIn('test/c', /\.[ch]$/)]);
    step('clang-tidy', ['--quiet', ...CORE_SOURCES, ...filesIn('test/c', /\.c$/), '--', ...C_FLAGS]);
    const forWasm = [...C_FLAGS, '--target=wasm32', '-ffreestanding'];
    step('clang-tidy', ['--quiet', ...filesIn('src', /exports\.c$/), '--', ...forWasm]);
  },

  native() {
    step(buildNative('unit'), []);
    step(buildNative('unit', []), []);
    step(buildNative('fuzz'), [...FUZZ_FLAGS, '-seed=1', '-runs=3000']);
    // Optimising would take longer than these runs do.
    step(buildNative('fuzz_grid', ['-DTINY_PAGES', '-O0']), [...FUZZ_FLAGS, '-seed=1', '-runs=3000']);
    step(buildNative('fuzz_net', ['-DTINY_PAGES', '-O0']), [...FUZZ_FLAGS, '-seed=1', '-runs=1500']);
    fuzzKernels(buildNative('fuzz_kernel'), ['-seed=1', '-runs=5000']);
  },

  react() {
    nodeTest(...testsIn('react'));
    installOldReact();
    nodeTest('--import', './test/support/react/old-react.js', ...testsIn('react'));
  },

  fallback: () => nodeTest('--import', './test/support/without-wasm.js', ...testsIn('behaviour')),
  wasm: () => nodeTest(...testsIn('behaviour', 'checked', 'decorators', 'browser', 'docs', 'bench')),
  package: () => nodeTest(...testsIn('package')),
  process: () => nodeTest(...testsIn('process')),
  examples: () => nodeTest(...testsIn('examples')),
};

const name = process.argv[2];
if (!Object.hasOwn(STAGES, name)) throw new Error(`the stages are ${Object.keys(STAGES).join(', ')}`);
STAGES[name]();
