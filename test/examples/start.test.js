import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { test } from 'node:test';
import { ISOLATED, serve } from '../../scripts/lib/browser.js';
import { OLDEST_NODE, ROOT } from '../../scripts/lib/programs.js';
import { run } from '../support/run.js';
import { readList, runServer } from './start.js';

const folders = readdirSync(new URL('../../examples', import.meta.url)).filter((name) => !name.includes('.'));
const NAMES = ['shooter', ...folders.filter((name) => name !== 'shooter').sort()];

const read = async (url) => (await fetch(url)).text();
const pageOf = (name) => readFileSync(new URL(`../../examples/${name}/index.html`, import.meta.url), 'utf8');
const cells = (line) => line.trim().split(/ {2,}/);

test('npm start, in Node 20.9 and on a busy port', async (t) => {
  const other = await serve(() => 'another program');
  t.after(other.close);
  const busy = new URL(other.url).port;
  const { notes, lines, url } = await runServer(t, OLDEST_NODE, [], busy);
  const rows = lines.map(cells);

  await t.test('says which port is busy, and where the pages are instead', () => {
    const named = notes.filter((note) => note.includes(busy)).map((note) => note.match(/\d+/g));
    assert.deepEqual(named, [[busy, new URL(url).port]]);
  });

  await t.test('lists every example in columns, the shooter first', () => {
    assert.deepEqual(
      rows.map(([name]) => name),
      NAMES,
    );
    for (const column of [1, 2]) assert.equal(new Set(lines.map((line) => line.indexOf(cells(line)[column]))).size, 1);
  });

  await t.test('describes each by its description, or else by its title', () => {
    for (const [name, , about] of rows) {
      const page = pageOf(name);
      assert.ok(page.includes(page.includes('name="description"') ? `content="${about}"` : `<title>${about}<`), name);
    }
  });

  await t.test('serves each at its address', async () => {
    for (const [name, address] of rows) {
      assert.equal(await read(address), pageOf(name));
      assert.ok((await read(`${address}main.js`)).includes(`// examples/${name}/main.ts`), name);
      assert.match((await fetch(`${address}style.css`)).headers.get('content-type'), /^text\/css/);
    }
    assert.equal((await fetch(`${url}swarm`)).url, `${url}swarm/`);
  });

  await t.test('isolates each page that has no server of its own', async () => {
    for (const [name, address] of rows.filter(([name]) => name !== 'arena')) {
      const { headers } = await fetch(address);
      for (const [header, value] of Object.entries(ISOLATED)) assert.equal(headers.get(header), value, name);
    }
  });

  await t.test('serves nothing from outside the examples', async () => {
    // `fetch` would tidy these paths before it sent them.
    for (const path of ['/../../package.json', '/..%2f..%2fpackage.json', '/..\\..\\package.json', '/..', '/pong/']) {
      const response = await new Promise((resolve) => get(url, { path }, resolve));
      assert.equal(response.resume().statusCode, 404, path);
    }
  });
});

test('npm start serves only the example that it is given', async (t) => {
  const { notes, lines, url } = await runServer(t, process.execPath, ['babylon']);
  assert.doesNotMatch(notes.join(), /port/i);
  assert.deepEqual([lines.length, await read(url)], [1, pageOf('babylon')]);
  assert.equal((await fetch(`${url}swarm/`)).status, 404);
});

// npm passes the first of these on to its shell, and cannot pass on the second.
for (const signal of ['SIGTERM', 'SIGKILL']) {
  test(`the server ends when only the npm process gets ${signal}`, { timeout: 60_000 }, async (t) => {
    const options = { cwd: ROOT, env: { ...process.env, PORT: '0' }, stdio: ['ignore', 'pipe', 'inherit'] };
    const npm = spawn('npm', ['start', '--', 'shooter'], { ...options, detached: true });
    // Only a server that has outlived npm still has this pipe open. Its process group has npm's id.
    t.after(() => npm.stdout.closed || process.kill(-npm.pid, 'SIGKILL'));
    const { url } = await readList(npm.stdout);
    assert.equal(await read(url), pageOf('shooter'));
    npm.kill(signal);
    await once(npm.stdout.resume(), 'close');
    await assert.rejects(fetch(url));
  });
}

test('npm start lists the names when it is given an unknown one', () => {
  for (const name of ['pong', '../examples/swarm']) {
    assert.throws(
      () => run(process.execPath, ['scripts/start.js', name]),
      new RegExp(`"${name}".+${NAMES.join(', ')}`),
    );
  }
});
