// One runtime's results as an SVG chart: bars from 1× on a log scale, so that a loss is as plain as a win.
import { bulkNote, figure, nameOf, unitOf } from './wording.js';

const [MARGIN, PLOT_WIDTH, TOP, PITCH] = [16, 400, 62, 32];
/** An SVG cannot measure its text. This is a generous mean width of a character at the chart's font size. */
const CHARACTER_WIDTH = 7.2;
const GRID_LINES = [0.01, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100, 1000];

const widthOf = (texts) => Math.ceil(CHARACTER_WIDTH * Math.max(...texts.map(({ length }) => length)));
const text = (x, y, anchor, body, more = '') =>
  `<text x="${x.toFixed(1)}" y="${y}" text-anchor="${anchor}"${more}>${body}</text>`;

function barOf(result) {
  const [rival] = result.rivals;
  const ratio = rival.time / result.ours.time;
  const { amount, unit } = unitOf(result);
  const times = `${amount(result.ours.time)} ${unit}, against ${amount(rival.time)}`;
  const note = result.perFrame ? times : bulkNote([result]);
  return { label: result.label, note, ratio, caption: `${figure(ratio)}× ${nameOf(rival)}` };
}

/** A result, and after it the same with our threaded side in the place of ours. */
function byThreadCount(result) {
  const { threads, threaded } = result;
  return threaded ? [result, { ...result, label: `with ${threads} threads`, ours: threaded }] : [result];
}

function chart(title, results) {
  const bars = results.flatMap(byThreadCount).map(barOf);
  const ratios = bars.map(({ ratio }) => ratio);
  const [least, most] = [Math.min(1, ...ratios), Math.max(5, ...ratios)];
  const labelsEnd = MARGIN + widthOf(bars.flatMap(({ label, note }) => [label, note]));
  const x = (ratio) => labelsEnd + MARGIN + (PLOT_WIDTH * Math.log(ratio / least)) / Math.log(most / least);
  const width = Math.ceil(x(most)) + widthOf(bars.map(({ caption }) => caption)) + MARGIN;
  const bottom = TOP + bars.length * PITCH;

  const gridLine = (ratio) =>
    `<path d="M${x(ratio).toFixed(1)} ${TOP - 6}V${bottom}" stroke="${ratio === 1 ? '#333' : '#ddd'}"/>` +
    text(x(ratio), TOP - 12, 'middle', `${ratio}×`);

  function draw({ label, note, ratio, caption }, i) {
    const y = TOP + (i + 0.5) * PITCH;
    const colour = ratio >= 1 ? '#1b7f6b' : '#c4502b';
    return [
      text(labelsEnd, note ? y - 2 : y + 4, 'end', label),
      note && text(labelsEnd, y + 11, 'end', note, ' font-size="11" fill="#666"'),
      `<path d="M${x(1).toFixed(1)} ${y}H${x(ratio).toFixed(1)}" stroke-width="17" stroke="${colour}"/>`,
      text(x(Math.max(ratio, 1)) + 6, y + 4, 'start', caption),
    ].join('');
  }

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${bottom + 12}" font-family="sans-serif" font-size="13" fill="#222">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(MARGIN, 24, 'start', title, ' font-weight="bold" font-size="15"'),
    ...GRID_LINES.filter((ratio) => ratio >= least && ratio <= most).map(gridLine),
    ...bars.map(draw),
    '</svg>\n',
  ].join('\n');
}

/** Shows the rows that race every peer, or else those that are timed by the frame. Gives '' if there are neither. */
export function chartOf(runtime, results) {
  const races = results.filter(({ allPeers }) => allPeers);
  if (races.length > 0) {
    const peers = new Set(races.flatMap(({ rivals }) => rivals.map(({ library }) => library)));
    return chart(`Speed of entity-wasm against the fastest of ${peers.size} libraries, in ${runtime}`, races);
  }
  const frames = results.filter(({ perFrame, uncharted }) => perFrame && !uncharted);
  return frames.length > 0
    ? chart(`Speed of a frame against tuned JavaScript on one thread, in ${runtime}`, frames)
    : '';
}
