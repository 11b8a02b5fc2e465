// From a fresh clone to a program that runs, with the real package managers.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { OLDEST_NODE, ROOT, WITH_BUILD_STEP } from '../../scripts/lib/programs.js';
import { pack, scratchFolder } from '../support/packed.js';
import { CHILD_ENV, run } from '../support/run.js';

const scratch = scratchFolder();
const newFolder = (name) => mkdtempSync(join(scratch, `${name}-`));

/** The working tree as a repository, so that what is not yet committed is tested too. */
function commitWorkingTree() {
  const folder = newFolder('repository');
  for (const file of run('git', ['ls-files', '--cached', '--others', '--exclude-standard']).split('\n')) {
    if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  }
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'test']]) run('git', args, folder);
  return folder;
}

/** Returns a function that runs a command with this folder at the front of PATH. */
function shellWith(folder) {
  const env = { ...CHILD_ENV };
  env.PATH = folder + delimiter + env.PATH;
  env.npm_config_prefer_offline = 'true';
  env.npm_config_audit = 'false';
  return async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout.trim();
}

/** Uses each entry of the build step, whose packages must have come with it. */
const WITH_BODY = `
  import { World } from 'entity-wasm';
  import babel from 'entity-wasm/babel';
  import plugin from 'entity-wasm/plugin';
  import { kernel, sum } from 'entity-wasm/systems';
  const world = new World();
  world.spawnMany(3);
  const total = kernel(world.query(), {}, () => { 'use kernel'; return sum(2); });
  console.log([total(), plugin.vite().name, babel({}).name].join(' '));`;

async function assertInstalls(shell, ...command) {
  const game = newFolder('game');
  writeFileSync(join(game, 'package.json'), '{ "private": true }');
  cpSync(join(ROOT, 'test/package/consumer/both.mjs'), join(game, 'both.mjs'));
  await shell(game, ...command);
  assert.equal(await shell(game, 'node', 'both.mjs'), 'shared 2');
  writeFileSync(join(game, 'body.mjs'), WITH_BODY);
  assert.equal(await shell(game, 'node', ...WITH_BUILD_STEP, 'body.mjs'), '6 entity-wasm entity-wasm');
  assert.ok(existsSync(join(game, 'node_modules/entity-wasm/dist/entity-wasm.global.js')));
  // This looks from inside the package, since pnpm would put a peer only there.
  const findReact = "require('module').createRequire(require.resolve('entity-wasm')).resolve('react')";
  await assert.rejects(shell(game, 'node', '-e', findReact), /find module 'react'/);
}

const repository = commitWorkingTree();
const readme = readFileSync(join(ROOT, 'README.md'), 'utf8');
// Its npm is the one that comes with it.
const oldest = shellWith(dirname(OLDEST_NODE));

// The other tests of this folder install the tarball with the npm that runs them.
describe('installing', { concurrency: 2 }, () => {
  // This installs every development package, which takes minutes. The next test runs the same `prepare` script.
  const onRequest = { skip: !process.env.FROM_GIT && 'set FROM_GIT=1 to run it' };
  test('npm on Node 20.9 installs from a git URL', onRequest, () =>
    assertInstalls(oldest, 'npm', 'install', `git+${pathToFileURL(repository)}`),
  );

  test("the README's way works on Node 20.9", async () => {
    assert.match(readme, /^npm pack /m);
    const [, filename] = readme.match(/^npm install <clone>\/(\S+)/m);
    const clone = newFolder('clone');
    assert.match(await oldest(clone, 'node', '--version'), /^v20\.9\./);
    await oldest(clone, 'git', 'clone', repository, '.');
    assert.equal((await oldest(clone, 'npm', 'pack')).split('\n').at(-1), filename);
    assert.equal(await oldest(clone, 'git', 'status', '--porcelain'), '');
    await assertInstalls(oldest, 'npm', 'install', join(clone, filename));
  });

  test('pnpm installs the tarball', () => {
    const shell = shellWith(join(ROOT, 'node_modules', '.bin'));
    return assertInstalls(shell, 'pnpm', 'add', `--store-dir=${newFolder('store')}`, pack(scratch));
  });
});
