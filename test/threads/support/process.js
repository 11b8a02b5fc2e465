import { execFileSync } from 'node:child_process';
import { ROOT, WITH_BUILD_STEP } from '../../../scripts/lib/programs.js';
import { CHILD_ENV } from '../../support/run.js';

/** Gives the lines of JSON that a fresh Node prints. It fails if that does not exit by itself. */
export function runNode(...args) {
  const options = { cwd: ROOT, env: CHILD_ENV, encoding: 'utf8', stdio: 'pipe', timeout: 120_000 };
  const output = execFileSync(process.execPath, args, options);
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Its kernel is a chain, so that these processes can do without the build step. */
const PRELUDE = `
  import { setTimeout as sleep } from 'node:timers/promises';
  import { World } from 'entity-wasm';
  import { kernel } from 'entity-wasm/kernel';
  import { startThreads } from 'entity-wasm/threads';
  import { collect, Position } from './test/support/helpers.js';
  import { byHelpers, offerEverything, shareEverything } from './test/threads/support/sharing.js';
  const print = (value) => console.log(JSON.stringify(value));
  const workers = { started: 0, ended: 0 };
  process.on('worker', (worker) => {
    workers.started++;
    worker.on('exit', () => workers.ended++);
  });
  function stepIn(size, world = new World({ initialMemory: 2 ** 18 })) {
    world.spawnMany(size, Position);
    return kernel(world.query(Position), {}, (_, { x }) => x.addAssign(1));
  }
  shareEverything();`;

/** Runs some lines after PRELUDE in a fresh Node, and gives what they print. */
export const measure = (body, flags = []) => runNode(...flags, '--input-type=module', '-e', PRELUDE + body)[0];

/** Runs a module's source on the fallback, and gives what it prints. */
export function onFallback(source) {
  const flags = [...WITH_BUILD_STEP, '--import', './test/support/without-wasm.js'];
  return runNode(...flags, '--input-type=module', '-e', source)[0];
}
