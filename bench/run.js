// npm run bench -- [games] [entity] [race] [kernels] [state] [changes] [net]
//   [--runtime NAME]... [--rounds N] [--quick] [--only REGEX]
// A runtime is "chromium", "node", or the path of another Node. --only picks rows by label, workload or entry.
// A full run writes to build/bench/, and rewrites docs/games.svg and docs/race.svg for the first runtime. With --quick,
// --only or fewer rounds, everything goes to build/bench/partial/.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { compile, installPackages, installPrograms } from '../scripts/lib/setup.js';
import { writeResults } from './output.js';
import { FULL, QUICK, rowsOf } from './plan.js';
import { prepareRelease } from './release.js';
import { targetTable } from './report.js';
import { runRows } from './rounds.js';
import { SUITES } from './rows.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runtime: { type: 'string', multiple: true, default: ['chromium', 'node'] },
    rounds: { type: 'string' },
    quick: { type: 'boolean', default: false },
    only: { type: 'string' },
  },
});
const { quick } = values;
const only = values.only === undefined ? undefined : new RegExp(values.only);
const mode = quick ? QUICK : FULL;
const rounds = Number(values.rounds ?? mode.rounds);
const suites = positionals.length > 0 ? positionals : Object.keys(SUITES);
if (!suites.every((suite) => Object.hasOwn(SUITES, suite)) || !(rounds >= 1)) {
  throw new Error(`the suites are ${Object.keys(SUITES).join(', ')}, and --rounds is at least 1`);
}
const plan = suites.map((suite) => [suite, rowsOf(suite, { quick, only })]).filter(([, rows]) => rows.length > 0);
if (plan.length === 0) throw new Error(`no row matches ${only}; bench/rows.js lists them, and --quick skips the large`);

if (values.runtime.includes('chromium')) installPrograms('chromium');
installPackages();
prepareRelease();
compile();
// It needs the packages that were just installed.
const { openRuntime } = await import('./runtimes.js');

function runSuite(suite, rows, runtime) {
  return runRows(rows, rounds, async (job, round) => {
    const measurement = await runtime.measure({ ...job, suite, timing: mode.timing });
    const { workload, library, entry } = job;
    console.error(`${runtime.name}, round ${round}: ${workload} ${library} ${entry} ${measurement.time.toFixed(2)} ns`);
    return measurement;
  });
}

const machine = `${cpus().length} × ${cpus()[0].model}, ${process.platform}`;
console.log(machine);
for (const [suite, rows] of plan) {
  const byRuntime = new Map();
  for (const name of values.runtime) {
    const runtime = await openRuntime(name);
    try {
      byRuntime.set(runtime.name, await runSuite(suite, rows, runtime));
    } finally {
      await runtime.close();
    }
  }
  console.log(`\n## ${suite}\n\n${targetTable(byRuntime)}\n`);
  writeResults(suite, byRuntime, { machine, full: !quick && !only && rounds >= FULL.rounds });
}
