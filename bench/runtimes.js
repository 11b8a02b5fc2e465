// A runtime runs one measurement at a time, each in a fresh process or page.
import { execFileSync } from 'node:child_process';
import { bundle, launchChromium, resultOfScript } from '../scripts/lib/browser.js';
import { ROOT } from '../scripts/lib/programs.js';

function sourceOf({ suite, workload, library, entry }) {
  return `
    import { measure } from './bench/measure.js';
    import { workloads } from './bench/${suite}/workloads.js';
    import entries from './bench/${suite}/${library}.js';
    globalThis.result = measure(workloads.${workload}, entries.${entry});`;
}

function node(program) {
  const run = (...args) => execFileSync(program, args, { cwd: ROOT, encoding: 'utf8' }).trim();
  return {
    name: `Node ${run('--version').slice(1)}`,
    measure: (job) => Number(run('--input-type=module', '-e', `${sourceOf(job)} console.log(result);`)),
    close() {},
  };
}

async function chromium() {
  const browser = await launchChromium();
  // Isolation gives the page a finer clock.
  const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
  return {
    name: `Chromium ${browser.version().split('.')[0]}`,
    measure: (job) => resultOfScript(browser, bundle(sourceOf(job)), headers),
    close: () => browser.close(),
  };
}

/** `name` is "chromium", "node", or the path of another Node. */
export function openRuntime(name) {
  if (name === 'chromium') return chromium();
  return node(name === 'node' ? process.execPath : name);
}
