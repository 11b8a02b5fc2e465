// The sample game on the packed tarball, with the settings of docs/installing.md.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from '@babel/core';
import { ROOT, WITH_BUILD_STEP } from '../../scripts/lib/programs.js';
import { editFile, packedProject, writeFilesOfPage } from '../support/packed.js';
import { run } from '../support/run.js';

export const manual = readFileSync(join(ROOT, 'docs/installing.md'), 'utf8');

export const project = packedProject('game', [
  '@babel/plugin-transform-modules-commonjs',
  '@babel/preset-typescript',
  '@vitest/coverage-istanbul',
  '@vitest/coverage-v8',
  'esbuild',
  'rollup',
  'tsx',
  'vite',
  'vitest',
  'webpack',
]);

export const read = (name) => readFileSync(join(project, name), 'utf8');
export const write = (name, text) => writeFileSync(join(project, name), text);

cpSync(join(project, 'library'), join(project, 'node_modules/damage-rules'), { recursive: true });
writeFilesOfPage(project, 'installing.md');

/** Changes a file until the test `t` ends. */
export const edit = (t, name, from, to) => editFile(t, join(project, name), from, to);

/** `file:line` of the line that has this text. */
export function locate(name, text) {
  const lines = read(name).split('\n');
  return `${name}:${lines.findIndex((line) => line.includes(text)) + 1}`;
}

/** Writes each file of the game beside itself as JavaScript, with the same lines. */
function writeJavaScript() {
  const presets = [['@babel/preset-typescript', { rewriteImportExtensions: true }]];
  for (const file of readdirSync(join(project, 'src')).filter((name) => name.endsWith('.ts'))) {
    const { code } = transformSync(read(`src/${file}`), { filename: file, presets, retainLines: true, cwd: ROOT });
    write(`src/${file.replace(/ts$/, 'js')}`, code);
  }
}

writeJavaScript();
const { checksum, graves } = JSON.parse(run(process.execPath, [...WITH_BUILD_STEP, 'src/main.js'], project));
assert.ok(graves > 10 && graves < 100, `${graves} units fell`);

/** What every tool must give: the world that plain Node gives, and the true line of a mistake. */
export const expected = { checksum, graves, mistake: locate('src/mistake.ts', 'rules.bonus()') };
