import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ROOT } from '../../scripts/lib/programs.js';

/**
 * Runs the script of `npm start` in the given Node until the test ends.
 * Returns its process, the lines of its list, and the first address there.
 */
export async function runServer(t, node, args, port = 0) {
  const env = { ...process.env, PORT: String(port) };
  const server = spawn(node, ['scripts/start.js', ...args], { cwd: ROOT, env, stdio: ['pipe', 'pipe', 'inherit'] });
  // No other signal ends a process that a test has suspended.
  t.after(() => server.kill('SIGKILL'));
  const lines = [];
  for await (const line of createInterface(server.stdout)) {
    if (line.includes('http://127.0.0.1:')) lines.push(line);
    else if (lines.length > 0) return { server, lines, url: lines[0].match(/http:\S+/)[0] };
  }
  assert.fail('npm start printed no address');
}

/** As `runServer`, but returns only the address. With no example named, that is the shooter's. */
export async function start(t, node, ...args) {
  return (await runServer(t, node, args)).url;
}
