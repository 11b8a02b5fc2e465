// Results as Markdown tables. `byRuntime` maps a runtime's name to its results, which rounds.js describes.
import { PEERS } from './race/rows.js';
import { bulkNote, figure, nameOf, unitOf } from './wording.js';

export const markdown = (header, rows) =>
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

/** The size of each side's message, or '' for a row without messages. */
function sizes({ ours, rivals: [rival], bytesTarget }, mark) {
  if (ours.bytes === undefined) return '';
  const exact = ({ bytes }) => bytes.toLocaleString('en-US');
  if (!rival) return `; ${exact(ours)} bytes`;
  return `; ${exact(ours)} bytes${mark(rival.bytes / ours.bytes, bytesTarget)}, ${nameOf(rival)} ${exact(rival)}`;
}

/** `mark(ratio, target)` gives what follows a ratio. */
function cell(result, mark) {
  const { ours, rivals, target, budget } = result;
  const [rival] = rivals;
  const { amount, unit } = unitOf(result);
  const over = (other) => other.time / ours.time;
  const time = `${amount(ours.time)} ${unit}${budget ? mark(budget / ours.time, 1) : ''}`;
  if (!rival) return time + sizes(result, mark);
  const times = `${time}, ${nameOf(rival)} ${amount(rival.time)}`;
  return `**${figure(over(rival))}×**${mark(over(rival), target)}: ${times}${sizes(result, mark)}`;
}

function targetOf({ target, bytesTarget, budget }) {
  const times = (ratio) => (ratio ? `${figure(ratio)}×` : '');
  const size = bytesTarget ? `, in at most ${times(1 / bytesTarget)} the bytes` : '';
  return [budget && `${figure(budget)} ns`, times(target) + size].filter(Boolean).join(', or ');
}

/** For developers: with the targets, and a mark on each that is missed. */
export function targetTable(byRuntime) {
  const mark = (ratio, target) => (ratio < target ? ' (missed)' : '');
  const rows = byRow(byRuntime).map((results) => [
    labelOf(results),
    targetOf(results[0]),
    ...results.map((result) => cell(result, mark)),
  ]);
  return markdown(['Work', 'Target', ...byRuntime.keys()], rows);
}

/** For results.md: the measurements alone. */
export function ratioTable(byRuntime) {
  const plainCell = (result) => cell(result, () => '');
  const rows = byRow(byRuntime).map((results) => [labelOf(results), ...results.map(plainCell)]);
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

/** A table for each game: the microseconds that each system takes of a frame, on each side in each runtime. */
export function systemTables(byRuntime) {
  const runtimes = [...byRuntime.keys()];
  const microseconds = (time) => Math.round(time / 1000).toLocaleString('en-US');
  const total = (systems) => Object.values(systems).reduce((sum, time) => sum + time);

  function tableOf(results) {
    const sides = results.flatMap(({ ours, threaded, rivals }, i) =>
      [ours, threaded, ...rivals].filter(Boolean).map(({ library, threads, systems }) => ({
        title: `${library}${threads ? ` with ${threads} threads` : ''}, ${runtimes[i]}`,
        systems,
      })),
    );
    const line = (name, timeOf) => [name, ...sides.map(({ systems }) => microseconds(timeOf(systems)))];
    const lines = Object.keys(sides[0].systems).map((name) => line(name, (systems) => systems[name]));
    const header = ['System, µs a frame', ...sides.map(({ title }) => title)];
    return `${results[0].label}:\n\n${markdown(header, [...lines, line('all', total)])}`;
  }

  return byRow(byRuntime)
    .filter(([{ game }]) => game)
    .map(tableOf);
}
