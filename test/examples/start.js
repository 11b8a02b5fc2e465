import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ROOT } from '../../scripts/lib/programs.js';

/** Runs the script of `npm start` in the given Node until the test ends, and returns the address that it prints. */
export async function start(t, node, ...args) {
  const server = spawn(node, ['scripts/start.js', ...args], { cwd: ROOT, stdio: ['pipe', 'pipe', 'inherit'] });
  t.after(() => server.kill());
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/http:\/\/127\.0\.0\.1:\d+\//);
    if (url) return url[0];
  }
  assert.fail('npm start printed no address');
}
