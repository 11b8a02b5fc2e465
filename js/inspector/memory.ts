// The memory that the world's state takes, over the last minute.
import type { World } from '../core/internal.js';
import { element, setAttribute, setText } from './dom.js';
import { formatBytes } from './format.js';

export const SAMPLE_MS = 500;
const SPAN_MS = 60_000;

/** The chart's own units. It is stretched to fit. */
const WIDTH = 600;
const HEIGHT = 100;

const svgElement = (tag: string): Element => document.createElementNS('http://www.w3.org/2000/svg', tag);

export class MemoryChart {
  private readonly summary = element('p', '');
  private readonly chart = svgElement('svg');
  private readonly curve = svgElement('polyline');
  private readonly scale = element('p', 'note');
  readonly node = element('div', 'memory', this.summary, this.chart, this.scale);
  private readonly samples: { time: number; bytes: number }[] = [];

  constructor(private readonly world: World) {
    const { chart } = this;
    chart.setAttribute('viewBox', `0 0 ${WIDTH} ${HEIGHT}`);
    chart.setAttribute('preserveAspectRatio', 'none');
    chart.setAttribute('role', 'img');
    chart.setAttribute('aria-label', 'Memory in use over the last minute');
    chart.append(this.curve);
  }

  /** This goes on while the chart is out of sight, so that it has a past when it is next seen. */
  sample(): void {
    const time = performance.now();
    this.samples.push({ time, bytes: this.world.stats().usedBytes });
    while (this.samples[0].time < time - SPAN_MS) this.samples.shift();
  }

  refresh(): void {
    const { usedBytes, reservedBytes } = this.world.stats();
    const now = performance.now();
    const samples = [...this.samples, { time: now, bytes: usedBytes }];
    const peak = Math.max(...samples.map(({ bytes }) => bytes));
    const points = samples.map(({ time, bytes }) => {
      const x = WIDTH * (1 - (now - time) / SPAN_MS);
      const y = HEIGHT * (1 - bytes / peak);
      return `${Math.round(x)},${Math.round(y)}`;
    });
    setText(this.summary, `${formatBytes(usedBytes)} in use, of ${formatBytes(reservedBytes)} reserved`);
    setText(this.scale, `The last minute, from 0 to ${formatBytes(peak)}`);
    setAttribute(this.curve, 'points', points.join(' '));
  }
}
