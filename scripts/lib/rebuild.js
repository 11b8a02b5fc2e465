import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './programs.js';
import { step } from './setup.js';

const COMMITTED = join(ROOT, 'wasm');
const REBUILT = join(ROOT, 'build', 'rebuilt-wasm');

function isSame(name) {
  const [committed, rebuilt] = [join(COMMITTED, name), join(REBUILT, name)];
  return existsSync(committed) && existsSync(rebuilt) && readFileSync(committed).equals(readFileSync(rebuilt));
}

/** Builds src/ into another folder, and exits unless wasm/ has the same files with the same bytes. */
export function checkWasmIsCurrent() {
  rmSync(REBUILT, { recursive: true, force: true });
  step('./build.sh', [REBUILT]);
  const names = new Set([...readdirSync(COMMITTED), ...readdirSync(REBUILT)]);
  const stale = [...names].filter((name) => !isSame(name));
  if (stale.length === 0) return;
  console.error(`wasm/ is not what src/ builds: ${stale.join(', ')}. Run ./build.sh, and commit the result.`);
  process.exit(1);
}
