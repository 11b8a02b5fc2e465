// The package as users get it: packed, and installed outside the checkout.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { ROOT } from '../../scripts/lib/programs.js';
import { run } from './run.js';

/** A folder that is deleted when the test file ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'entity-wasm-'));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Packs into a folder, and returns the tarball's path. */
export function pack(folder) {
  // dist/ is already built, and other tests are reading it.
  const [{ filename }] = JSON.parse(run('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', folder]));
  return join(folder, filename);
}

/**
 * Copies a folder of test/package to a scratch folder, installs the tarball in it, and returns its path.
 * `tools` are development packages of the checkout that its files import.
 */
export function packedProject(name, tools = []) {
  const scratch = scratchFolder();
  const project = join(scratch, name);
  cpSync(join(ROOT, 'test', 'package', name), project, { recursive: true });
  run('npm', ['install', '--prefer-offline', '--no-audit', '--prefix', project, pack(scratch)], project);
  for (const tool of tools) {
    const link = join(project, 'node_modules', tool);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', tool), link, 'junction');
  }
  return project;
}

/** Writes the files that a page of docs/ shows into a project. A `js` block that starts with a file's name is that file. */
export function writeFilesOfPage(project, page) {
  const text = readFileSync(join(ROOT, 'docs', page), 'utf8');
  const blocks = text.matchAll(/^```js\n\/\/ (\S+)\n(.*?)^```/gms);
  for (const [, name, code] of blocks) writeFileSync(join(project, name), code);
}

/** Changes a file until the test `t` ends. */
export function editFile(t, file, from, to) {
  const text = readFileSync(file, 'utf8');
  assert.ok(text.includes(from), `${file} has no ${from}`);
  writeFileSync(file, text.replace(from, to));
  t.after(() => writeFileSync(file, text));
}
