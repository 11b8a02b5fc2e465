// npm test: installs what is missing, builds, and runs every check.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ROOT } from './lib/programs.js';
import { installPackages, installPrograms } from './lib/setup.js';
import { installToolchains } from './lib/toolchains.js';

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

/** Runs the stages two at a time, and throws once they have ended if any failed. */
async function runStages(...names) {
  const failed = [];
  const work = async () => {
    for (let name = names.shift(); name; name = names.shift()) if (!(await runStage(name))) failed.push(name);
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
installPackages();
installToolchains();

await runStages('build', 'build-checked');
await runStages('package', 'wasm', 'lint', 'fallback', 'native', 'react');
// These compare costs and watch animations, so each runs alone.
await runStages('process');
await runStages('examples');
