// Which files of the tarball each tool takes. Two formats in one program would be two `Entity` singletons.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { launchChromium, resultOfPage, serveFolder } from '../../scripts/lib/browser.js';
import { ENTRIES } from '../../scripts/lib/entries.js';
import { ROOT } from '../../scripts/lib/programs.js';
import { packedProject } from '../support/packed.js';
import { run, runModule, runTool } from '../support/run.js';

const project = packedProject('bundled', ['react', 'react-dom']);
const importsOfEveryEntry = ENTRIES.map(({ specifier }, i) => `import * as entry${i} from '${specifier}';`).join('\n');

/** The folders of dist/ that an esbuild bundle draws on. */
function formatsIn(contents, options) {
  const stdin = { contents, resolveDir: project };
  const { metafile } = buildSync({ stdin, bundle: true, write: false, metafile: true, ...options });
  return [...new Set(Object.keys(metafile.inputs).flatMap((file) => file.match(/(?<=\/dist\/)\w+/) ?? []))];
}

test('package.json declares every entry in the same way', () => {
  const { exports, alias, typesVersions } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const { name } of ENTRIES.filter(({ name }) => name !== 'index')) {
    const entry = exports[`./${name}`];
    assert.equal(JSON.stringify(entry), JSON.stringify(exports['.']).replaceAll('/index.', `/${name}.`));
    assert.equal(alias?.[`./${name}`], entry.module);
    assert.deepEqual(typesVersions['*'][name], [entry.default.replace(/js$/, 'd.ts')]);
  }
});

for (const options of [{}, { conditions: ['development'] }, { conditions: ['production'] }, { platform: 'neutral' }]) {
  test(`esbuild with ${JSON.stringify(options)} takes ES modules`, () => {
    assert.deepEqual(formatsIn(importsOfEveryEntry, options), ['esm']);
  });
}

test('an esbuild bundle that mixes import and require takes one format', () => {
  for (const [options, format] of [
    [{}, 'esm'],
    [{ conditions: ['development'] }, 'esm'],
    [{ conditions: ['production'] }, 'esm'],
    [{ conditions: ['worker'] }, 'cjs'],
    [{ conditions: ['worker', 'module'] }, 'esm'],
    [{ platform: 'node' }, 'esm'],
    [{ platform: 'node', conditions: ['development'] }, 'cjs'],
    [{ platform: 'neutral', conditions: ['module'] }, 'esm'],
  ]) {
    assert.deepEqual(formatsIn("import './mixed.js';", options), [format], JSON.stringify(options));
  }
});

test('Parcel with its defaults resolves every entry, with one singleton and the fallback', async (t) => {
  const entries = ENTRIES.map((_, i) => `Object.keys(entry${i}).length`);
  const script = `${importsOfEveryEntry}\nimport './mixed.js';\nglobalThis.result.exports = [${entries}];`;
  writeFileSync(join(project, 'page.js'), script);
  runTool('parcel', ['build', 'index.html'], project);
  const server = await serveFolder(join(project, 'dist'), { 'content-security-policy': "script-src 'self'" });
  t.after(server.close);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const exports = await Promise.all(
    ENTRIES.map(async ({ module }) => Object.keys(await import(join(ROOT, module))).length),
  );
  assert.deepEqual(await resultOfPage(browser, server.url), { hp: 2, singletons: 1, exports });
});

test('Node has one singleton under the conditions of a bundler', () => {
  const source = `
    import { Entity } from 'entity-wasm';
    import required from './required.cjs';
    console.log(Entity === required);`;
  assert.equal(runModule(source, ['--conditions=development', '--conditions=browser'], project), 'true');
});

test('the hooks can be imported and required, and both take the same worlds', () => {
  assert.equal(run(process.execPath, ['hooks.js'], project), '<p>1 has 7</p>');
});

// Each list is what an environment of Jest has by default, or what its users often set.
for (const [name, conditions, spec] of [
  ['node', ['node', 'node-addons'], 'spec'],
  ['jsdom', ['browser'], 'spec'],
  ['no', [''], 'required.spec'],
  ['development', ['development'], 'required.spec'],
]) {
  test(`Jest has one singleton with ${name} conditions`, () => {
    const config = {
      testRegex: `${spec}\\.[cm]js$`,
      testEnvironmentOptions: { customExportConditions: conditions },
      transform: {},
    };
    const jest = ['--experimental-vm-modules', join(ROOT, 'node_modules/jest/bin/jest.js')];
    const report = run(process.execPath, [...jest, '--json', '-i', '--config', JSON.stringify(config)], project);
    assert.equal(JSON.parse(report).numPassedTests, spec === 'spec' ? 2 : 1);
  });
}

for (const environment of ['node', './vitest-environment-client.mjs']) {
  test(`Vitest has one singleton in the environment ${environment}`, () => {
    const args = ['run', '--globals', '--no-color', '--environment', environment, 'mixed.spec'];
    assert.match(runTool('vitest', args, project), /Tests +1 passed/);
  });
}
