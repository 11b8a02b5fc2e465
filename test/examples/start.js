import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ROOT } from '../../scripts/lib/programs.js';

/** Runs a server in the given Node until the test ends. Returns its process, and the address that it prints. */
export async function runServer(t, node, args, port = 0) {
  const env = { ...process.env, PORT: String(port) };
  const server = spawn(node, args, { cwd: ROOT, env, stdio: ['pipe', 'pipe', 'inherit'] });
  t.after(() => server.kill());
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/http:\/\/127\.0\.0\.1:\d+\//);
    if (url) return { server, url: url[0] };
  }
  assert.fail(`${args[0]} printed no address`);
}

/** Runs the script of `npm start` in the given Node until the test ends, and returns the address that it prints. */
export async function start(t, node, ...args) {
  return (await runServer(t, node, ['scripts/start.js', ...args])).url;
}
