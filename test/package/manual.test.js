// The manual's recipes for other tools, on the packed tarball.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createServer } from 'vite';
import { launchChromium } from '../../scripts/lib/browser.js';
import { editFile, packedProject, writeFilesOfPage } from '../support/packed.js';
import { run, runTool } from '../support/run.js';

const project = packedProject('manual', ['valtio', 'vitest', 'vue']);
for (const page of ['drawing.md', 'tools.md']) writeFilesOfPage(project, page);

test("the package's objects work inside Vue's proxies, and inside valtio's ref", () => {
  assert.equal(run(process.execPath, ['frameworks.js'], project), '7 1');
});

test('an object from a second copy of the package gets a message that says so', () => {
  cpSync(join(project, 'node_modules/entity-wasm'), join(project, 'node_modules/second-copy'), { recursive: true });
  assert.equal(run(process.execPath, ['copies.js'], project), '12');
});

test('the recipe for testing passes in Vitest, and needs its redefine', (t) => {
  const vitest = () => runTool('vitest', ['run', '--no-color'], project);
  assert.match(vitest(), /Tests +2 passed/);
  editFile(t, join(project, 'health.js'), 'redefine(Entity.world, [Health]);', '');
  assert.throws(vitest, /"Health".*redefine/);
});

test('a game on Entity.world carries on while Vite reloads its components', async (t) => {
  const server = await createServer({ root: project, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  const browser = await launchChromium();
  t.after(() => Promise.all([server.close(), browser.close()]));
  await server.listen();
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /warn|error/.test(message.type()) && problems.push(message.text()));
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => Number(document.querySelector('p')?.textContent) > 3);
  await page.evaluate(() => {
    globalThis.component = (name) => Entity.world.components.getSchemaByName(name);
    globalThis.before = { object: Entity.get(1), element: document.querySelector('p') };
    Entity.world.set(1, component('Position'), { x: 5000 });
    Entity.world.set(1, component('Ship'), { speed: 120 });
  });

  editFile(t, join(project, 'components.js'), 'speed: f32(60),', 'shield: 3, speed: f32(60),');
  await page.waitForFunction(() => 'shield' in component('Ship').fields);
  const x = await page.evaluate(() => Entity.world.get(1, component('Position')).x);
  await page.waitForFunction((least) => Number(before.element.textContent) > least, x + 10);
  const after = await page.evaluate(() => {
    const { element, ...values } = Entity.world.read(1, component('Ship'));
    const same = element === before.element && Entity.get(1) === before.object;
    let appended = 0;
    document.body.append = () => appended++;
    return { values, same, next: Entity.world.spawn(component('Ship')), appended };
  });
  assert.ok(x >= 5000);
  assert.deepEqual(after, { values: { shield: 3, speed: 120 }, same: true, next: 2, appended: 1 });
  assert.deepEqual(problems, []);
});
