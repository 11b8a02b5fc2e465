// npm run bench -- [entity] [race] [state] [--runtime NAME]... [--rounds N]
// A runtime is "chromium", "node", or the path of another Node. The race also rewrites docs/race.svg.
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../scripts/lib/programs.js';
import { compile, installPackages, installPrograms } from '../scripts/lib/setup.js';
import { chart, peerTable, ratioTable } from './report.js';
import { SUITES } from './rows.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runtime: { type: 'string', multiple: true, default: ['chromium', 'node'] },
    rounds: { type: 'string', default: '3' },
  },
});
const suites = positionals.length > 0 ? positionals : Object.keys(SUITES);
const rounds = Number(values.rounds);
if (!suites.every((suite) => suite in SUITES) || !(rounds >= 1)) {
  throw new Error(`the suites are ${Object.keys(SUITES).join(', ')}, and --rounds is at least 1`);
}

if (values.runtime.includes('chromium')) installPrograms('chromium');
installPackages();
compile();
const { openRuntime } = await import('./runtimes.js');

/** Each measurement is taken once a round, so that a slow spell of the machine cannot hit only one side. */
async function runSuite(suite, runtime) {
  const keyOf = (workload, library, entry) => `${workload} ${library} ${entry}`;
  const keys = SUITES[suite].flatMap(({ workload, entry, rivals, rivalEntry }) => [
    keyOf(workload, 'entity-wasm', entry),
    ...rivals.map((library) => keyOf(workload, library, rivalEntry)),
  ]);
  const best = new Map(keys.map((key) => [key, Infinity]));
  for (let round = 1; round <= rounds; round++) {
    for (const [key, least] of best) {
      const [workload, library, entry] = key.split(' ');
      const time = await runtime.measure({ suite, workload, library, entry });
      console.error(`${runtime.name}, round ${round} of ${rounds}: ${key} ${time.toFixed(2)} ns`);
      best.set(key, Math.min(least, time));
    }
  }
  return SUITES[suite].map((row) => {
    const times = new Map(
      row.rivals.map((library) => [library, best.get(keyOf(row.workload, library, row.rivalEntry))]),
    );
    const [library, theirs] = [...times].sort((a, b) => a[1] - b[1])[0] ?? [];
    const rival = library === 'entity-wasm' ? row.rivalEntry : library;
    return { ...row, times, theirs, rival, ours: best.get(keyOf(row.workload, 'entity-wasm', row.entry)) };
  });
}

console.log(`${cpus().length} × ${cpus()[0].model}, ${process.platform}`);
for (const suite of suites) {
  const byRuntime = new Map();
  for (const name of values.runtime) {
    const runtime = await openRuntime(name);
    try {
      byRuntime.set(runtime.name, await runSuite(suite, runtime));
    } finally {
      await runtime.close();
    }
  }
  console.log(`\n## ${suite}\n\n${ratioTable(byRuntime)}`);
  if (suite !== 'race') continue;
  const [[name, results]] = byRuntime;
  console.log(`\n${name}:\n\n${peerTable(results)}`);
  writeFileSync(join(ROOT, 'docs', 'race.svg'), chart(name, results));
}
