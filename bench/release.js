// A build of the last release, which runs the same contender files as the working tree.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../scripts/lib/programs.js';
import { step } from '../scripts/lib/setup.js';

const RELEASE_COMMIT = 'e2d13ffe6f58f05f6ad58e043b584d3d4d8919da';
export const RELEASE_ROOT = join(ROOT, 'build', 'release');

const SOURCES = ['package.json', 'tsconfig.json', 'scripts', 'js', 'wasm'];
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
  // The release's build borrows our compilers. Without the link, what it leaves can be copied to another work tree.
  const packages = join(RELEASE_ROOT, 'node_modules');
  symlinkSync(join(ROOT, 'node_modules'), packages, 'junction');
  step(process.execPath, [join(RELEASE_ROOT, 'scripts', 'compile.js')]);
  unlinkSync(packages);
  writeFileSync(STAMP, '');
}

/** Builds the release once, and copies bench/ into it: there, the name "entity-wasm" resolves to the release. */
export function prepareRelease() {
  if (!existsSync(STAMP)) build();
  const copy = join(RELEASE_ROOT, 'bench');
  rmSync(copy, { recursive: true, force: true });
  cpSync(join(ROOT, 'bench'), copy, { recursive: true });
}
