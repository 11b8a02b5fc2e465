// Writes a suite's results to files. None of them holds a target.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../scripts/lib/programs.js';
import { chartOf } from './chart.js';
import { peerTable, ratioTable, systemTables } from './report.js';
import { withSection } from './results-page.js';
import { threadTables } from './thread-report.js';

const PAGE = 'bench/results.md';

function write(path, contents) {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  writeFileSync(join(ROOT, path), contents);
  console.log(`Wrote ${path}`);
}

function rawTimes(results) {
  const side = ({ library, entry, workload, threads = 1, times, pacedTimes, sharedTime, systems, bytes }) => ({
    library,
    entry,
    workload,
    threads,
    nanosecondsByRound: times,
    nanosecondsAfterASleepByRound: pacedTimes,
    nanosecondsShared: sharedTime,
    nanosecondsBySystem: systems,
    bytesOfAMessage: bytes,
  });
  return results.map(({ label, workload, ours, threaded, rivals }) => ({
    label,
    workload,
    sides: [ours, threaded, ...rivals].filter(Boolean).map(side),
  }));
}

function tablesOf(byRuntime) {
  const [[runtime, results]] = byRuntime;
  const racesPeers = results.some(({ allPeers }) => allPeers);
  const peers = racesPeers ? [`Every rival's time in ${runtime}:\n\n${peerTable(results)}`] : [];
  return [ratioTable(byRuntime), ...peers, ...threadTables(byRuntime), ...systemTables(byRuntime)];
}

/**
 * Every run leaves its tables, its chart and the time of each round in build/bench. Only a `full` one changes the
 * committed page and charts, so that tuning cannot overwrite them.
 */
export function writeResults(suite, byRuntime, { machine, rounds, full }) {
  const [[runtime, results]] = byRuntime;
  const chart = chartOf(runtime, results);
  const text = [`Machine: ${machine}. Rounds: ${rounds}.`, ...tablesOf(byRuntime)].join('\n\n');
  const runtimes = Object.fromEntries([...byRuntime].map(([name, results]) => [name, rawTimes(results)]));

  write(`build/bench/${suite}.json`, `${JSON.stringify({ machine, runtimes }, null, 2)}\n`);
  write(`build/bench/${suite}.md`, `${text}\n`);
  if (chart) write(`${full ? 'bench' : 'build/bench'}/${suite}.svg`, chart);
  if (!full) return;
  const body = chart ? `![Speed-ups in ${runtime}](${suite}.svg)\n\n${text}` : text;
  write(PAGE, withSection(readFileSync(join(ROOT, PAGE), 'utf8'), suite, body));
}
