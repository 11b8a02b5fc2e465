// Results as Markdown tables and an SVG chart. A result has its row's `label` and `target`, our time as
// `ours`, and the fastest rival as `rival` and `theirs`.
const figure = (value) => Number(value.toPrecision(value < 1 ? 2 : 3)).toLocaleString('en-US');
const markdown = (header, rows) =>
  [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function cell({ ours, theirs, rival, target }) {
  if (!rival) return `${figure(ours)} ns`;
  const missed = theirs / ours < target ? ' (missed)' : '';
  return `**${figure(theirs / ours)}×**${missed}: ${figure(ours)} ns, ${rival} ${figure(theirs)}`;
}

/** `byRuntime` maps a runtime's name to its results. */
export function ratioTable(byRuntime) {
  const columns = [...byRuntime.values()];
  const rows = columns[0].map(({ label, target }, i) => [
    label,
    target ? `${figure(target)}×` : '',
    ...columns.map((results) => cell(results[i])),
  ]);
  return markdown(['Work', 'Target', ...byRuntime.keys()], rows);
}

/** Every library's time, for the rows that all of them run. */
export function peerTable(results) {
  const rows = results.filter(
    ({ times }, i) =>
      times.size > 1 &&
      !results.slice(0, i).some((other) => other.times.size > 1 && other.workload === results[i].workload),
  );
  return markdown(
    ['Workload, ns', ...rows[0].times.keys()],
    rows.map(({ workload, times }) => [workload, ...[...times.values()].map(figure)]),
  );
}

/** Bars from 1× on a log scale, so that a loss is as plain as a win. */
export function chart(runtime, allResults) {
  const results = allResults.filter(({ times }) => times.size > 1);
  const [left, width, top, pitch] = [250, 470, 62, 24];
  const x = (ratio) => (left + (width * Math.log(ratio / 0.1)) / Math.log(2000)).toFixed(1);
  const bottom = top + results.length * pitch;
  const text = (at, y, anchor, body, more = '') =>
    `<text x="${at}" y="${y}" text-anchor="${anchor}"${more}>${body}</text>`;
  const grid = [0.1, 1, 10, 100].map(
    (ratio) =>
      `<path d="M${x(ratio)} ${top - 6}V${bottom}" stroke="${ratio === 1 ? '#333' : '#ddd'}"/>${text(x(ratio), top - 12, 'middle', `${ratio}×`)}`,
  );
  const bars = results.map(({ label, ours, theirs, rival }, i) => {
    const [ratio, y] = [theirs / ours, top + i * pitch];
    const bar = `<path d="M${x(1)} ${y + 10}H${x(ratio)}" stroke-width="15" stroke="${ratio >= 1 ? '#1b7f6b' : '#c4502b'}"/>`;
    return (
      text(left - 12, y + 14, 'end', label) +
      bar +
      text(+x(Math.max(ratio, 1)) + 6, y + 14, 'start', `${figure(ratio)}× ${rival}`)
    );
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 820 ${bottom + 12}" font-family="sans-serif" font-size="13" fill="#222">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(
      16,
      24,
      'start',
      `Speed of entity-wasm against the fastest of five libraries, in ${runtime}`,
      ' font-weight="bold" font-size="15"',
    ),
    ...grid,
    ...bars,
    '</svg>\n',
  ].join('\n');
}
