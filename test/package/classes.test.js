// entity-wasm/manager and entity-wasm/scene, from the tarball, beside the tools that users have.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { withAccessors, withBabel } from '../decorators/babel.js';
import { packedProject } from '../support/packed.js';
import { run, runTool } from '../support/run.js';

const project = packedProject('classes', ['vue']);
const node = (...args) => run(process.execPath, args, project);
const passesIn = (file) => Number(node('--test-reporter=tap', file).match(/^# pass (\d+)/m)[1]);

test('scenes and managers work in Vue', () => {
  assert.equal(passesIn('vue.js'), 5);
});

test('a second copy of the package works, or is named', () => {
  const installed = join('node_modules', 'entity-wasm');
  cpSync(join(project, installed), join(project, 'library', installed), { recursive: true });
  assert.equal(passesIn('copies.js'), 2);
});

test('@EntityRef() works under Babel, on a reactive component', () => {
  const source = readFileSync(join(project, 'hunt.ts'), 'utf8');
  const builds = [
    withBabel(source, 'legacy'),
    withBabel(source, '2023-05'),
    withBabel(withAccessors(source), '2022-03'),
  ];
  for (const code of builds) {
    writeFileSync(join(project, 'hunt.js'), code);
    assert.equal(node('hunt.js'), 'Rabbit, then null');
  }
});

test('whatever either entry returns can be exported, with declarations', () => {
  const output = ['--declaration', '--emitDeclarationOnly', '--outDir', 'out'];
  const flags = [...output, '--strict', '--skipLibCheck', '--lib', 'es2022', '--module', 'nodenext'];
  // One at a time, or a type that only the other entry exports would do.
  for (const file of ['exports-manager.ts', 'exports-scene.ts'])
    assert.equal(runTool('tsc', [...flags, file], project), '');
});
