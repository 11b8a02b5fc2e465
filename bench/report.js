// Results as Markdown tables. `byRuntime` maps a runtime's name to its results, which rounds.js describes.
import { PEERS } from './rows.js';
import { bulkNote, figure, nameOf } from './wording.js';

const markdown = (header, rows) =>
  [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/** Each row's results, a runtime each. */
function byRow(byRuntime) {
  const columns = [...byRuntime.values()];
  return columns[0].map((_, i) => columns.map((results) => results[i]));
}

function labelOf(results) {
  const note = bulkNote(results);
  return note ? `${results[0].label} (${note})` : results[0].label;
}

/** `mark(ratio, target)` gives what follows a ratio. */
function cell({ ours, release, rivals: [rival], target, releaseTarget }, mark) {
  const overRelease = release.time / ours.time;
  const sinceRelease = `${figure(overRelease)}× the release${mark(overRelease, releaseTarget)}`;
  if (!rival) return `${figure(ours.time)} ns; ${sinceRelease}`;
  const ratio = rival.time / ours.time;
  const times = `${figure(ours.time)} ns, ${nameOf(rival)} ${figure(rival.time)}`;
  return `**${figure(ratio)}×**${mark(ratio, target)}: ${times}; ${sinceRelease}`;
}

/** For developers: with the targets, and a mark on each that is missed. */
export function targetTable(byRuntime) {
  const mark = (ratio, target) => (ratio < target ? ' (missed)' : '');
  const rows = byRow(byRuntime).map((results) => [
    labelOf(results),
    ...[results[0].target, results[0].releaseTarget].map((target) => (target ? `${figure(target)}×` : '')),
    ...results.map((result) => cell(result, mark)),
  ]);
  return markdown(['Work', 'Target', 'Target over the release', ...byRuntime.keys()], rows);
}

/** For the manual: the measurements alone. */
export function ratioTable(byRuntime) {
  const rows = byRow(byRuntime).map((results) => [labelOf(results), ...results.map((each) => cell(each, () => ''))]);
  return markdown(['Work', ...byRuntime.keys()], rows);
}

/** One runtime's times for every peer, on the workloads that all of them run. A peer's bulk calls go in brackets. */
export function peerTable(results) {
  const races = results.filter(({ allPeers }) => allPeers);
  const rows = [...new Set(races.map(({ workload }) => workload))].map((workload) => {
    const rivals = races.filter((result) => result.workload === workload).flatMap((result) => result.rivals);
    const cells = PEERS.map((peer) => {
      const own = rivals.filter(({ library }) => library === peer);
      const plain = own.find(({ calls }) => calls === 'per-entity');
      const bulk = own.find(({ calls }) => calls !== 'per-entity');
      return (plain ? figure(plain.time) : '') + (bulk ? ` (${bulk.calls}: ${figure(bulk.time)})` : '');
    });
    return [workload, ...cells];
  });
  return markdown(['Workload, ns', ...PEERS], rows);
}
