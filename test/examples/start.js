import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ROOT } from '../../scripts/lib/programs.js';

/** Reads what `npm start` prints: the `notes` before its list, the `lines` of the list, and the first address there. */
export async function readList(output) {
  const [notes, lines] = [[], []];
  for await (const line of createInterface(output)) {
    if (line.includes('http://127.0.0.1:')) lines.push(line);
    else if (lines.length > 0) return { notes, lines, url: lines[0].match(/http:\S+/)[0] };
    else if (line) notes.push(line);
  }
  assert.fail('npm start printed no address');
}

/** Runs the script of `npm start` in the given Node until the test ends. Returns its process, and what it printed. */
export async function runServer(t, node, args, port = 0) {
  const env = { ...process.env, PORT: String(port) };
  const server = spawn(node, ['scripts/start.js', ...args], { cwd: ROOT, env, stdio: ['pipe', 'pipe', 'inherit'] });
  // No other signal ends a process that a test has suspended.
  t.after(() => server.kill('SIGKILL'));
  return { server, ...(await readList(server.stdout)) };
}

/** As `runServer`, but returns only the address. With no example named, that is the shooter's. */
export async function start(t, node, ...args) {
  return (await runServer(t, node, args)).url;
}
