// A build of the last release, which runs the same contender files as the working tree.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../scripts/lib/programs.js';
import { step } from '../scripts/lib/setup.js';

export const RELEASE_COMMIT = '649958968012ebbf63785523eca446ce2ff1d942';
export const RELEASE_ROOT = join(ROOT, 'build', 'release');

const SOURCES = ['package.json', 'tsconfig.json', 'scripts/compile.js', 'js', 'wasm'];
const STAMP = join(RELEASE_ROOT, `built-${RELEASE_COMMIT}`);

function build() {
  if (spawnSync('git', ['cat-file', '-e', `${RELEASE_COMMIT}^{commit}`], { cwd: ROOT }).status !== 0) {
    throw new Error(
      `The benchmark races the last release, commit ${RELEASE_COMMIT}, and git cannot find it here. ` +
        'Run it in a clone with the whole history; for a shallow clone, run "git fetch --unshallow".',
    );
  }
  rmSync(RELEASE_ROOT, { recursive: true, force: true });
  mkdirSync(RELEASE_ROOT, { recursive: true });
  const archive = execFileSync('git', ['archive', RELEASE_COMMIT, ...SOURCES], { cwd: ROOT, maxBuffer: Infinity });
  execFileSync('tar', ['-xf', '-'], { cwd: RELEASE_ROOT, input: archive });
  step(process.execPath, [join(RELEASE_ROOT, 'scripts', 'compile.js')]);
  writeFileSync(STAMP, '');
}

/** Builds the release once, and copies bench/ into it: there, the name "entity-wasm" resolves to the release. */
export function prepareRelease() {
  if (!existsSync(STAMP)) build();
  const copy = join(RELEASE_ROOT, 'bench');
  rmSync(copy, { recursive: true, force: true });
  cpSync(join(ROOT, 'bench'), copy, { recursive: true });
}
