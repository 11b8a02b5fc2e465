// npm test: installs what is missing, builds, and runs every check.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ROOT } from './lib/programs.js';
import { installPrograms } from './lib/setup.js';

/** Runs a stage of stage.js, and prints its output in one piece. Returns whether it passed. */
async function runStage(name) {
  const began = Date.now();
  const child = spawn(process.execPath, ['scripts/stage.js', name], { cwd: ROOT, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => output.push(data));
  const [status] = await once(child, 'close');
  const seconds = Math.round((Date.now() - began) / 1000);
  console.log(`${Buffer.concat(output)}\n== ${name}: ${status === 0 ? 'passed' : 'FAILED'} in ${seconds} s\n`);
  return status === 0;
}

/** Runs stages in order until one fails, and returns its name. */
async function firstFailure(names) {
  for (const name of names) if (!(await runStage(name))) return name;
}

/** Runs the jobs two at a time, and throws once they have ended if any failed. A job is a stage, or a list of them. */
async function runStages(...jobs) {
  const failed = [];
  const work = async () => {
    while (jobs.length > 0) {
      const name = await firstFailure([jobs.shift()].flat());
      if (name) failed.push(name);
    }
  };
  await Promise.all([work(), work()]);
  if (failed.length === 0) return;
  throw new Error(`these stages failed: ${failed.join(', ')}`);
}

installPrograms(
  'git',
  'emscripten',
  'binaryen',
  'clang',
  'libclang-rt-dev',
  'clang-format',
  'clang-tidy',
  'shellcheck',
  'chromium',
);

// The checks of C need nothing from npm, so they fill the second core while it installs.
await runStages(['install', 'build', 'build-checked'], 'native', 'lint-c');
// The longest go first, so that both cores finish together.
await runStages('wasm', 'package', 'fallback', 'lint', 'react');
// These compare costs and watch animations, so each runs alone.
await runStages('process');
await runStages('examples');
