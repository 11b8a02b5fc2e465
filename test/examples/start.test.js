import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../support/run.js';
import { start } from './start.js';

test('npm start serves the example that it is given', async (t) => {
  const url = await start(t, process.execPath, 'babylon');
  const read = async (path) => (await fetch(new URL(path, url))).text();
  const [, script] = (await read('/')).match(/<script type="module" src="(.+?)"/);
  assert.match(await read(script), /function startGame\(/);
});

test('npm start refuses an example that does not exist', () => {
  assert.throws(() => run(process.execPath, ['scripts/start.js', 'pong']), /no example "pong"/);
});
