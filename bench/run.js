// npm run bench -- [SUITE]... [--runtime NAME]... [--rounds N] [--quick] [--only REGEX] [--threads N] [--release]
// rows.js lists the suites, and by default all of them run.
// A runtime is "chromium", "node", or the path of another Node. --only picks rows by label, workload or entry.
//
// By default each row races its rivals, and the run rewrites its suites' sections of results.md, and their charts for
// the first runtime. With --quick, --only, --threads, fewer rounds or a single runtime, it writes only to build/bench/.
//
// The games, the suite "threads" and a few other rows also run our side with two threads. --threads N does that for
// every row, with N of them, and --threads 1 for none. The run ends with the rows that threads have made slower.
//
// With --release, each row races only the last release, which release.js names and builds once into build/release.
// It prints our time over the release's, and ends with the rows that are more than 15% slower, each of which has had
// two more rounds. It writes no file. To check a change: npm run bench -- --release --quick --runtime node
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { compileIfStale, installPackages } from '../scripts/lib/setup.js';
import { requireTools } from '../scripts/lib/tools.js';
import { writeResults } from './output.js';
import { FULL, QUICK, rowsOf } from './plan.js';
import { compareWithRelease, releaseTable, slowerRows } from './regressions.js';
import { prepareRelease } from './release.js';
import { targetTable } from './report.js';
import { runRows } from './rounds.js';
import { SUITES } from './rows.js';
import { slowerWithThreads, threadTables } from './thread-report.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runtime: { type: 'string', multiple: true, default: ['chromium', 'node'] },
    rounds: { type: 'string' },
    quick: { type: 'boolean', default: false },
    only: { type: 'string' },
    threads: { type: 'string' },
    release: { type: 'boolean', default: false },
  },
});
const { quick, release } = values;
const only = values.only === undefined ? undefined : new RegExp(values.only);
const mode = quick ? QUICK : FULL;
const rounds = Number(values.rounds ?? mode.rounds);
const suites = positionals.length > 0 ? positionals : Object.keys(SUITES);
if (!suites.every((suite) => Object.hasOwn(SUITES, suite)) || !(rounds >= 1)) {
  throw new Error(`the suites are ${Object.keys(SUITES).join(', ')}, and --rounds is at least 1`);
}
const threads = values.threads === undefined ? undefined : Number(values.threads);
if (threads !== undefined && (release || !Number.isInteger(threads) || threads < 1)) {
  throw new Error('--threads is a whole number from 1, and cannot go with --release, which has one thread');
}
const plan = suites
  .map((suite) => [suite, rowsOf(suite, { quick, only, release, threads })])
  .filter(([, rows]) => rows.length > 0);
if (plan.length === 0) {
  throw new Error('no row is left; bench/*/rows.js list them, --quick skips the large, and --release the unreleased');
}

if (values.runtime.includes('chromium')) requireTools('chromium');
installPackages();
if (release) prepareRelease();
compileIfStale();
// It needs the packages that were just installed.
const { openRuntime } = await import('./runtimes.js');

const machine = `${cpus().length} × ${cpus()[0].model}, ${process.platform}`;
const full = !quick && !only && !threads && rounds >= FULL.rounds && values.runtime.length > 1;

/** Calls `run(measure)` in each runtime, and returns what it gave by the runtime's name. */
async function inEachRuntime(suite, run) {
  const byRuntime = new Map();
  for (const name of values.runtime) {
    const runtime = await openRuntime(name);
    const measure = async (job, round) => {
      const measurement = await runtime.measure({ ...job, suite, timing: mode.timing });
      const side = `${job.workload} ${job.library} ${job.entry}${job.threads ? `, ${job.threads} threads` : ''}`;
      console.error(`${runtime.name}, round ${round}: ${side} ${measurement.time.toFixed(2)} ns`);
      return measurement;
    };
    try {
      byRuntime.set(runtime.name, await run(measure));
    } finally {
      await runtime.close();
    }
  }
  return byRuntime;
}

async function raceRivals() {
  const slower = [];
  for (const [suite, rows] of plan) {
    const byRuntime = await inEachRuntime(suite, (measure) => runRows(rows, rounds, measure));
    const tables = [targetTable(byRuntime), ...threadTables(byRuntime, { withTargets: true })];
    console.log(`\n## ${suite}\n\n${tables.join('\n\n')}\n`);
    slower.push(...slowerWithThreads(byRuntime).map((line) => `- ${suite}: ${line}`));
    writeResults(suite, byRuntime, { machine, rounds, full });
  }
  if (slower.length > 0) console.log(`\n## More than 15% slower with threads\n\n${slower.join('\n')}`);
}

async function raceRelease() {
  const slower = [];
  for (const [suite, rows] of plan) {
    const byRuntime = await inEachRuntime(suite, (measure) => compareWithRelease(rows, rounds, measure));
    for (const [runtime, comparisons] of byRuntime) {
      console.log(`\n## ${suite}, in ${runtime}\n\n${releaseTable(comparisons)}\n`);
      slower.push(...slowerRows(comparisons).map((line) => `- ${suite}, in ${runtime}: ${line}`));
    }
  }
  console.log(`## More than 15% slower than the release\n\n${slower.join('\n') || 'No row.'}`);
}

console.log(machine);
await (release ? raceRelease() : raceRivals());
