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
function cell({ ours, release, rivals: [rival], target, releaseTarget, budget }, mark) {
  const over = (other) => other.time / ours.time;
  const time = `${figure(ours.time)} ns${budget ? mark(budget / ours.time, 1) : ''}`;
  const sinceRelease = release ? `; ${figure(over(release))}× the release${mark(over(release), releaseTarget)}` : '';
  if (!rival) return time + sinceRelease;
  const times = `${time}, ${nameOf(rival)} ${figure(rival.time)}`;
  return `**${figure(over(rival))}×**${mark(over(rival), target)}: ${times}${sinceRelease}`;
}

function targetsOf({ target, releaseTarget, budget }) {
  const times = (ratio) => (ratio ? `${figure(ratio)}×` : '');
  return [budget ? `${figure(budget)} ns` : times(target), times(releaseTarget)];
}

/** For developers: with the targets, and a mark on each that is missed. */
export function targetTable(byRuntime) {
  const mark = (ratio, target) => (ratio < target ? ' (missed)' : '');
  const rows = byRow(byRuntime).map((results) => [
    labelOf(results),
    ...targetsOf(results[0]),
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
