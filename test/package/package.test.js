// The package as users get it: packed, and installed outside the checkout.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'vite';
import { launchChromium, resultOfPage, serveFolder } from '../../scripts/lib/browser.js';
import { ENTRIES } from '../../scripts/lib/entries.js';
import { pack, packedProject, scratchFolder } from '../support/packed.js';
import { run, runTool } from '../support/run.js';

const consumer = packedProject('consumer');
const tool = (name, ...args) => runTool(name, args, consumer);

test('publint and attw find nothing', () => {
  const tarball = pack(scratchFolder());
  assert.match(tool('publint', '--strict', tarball), /All good/);
  // The worker's script is a file to serve, and no module to import.
  assert.match(tool('attw', tarball, '--exclude-entrypoints', 'worker.js'), /No problems/);
});

test('import and require share one singleton', () => {
  assert.equal(run(process.execPath, ['both.mjs'], consumer), 'shared 2');
});

test('it works in Jest', () => {
  assert.equal(JSON.parse(tool('jest', '--json', 'jest.spec')).numPassedTests, 4);
});

test('it works in Vitest', () => {
  assert.match(tool('vitest', 'run', '--globals', '--no-color', 'vitest.spec'), /Tests +4 passed/);
});

test('legacy callers type-check, types are inferred, and mistakes do not compile', () => {
  for (const module of ['nodenext', 'preserve']) {
    const flags = ['--strict', '--noEmit', '--target', 'es2020', '--module', module];
    assert.equal(tool('tsc', ...flags, 'legacy.ts', 'inference.ts', 'bodies.ts'), '');
  }
});

test('whatever the package returns can be exported from a library that emits declarations', () => {
  const library = packedProject('declarations');
  for (const module of ['nodenext', 'preserve']) {
    const flags = ['--strict', '--declaration', '--outDir', 'out', '--target', 'es2022', '--module', module];
    assert.equal(runTool('tsc', [...flags, 'library.ts'], library), '');
    assert.doesNotMatch(readFileSync(join(library, 'out/library.d.ts'), 'utf8'), /dist\/|elided/);
  }
});

test('a project without React loads, bundles and type-checks every other entry', () => {
  assert.throws(() => run(process.execPath, ['-e', 'require("entity-wasm/react")'], consumer), /find module 'react'/);
  const others = ENTRIES.filter(({ name }) => name !== 'react');
  const imports = others.map(({ name, specifier }) => `import * as ${name} from '${specifier}';`).join('\n');
  const source = `${imports}\nconsole.log([${others.map(({ name }) => name)}].length);`;
  for (const file of ['others.mjs', 'others.mts']) writeFileSync(join(consumer, file), source);
  tool('esbuild', 'others.mjs', '--bundle', '--format=esm', '--outfile=others.bundle.mjs');
  for (const file of ['others.mjs', 'others.bundle.mjs']) {
    assert.equal(run(process.execPath, [file], consumer), String(others.length));
  }
  assert.equal(tool('tsc', '--strict', '--noEmit', '--target', 'es2022', '--module', 'nodenext', 'others.mts'), '');
});

test('a Vite production build runs in Chromium, in the page and in a Web Worker', async (t) => {
  await build({ root: consumer, logLevel: 'error' });
  const [server, browser] = [await serveFolder(join(consumer, 'dist')), await launchChromium()];
  t.after(() => Promise.all([server.close(), browser.close()]));
  assert.deepEqual(await resultOfPage(browser, server.url), [
    { eid: 1, _entityType: 'page' },
    { eid: 1, _entityType: 'worker' },
  ]);
});

test('it depends only on what the build step loads, and React is an optional peer', () => {
  const manifest = JSON.parse(readFileSync(join(consumer, 'node_modules/entity-wasm/package.json'), 'utf8'));
  const { dependencies, devDependencies: _, ...rest } = manifest;
  const names =
    '@babel/parser @babel/traverse @babel/types @jridgewell/remapping @jridgewell/trace-mapping magic-string unplugin';
  assert.equal(Object.keys(dependencies).join(' '), names);
  const lists = Object.entries(rest).filter(([key]) => /dependencies/i.test(key));
  assert.deepEqual(Object.fromEntries(lists), {
    peerDependencies: { react: '>=18' },
    peerDependenciesMeta: { react: { optional: true } },
  });
});
