// From a fresh clone to a program that runs, with the real package managers.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { ROOT } from '../../scripts/lib/programs.js';
import { installToolchains, managerPath, nodePath } from '../../scripts/lib/toolchains.js';
import { pack, scratchFolder } from '../support/packed.js';
import { run } from '../support/run.js';

installToolchains();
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

/** Returns a function that runs a command as a user who has this Node, and this version of npm or pnpm. */
function shellWith(node, manager) {
  const bin = newFolder('bin');
  const addCommand = (name, ...words) =>
    writeFileSync(join(bin, name), `#!/bin/sh\nexec "${words.join('" "')}" "$@"\n`, { mode: 0o755 });
  addCommand('node', node);
  addCommand(manager.split('-')[0], node, managerPath(manager));
  const { NODE_TEST_CONTEXT: _, ...env } = process.env;
  env.PATH = bin + delimiter + env.PATH;
  env.npm_config_prefer_offline = 'true';
  env.npm_config_audit = 'false';
  return async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout.trim();
}

async function assertInstalls(shell, ...command) {
  const game = newFolder('game');
  writeFileSync(join(game, 'package.json'), '{ "private": true }');
  cpSync(join(ROOT, 'test/package/consumer/both.mjs'), join(game, 'both.mjs'));
  await shell(game, ...command);
  assert.equal(await shell(game, 'node', 'both.mjs'), 'shared 2');
  assert.ok(existsSync(join(game, 'node_modules/entity-wasm/dist/entity-wasm.global.js')));
  // This looks from inside the package, since pnpm would put a peer only there.
  const findReact = "require('module').createRequire(require.resolve('entity-wasm')).resolve('react')";
  await assert.rejects(shell(game, 'node', '-e', findReact), /find module 'react'/);
}

const repository = commitWorkingTree();
const tarball = pack(scratch);
const readme = readFileSync(join(ROOT, 'README.md'), 'utf8');
const oldest = shellWith(nodePath('old'), 'npm-10');
const newest = shellWith(nodePath('new'), 'npm-12');

// Each clone is compiled anew, which is slow. So only the oldest and the newest npm get one.
describe('installing', { concurrency: 2 }, () => {
  // This installs every development package, which takes minutes. The next test runs the same `prepare` script.
  const onRequest = { skip: !process.env.FROM_GIT && 'set FROM_GIT=1 to run it' };
  test('npm 10 on Node 20.9 installs from a git URL', onRequest, () =>
    assertInstalls(oldest, 'npm', 'install', `git+${pathToFileURL(repository)}`),
  );

  for (const [name, shell] of Object.entries({ 'npm 10 on Node 20.9': oldest, 'npm 12': newest })) {
    test(`the README's way works with ${name}`, async () => {
      assert.match(readme, /^npm pack /m);
      const [, filename] = readme.match(/^npm install <clone>\/(\S+)/m);
      const clone = newFolder('clone');
      await shell(clone, 'git', 'clone', repository, '.');
      assert.equal((await shell(clone, 'npm', 'pack')).split('\n').at(-1), filename);
      assert.equal(await shell(clone, 'git', 'status', '--porcelain'), '');
      await assertInstalls(shell, 'npm', 'install', join(clone, filename));
    });
  }

  test('npm 11 installs the tarball', () =>
    assertInstalls(shellWith(process.execPath, 'npm-11'), 'npm', 'install', tarball));

  for (const manager of ['pnpm-10', 'pnpm-12']) {
    test(`${manager} installs the tarball`, () => {
      const store = `--store-dir=${newFolder('store')}`;
      return assertInstalls(shellWith(process.execPath, manager), 'pnpm', 'add', store, tarball);
    });
  }
});
