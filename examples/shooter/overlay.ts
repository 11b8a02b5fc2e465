import { Entity } from 'entity-wasm';
import { world } from './components.js';
import { ships } from './draw.js';
import { stage } from './stage.js';

export const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

const PHASES = [
  ['Simulation', '#4fe3ff'],
  ['Snapshots', '#ffd76a'],
  ['Drawing (CPU)', '#ff6ad5'],
];
const BAR = 2;
const TEXT_INTERVAL_MS = 200;

function fillList(id: string, rows: string[][]): void {
  const cells = rows.flatMap((row) =>
    row.map((textContent, i) => Object.assign(document.createElement(i ? 'dd' : 'dt'), { textContent })),
  );
  element(id).replaceChildren(...cells);
}

export class Overlay {
  readonly #graph = element<HTMLCanvasElement>('graph').getContext('2d') as CanvasRenderingContext2D;
  /** For each recent frame, the milliseconds of each phase. */
  readonly #frames: number[][] = [];
  #textAt = -Infinity;

  update(times: number[], bullets: number, status: string): void {
    const frames = this.#frames;
    if (frames.push(times) > this.#graph.canvas.width / BAR) frames.shift();
    this.#drawGraph();
    element('status').textContent = status;
    if (performance.now() - this.#textAt < TEXT_INTERVAL_MS) return;
    this.#textAt = performance.now();

    const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
    const { usedBytes, reservedBytes } = world.stats();
    element('score').textContent = stage().score.toLocaleString();
    ships.each((_id, _position, { left }) => element('shield').setAttribute('value', String(left)));
    fillList('figures', [
      ['Entities', world.count.toLocaleString()],
      ['Legacy objects', Entity.count.toLocaleString()],
      ['Bullets', bullets.toLocaleString()],
      ['Wasm memory', `${megabytes(usedBytes)} of ${megabytes(reservedBytes)} MB`],
    ]);
    const recent = frames.slice(-30);
    const mean = (phase: number): number => recent.reduce((sum, frame) => sum + frame[phase], 0) / recent.length;
    fillList(
      'times',
      PHASES.map(([name], phase) => [name, `${mean(phase).toFixed(2)} ms`]),
    );
  }

  /** Stacked bars, to a scale of at least one frame at 60 Hz. */
  #drawGraph(): void {
    const graph = this.#graph;
    const { width, height } = graph.canvas;
    const totals = this.#frames.map((frame) => frame.reduce((sum, time) => sum + time));
    const scale = height / Math.max(1000 / 60, ...totals);
    graph.fillStyle = '#101832';
    graph.fillRect(0, 0, width, height);
    for (const [i, frame] of this.#frames.entries()) {
      let top = height;
      for (const [phase, time] of frame.entries()) {
        top -= time * scale;
        graph.fillStyle = PHASES[phase][1];
        graph.fillRect(i * BAR, top, BAR, time * scale);
      }
    }
  }
}
